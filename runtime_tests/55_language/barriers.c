/* Barriers in loops, under uniform conditions and before returns, with values that live across. */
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

static const struct lang_flow *const flows[] = {
    &straight,           &in_function,      &in_loop,        &in_nested_loops, &break_and_continue,
    &under_condition,    &in_both_branches, &in_switch,      &early_return,    &before_return,
    &divergence_between, &live_values,      &nearly_uniform, &tree_reduction,  NULL};
static const struct lang_flow *const in_global[] = {&straight, &in_loop, NULL};

int main(void)
{
    const char *source = lang_flow_source(flows, SHARE_LOCAL);
    for (const struct lang_flow *const *flow = flows; *flow; flow++)
        CASE("%s", (*flow)->name)
            lang_check_flow(*flow, lang_kernel(source, NULL, (*flow)->name), 67, 0, 0);

    CASE("group_of_one")
        lang_check_flow(&in_loop, lang_kernel(source, NULL, "in_loop"), 1, 0, 0);
    CASE("largest_group")
        lang_check_flow(&tree_reduction, lang_kernel(source, NULL, "tree_reduction"), 8192, 0, 0);
    CASE("two_dimensions")
        lang_check_flow(&under_condition, lang_kernel(source, NULL, "under_condition"), 3, 8, 0);
    CASE("three_dimensions")
        lang_check_flow(&live_values, lang_kernel(source, NULL, "live_values"), 5, 3, 2);

    const char *global_source = lang_flow_source(in_global, SHARE_GLOBAL);
    for (const struct lang_flow *const *flow = in_global; *flow; flow++)
        CASE("%s_global_fence", (*flow)->name)
            lang_check_flow(*flow, lang_kernel(global_source, NULL, (*flow)->name), 67, 0, 0);
    CASE_NEEDING("2.0", "work_group_barrier") {
        const char *renamed =
            poclu_format("#undef barrier\n#define barrier work_group_barrier\n%s", global_source);
        lang_check_flow(&in_loop, lang_kernel(renamed, poclu_c_option(), "in_loop"), 67, 0, 0);
    }
    return poclu_done();
}
