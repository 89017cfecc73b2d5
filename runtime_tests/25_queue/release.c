/* A queue counts its references, and a release flushes its commands and lets them finish. */
#include "lib/hold.h"
#include "lib/query.h"

#define SIZE SIZED(64 * 1024, 64)
#define STEPS SIZED(40, 4)

static void CL_CALLBACK count_completion(cl_event event, cl_int status, void *counter)
{
    (void)event, (void)status;
    poclu_tick(counter);
}

/* Passes data along a chain of buffers. Only the release can flush, since a wait would too. */
static void check_release_flushes(cl_command_queue queue)
{
    const void *data = poclu_pattern(SIZE, 0);
    void *got = poclu_alloc(SIZE);
    cl_mem buffers[STEPS + 1];
    cl_event events[STEPS + 1];

    buffers[0] = poclu_buffer(data, SIZE);
    for (int i = 1; i <= STEPS; i++)
        buffers[i] = poclu_poisoned_buffer(SIZE);
    for (int i = 0; i < STEPS; i++)
        CHECK_CL_ERROR(clEnqueueCopyBuffer(queue, buffers[i], buffers[i + 1], 0, 0, SIZE, i > 0,
                                           i ? &events[i - 1] : NULL, AUTO(&events[i])));
    CHECK_CL_ERROR(clEnqueueReadBuffer(queue, buffers[STEPS], CL_FALSE, 0, SIZE, got, 1,
                                       &events[STEPS - 1], AUTO(&events[STEPS])));
    poclu_counter *completed = hold_counter();
    CHECK_CL_ERROR(clSetEventCallback(events[STEPS], CL_COMPLETE, count_completion, completed));
    CHECK_CL_ERROR(clReleaseCommandQueue(queue));
    poclu_await(completed, 1);
    poclu_wait(events[STEPS]);
    CHECK_BYTES(got, data, SIZE);
}

int main(void)
{
    const cl_command_queue_properties out_of_order = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

    CASE("count") {
        const cl_uint retains = SIZED(300, 3);
        cl_command_queue queue = poclu_new_queue(0);
        for (cl_uint step = 1; step <= 2 * retains; step++) {
            CHECK_CL_ERROR(step <= retains ? clRetainCommandQueue(queue)
                                           : clReleaseCommandQueue(queue));
            CHECK_QUERY(cl_uint, of_queue(queue), CL_QUEUE_REFERENCE_COUNT,
                        1 + (step <= retains ? step : 2 * retains - step));
        }
    }
    CASE_IF(poclu_since(110), "flushes")
        check_release_flushes(poclu_new_queue(0));
    CASE_IF(poclu_since(110) && hold_has_out_of_order(), "flushes_out_of_order")
        check_release_flushes(poclu_new_queue(out_of_order));
    CASE_IF(poclu_since(110), "flushes_while_retained") {
        cl_command_queue queue = poclu_new_queue(0);
        CHECK_CL_ERROR(clRetainCommandQueue(queue));
        check_release_flushes(queue);
        check_release_flushes(queue);
    }
    CASE("another_queue_waits") {
        const void *data = poclu_pattern(SIZE, 1);
        void *got = poclu_alloc(SIZE);
        cl_mem buffer = poclu_poisoned_buffer(SIZE);
        cl_command_queue queue = poclu_new_queue(0);
        cl_event written;
        CHECK_CL_ERROR(
            clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, SIZE, data, 0, NULL, AUTO(&written)));
        CHECK_CL_ERROR(clReleaseCommandQueue(queue));
        CHECK_CL_ERROR(
            clEnqueueReadBuffer(poclu_queue(), buffer, CL_TRUE, 0, SIZE, got, 1, &written, NULL));
        CHECK_BYTES(got, data, SIZE);
    }
    return poclu_done();
}
