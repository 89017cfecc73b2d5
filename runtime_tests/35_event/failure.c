/* A failed user event terminates the commands that wait for it; waits and callbacks report that. */
#include "lib/hold.h"

#define WAIT_FAILED CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST

/* A termination may leave the context unusable, so the case must be the last of its process. */
static cl_event fail(cl_event gate)
{
    poclu_abandon_process();
    CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_OUT_OF_RESOURCES));
    return gate;
}

static cl_event open_gate(void)
{
    cl_event gate = poclu_gate();
    OPEN_GATE(gate);
    return gate;
}

static void check_given_error(struct watch *watch)
{
    poclu_await(&watch->calls, 1);
    CHECK(watch->status < 0, "the event failed, but the callback's event_command_status is %s",
          hold_status_name(watch->status));
    CHECK_EQUAL(poclu_ticks(&watch->calls), 1, "the number of calls of the callback");
}

int main(void)
{
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");

    CASE("wait.user_event") {
        cl_event failed = fail(poclu_gate());
        CHECK_STATUS(clWaitForEvents(1, &failed), WAIT_FAILED);
        for (int at = 0; at < 3; at++) {
            poclu_trying("entry %d of 3", at);
            cl_event list[] = {open_gate(), open_gate(), open_gate()};
            list[at] = failed;
            CHECK_STATUS(clWaitForEvents(3, list), WAIT_FAILED);
        }
    }
    CASE("wait.command") {
        cl_event gate = poclu_gate(), list[] = {hold_any_command(poclu_queue(), NULL), NULL};
        poclu_wait(list[0]);
        list[1] = hold_any_command(poclu_queue(), gate);
        fail(gate);
        CHECK_STATUS(clWaitForEvents(2, list), WAIT_FAILED);
        CHECK(poclu_event_status(list[1]) < 0, "the command's execution status is not negative, "
                                               "though the event that it waits for failed");
        CHECK_EVENT_STATUS(list[0], CL_COMPLETE);
    }
    CASE("wait.meanwhile") {
        cl_event gate = poclu_gate();
        poclu_abandon_process();
        struct opener *opener = hold_open_later(gate, -1);
        CHECK_STATUS(clWaitForEvents(1, &gate), WAIT_FAILED);
        CHECK(hold_was_opened(opener), "clWaitForEvents returned before the user event was set");
    }
    /* What becomes of the later links is implementation-defined. */
    CASE("chain") {
        cl_command_queue queues[] = {poclu_new_queue(0), poclu_new_queue(0)};
        cl_event chain[5] = {poclu_gate()};
        for (int i = 1; i < 5; i++)
            chain[i] = hold_any_command(queues[i > 2], chain[i - 1]);
        fail(chain[0]);
        hold_check_terminated(chain[1]);
    }
    /* One event fills both entries: a call after the first failure is implementation-defined. */
    CASE("two_failed_events") {
        char *got = poclu_alloc(4);
        cl_event gate = poclu_gate(), list[] = {gate, gate}, done;
        CHECK_CL_ERROR(clEnqueueReadBuffer(poclu_queue(), poclu_buffer("data", 4), CL_FALSE, 0, 4,
                                           got, 2, list, AUTO(&done)));
        struct watch *watch = hold_watch(done, CL_COMPLETE);
        fail(gate);
        hold_check_terminated(done);
        CHECK_UNTOUCHED(got, 4);
        CHECK(poclu_ticks(&watch->calls) <= 1, "the callback was called more than once");
    }
    /* The command may be refused, be terminated or wait for ever, but it must not run. */
    CASE("already_failed") {
        cl_command_queue queue =
            poclu_new_queue(hold_has_out_of_order() ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
        cl_mem buffer = poclu_buffer("data", 4);
        char *got = poclu_alloc(4);
        cl_event failed = fail(poclu_gate()), done;
        if (!clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 4, got, 1, &failed, AUTO(&done)))
            hold_give_time(queue, done);
        CHECK(*got == (char)POCLU_POISON, "the read ran, though an event in its wait list failed");
    }
    CASE("already_failed.blocking") {
        cl_command_queue queue = poclu_queue();
        cl_mem buffer = poclu_buffer("data", 4);
        char *got = poclu_alloc(4);
        cl_event failed = fail(poclu_gate());
        CHECK_STATUS(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, got, 1, &failed, NULL),
                     WAIT_FAILED, CL_OUT_OF_RESOURCES);
        CHECK_UNTOUCHED(got, 4);
    }
    CASE("callback.user_event") {
        cl_event gate = poclu_gate();
        struct watch *watch = hold_watch(gate, CL_COMPLETE);
        fail(gate);
        check_given_error(watch);
    }
    CASE("callback.late")
        check_given_error(hold_watch(fail(poclu_gate()), CL_COMPLETE));
    /* Apart from the status that it is given, which drivers often get wrong. */
    CASE("callback.late_comes")
        poclu_await(&hold_watch(fail(poclu_gate()), CL_COMPLETE)->calls, 1);
    CASE("callback.command") {
        cl_event gate = poclu_gate(), done = hold_any_command(poclu_queue(), gate);
        struct watch *watch = hold_watch(done, CL_COMPLETE);
        fail(gate);
        hold_check_terminated(done);
        check_given_error(watch);
    }
    return poclu_done();
}
