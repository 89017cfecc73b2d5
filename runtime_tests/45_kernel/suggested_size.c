/* clGetKernelSuggestedLocalWorkSize gives the local size that a launch without one then uses. */
#include "lib/ranges.h"
#include "poclu_extensions.h"

static const size_t sizes[] = {8, 8, 8, 8};
/* Which of the two functions the current cases call. */
static bool by_extension;

static cl_int suggest(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                      const size_t *offset, const size_t *global, size_t *local)
{
    if (!by_extension)
        return clGetKernelSuggestedLocalWorkSize(queue, kernel, dimensions, offset, global, local);
    return clGetKernelSuggestedLocalWorkSizeKHR(queue, kernel, dimensions, offset, global, local);
}

static void check_suggestion(const struct poclu_range *usual, cl_uint dimensions)
{
    const struct poclu_range sized = range_sized(usual), *range = &sized;
    struct recorder recorder = range_recorder();
    const size_t *used = range_check(recorder, range);
    size_t *suggested = poclu_alloc(4 * sizeof *suggested);
    CHECK_CL_ERROR(suggest(poclu_queue(), recorder.kernel, dimensions,
                           range->offset[0] ? range->offset : NULL, range->global, suggested));
    CHECK_ARRAY(suggested, used, dimensions);
    CHECK_UNTOUCHED(suggested + dimensions, sizeof *suggested);
}

static cl_int for_kernel(cl_command_queue queue, cl_kernel kernel)
{
    size_t suggested;
    return suggest(queue, kernel, 1, NULL, sizes, &suggested);
}

static cl_int for_range(cl_uint dimensions, const size_t *offset, const size_t *global)
{
    return suggest(poclu_queue(), kernel_named("nothing"), dimensions, offset, global,
                   poclu_alloc(sizeof sizes));
}

static bool has_function(void)
{
    return by_extension ? poclu_has("cl_khr_suggested_local_work_size") : poclu_since(310);
}

static void check_route(const char *route)
{
    by_extension = strcmp(route, "khr") == 0;
    cl_command_queue queue = poclu_queue();
    const size_t far = kernel_size_max() - 1;

    CASE_IF(has_function(), "%s.sizes", route) {
        if (by_extension)
            poclu_covers("cl_khr_suggested_local_work_size");
        check_suggestion(RANGE(.global = {1000}), 1);
        check_suggestion(RANGE(.global = {5003}), 1);
        check_suggestion(RANGE(.global = {6, 10}, .offset = {5, 3}), 2);
        check_suggestion(RANGE(.global = {5, 12, 7}), 3);
    }
    REJECTS_IF(has_function(), poclu_format("%s.null_queue", route), CL_INVALID_COMMAND_QUEUE,
               for_kernel(NULL, kernel_named("nothing")));
    REJECTS_IF(has_function(), poclu_format("%s.null_kernel", route), CL_INVALID_KERNEL,
               for_kernel(queue, NULL));
    REJECTS_IF(has_function(), poclu_format("%s.other_context", route), CL_INVALID_CONTEXT,
               for_kernel(kernel_foreign_queue(), kernel_named("nothing")));
    REJECTS_IF(has_function(), poclu_format("%s.arguments_unset", route), CL_INVALID_KERNEL_ARGS,
               for_kernel(queue, kernel_named("store")));
    REJECTS_IF(has_function(), poclu_format("%s.zero_dimensions", route), CL_INVALID_WORK_DIMENSION,
               for_range(0, NULL, sizes));
    CASE_IF(has_function() &&
                poclu_needs(poclu_device_number(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS) == 3,
                            "a device with only three dimensions"),
            "%s.four_dimensions", route)
        CHECK_STATUS(for_range(4, NULL, sizes), CL_INVALID_WORK_DIMENSION);
    REJECTS_IF(has_function(), poclu_format("%s.offset_overflows", route), CL_INVALID_GLOBAL_OFFSET,
               for_range(1, &far, sizes));
    REJECTS_IF(has_function(), poclu_format("%s.null_size", route), CL_INVALID_GLOBAL_WORK_SIZE,
               for_range(1, NULL, NULL));
    REJECTS_IF(has_function(), poclu_format("%s.zero_size", route), CL_INVALID_GLOBAL_WORK_SIZE,
               for_range(2, NULL, (const size_t[]){8, 0}));
    REJECTS_IF(has_function(), poclu_format("%s.null_result", route), CL_INVALID_VALUE,
               suggest(queue, kernel_named("nothing"), 1, NULL, sizes, NULL));
}

int main(void)
{
    REQUIRE(poclu_version() >= 120, "OpenCL 1.2");

    check_route("core");

    check_route("khr");
    return poclu_done();
}
