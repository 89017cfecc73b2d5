/* A long chain of commands runs in order, whether a queue, events or barriers order it. */
#include "lib/hold.h"

#define LINKS SIZED(1100, 12)
#define FEWER_LINKS SIZED(100, 12)
#define SIZE 16

enum link { BY_QUEUE, BY_EVENT, BY_BARRIER };

/* Each copy takes the bytes that the one before it wrote. All are enqueued before any can start. */
static void check_chain(cl_command_queue *queues, int queue_count, enum link link, int links)
{
    const char *data = poclu_pattern(SIZE, 0);
    char *got = poclu_alloc(SIZE);
    cl_mem buffers[] = {poclu_poisoned_buffer(links * SIZE), poclu_poisoned_buffer(links * SIZE)};
    cl_event gate = poclu_gate(), previous;
    cl_uint waits = link == BY_EVENT;

    CHECK_CL_ERROR(clEnqueueWriteBuffer(queues[0], buffers[0], CL_FALSE, 0, SIZE, data, 1, &gate,
                                        AUTO(&previous)));
    for (int i = 1; i < links; i++) {
        cl_command_queue queue = queues[i % queue_count];
        cl_event done;
        if (link == BY_BARRIER)
            CHECK_CL_ERROR(clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL));
        CHECK_CL_ERROR(clEnqueueCopyBuffer(queue, buffers[(i - 1) % 2], buffers[i % 2],
                                           (i - 1) * SIZE, i * SIZE, SIZE, waits,
                                           waits ? &previous : NULL, AUTO(&done)));
        previous = done;
    }
    OPEN_GATE(gate);
    for (int i = 0; i < queue_count; i++)
        CHECK_CL_ERROR(clFlush(queues[i]));
    CHECK_CL_ERROR(clEnqueueReadBuffer(queues[0], buffers[(links - 1) % 2], CL_TRUE,
                                       (links - 1) * SIZE, SIZE, got, 1, &previous, NULL));
    CHECK_BYTES(got, data, SIZE);
}

/* One command feeds many, and one waits for all of those. */
static void check_diamond(cl_command_queue first, cl_command_queue second)
{
    const int width = SIZED(40, 5);
    const char *data = poclu_pattern(width, 0);
    char *got = poclu_alloc(width);
    cl_mem source = poclu_poisoned_buffer(width);
    cl_event gate = poclu_gate(), written, reads[width], joined;

    CHECK_CL_ERROR(
        clEnqueueWriteBuffer(first, source, CL_FALSE, 0, width, data, 1, &gate, AUTO(&written)));
    for (int i = 0; i < width; i++)
        CHECK_CL_ERROR(clEnqueueReadBuffer(second, source, CL_FALSE, i, 1, got + i, 1, &written,
                                           AUTO(&reads[i])));
    CHECK_CL_ERROR(clEnqueueWriteBuffer(first, source, CL_FALSE, 0, width, poclu_pattern(width, 1),
                                        width, reads, AUTO(&joined)));
    OPEN_GATE(gate);
    CHECK_CL_ERROR(clFlush(first));
    CHECK_CL_ERROR(clFlush(second));
    poclu_wait(joined);
    CHECK_BYTES(got, data, width);
    CHECK_BUFFER(source, poclu_pattern(width, 1), width);
}

int main(void)
{
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");
    const cl_command_queue_properties unordered = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    cl_command_queue q = poclu_queue();

    CASE("in_order")
        check_chain(&q, 1, BY_QUEUE, LINKS);
    CASE("in_order.with_events")
        check_chain(&q, 1, BY_EVENT, LINKS);
    CASE("in_order.with_profiling")
        check_chain((cl_command_queue[]){poclu_new_queue(CL_QUEUE_PROFILING_ENABLE)}, 1, BY_QUEUE,
                    FEWER_LINKS);
    CASE_IF(poclu_since(200), "in_order.made_with_properties") {
        const cl_queue_properties profiling[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
        for (int i = 0; i < 2; i++) {
            cl_command_queue queue = MADE(clCreateCommandQueueWithProperties(
                poclu_context(), poclu_device(), i ? profiling : NULL, &poclu_err));
            check_chain(&queue, 1, BY_QUEUE, FEWER_LINKS);
        }
    }
    CASE_IF(FULL_SIZE, "in_order.small_after_large") {
        cl_event large = hold_busy(q, NULL);
        poclu_wait(hold_any_command(q, NULL));
        CHECK_EVENT_STATUS(large, CL_COMPLETE);
    }
    CASE_IF(hold_has_out_of_order(), "out_of_order.events")
        check_chain((cl_command_queue[]){poclu_new_queue(unordered)}, 1, BY_EVENT, LINKS);
    CASE_IF(hold_has_out_of_order() && poclu_since(120), "out_of_order.barriers")
        check_chain((cl_command_queue[]){poclu_new_queue(unordered)}, 1, BY_BARRIER, FEWER_LINKS);
    CASE_IF(hold_has_out_of_order(), "out_of_order.diamond") {
        cl_command_queue queue = poclu_new_queue(unordered);
        check_diamond(queue, queue);
    }
    CASE("queues.chain")
        check_chain((cl_command_queue[]){q, poclu_new_queue(0), poclu_new_queue(0)}, 3, BY_EVENT,
                    FEWER_LINKS);
    CASE("queues.diamond")
        check_diamond(q, poclu_new_queue(0));
    CASE_IF(hold_has_out_of_order(), "queues.mixed")
        check_chain((cl_command_queue[]){q, poclu_new_queue(unordered)}, 2, BY_EVENT, FEWER_LINKS);
    CASE("queues.flushed_before_the_wait") {
        const char *data = poclu_pattern(SIZE, 0);
        char *got = poclu_alloc(SIZE);
        cl_command_queue other = poclu_new_queue(0);
        cl_mem buffer = poclu_poisoned_buffer(SIZE);
        cl_event written;
        hold_busy(q, NULL);
        CHECK_CL_ERROR(
            clEnqueueWriteBuffer(q, buffer, CL_FALSE, 0, SIZE, data, 0, NULL, AUTO(&written)));
        CHECK_CL_ERROR(clFlush(q));
        CHECK_CL_ERROR(
            clEnqueueReadBuffer(other, buffer, CL_TRUE, 0, SIZE, got, 1, &written, NULL));
        CHECK_BYTES(got, data, SIZE);
    }
    CASE("queues.independent") {
        cl_event held = hold_any_command(poclu_new_queue(0), poclu_gate());
        poclu_wait(hold_any_command(q, NULL));
        CHECK_CL_ERROR(clFinish(q));
        CHECK_HELD(held);
    }
    return poclu_done();
}
