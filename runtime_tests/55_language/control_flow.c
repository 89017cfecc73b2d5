/* Branches and loops work when the work-items of a group take different paths.
 * Specification: OpenCL_C.html#the-opencl-c-programming-language */
#include "lib/flow.h"

FLOW(branches, {
    if (a & 1) {
        result = a > b ? a - b : b / (n + 1);
    } else if (a & 2 && b & 4) {
        if (b & 8)
            return;
        result = a ^ b;
    } else if (a & 4 || id == n) {
        result = group + 1;
    }
    result += 7;
})

FLOW(loops, {
    unsigned sum = 0, i = 0;
    for (unsigned k = 0; k < a % 9; k++) {
        if (b >> k & 1)
            continue;
        for (unsigned j = k; j < 8; j++) {
            if ((a >> j & 7) == n)
                break;
            sum = sum * 3 + j;
        }
    }
    do
        sum += b >> i;
    while (++i < b % 4);
    while (a > 100)
        a /= 3 + b % 50;
    result = sum + a + i;
})

FLOW(switches, {
    for (unsigned i = 0; i <= n; i++, a >>= 3) {
        switch (a % 8) {
        case 0:
            b += 11;
            break;
        case 1:
        case 2:
            continue;
        default:
            b ^= a;
            break;
        case 5:
            b *= 3;
            /* falls through */
        case 6:
            switch (b % 4 * 1000) {
            case 1000:
                result = b;
                return;
            case 3000:
                b--;
            }
        }
        b += b >> 5;
    }
    result = b;
})

/* These become tables in memory, or selects. */
FLOW(look_ups, {
    unsigned table[8] = {3, 1, 4, 1, 5, 9, 2, 6};
    table[a % 8] = b;
    for (unsigned i = 0; i < n; i++)
        table[(b >> i) % 8] += table[(a >> i) % 8];
    result = table[b % 8] + (a % 4 == 0 ? 10 : a % 4 == 1 ? 200 : a % 4 == 2 ? 3000 : 7);
})

FLOW(jumps, {
    unsigned tries = 0;
again:
    for (unsigned i = 0; i < 4; i++)
        for (unsigned j = 0; j <= n; j++)
            if ((a >> (i + j) & 15) == b % 16)
                goto found;
    a = a * 5 + 1;
    if (++tries < 3)
        goto again;
    tries = 100;
found:
    result = a + tries;
})

/* Each variable takes another's old value, which trips the copies that end SSA form. */
FLOW(swaps, {
    unsigned c = id, last = 0;
    for (unsigned i = a % 7; i > 0; i--) {
        last = a;
        a = b;
        b = c;
        c = last;
    }
    result = a + 3 * b + 5 * c + 7 * last;
})

static const struct lang_flow_case cases[] = {{.flow = &branches}, {.flow = &loops},
                                              {.flow = &switches}, {.flow = &look_ups},
                                              {.flow = &jumps},    {.flow = &swaps}};

static const char guarded[] =
    "kernel void guarded(global int *out, global const int *in, uint count, uint stride)\n"
    "{\n"
    "    size_t i = get_global_id(0);\n"
    "    int x = -1;\n"
    "    if (i < count)\n"
    "        x = in[i] + in[i * stride];\n"
    "    out[i] = x;\n"
    "}\n";

/* A load that is made in spite of its guard goes far outside the buffer, or through NULL. */
static void check_guarded_load(cl_kernel kernel, cl_uint count, cl_uint stride)
{
    cl_int in[128] = {1, 2, 3}, got[128], want[128];
    size_t size = work_group_size(kernel, 128);
    cl_mem buffer = count ? poclu_buffer(in, count * sizeof *in) : NULL;
    poclu_trying("%u work-items that load, with stride %u", count, stride);
    LAUNCH(kernel, RANGE(.global = {128 / size * size}, .local = {size}), ARG_OUT(got, 128),
           ARG_VALUE(buffer), ARG_VALUE(count), ARG_VALUE(stride));
    for (cl_uint i = 0; i < 128; i++)
        want[i] = i < count ? 2 * in[i] : -1;
    CHECK_ARRAY(got, want, 128 / size * size);
}

int main(void)
{
    lang_check_flows(cases, POCLU_COUNT(cases), SHARE_LOCAL);
    CASE("guarded_load") {
        cl_kernel kernel = poclu_kernel(poclu_build(guarded, NULL), "guarded");
        check_guarded_load(kernel, 3, 1);
        check_guarded_load(kernel, 1, 1 << 26);
        check_guarded_load(kernel, 0, 1);
    }
    return poclu_done();
}
