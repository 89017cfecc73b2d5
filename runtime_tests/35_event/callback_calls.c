/* An event callback may make any call that does not block. */
#include "lib/hold.h"

#define LINKS 20

/* Each case has its own, since a callback's last steps may outlast the case. */
struct work {
    poclu_counter done;
    cl_int result, status;
    cl_event event;
    cl_command_queue queue;
    cl_mem buffer;
    char *host;
};

static void finish(struct work *work, cl_int result)
{
    work->result = result;
    poclu_tick(&work->done);
}

static void CL_CALLBACK query(cl_event event, cl_int status, void *data)
{
    struct work *work = data;
    finish(work, clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status,
                                &work->status, NULL));
}

static void CL_CALLBACK query_time(cl_event event, cl_int status, void *data)
{
    cl_ulong time;
    (void)status;
    finish(data,
           clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL));
}

static void CL_CALLBACK release(cl_event event, cl_int status, void *data)
{
    (void)status;
    finish(data, clReleaseEvent(event));
}

static void CL_CALLBACK register_another(cl_event event, cl_int status, void *data)
{
    cl_int result = clSetEventCallback(event, status, query, data);
    if (result != CL_SUCCESS)
        finish(data, result);
}

static void CL_CALLBACK open_next(cl_event event, cl_int status, void *data)
{
    struct work *work = data;
    (void)event;
    finish(work, clSetUserEventStatus(work->event, status));
}

static void CL_CALLBACK enqueue(cl_event event, cl_int status, void *data)
{
    struct work *work = data;
    (void)event, (void)status;
    cl_int result = clEnqueueReadBuffer(work->queue, work->buffer, CL_FALSE, 0, 4, work->host, 0,
                                        NULL, AUTO(&work->event));
    finish(work, result ? result : clFlush(work->queue));
}

static struct work *call_back(cl_event event, poclu_event_fn callback, struct work start)
{
    struct work *work = poclu_keep(poclu_alloc(sizeof *work));
    *work = start;
    CHECK_CL_ERROR(clSetEventCallback(event, CL_COMPLETE, callback, work));
    return work;
}

static void check_done(struct work *work)
{
    poclu_await(&work->done, 1);
    CHECK(work->result == CL_SUCCESS, "the OpenCL call inside the callback returned %s",
          poclu_name(work->result));
}

static struct work *after_command(cl_command_queue queue, poclu_event_fn callback,
                                  struct work start)
{
    cl_event gate = poclu_gate();
    struct work *work = call_back(hold_any_command(queue, gate), callback, start);
    OPEN_GATE(gate);
    CHECK_CL_ERROR(clFlush(queue));
    check_done(work);
    return work;
}

int main(void)
{
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");
    const struct work blank = {.status = CL_QUEUED};
    cl_command_queue q = poclu_queue();

    CASE("query_status")
        CHECK_NAMED(after_command(q, query, blank)->status, CL_COMPLETE, hold_status_name,
                    "the event's execution status inside its CL_COMPLETE callback");
    CASE("query_time")
        after_command(poclu_new_queue(CL_QUEUE_PROFILING_ENABLE), query_time, blank);
    CASE("release_event")
        after_command(q, release, blank);
    CASE("register_another")
        after_command(q, register_another, blank);
    for (int same = 0; same < 2; same++) {
        CASE("enqueue.%s_queue", same ? "same" : "other") {
            struct work read = {.queue = same ? q : poclu_new_queue(0),
                                .buffer = poclu_buffer("data", 4),
                                .host = poclu_alloc(4)};
            poclu_wait(after_command(q, enqueue, read)->event);
            CHECK_BYTES(read.host, "data", 4);
        }
    }
    CASE("chain_of_user_events") {
        cl_event first = poclu_gate(), gate = first;
        struct work *links[LINKS];
        for (int i = 0; i < LINKS; i++) {
            cl_event done;
            if (i % 2 && poclu_version() >= 120)
                CHECK_CL_ERROR(clEnqueueBarrierWithWaitList(q, 1, &gate, AUTO(&done)));
            else
                done = hold_any_command(q, gate);
            links[i] = call_back(done, open_next, (struct work){.event = gate = poclu_gate()});
        }
        cl_event last = hold_any_command(q, gate);
        OPEN_GATE(first);
        poclu_wait(last);
        for (int i = 0; i < LINKS; i++)
            check_done(links[i]);
    }
    return poclu_done();
}
