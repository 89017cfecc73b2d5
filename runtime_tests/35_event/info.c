/* clGetEventInfo follows the rules of all queries, and a command's status only moves forward. */
#include "lib/hold.h"
#include "lib/query.h"

static const cl_event_info queries[] = {CL_EVENT_COMMAND_QUEUE, CL_EVENT_COMMAND_TYPE,
                                        CL_EVENT_REFERENCE_COUNT, CL_EVENT_COMMAND_EXECUTION_STATUS,
                                        CL_EVENT_CONTEXT};

int main(void)
{
    cl_command_queue q = poclu_queue();

    CASE("status")
        CHECK_QUERY(cl_int, of_event(hold_finished(q)), CL_EVENT_COMMAND_EXECUTION_STATUS,
                    CL_COMPLETE);
    CASE("status_moves_forward") {
        cl_event done = hold_busy(q, NULL);
        cl_int before = CL_QUEUED;
        for (int i = 0; before != CL_COMPLETE || i < 10; i++) {
            cl_int now = poclu_event_status(done);
            CHECK(now >= CL_COMPLETE && now <= before, "the execution status went from %s to %s",
                  hold_status_name(before), hold_status_name(now));
            before = now;
            if (i == 1)
                CHECK_CL_ERROR(clFlush(q));
            poclu_sleep(1e-5);
        }
    }
    CASE_IF(poclu_since(110), "while_pending") {
        cl_command_queue queue = poclu_new_queue(0);
        struct queried held = of_event(hold_any_command(queue, poclu_gate()));
        CHECK_QUERY_POINTER(held, CL_EVENT_COMMAND_QUEUE, queue);
        CHECK_QUERY_POINTER(held, CL_EVENT_CONTEXT, poclu_context());
        CHECK_QUERY(cl_command_type, held, CL_EVENT_COMMAND_TYPE, CL_COMMAND_READ_BUFFER);
    }
    CASE_IF(poclu_since(110), "second_context") {
        cl_event own = hold_finished(q);
        cl_context context = QUERY_POINTER(of_event(hold_foreign_event()), CL_EVENT_CONTEXT);
        CHECK(context != NULL && context != poclu_context(),
              "CL_EVENT_CONTEXT is not the context in which the user event was created");
        CHECK_QUERY_POINTER(of_event(own), CL_EVENT_CONTEXT, poclu_context());
    }

    for (size_t i = 0; i < POCLU_COUNT(queries); i++)
        CASE_IF(queries[i] != CL_EVENT_CONTEXT || poclu_since(110), "short_room.%s",
                poclu_name(queries[i]))
            query_check_short_room(of_event(hold_finished(q)), queries[i]);
    REJECTS("null_event", CL_INVALID_EVENT, query_status(of_event(NULL), CL_EVENT_COMMAND_TYPE));
    REJECTS("unknown_query", CL_INVALID_VALUE,
            query_status(of_event(hold_finished(q)), NO_SUCH_QUERY));
    REJECTS("profiling_query", CL_INVALID_VALUE,
            query_status(of_event(hold_finished(q)), CL_PROFILING_COMMAND_END));
    return poclu_done();
}
