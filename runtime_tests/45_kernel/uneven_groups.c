/* With OpenCL C 2.0 the last group of a dimension may be smaller, if the device supports that. */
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
    REQUIRE(kernel_group_limit(recorder.kernel) >= local, "groups of two");
    cl_mem items = poclu_poisoned_buffer(1024);
    const cl_uint size[4] = {3, 1, 1}, offset[4] = {0};
    SET_ARG(recorder.kernel, 0, items);
    SET_ARG(recorder.kernel, 1, size);
    SET_ARG(recorder.kernel, 2, offset);
    CHECK_STATUS(clEnqueueNDRangeKernel(poclu_queue(), recorder.kernel, 1, NULL, &global, &local, 0,
                                        NULL, NULL),
                 CL_INVALID_WORK_GROUP_SIZE);
}

int main(void)
{
    REQUIRE(poclu_c_version() >= 200, "OpenCL C 2.0 or newer");
    bool uneven =
        poclu_version() < 300 || poclu_device_number(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT);

    CASE("even")
        check(RANGE({4, 9, 10}, {2, 3, 5}, {7, 1, 20}));
    CASE_IF(uneven, "1d")
        check(RANGE({23}, {7}, {0}));
    CASE_IF(uneven, "smaller_than_a_group")
        check(RANGE({3}, {7}, {0}));
    CASE_IF(uneven, "2d")
        check(RANGE({16, 9}, {8, 4}, {0}));
    CASE_IF(uneven, "3d")
        check(RANGE({5, 8, 11}, {2, 3, 5}, {0}));
    CASE_IF(uneven, "offset")
        check(RANGE({5, 8, 11}, {2, 3, 5}, {7, 1, 20}));
    CASE_IF(uneven, "chosen_local")
        check(RANGE(.global = {1009, 3}));
    CASE_IF(uneven, "refused_by_option")
        check_refused("-cl-uniform-work-group-size");
    CASE_IF(!uneven, "refused_by_device")
        check_refused("");
    return poclu_done();
}
