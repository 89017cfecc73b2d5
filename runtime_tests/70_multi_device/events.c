/* Events order commands across devices, and make the data visible to the later command. */
#include "lib/pair.h"

#define SIZE 1000
#define STEPS 12

/* Data moves along a chain of buffers, by copies that alternate between the devices. */
static void check_relay(const struct pair *two, cl_event gate)
{
    const void *data = poclu_pattern(SIZE, 0);
    cl_mem buffers[STEPS + 1] = {buffer_in(two->context, data, SIZE)};
    cl_event events[STEPS + 1] = {gate};

    for (int i = 1; i <= STEPS; i++)
        buffers[i] = buffer_in(two->context, poclu_alloc(SIZE), SIZE);
    for (int i = 0; i < STEPS; i++) {
        cl_command_queue queue = two->queue[i % 2];
        CHECK_CL_ERROR(clEnqueueCopyBuffer(queue, buffers[i], buffers[i + 1], 0, 0, SIZE,
                                           events[i] != NULL, events[i] ? &events[i] : NULL,
                                           AUTO(&events[i + 1])));
        CHECK_CL_ERROR(clFlush(queue));
        CHECK_QUERY_POINTER(of_event(events[i + 1]), CL_EVENT_COMMAND_QUEUE, queue);
    }
    if (gate) {
        for (int i = 1; i <= STEPS; i++)
            CHECK(poclu_event_status(events[i]) > CL_RUNNING,
                  "copy %d started before the event in its wait list was complete", i);
        CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
    }
    CHECK_CL_ERROR(clWaitForEvents(STEPS, events + 1));
    for (int i = 1; i <= STEPS; i++)
        CHECK_EQUAL(poclu_event_status(events[i]), CL_COMPLETE,
                    "the status of a copy after clWaitForEvents");
    CHECK_BYTES(read_through(two->queue[0], buffers[STEPS], SIZE), data, SIZE);
}

static void relay(const struct pair *two)
{
    check_relay(two, NULL);
}

static void held_relay(const struct pair *two)
{
    check_relay(two, MADE(clCreateUserEvent(two->context, &poclu_err)));
}

/* The first device also runs on, while the second is held. */
static void barrier_waits_for_other(const struct pair *two)
{
    const void *data = poclu_pattern(SIZE, 0);
    cl_mem shared = buffer_in(two->context, poclu_alloc(SIZE), SIZE);
    cl_mem apart = buffer_in(two->context, data, SIZE);
    cl_event gate = MADE(clCreateUserEvent(two->context, &poclu_err)), written, barrier;

    CHECK_CL_ERROR(clEnqueueWriteBuffer(two->queue[1], shared, CL_FALSE, 0, SIZE, data, 1, &gate,
                                        AUTO(&written)));
    CHECK_CL_ERROR(clFlush(two->queue[1]));
    CHECK_BYTES(read_through(two->queue[0], apart, SIZE), data, SIZE);
    CHECK_CL_ERROR(clEnqueueBarrierWithWaitList(two->queue[0], 1, &written, AUTO(&barrier)));
    CHECK_CL_ERROR(clFlush(two->queue[0]));
    CHECK(poclu_event_status(barrier) > CL_COMPLETE,
          "the barrier ended before the other device's command in its wait list");
    CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
    CHECK_BYTES(read_through(two->queue[0], shared, SIZE), data, SIZE);
}

int main(void)
{
    PAIR_CASES(relay);
    PAIR_CASES_IF(pair_since(110), held_relay);
    PAIR_CASES_IF(pair_since(120), barrier_waits_for_other);
    return poclu_done();
}
