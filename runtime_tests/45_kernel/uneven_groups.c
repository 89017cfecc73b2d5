/* With non-uniform work-groups, the last work-group of each dimension may be smaller. */
#include "lib/ranges.h"

static void check(const struct poclu_range *range)
{
    struct recorder recorder = range_recorder_2("");
    const struct poclu_range fitted = range_fitted(recorder.kernel, range);
    range_check(recorder, &fitted);
}

static void check_refused(const char *options)
{
    struct recorder recorder = range_recorder_2(options);
    const size_t global = 3, local = 2;
    REQUIRE(kernel_group_limit(recorder.kernel) >= local, "work-groups of two work-items");
    cl_mem items = poclu_poisoned_buffer(1024);
    const cl_uint size[4] = {3, 1, 1}, offset[4] = {0};
    SET_ARG(recorder.kernel, 0, items);
    SET_ARG(recorder.kernel, 1, size);
    SET_ARG(recorder.kernel, 2, offset);
    CHECK_STATUS(clEnqueueNDRangeKernel(poclu_queue(), recorder.kernel, 1, NULL, &global, &local, 0,
                                        NULL, NULL),
                 CL_INVALID_WORK_GROUP_SIZE);
}

static bool has_uneven_groups(void)
{
    return poclu_needs(poclu_version() < 300 ||
                           poclu_device_number(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT),
                       "non-uniform work-groups");
}

int main(void)
{
    REQUIRE(poclu_c_version() >= 200, "OpenCL C 2.0 or newer");

    CASE("even")
        check(RANGE({4, 9, 10}, {2, 3, 5}, {7, 1, 20}));
    CASE_IF(has_uneven_groups(), "1d")
        check(RANGE({23}, {7}, {0}));
    CASE_IF(has_uneven_groups(), "smaller_than_a_group")
        check(RANGE({3}, {7}, {0}));
    CASE_IF(has_uneven_groups(), "2d")
        check(RANGE({16, 9}, {8, 4}, {0}));
    CASE_IF(has_uneven_groups(), "3d")
        check(RANGE({5, 8, 11}, {2, 3, 5}, {0}));
    CASE_IF(has_uneven_groups(), "offset")
        check(RANGE({5, 8, 11}, {2, 3, 5}, {7, 1, 20}));
    CASE_IF(has_uneven_groups(), "chosen_local")
        check(RANGE(.global = {1009, 3}));
    CASE_IF(has_uneven_groups(), "refused_by_option")
        check_refused("-cl-uniform-work-group-size");
    CASE_IF(poclu_needs(!has_uneven_groups(), "a device without non-uniform work-groups"),
            "refused_by_device")
        check_refused("");
    return poclu_done();
}
