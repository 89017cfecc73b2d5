/* A launch of no work-items succeeds and does nothing from OpenCL 2.1 on, and is an error before.
 */
#include "lib/kernels.h"

static void check_empty(cl_uint dimensions, const size_t *global, const size_t *local)
{
    cl_mem out = poclu_poisoned_buffer(sizeof(cl_int));
    cl_kernel kernel = kernel_storing(out, 0, 7);
    bool allowed = poclu_version() >= 210;
    cl_event event;
    CHECK_STATUS(clEnqueueNDRangeKernel(poclu_queue(), kernel, dimensions, NULL, global, local, 0,
                                        NULL, AUTO(&event)),
                 allowed ? CL_SUCCESS : CL_INVALID_GLOBAL_WORK_SIZE);
    if (allowed)
        poclu_wait(event);
    CHECK_UNTOUCHED(poclu_read(out, sizeof(cl_int)), sizeof(cl_int));
}

int main(void)
{
    const size_t ones[] = {1, 1, 1}, zero = 0;

    CASE("null_size")
        check_empty(1, NULL, NULL);
    CASE("zero")
        check_empty(1, &zero, NULL);
    CASE("zero_with_local_size")
        check_empty(1, &zero, ones);
    CASE("zero_in_x")
        check_empty(3, (const size_t[]){0, 2, 2}, ones);
    CASE("zero_in_y")
        check_empty(2, (const size_t[]){2, 0}, NULL);
    CASE("zero_in_z")
        check_empty(3, (const size_t[]){2, 2, 0}, ones);
    CASE_IF(poclu_since(210), "command_type") {
        cl_event event;
        CHECK_CL_ERROR(clEnqueueNDRangeKernel(poclu_queue(), kernel_named("nothing"), 1, NULL,
                                              &zero, NULL, 0, NULL, AUTO(&event)));
        CHECK_QUERY(cl_command_type, of_event(event), CL_EVENT_COMMAND_TYPE,
                    CL_COMMAND_NDRANGE_KERNEL);
    }
    CASE_IF(poclu_since(210), "waits_for_its_list") {
        cl_event gate = poclu_gate(), event;
        CHECK_CL_ERROR(clEnqueueNDRangeKernel(poclu_queue(), kernel_named("nothing"), 1, NULL,
                                              &zero, NULL, 1, &gate, AUTO(&event)));
        CHECK_CL_ERROR(clFlush(poclu_queue()));
        CHECK(poclu_event_status(event) > CL_COMPLETE,
              "the empty launch completed before the user event in its wait list was set");
        CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
        poclu_wait(event);
    }
    return poclu_done();
}
