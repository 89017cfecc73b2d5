/* In every shape of range each work-item runs once, and the work-item functions describe it.
 * Specification: OpenCL_C.html#work-item-functions */
#include "lib/ranges.h"

static const char high_ids[] =
    "kernel void high_ids(global uint *out)\n"
    "{ for (uint d = 0; d < 3; d++) out[d] = get_global_id(d) >> 16 >> 16; }\n";

static void check(const struct poclu_range *range)
{
    struct recorder recorder = range_recorder();
    const struct poclu_range fitted = range_fitted(recorder.kernel, range);
    range_check(recorder, &fitted);
}

static void check_largest_group(cl_uint dimension)
{
    struct recorder recorder = range_recorder();
    struct poclu_range range = {{0}, {0}, {0}};
    for (cl_uint d = 0; d < dimension; d++)
        range.global[d] = range.local[d] = 1;
    range.local[dimension] =
        smaller(kernel_group_limit(recorder.kernel), kernel_item_limit(dimension));
    range.global[dimension] = range.local[dimension];
    range_check(recorder, &range);
}

static bool has_64_bit_sizes(void)
{
    return poclu_needs(kernel_size_max() > CL_UINT_MAX,
                       "a 64-bit size_t on the device and the host");
}

int main(void)
{
    /* Few local sizes, since a driver may compile the kernel again for each. */
    static const struct {
        const char *name;
        struct poclu_range range;
    } shapes[] = {
        {"one_item", {.global = {1}, .local = {1}}},
        {"one_item_2d", {.global = {1, 1}, .local = {1, 1}}},
        {"one_item_3d", {.global = {1, 1, 1}, .local = {1, 1, 1}}},
        {"groups_of_one", {.global = {257}, .local = {1}}},
        {"groups_of_one_2d", {.global = {7, 13}, .local = {1, 1}}},
        {"groups_of_one_3d", {.global = {3, 5, 7}, .local = {1, 1, 1}}},
        {"one_group", {.global = {7}, .local = {7}}},
        {"1d", {.global = {77}, .local = {7}}},
        {"1d_groups_in_3d", {.global = {14, 1, 3}, .local = {7, 1, 1}}},
        {"2d", {.global = {24, 20}, .local = {8, 4}}},
        {"square", {.global = {16, 16}, .local = {8, 4}}},
        {"3d", {.global = {14, 9, 20}, .local = {2, 3, 5}}},
        {"one_group_3d", {.global = {2, 3, 5}, .local = {2, 3, 5}}},
        {"chosen_1d", {.global = {1000}}},
        {"chosen_prime", {.global = {5003}}},
        {"chosen_2d", {.global = {33, 18}}},
        {"chosen_3d", {.global = {5, 12, 7}}},
        {"offset", {.global = {9}, .local = {1}, .offset = {1}}},
        {"offset_in_x", {.global = {4, 6, 10}, .local = {2, 3, 5}, .offset = {7, 0, 0}}},
        {"offset_in_y", {.global = {4, 6, 10}, .local = {2, 3, 5}, .offset = {0, 7, 0}}},
        {"offset_in_z", {.global = {4, 6, 10}, .local = {2, 3, 5}, .offset = {0, 0, 7}}},
        {"offset_2d", {.global = {3, 4}, .local = {1, 1}, .offset = {100, 33}}},
        {"offset_3d", {.global = {6, 6, 15}, .local = {2, 3, 5}, .offset = {11, 200, 3001}}},
        {"offset_chosen_local", {.global = {6, 10}, .offset = {5, 3}}},
        {"offset_over_16_bits", {{4, 6, 10}, {2, 3, 5}, {65534, 70000, 1 << 24}}},
        {"offset_over_31_bits", {{4, 6, 10}, {2, 3, 5}, {0x7ffffffe, 0x80000001, 0xfffffff0}}},
    };
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");

    for (size_t i = 0; i < POCLU_COUNT(shapes); i++)
        CASE("%s", shapes[i].name)
            check(&shapes[i].range);
    CASE_IF(has_64_bit_sizes(), "offset_over_32_bits") {
        size_t most = kernel_size_max();
        check(RANGE({4, 6, 10}, {2, 3, 5}, {CL_UINT_MAX - 1, most / 4096, most / 4}));
    }
    CASE_IF(has_64_bit_sizes(), "ids_over_32_bits") {
        size_t high = (size_t)CL_UINT_MAX + 1;
        cl_uint got[3], want[3] = {1, 2, 3};
        LAUNCH(poclu_kernel(poclu_build(high_ids, NULL), "high_ids"),
               RANGE({1, 1, 1}, {1, 1, 1}, {high, 2 * high, 3 * high}), ARG_OUT(got, 3));
        CHECK_ARRAY(got, want, 3);
    }
    CASE("offset_up_to_the_limit") {
        size_t most = kernel_size_max(), x = SIZED(4, 2), z = SIZED(10, 5);
        check(RANGE({x, 6, z}, {2, 3, 5}, {most - x, most - 6, most - z}));
    }
    for (cl_uint d = 0; d < 3; d++)
        CASE_IF(FULL_SIZE, "largest_group_in_%c", "xyz"[d])
            check_largest_group(d);
    CASE("one_kernel_through_several_shapes") {
        struct recorder recorder = range_recorder();
        for (size_t i = POCLU_COUNT(shapes); i-- > 0;) {
            const struct poclu_range fitted = range_fitted(recorder.kernel, &shapes[i].range);
            if (fitted.local[0] && fitted.offset[0] < 1000 && i % SIZED(1, 6) == 0)
                range_check(recorder, &fitted);
        }
    }
    return poclu_done();
}
