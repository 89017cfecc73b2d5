/* Barriers hold in loops, under uniform conditions and before returns, and values survive them.
 * Specification: OpenCL_C.html#synchronization-functions */
#include "lib/flow.h"

FLOW(straight, {
    mine = a;
    barrier(FENCE);
    unsigned next = theirs(id + 1);
    barrier(FENCE);
    mine = next + b;
    barrier(FENCE);
    result = theirs(size - 1 - id) ^ a;
})

FLOW(in_function, { result = exchange(exchange(a, id + 1) + b, a); })

FLOW(in_loop, {
    for (unsigned i = 0; i < n; i++) {
        mine = a;
        barrier(FENCE);
        a = a * 3 + theirs(id + i + 1);
        barrier(FENCE);
    }
    result = a;
})

FLOW(in_nested_loops, {
    for (unsigned i = 0; i < n; i++) {
        unsigned j = 0;
        do
            a += exchange(a ^ j, id + 1);
        while (j++ < i);
        b ^= a;
    }
    result = a + b;
})

FLOW(break_and_continue, {
    for (unsigned i = 0;; i++) {
        a += exchange(a, id + 1);
        if (i == n)
            break;
        if ((i + group) % 2)
            continue;
        b += exchange(a + b, id + 2);
    }
    result = a ^ b;
})

/* The store finds its place from get_global_id after the barrier. */
FLOW(under_condition, {
    mine = a;
    if (n > 1) {
        barrier(FENCE);
        b += theirs(id + 1);
    }
    result = b;
})

FLOW(in_both_branches, {
    if ((group + n) % 2) {
        a += exchange(b, id + 1);
    } else {
        b = exchange(a, id + 2);
        if (n == 2)
            a = exchange(a * b, 0);
    }
    result = a + exchange(b, id + 3);
})

FLOW(in_switch, {
    switch (n + group) {
    case 1:
        a = exchange(a, id + 1);
        break;
    case 2:
    case 5:
        a += exchange(b, id + 2);
        break;
    default:
        a++;
    }
    result = a;
})

FLOW(early_return, {
    result = 1;
    if (group == n)
        return;
    mine = a;
    barrier(FENCE);
    if (b & 1)
        return;
    result = theirs(id + 1);
})

FLOW(before_return, {
    for (unsigned i = 0; i < 3; i++) {
        result += exchange(a + i, id + 1);
        if (i == n) {
            barrier(FENCE);
            return;
        }
    }
    result *= 3;
    barrier(FENCE);
})

FLOW(divergence_between, {
    for (unsigned i = 0; i < n; i++) {
        for (unsigned k = 0; k < a % 4; k++)
            b = b * 5 + k;
        if (b & 16)
            mine = b;
        else
            mine = id;
        barrier(FENCE);
        if (id % 3 == i)
            a += theirs(b);
        barrier(FENCE);
    }
    result = a + b;
})

FLOW(live_values, {
    unsigned array[5] = {a, b, a + b, id, 7}, *pointer = &array[b % 5];
    unsigned char narrow = (unsigned char)a;
    float real = (float)(b % 1024);
    bool odd = a & 1;
    struct {
        unsigned short low;
        unsigned all;
    } pair = {(unsigned short)b, a};
    for (unsigned i = 0; i < n; i++) {
        *pointer += exchange(array[(a + i) % 5], id + 1);
        pair.low = (unsigned short)(pair.low + narrow++);
        real *= 2;
    }
    result = array[a % 5] + *pointer + narrow + (unsigned)real + (odd ? pair.low : pair.all);
})

/* These look the same for all work-items until one work-item changes them. */
FLOW(nearly_uniform, {
    unsigned count = n, flag = 0;
    if (id == 1)
        flag = 9;
    for (unsigned i = 0; i < id % 3; i++)
        count++;
    barrier(FENCE);
    result = count * 16 + flag;
})

FLOW(tree_reduction, {
    mine = a;
    for (unsigned step = 1; step < size; step *= 2) {
        barrier(FENCE);
        if (id % (2 * step) == 0 && id + step < size)
            mine += theirs(id + step);
    }
    barrier(FENCE);
    result = theirs(0);
})

static const struct lang_flow_case in_local[] = {
    {.flow = &straight},
    {.flow = &in_function},
    {.flow = &in_loop},
    {.flow = &in_nested_loops},
    {.flow = &break_and_continue},
    {.flow = &under_condition},
    {.flow = &in_both_branches},
    {.flow = &in_switch},
    {.flow = &early_return},
    {.flow = &before_return},
    {.flow = &divergence_between},
    {.flow = &live_values},
    {.flow = &nearly_uniform},
    {.flow = &tree_reduction},
    {&in_loop, "group_of_one", .local = {1}},
    {&tree_reduction, "largest_group", .local = {8192}},
    {&under_condition, "two_dimensions", .local = {3, 8}},
    {&live_values, "three_dimensions", .local = {5, 3, 2}},
};
static const struct lang_flow_case in_global[] = {
    {&straight, .name = "straight_global_fence"},
    {&in_loop, .name = "in_loop_global_fence"},
};
static const struct lang_flow_case newer = {&in_loop, "work_group_barrier", .needs = "2.0"};

int main(void)
{
    lang_check_flows(in_local, POCLU_COUNT(in_local), SHARE_LOCAL);
    lang_check_flows(in_global, POCLU_COUNT(in_global), SHARE_GLOBAL);
    lang_check_flows(&newer, 1, SHARE_GLOBAL_WITH_WORK_GROUP_BARRIER);
    return poclu_done();
}
