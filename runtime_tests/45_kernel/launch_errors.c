/* clEnqueueNDRangeKernel and clEnqueueTask return the listed errors, and then run nothing. */
#include "lib/kernels.h"

#define SIZES(...) ((const size_t[]){__VA_ARGS__})

static cl_int launch(cl_uint dimensions, const size_t *offset, const size_t *global,
                     const size_t *local)
{
    cl_kernel kernel = kernel_storing(poclu_poisoned_buffer(sizeof(cl_int)), 0, 7);
    return clEnqueueNDRangeKernel(poclu_queue(), kernel, dimensions, offset, global, local, 0, NULL,
                                  NULL);
}

static cl_int one_item(bool as_task, cl_command_queue queue, cl_kernel kernel)
{
    return as_task
               ? clEnqueueTask(queue, kernel, 0, NULL, NULL)
               : clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(1), SIZES(1), 0, NULL, NULL);
}

/* Three sizes: this one in the given dimension, and the other in the rest. */
static const size_t *only_in(cl_uint dimension, size_t size, size_t other)
{
    size_t *sizes = poclu_alloc(3 * sizeof *sizes);
    for (cl_uint d = 0; d < 3; d++)
        sizes[d] = d == dimension ? size : other;
    return sizes;
}

static void check_handles_and_arguments(const char *call, bool as_task)
{
    cl_command_queue queue = poclu_queue();
    REJECTS(poclu_format("%s.null_queue", call), CL_INVALID_COMMAND_QUEUE,
            one_item(as_task, NULL, kernel_named("nothing")));
    REJECTS(poclu_format("%s.null_kernel", call), CL_INVALID_KERNEL,
            one_item(as_task, queue, NULL));
    REJECTS(poclu_format("%s.other_context", call), CL_INVALID_CONTEXT,
            one_item(as_task, kernel_foreign_queue(), kernel_named("nothing")));
    CASE("%s.no_argument_set", call) {
        kernel_storing(poclu_poisoned_buffer(sizeof(cl_int)), 0, 7);
        CHECK_STATUS(one_item(as_task, queue, kernel_named("store")), CL_INVALID_KERNEL_ARGS);
    }
    for (int unset = 0; unset < EACH_KIND_ARGS; unset++)
        CASE("%s.argument_%d_unset", call, unset) {
            cl_kernel kernel = kernel_named("each_kind");
            kernel_set_each_kind(kernel, poclu_poisoned_buffer(EACH_KIND_SIZE), 10, unset);
            kernel_set_each_kind(kernel, poclu_poisoned_buffer(EACH_KIND_SIZE), 20, unset);
            CHECK_STATUS(one_item(as_task, queue, kernel), CL_INVALID_KERNEL_ARGS);
        }
}

int main(void)
{
    cl_uint most_dimensions = (cl_uint)poclu_device_number(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS);
    size_t *ones = poclu_alloc((most_dimensions + 1) * sizeof *ones);
    for (cl_uint d = 0; d <= most_dimensions; d++)
        ones[d] = 1;

    CASE("valid")
        CHECK_CL_ERROR(launch(most_dimensions, NULL, ones, ones));
    check_handles_and_arguments("range", false);
    check_handles_and_arguments("task", true);
    REJECTS("zero_dimensions", CL_INVALID_WORK_DIMENSION, launch(0, NULL, ones, ones));
    REJECTS("too_many_dimensions", CL_INVALID_WORK_DIMENSION,
            launch(most_dimensions + 1, NULL, ones, NULL));

    size_t limit = kernel_group_limit(kernel_named("store")), size_max = kernel_size_max();
    for (cl_uint d = 0; d < 3; d++) {
        size_t too_wide = kernel_item_limit(d) + 1;
        bool fits_two = limit >= 2 && too_wide > 2;
        CASE("offset_overflows_in_%c", "xyz"[d])
            CHECK_STATUS(launch(3, only_in(d, size_max - 1, 0), only_in(d, 4, 1), ones),
                         CL_INVALID_GLOBAL_OFFSET);
        CASE_IF(poclu_needs(fits_two, "work-groups of two work-items"), "uneven_in_%c", "xyz"[d])
            CHECK_STATUS(launch(3, NULL, only_in(d, 5, 2), only_in(d, 2, 1)),
                         CL_INVALID_WORK_GROUP_SIZE);
        CASE_IF(poclu_needs(fits_two, "work-groups of two work-items"), "group_exceeds_range_in_%c",
                "xyz"[d])
            CHECK_STATUS(launch(3, NULL, ones, only_in(d, 2, 1)), CL_INVALID_WORK_GROUP_SIZE);
        CASE_IF(poclu_since(310), "empty_group_in_%c", "xyz"[d])
            CHECK_STATUS(launch(3, NULL, ones, only_in(d, 0, 1)), CL_INVALID_WORK_GROUP_SIZE);
        CASE("group_too_wide_in_%c", "xyz"[d])
            CHECK_STATUS(launch(3, NULL, only_in(d, too_wide, 1), only_in(d, too_wide, 1)),
                         CL_INVALID_WORK_ITEM_SIZE,
                         too_wide > limit ? CL_INVALID_WORK_GROUP_SIZE : CL_INVALID_WORK_ITEM_SIZE);
    }
    for (cl_uint d = 1; d < 3; d++) {
        const size_t local[] = {limit / 2 + 1, d == 1 ? 2 : 1, d == 2 ? 2 : 1};
        bool each_fits = local[0] <= kernel_item_limit(0) && local[d] <= kernel_item_limit(d);
        CASE_IF(poclu_needs(each_fits,
                            "work-item sizes whose product can exceed the work-group size"),
                "group_too_large_by_%c", "xyz"[d])
            CHECK_STATUS(launch(d + 1, NULL, local, local), CL_INVALID_WORK_GROUP_SIZE);
    }
    CASE_IF(poclu_needs(size_max < SIZE_MAX, "a device whose size_t is smaller than the host's"),
            "size_too_large_for_device")
        CHECK_STATUS(launch(1, NULL, SIZES(size_max + 1), ones), CL_INVALID_GLOBAL_WORK_SIZE);
    CASE("refusal_runs_nothing") {
        cl_mem out = poclu_poisoned_buffer(sizeof(cl_int));
        CHECK_STATUS(clEnqueueNDRangeKernel(poclu_queue(), kernel_storing(out, 0, 7), 1, NULL, ones,
                                            SIZES(2), 0, NULL, NULL),
                     CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE);
        CHECK_UNTOUCHED(poclu_read(out, sizeof(cl_int)), sizeof(cl_int));
    }
    CASE_IF(poclu_since(300), "no_event_from_a_refusal") {
        cl_event event = NULL;
        CHECK_STATUS(clEnqueueNDRangeKernel(poclu_queue(), kernel_named("store"), 1, NULL, ones,
                                            ones, 0, NULL, &event),
                     CL_INVALID_KERNEL_ARGS);
        CHECK_POINTER(event, NULL, "the event of an enqueue that failed");
    }
    return poclu_done();
}
