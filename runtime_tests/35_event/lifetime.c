/* An event lives while the application holds it, its command is pending, or a command needs it. */
#include "lib/hold.h"
#include "lib/query.h"

static cl_uint references(cl_event event)
{
    return QUERY(cl_uint, of_event(event), CL_EVENT_REFERENCE_COUNT);
}

/* These would take over the memory of an event that was deleted too soon. */
static void make_other_events(void)
{
    for (int i = 0; i < 8; i++)
        OPEN_GATE(poclu_gate());
}

int main(void)
{
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");
    cl_command_queue q = poclu_new_queue(CL_QUEUE_PROFILING_ENABLE);

    /* No command knows this event, so nothing but the test can change its count. */
    CASE("count") {
        cl_event user = poclu_gate();
        cl_uint start = references(user);
        CHECK_AT_LEAST(start, 1, "CL_EVENT_REFERENCE_COUNT");
        for (cl_uint i = 1; i <= SIZED(300, 3); i++) {
            CHECK_CL_ERROR(clRetainEvent(user));
            CHECK_EQUAL(references(user), start + i, "the reference count");
        }
        for (cl_uint i = SIZED(300, 3); i--;) {
            CHECK_CL_ERROR(clReleaseEvent(user));
            CHECK_EQUAL(references(user), start + i, "the reference count");
        }
    }
    CASE("count_starts_at_one")
        CHECK_EQUAL(references(poclu_gate()), 1, "the reference count");
    CASE("retained_command") {
        cl_event done = hold_any_command(q, NULL);
        for (int i = 0; i < 50; i++)
            CHECK_CL_ERROR(clRetainEvent(done));
        CHECK_CL_ERROR(clFinish(q));
        /* The driver may hold references too, and drop them at any time. */
        cl_uint counts[52] = {0};
        for (cl_uint held = 51; held > 1; held--) {
            CHECK_CL_ERROR(clGetEventInfo(done, CL_EVENT_REFERENCE_COUNT, sizeof *counts,
                                          &counts[held], NULL));
            CHECK_AT_LEAST(counts[held], held, "CL_EVENT_REFERENCE_COUNT");
            CHECK_CL_ERROR(clReleaseEvent(done));
        }
        CHECK(counts[2] < counts[51], "CL_EVENT_REFERENCE_COUNT does not fall with the releases");
        make_other_events();
        CHECK_QUERY(cl_command_type, of_event(done), CL_EVENT_COMMAND_TYPE, CL_COMMAND_READ_BUFFER);
    }
    CASE("released_while_pending") {
        char *got = poclu_alloc(4);
        cl_event gate = poclu_gate(), done;
        CHECK_CL_ERROR(
            clEnqueueReadBuffer(q, poclu_buffer("data", 4), CL_FALSE, 0, 4, got, 1, &gate, &done));
        CHECK_CL_ERROR(clReleaseEvent(done));
        make_other_events();
        OPEN_GATE(gate);
        CHECK_CL_ERROR(clFinish(q));
        CHECK_BYTES(got, "data", 4);
    }
    CASE("released_while_waited_for") {
        cl_event gate = poclu_gate(), first = hold_any_command(q, gate);
        cl_event second = hold_any_command(poclu_new_queue(0), first);
        CHECK_CL_ERROR(clReleaseEvent(first));
        make_other_events();
        CHECK_HELD(second);
        OPEN_GATE(gate);
        CHECK_CL_ERROR(clFlush(q));
        poclu_wait(second);
    }
    CASE("user_event_released_once_set") {
        cl_event gate = poclu_gate(), user = poclu_gate();
        hold_any_command(q, gate);
        cl_event done = hold_any_command(q, user);
        OPEN_GATE(user);
        CHECK_CL_ERROR(clReleaseEvent(user));
        poclu_gate();
        OPEN_GATE(gate);
        poclu_wait(done);
    }
    CASE("outlives_its_queue") {
        cl_command_queue queue = poclu_new_queue(CL_QUEUE_PROFILING_ENABLE);
        cl_event done = hold_any_command(queue, NULL);
        poclu_wait(done);
        cl_ulong end = hold_time(done, CL_PROFILING_COMMAND_END);
        CHECK_CL_ERROR(clReleaseCommandQueue(queue));
        poclu_wait(hold_any_command(poclu_new_queue(0), done));
        poclu_wait(done);
        CHECK_EQUAL(hold_time(done, CL_PROFILING_COMMAND_END), end,
                    "CL_PROFILING_COMMAND_END after the release of the queue");
    }
    CASE("outlives_many_others") {
        cl_event first = hold_any_command(q, NULL);
        cl_mem buffer = poclu_poisoned_buffer(8);
        poclu_wait(first);
        cl_ulong end = hold_time(first, CL_PROFILING_COMMAND_END);
        for (int i = 0; i < SIZED(1100, 20); i++) {
            cl_event done;
            CHECK_CL_ERROR(clEnqueueCopyBuffer(q, buffer, buffer, 0, 4, 4, 1, &first, &done));
            CHECK(done != first, "a new command got an event that the application still holds");
            CHECK_CL_ERROR(clReleaseEvent(done));
        }
        CHECK_CL_ERROR(clFinish(q));
        CHECK_EQUAL(hold_time(first, CL_PROFILING_COMMAND_END), end,
                    "CL_PROFILING_COMMAND_END after many later commands");
    }
    REJECTS("retain_null", CL_INVALID_EVENT, clRetainEvent(NULL));
    REJECTS("release_null", CL_INVALID_EVENT, clReleaseEvent(NULL));
    return poclu_done();
}
