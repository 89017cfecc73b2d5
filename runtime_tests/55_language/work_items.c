/* The work-item functions are right in one to three dimensions, with offsets, and past the last.
 * Specification: OpenCL_C.html#work-item-functions */
#include "lib/kernels.h"
#include "language_work_items.cl.h"
#include "lib/small.h"

enum {
    GLOBAL_ID,
    GLOBAL_SIZE,
    OFFSET,
    LOCAL_ID,
    LOCAL_SIZE,
    GROUP_ID,
    GROUPS,
    WORK_DIM,
    ENQUEUED,
    GLOBAL_LINEAR,
    LOCAL_LINEAR
};
static const char *const names[] = {
    "get_global_id",           "get_global_size",      "get_global_offset",  "get_local_id",
    "get_local_size",          "get_group_id",         "get_num_groups",     "get_work_dim",
    "get_enqueued_local_size", "get_global_linear_id", "get_local_linear_id"};

/* Here .global counts groups. */
static const struct poclu_range shapes[] = {
    {{3}, {7}, {0}},
    {{70}, {7}, {1000003}},
    {{2, 5}, {4, 3}, {0, 9}},
    {{3, 2, 4}, {2, 3, 5}, {0}},
    {{4, 1, 3}, {2, 3, 5}, {11, 70000, 5}},
};

static cl_ulong answer(int function, const struct poclu_range *range, const size_t *place,
                       cl_uint d)
{
    bool used = d < 3 && range->global[d];
    size_t at = used ? place[d] : 0, all = used ? range->global[d] : 1,
           side = used ? range->local[d] : 1;
    size_t offset = used ? range->offset[d] : 0, left = all - at / side * side;
    const cl_ulong answers[] = {offset + at,
                                all,
                                offset,
                                at % side,
                                left < side ? left : side,
                                at / side,
                                (all + side - 1) / side,
                                1 + !!range->global[1] + !!range->global[2],
                                side};
    if (function <= ENQUEUED)
        return answers[function];
    cl_ulong linear = 0;
    for (d = 3; d-- > 0;)
        linear =
            function == LOCAL_LINEAR
                ? linear * answer(LOCAL_SIZE, range, place, d) + answer(LOCAL_ID, range, place, d)
                : linear * answer(GLOBAL_SIZE, range, place, d) + place[d];
    return linear;
}

static const cl_uint *ask(cl_kernel kernel, cl_uint function, const struct poclu_range *range,
                          cl_uint4 dimensions, cl_uint4 *sizes)
{
    cl_uint4 offsets = {{0}};
    for (int d = 0; d < 3; d++) {
        sizes->s[d] = range->global[d] ? (cl_uint)range->global[d] : 1;
        offsets.s[d] = (cl_uint)range->offset[d];
    }
    size_t count = (size_t)12 * sizes->s[0] * sizes->s[1] * sizes->s[2];
    cl_uint *got = poclu_alloc(count * sizeof *got);
    poclu_trying("global (%zu, %zu, %zu), local (%zu, %zu, %zu), offset (%zu, %zu, %zu)",
                 range->global[0], range->global[1], range->global[2], range->local[0],
                 range->local[1], range->local[2], range->offset[0], range->offset[1],
                 range->offset[2]);
    LAUNCH(kernel, range, ARG_OUT(got, count), ARG_VALUE(*sizes), ARG_VALUE(offsets),
           ARG_VALUE(dimensions), ARG_VALUE(function));
    return got;
}

static void check_range(cl_kernel kernel, int function, struct poclu_range range,
                        cl_uint4 dimensions)
{
    cl_uint4 sizes = {{0}};
    const cl_uint *got = ask(kernel, (cl_uint)function, &range, dimensions, &sizes);
    if (!range.local[0]) {
        const cl_uint *chosen = ask(kernel, LOCAL_SIZE, &range, dimensions, &sizes);
        for (int d = 0; d < 3 && range.global[d]; d++) {
            range.local[d] = chosen[2 * d];
            CHECK(range.local[d] && range.global[d] % range.local[d] == 0,
                  "get_local_size(%d) is %zu, which does not divide the global size", d,
                  range.local[d]);
        }
    }
    for (size_t item = 0; item < (size_t)sizes.s[0] * sizes.s[1] * sizes.s[2]; item++) {
        size_t place[3] = {item % sizes.s[0], item / sizes.s[0] % sizes.s[1],
                           item / sizes.s[0] / sizes.s[1]};
        for (cl_uint i = 0; i < 6; i++, got += 2) {
            cl_uint d = i < 3 ? i : dimensions.s[i - 3];
            cl_ulong value = got[0] | (cl_ulong)got[1] << 32,
                     want = answer(function, &range, place, d);
            CHECK(value == want,
                  "%s for dimension %u (%s) at work-item (%zu, %zu, %zu) is %s, want %s",
                  names[function], d, i < 3 ? "a constant" : "a variable", place[0], place[1],
                  place[2], number_show(ULONG, value), number_show(ULONG, want));
        }
    }
}

/* `extra` work-items in each dimension make a last, smaller group. */
static void check_shapes(int function, size_t extra, size_t offset, cl_uint4 dimensions)
{
    const char *options = extra || function >= ENQUEUED ? poclu_c_option() : NULL;
    cl_kernel kernel = lang_kernel(language_work_items_cl, options, "ask");
    for (size_t i = 0; i < POCLU_COUNT(shapes); i++) {
        struct poclu_range range = shapes[i];
        fit_work_group(kernel, range.local);
        for (int d = 0; d < 3 && range.global[d]; d++) {
            size_t groups = SIZED(range.global[d], d < 2 && range.global[d] > 1 ? 2u : 1u);
            range.global[d] = groups * range.local[d] + extra;
            range.offset[d] += offset;
        }
        if (!offset || i == 2)
            check_range(kernel, function, range, dimensions);
    }
}

int main(void)
{
    const cl_uint4 within = {{2, 0, 1}}, beyond = {{3, 100, CL_UINT_MAX}};
    bool has_64_bit_sizes =
        sizeof(size_t) == 8 && poclu_device_number(CL_DEVICE_ADDRESS_BITS) == 64;
    bool has_non_uniform_groups =
        poclu_version() >= 300 ? poclu_device_number(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT)
                               : poclu_c_version() >= 200;

    for (int function = 0; function <= LOCAL_LINEAR; function++) {
        const char *name = names[function], *needs = function >= ENQUEUED ? "2.0" : NULL;
        CASE_NEEDING(needs, "%s", name) {
            check_shapes(function, 0, 0, within);
        }
        if (function <= ENQUEUED && function != WORK_DIM) {
            CASE_NEEDING(needs, "%s.past_3_dimensions", name) {
                check_shapes(function, 0, 0, beyond);
            }
        }
        CASE_IF(poclu_needs(has_non_uniform_groups, "non-uniform work-groups"), "%s.non_uniform",
                name)
            check_shapes(function, 1, 0, within);
    }
    CASE("driver_chooses_groups")
        for (int function = 0; function < ENQUEUED; function++)
            check_range(lang_kernel(language_work_items_cl, NULL, "ask"), function,
                        (struct poclu_range){.global = {SIZED(30, 6), SIZED(7, 3), SIZED(6, 2)},
                                             .offset = {1, 2, 3}},
                        within);
    CASE_IF(poclu_needs(has_64_bit_sizes, "a 64-bit size_t on the host and the device"),
            "offset_past_32_bits")
        for (int function = 0; function < ENQUEUED; function++)
            check_shapes(function, 0, (size_t)0x2fffffffcu, within);
    return poclu_done();
}
