#include "hold.h"

#define MOMENT 5e-5
#define POLL_SECONDS 10
#define A_WHILE 0.25

cl_event hold_any_command(cl_command_queue queue, cl_event after)
{
    cl_event done;
    CHECK_CL_ERROR(clEnqueueReadBuffer(queue, poclu_poisoned_buffer(4), CL_FALSE, 0, 4,
                                       poclu_alloc(4), after ? 1 : 0, after ? &after : NULL,
                                       AUTO(&done)));
    return done;
}

cl_event hold_finished(cl_command_queue queue)
{
    cl_event done = hold_any_command(queue, NULL);
    poclu_wait(done);
    return done;
}

cl_event hold_foreign_event(void)
{
    cl_event user = MADE(clCreateUserEvent(poclu_other_context(), &poclu_err));
    OPEN_GATE(user);
    return user;
}

/* By the time that a later command is done, one that was let through has most likely started. */
void hold_pause(void)
{
    cl_event later = hold_any_command(poclu_queue(), NULL);
    CHECK_CL_ERROR(clFlush(poclu_queue()));
    int tries = 0;
    do
        poclu_sleep(MOMENT);
    while (poclu_event_status(later) > CL_COMPLETE && ++tries < 200);
}

cl_event hold_busy(cl_command_queue queue, cl_event after)
{
    const size_t half = SIZED(1 << 18, 256);
    cl_mem buffer = poclu_poisoned_buffer(2 * half);
    for (int i = 0; i < SIZED(16, 4); i++) {
        cl_event done;
        CHECK_CL_ERROR(clEnqueueCopyBuffer(queue, buffer, buffer, 0, half, half, after ? 1 : 0,
                                           after ? &after : NULL, AUTO(&done)));
        after = done;
    }
    return after;
}

/* The wait is bounded, since a driver may run this inside the enqueue, or block in a release. */
static void CL_CALLBACK wait_for_host(void *arguments)
{
    poclu_counter *unblocked;
    memcpy(&unblocked, arguments, sizeof unblocked);
    for (double slept = 0; !poclu_ticks(unblocked) && slept < A_WHILE; slept += 10 * MOMENT)
        poclu_sleep(10 * MOMENT);
}

struct blocker *hold_block(cl_command_queue queue)
{
    struct blocker *blocker = memset(poclu_alloc(sizeof *blocker), 0, sizeof *blocker);
    poclu_counter *unblocked = &blocker->unblocked;
    if (device_has_native_kernels())
        CHECK_CL_ERROR(clEnqueueNativeKernel(queue, wait_for_host, &unblocked, sizeof unblocked, 0,
                                             NULL, NULL, 0, NULL, AUTO(&blocker->event)));
    else
        blocker->event = hold_busy(queue, NULL);
    return blocker;
}

void hold_unblock(struct blocker *blocker)
{
    poclu_tick(&blocker->unblocked);
}

const char *hold_status_name(cl_int status)
{
    static const char *const names[] = {"CL_COMPLETE", "CL_RUNNING", "CL_SUBMITTED", "CL_QUEUED"};
    return status >= CL_COMPLETE && status <= CL_QUEUED ? names[status] : poclu_name(status);
}

void hold_poll(cl_event event, cl_int until)
{
    const double limit = poclu_patience(POLL_SECONDS), start = poclu_now();
    cl_int status;
    while ((status = poclu_event_status(event)) > until) {
        double waited = poclu_now() - start;
        CHECK(waited < limit,
              "the command was flushed, but after %g s its execution status is still %s", limit,
              hold_status_name(status));
        poclu_sleep(MOMENT / 5 + waited / 100);
    }
    CHECK(status >= CL_COMPLETE, "the command ended with %s", poclu_name(status));
}

/* The wait's own result has a case to itself, so that a wrong one hides nothing here. */
void hold_check_terminated(cl_event event)
{
    CHECK_STATUS(clWaitForEvents(1, &event), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                 CL_SUCCESS);
    cl_int status = poclu_event_status(event);
    CHECK(status < 0,
          "the execution status is %s, though the command waits for a failed event; want an error "
          "code",
          hold_status_name(status));
}

/* These calls may fail, since the context need not work once a command is terminated. */
void hold_give_time(cl_command_queue queue, cl_event event)
{
    cl_int status = CL_QUEUED, result = clFlush(queue);
    for (double slept = 0; result == CL_SUCCESS && status > CL_COMPLETE && slept < A_WHILE;
         slept += 1e-3) {
        poclu_sleep(1e-3);
        result =
            clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    }
    /* Only a wait makes what it wrote visible. */
    if (status == CL_COMPLETE && clWaitForEvents(1, &event) != CL_SUCCESS)
        poclu_note("the command's status is CL_COMPLETE, but clWaitForEvents fails on it");
}

bool hold_has_out_of_order(void)
{
    return device_has_queue_properties(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

struct opener {
    void *thread;
    cl_event gate;
    cl_int status, result;
    poclu_counter started, opened;
};

static void open_soon(void *argument)
{
    struct opener *opener = argument;
    while (!poclu_ticks(&opener->started))
        poclu_sleep(MOMENT);
    /* Faulty drivers differ on an event that fails before the call and during it, so leave the
     * call ample time to begin. */
    poclu_sleep(opener->status == CL_COMPLETE ? 2e-3 : 0.04);
    poclu_tick(&opener->opened);
    opener->result = clSetUserEventStatus(opener->gate, opener->status);
}

struct opener *hold_open_later(cl_event gate, cl_int status)
{
    REQUIRE(POCLU_HAS_THREADS, "threads on the host");
    struct opener *opener = poclu_alloc(sizeof *opener);
    *opener = (struct opener){.gate = gate, .status = status};
    if (!(opener->thread = poclu_start_thread(open_soon, opener)))
        poclu_block("the host cannot start a thread");
    poclu_tick(&opener->started);
    return opener;
}

bool hold_was_opened(struct opener *opener)
{
    bool opened = poclu_ticks(&opener->opened);
    poclu_join_thread(opener->thread);
    CHECK(opener->result == CL_SUCCESS, "clSetUserEventStatus returned %s in another thread",
          poclu_name(opener->result));
    return opened;
}

poclu_counter *hold_counter(void)
{
    poclu_counter *counter = poclu_keep(poclu_alloc(sizeof *counter));
    *counter = (poclu_counter){0};
    return counter;
}

static void CL_CALLBACK record(cl_event event, cl_int status, void *user_data)
{
    struct watch *watch = user_data;
    watch->event = event;
    watch->status = status;
    poclu_tick(&watch->calls);
}

struct watch *hold_watch(cl_event event, cl_int status)
{
    static struct watch *newest;
    struct watch *watch = calloc(1, sizeof *watch);
    if (!watch)
        poclu_block("the host has no memory left");
    watch->older = newest;
    newest = watch;
    CHECK_CL_ERROR(clSetEventCallback(event, status, record, watch));
    return watch;
}

void hold_check_called(struct watch *watch, cl_event event, cl_int status)
{
    poclu_await(&watch->calls, 1);
    CHECK_POINTER(watch->event, event, "the callback's event");
    CHECK_NAMED(watch->status, status, hold_status_name, "the callback's event_command_status");
    CHECK_EQUAL(poclu_ticks(&watch->calls), 1, "the number of calls of the callback");
}

cl_ulong hold_time(cl_event event, cl_profiling_info counter)
{
    cl_ulong time = 0;
    CHECK_CL_ERROR(clGetEventProfilingInfo(event, counter, sizeof time, &time, NULL));
    return time;
}

/* The upper bound allows for a driver that reads two clocks and synchronizes them at times. */
void hold_check_span(cl_ulong from, cl_ulong to, double least, double most)
{
    double tick = 1e-9 * (double)poclu_device_number(CL_DEVICE_PROFILING_TIMER_RESOLUTION);
    double span = 1e-9 * (double)(cl_long)(to - from);
    CHECK(span >= 0 && span >= 0.75 * least - 2 * tick && span <= 1.5 * most + 2 * tick + 2e-3,
          "the profiling times are %.9f s apart, want between %.9f and %.9f s", span, least, most);
}
