/* Profiling counters are nanoseconds of one clock, taken at the moments that their names say. */
#include "lib/hold.h"
#include "lib/query.h"

#define QUEUED CL_PROFILING_COMMAND_QUEUED
#define START CL_PROFILING_COMMAND_START
#define END CL_PROFILING_COMMAND_END
#define UNAVAILABLE CL_PROFILING_INFO_NOT_AVAILABLE
#define A_WHILE 0.01

static void check_counter(cl_command_queue q, cl_profiling_info counter)
{
    const char *name = poclu_name(counter);
    bool has_counter = counter <= END || poclu_version() >= 200;
    bool has_user_events = has_counter && poclu_version() >= 110;

    CASE_IF(has_counter, "%s.stays", name) {
        cl_event done = hold_finished(q);
        cl_ulong time = QUERY(cl_ulong, of_profiling(done), counter);
        hold_finished(q);
        CHECK_EQUAL(hold_time(done, counter), time);
    }
    CASE_IF(has_counter, "%s.follows_the_clock", name) {
        double start = poclu_now();
        cl_event first = hold_finished(q);
        poclu_sleep(A_WHILE);
        cl_event second = hold_finished(q);
        hold_check_span(hold_time(first, counter), hold_time(second, counter), A_WHILE,
                        poclu_now() - start);
    }
    CASE_IF(has_counter, "%s.short_room", name)
        query_check_short_room(of_profiling(hold_finished(q)), counter);
    CASE_IF(has_counter, "%s.not_enabled", name)
        CHECK_STATUS(query_status(of_profiling(hold_finished(poclu_queue())), counter),
                     UNAVAILABLE);
    CASE_IF(has_user_events, "%s.pending", name)
        CHECK_STATUS(query_status(of_profiling(hold_any_command(q, poclu_gate())), counter),
                     UNAVAILABLE);
    CASE_IF(has_user_events, "%s.user_event", name) {
        cl_event user = poclu_gate(), done = hold_any_command(q, user);
        CHECK_STATUS(query_status(of_profiling(user), counter), UNAVAILABLE);
        OPEN_GATE(user);
        poclu_wait(done);
        CHECK_STATUS(query_status(of_profiling(user), counter), UNAVAILABLE);
    }
}

int main(void)
{
    cl_command_queue q = poclu_new_queue(CL_QUEUE_PROFILING_ENABLE);

    for (cl_profiling_info counter = QUEUED; counter <= CL_PROFILING_COMMAND_COMPLETE; counter++)
        check_counter(q, counter);
    CASE_IF(poclu_version() >= 110, "held_between_queued_and_start") {
        double start = poclu_now();
        cl_event gate = poclu_gate(), done = hold_any_command(q, gate);
        poclu_sleep(A_WHILE);
        double opened = poclu_now();
        OPEN_GATE(gate);
        poclu_wait(done);
        hold_check_span(hold_time(done, QUEUED), hold_time(done, START), A_WHILE,
                        poclu_now() - start);
        hold_check_span(hold_time(done, START), hold_time(done, END), 0, poclu_now() - opened);
    }
    CASE("large_copy_takes_time") {
        cl_event done = hold_busy(q, NULL);
        poclu_wait(done);
        hold_check_span(hold_time(done, START), hold_time(done, END), 1e-8, 1e9);
    }
    CASE("many_commands") {
        cl_event done[300];
        for (size_t i = 0; i < POCLU_COUNT(done); i++)
            done[i] = hold_any_command(q, NULL);
        CHECK_CL_ERROR(clFinish(q));
        for (size_t i = 1; i < POCLU_COUNT(done); i++) {
            poclu_trying("command %zu", i);
            CHECK_AT_LEAST(hold_time(done[i], QUEUED), hold_time(done[i - 1], QUEUED));
            CHECK_AT_LEAST(hold_time(done[i], START), hold_time(done[i - 1], END));
        }
    }
    CASE("two_queues_share_the_clock") {
        double start = poclu_now();
        cl_event first = hold_finished(q);
        poclu_sleep(A_WHILE);
        cl_event second = hold_finished(poclu_new_queue(CL_QUEUE_PROFILING_ENABLE));
        hold_check_span(hold_time(first, END), hold_time(second, START), A_WHILE,
                        poclu_now() - start);
    }
    CASE_IF(poclu_version() >= 200, "made_with_properties") {
        cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
        for (int i = 0; i < 2; i++, list[1] = 0) {
            cl_event done = hold_finished(MADE(clCreateCommandQueueWithProperties(
                poclu_context(), poclu_device(), list, &poclu_err)));
            CHECK_STATUS(query_status(of_profiling(done), END), list[1] ? CL_SUCCESS : UNAVAILABLE);
        }
    }
    CASE_IF(hold_has_out_of_order(), "out_of_order") {
        cl_command_queue queue =
            poclu_new_queue(CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        cl_event first = hold_busy(queue, NULL), second = hold_any_command(queue, first);
        poclu_wait(second);
        CHECK_AT_LEAST(hold_time(second, START), hold_time(first, END));
    }
    REJECTS("null_event", CL_INVALID_EVENT, query_status(of_profiling(NULL), END));
    REJECTS("unknown_query", CL_INVALID_VALUE,
            query_status(of_profiling(hold_finished(q)), NO_SUCH_QUERY));
    return poclu_done();
}
