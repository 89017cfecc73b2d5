/* A user event starts as submitted, is set once, and holds back whatever waits for it. */
#include "lib/hold.h"
#include "lib/query.h"

#define MANY SIZED(100, 9)

int main(void)
{
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");
    cl_context context = poclu_context();

    CASE("initial_status") {
        cl_event user = MADE(clCreateUserEvent(context, &poclu_err));
        CHECK_EVENT_STATUS(user, CL_SUBMITTED);
    }
    CASE("type")
        CHECK_QUERY(cl_command_type, of_event(poclu_gate()), CL_EVENT_COMMAND_TYPE,
                    CL_COMMAND_USER);
    CASE("no_queue") {
        cl_event user = poclu_gate();
        hold_any_command(poclu_queue(), user);
        CHECK_QUERY_POINTER(of_event(user), CL_EVENT_COMMAND_QUEUE, NULL);
    }
    CASE("context")
        CHECK_QUERY_POINTER(of_event(poclu_gate()), CL_EVENT_CONTEXT, context);
    CASE("no_errcode") {
        cl_event user = clCreateUserEvent(context, NULL);
        CHECK(user != NULL, "clCreateUserEvent returned NULL when errcode_ret was NULL");
        OPEN_GATE(user);
        CHECK_CL_ERROR(clReleaseEvent(user));
    }
    CASE("complete") {
        cl_event user = poclu_gate(), other = poclu_gate();
        OPEN_GATE(user);
        CHECK_EVENT_STATUS(user, CL_COMPLETE);
        CHECK_EVENT_STATUS(other, CL_SUBMITTED);
        poclu_wait(user);
    }
    CASE("holds_many_commands") {
        cl_command_queue queues[] = {poclu_new_queue(0), poclu_new_queue(0), poclu_new_queue(0)};
        cl_event gate = poclu_gate(), done[MANY];
        for (int i = 0; i < MANY; i++)
            done[i] = hold_any_command(queues[i % 3], gate);
        for (int i = 0; i < 3; i++)
            CHECK_HELD(done[i]);
        OPEN_GATE(gate);
        for (int i = MANY; i--;)
            poclu_wait(done[i]);
    }
    CASE("opened_last_to_first") {
        cl_command_queue queue = poclu_new_queue(0);
        cl_event gates[4], done[4];
        for (int i = 0; i < 4; i++)
            done[i] = hold_any_command(queue, gates[i] = poclu_gate());
        for (int i = 4; i--;) {
            CHECK_HELD(done[i]);
            OPEN_GATE(gates[i]);
        }
        poclu_wait(done[3]);
    }
    CASE("opened_one_at_a_time") {
        cl_command_queue queue = poclu_new_queue(0);
        cl_event gates[4], done[4];
        for (int i = 0; i < 4; i++)
            done[i] = hold_any_command(queue, gates[i] = poclu_gate());
        for (int i = 0; i < 4; i++) {
            CHECK_HELD(done[i]);
            OPEN_GATE(gates[i]);
            poclu_wait(done[i]);
        }
    }

    REJECTS("create.null_context", CL_INVALID_CONTEXT, clCreateUserEvent(NULL, &poclu_err));
    REJECTS("set.null_event", CL_INVALID_EVENT, clSetUserEventStatus(NULL, CL_COMPLETE));
    CASE("set.command_event") {
        cl_event held = hold_any_command(poclu_queue(), poclu_gate());
        CHECK_STATUS(clSetUserEventStatus(held, CL_COMPLETE), CL_INVALID_EVENT);
    }
    for (cl_int status = CL_RUNNING; status <= CL_QUEUED + 1; status++) {
        CASE("set.status_%d", status) {
            cl_event user = poclu_gate();
            CHECK_STATUS(clSetUserEventStatus(user, status), CL_INVALID_VALUE);
            CHECK_EVENT_STATUS(user, CL_SUBMITTED);
            OPEN_GATE(user);
        }
    }
    for (int i = 0; i < 4; i++) {
        cl_int first = i & 2 ? -7 : CL_COMPLETE, second = i & 1 ? -9 : CL_COMPLETE;
        CASE("set.twice.%s_%s", first ? "failed" : "complete", second ? "failed" : "complete") {
            cl_event user = poclu_gate();
            CHECK_CL_ERROR(clSetUserEventStatus(user, first));
            CHECK_STATUS(clSetUserEventStatus(user, second), CL_INVALID_OPERATION);
            CHECK_EVENT_STATUS(user, first);
        }
    }
    /* Nothing waits for these, so no command is terminated and the context stays usable. */
    CASE("keeps_error_code") {
        const cl_int codes[] = {-1, CL_OUT_OF_RESOURCES, -1000, CL_INT_MIN};
        for (size_t i = 0; i < POCLU_COUNT(codes); i++) {
            cl_event user = poclu_gate();
            CHECK_CL_ERROR(clSetUserEventStatus(user, codes[i]));
            CHECK_EVENT_STATUS(user, codes[i]);
        }
    }
    return poclu_done();
}
