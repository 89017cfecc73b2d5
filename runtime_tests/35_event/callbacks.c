/* Each event callback is called once, and not before the event reaches its execution status. */
#include "lib/hold.h"

#define MANY SIZED(300, 5)

static poclu_counter calls;
static void *given_data;

static void CL_CALLBACK record_data(cl_event event, cl_int status, void *user_data)
{
    (void)event, (void)status;
    given_data = user_data;
    poclu_tick(&calls);
}

static void check_status(cl_int status, const char *name)
{
    /* Before OpenCL 2.0 a callback could only be set for CL_COMPLETE. */
    int since = status == CL_COMPLETE ? 110 : 200;

    CASE_IF(poclu_since(since), "%s.several", name) {
        cl_event gate = poclu_gate(), done = hold_any_command(poclu_queue(), gate);
        struct watch *watches[MANY];
        for (int i = 0; i < MANY; i++)
            watches[i] = hold_watch(done, status);
        OPEN_GATE(gate);
        CHECK_CL_ERROR(clFinish(poclu_queue()));
        for (int i = 0; i < MANY; i++)
            hold_check_called(watches[i], done, status);
    }
    CASE_IF(poclu_since(since), "%s.late", name) {
        cl_event done = hold_any_command(poclu_queue(), NULL);
        poclu_wait(done);
        struct watch *first = hold_watch(done, status);
        poclu_await(&first->calls, 1);
        poclu_await(&hold_watch(done, status)->calls, 1);
        CHECK_EQUAL(poclu_ticks(&first->calls), 1, "the number of calls of the callback");
    }
    CASE_IF(poclu_since(since), "%s.late_arguments", name) {
        cl_event done = hold_any_command(poclu_queue(), NULL);
        poclu_wait(done);
        hold_check_called(hold_watch(done, status), done, status);
    }
    CASE_IF(poclu_since(since), "%s.user_event", name) {
        cl_event user = poclu_gate();
        struct watch *watch = hold_watch(user, status);
        hold_pause();
        CHECK(status == CL_SUBMITTED || poclu_ticks(&watch->calls) == 0,
              "the callback was called before the user event was set");
        OPEN_GATE(user);
        hold_check_called(watch, user, status);
    }
    CASE_IF(poclu_since(since), "%s.user_event_late", name) {
        cl_event user = poclu_gate();
        OPEN_GATE(user);
        poclu_await(&hold_watch(user, status)->calls, 1);
    }
}

int main(void)
{
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");
    cl_command_queue q = poclu_queue();

    check_status(CL_COMPLETE, "complete");
    check_status(CL_RUNNING, "running");
    check_status(CL_SUBMITTED, "submitted");
    CASE_IF(poclu_since(200), "all_statuses") {
        cl_event gate = poclu_gate(), done = hold_any_command(q, gate);
        struct watch *watches[6];
        for (int i = 0; i < 6; i++)
            watches[i] = hold_watch(done, i % 3);
        OPEN_GATE(gate);
        poclu_wait(done);
        for (int i = 0; i < 6; i++)
            hold_check_called(watches[i], done, i % 3);
    }
    CASE("same_twice_with_null_data") {
        cl_event gate = poclu_gate(), done = hold_any_command(q, gate);
        unsigned before = poclu_ticks(&calls);
        given_data = &calls;
        CHECK_CL_ERROR(clSetEventCallback(done, CL_COMPLETE, record_data, NULL));
        CHECK_CL_ERROR(clSetEventCallback(done, CL_COMPLETE, record_data, NULL));
        OPEN_GATE(gate);
        poclu_wait(done);
        poclu_await(&calls, before + 2);
        CHECK_POINTER(given_data, NULL, "the callback's user_data");
    }
    /* Each is registered while the command may be in any state. */
    CASE("many_events") {
        cl_event done[MANY];
        struct watch *watches[MANY];
        for (int i = 0; i < MANY; i++) {
            done[i] = hold_any_command(q, NULL);
            CHECK_CL_ERROR(clFlush(q));
            watches[i] = hold_watch(done[i], CL_COMPLETE);
        }
        for (int i = 0; i < MANY; i++)
            hold_check_called(watches[i], done[i], CL_COMPLETE);
    }
    CASE("event_released") {
        cl_command_queue queue = poclu_new_queue(0);
        cl_event gate = poclu_gate(), done = hold_any_command(queue, gate);
        struct watch *watch = hold_watch(done, CL_COMPLETE);
        CHECK_CL_ERROR(clReleaseEvent(done));
        hold_pause();
        CHECK_EQUAL(poclu_ticks(&watch->calls), 0, "the number of calls of the callback");
        OPEN_GATE(gate);
        CHECK_CL_ERROR(clFinish(queue));
        poclu_await(&watch->calls, 1);
        CHECK_NAMED(watch->status, CL_COMPLETE, hold_status_name,
                    "the callback's event_command_status");
    }

    REJECTS("null_event", CL_INVALID_EVENT,
            clSetEventCallback(NULL, CL_COMPLETE, record_data, NULL));
    REJECTS("null_function", CL_INVALID_VALUE,
            clSetEventCallback(poclu_gate(), CL_COMPLETE, NULL, NULL));
    REJECTS("status_queued", CL_INVALID_VALUE,
            clSetEventCallback(poclu_gate(), CL_QUEUED, record_data, NULL));
    REJECTS("status_negative", CL_INVALID_VALUE,
            clSetEventCallback(poclu_gate(), -1, record_data, NULL));
    REJECTS("status_unknown", CL_INVALID_VALUE,
            clSetEventCallback(poclu_gate(), 99, record_data, NULL));
    return poclu_done();
}
