/* clGetKernelSuggestedLocalWorkSize gives the local size that a launch without one then uses. */
#include "lib/ranges.h"

static const size_t sizes[] = {8, 8, 8, 8};

static void check_suggestion(const struct poclu_range *range, cl_uint dimensions)
{
    struct recorder recorder = range_recorder();
    const size_t *used = range_check(recorder, range);
    size_t *suggested = poclu_alloc(4 * sizeof *suggested);
    CHECK_CL_ERROR(clGetKernelSuggestedLocalWorkSize(poclu_queue(), recorder.kernel, dimensions,
                                                     range->offset[0] ? range->offset : NULL,
                                                     range->global, suggested));
    CHECK_ARRAY(suggested, used, dimensions);
    CHECK_UNTOUCHED(suggested + dimensions, sizeof *suggested);
}

static cl_int for_kernel(cl_command_queue queue, cl_kernel kernel)
{
    size_t suggested;
    return clGetKernelSuggestedLocalWorkSize(queue, kernel, 1, NULL, sizes, &suggested);
}

static cl_int for_range(cl_uint dimensions, const size_t *offset, const size_t *global)
{
    return clGetKernelSuggestedLocalWorkSize(poclu_queue(), kernel_named("nothing"), dimensions,
                                             offset, global, poclu_alloc(sizeof sizes));
}

int main(void)
{
    REQUIRE(poclu_version() >= 310, "OpenCL 3.1");
    cl_command_queue queue = poclu_queue();
    const size_t far = kernel_size_max() - 1;

    CASE("1d")
        check_suggestion(RANGE(.global = {1000}), 1);
    CASE("prime")
        check_suggestion(RANGE(.global = {5003}), 1);
    CASE("2d_with_offset")
        check_suggestion(RANGE(.global = {6, 10}, .offset = {5, 3}), 2);
    CASE("3d")
        check_suggestion(RANGE(.global = {5, 12, 7}), 3);
    REJECTS("null_queue", CL_INVALID_COMMAND_QUEUE, for_kernel(NULL, kernel_named("nothing")));
    REJECTS("null_kernel", CL_INVALID_KERNEL, for_kernel(queue, NULL));
    REJECTS("other_context", CL_INVALID_CONTEXT,
            for_kernel(kernel_foreign_queue(), kernel_named("nothing")));
    REJECTS("arguments_unset", CL_INVALID_KERNEL_ARGS, for_kernel(queue, kernel_named("store")));
    REJECTS("zero_dimensions", CL_INVALID_WORK_DIMENSION, for_range(0, NULL, sizes));
    CASE_IF(poclu_device_number(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS) == 3, "four_dimensions")
        CHECK_STATUS(for_range(4, NULL, sizes), CL_INVALID_WORK_DIMENSION);
    REJECTS("offset_overflows", CL_INVALID_GLOBAL_OFFSET, for_range(1, &far, sizes));
    REJECTS("null_size", CL_INVALID_GLOBAL_WORK_SIZE, for_range(1, NULL, NULL));
    REJECTS("zero_size", CL_INVALID_GLOBAL_WORK_SIZE, for_range(2, NULL, (const size_t[]){8, 0}));
    REJECTS(
        "null_result", CL_INVALID_VALUE,
        clGetKernelSuggestedLocalWorkSize(queue, kernel_named("nothing"), 1, NULL, sizes, NULL));
    return poclu_done();
}
