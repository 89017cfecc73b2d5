/* Profiling times are nanoseconds of one clock, taken when a command reaches each state. */
#include "lib/hold.h"
#include "lib/query.h"

#define QUEUED CL_PROFILING_COMMAND_QUEUED
#define START CL_PROFILING_COMMAND_START
#define END CL_PROFILING_COMMAND_END
#define A_WHILE 0.01

static void check_unavailable(cl_event event, cl_profiling_info counter)
{
    poclu_invalid_use();
    CHECK_STATUS(query_status(of_profiling(event), counter), CL_PROFILING_INFO_NOT_AVAILABLE);
}

static void check_counter(cl_command_queue q, cl_profiling_info counter)
{
    const char *name = poclu_name(counter);
    int since = counter <= END ? 100 : 200;

    CASE_IF(poclu_since(since), "%s.stays", name) {
        cl_event done = hold_finished(q);
        cl_ulong time = QUERY(cl_ulong, of_profiling(done), counter);
        hold_finished(q);
        CHECK_EQUAL(hold_time(done, counter), time, poclu_format("%s after a later command", name));
    }
    CASE_IF(poclu_since(since), "%s.follows_the_clock", name) {
        double start = poclu_now();
        cl_event first = hold_finished(q);
        poclu_sleep(A_WHILE);
        cl_event second = hold_finished(q);
        hold_check_span(hold_time(first, counter), hold_time(second, counter), A_WHILE,
                        poclu_now() - start);
    }
    CASE_IF(poclu_since(since), "%s.short_room", name)
        query_check_short_room(of_profiling(hold_finished(q)), counter);
    CASE_IF(poclu_since(since), "%s.not_enabled", name)
        check_unavailable(hold_finished(poclu_queue()), counter);
    CASE_IF(poclu_since(since) && poclu_since(110), "%s.pending", name)
        check_unavailable(hold_any_command(q, poclu_gate()), counter);
    CASE_IF(poclu_since(since) && poclu_since(110), "%s.user_event", name) {
        cl_event user = poclu_gate(), done = hold_any_command(q, user);
        check_unavailable(user, counter);
        OPEN_GATE(user);
        poclu_wait(done);
        check_unavailable(user, counter);
    }
}

int main(void)
{
    cl_command_queue q = poclu_new_queue(CL_QUEUE_PROFILING_ENABLE);

    for (cl_profiling_info counter = QUEUED; counter <= CL_PROFILING_COMMAND_COMPLETE; counter++)
        check_counter(q, counter);
    CASE_IF(poclu_since(110), "held_between_queued_and_start") {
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
    CASE_IF(FULL_SIZE, "large_copy_takes_time") {
        cl_event done = hold_busy(q, NULL);
        poclu_wait(done);
        hold_check_span(hold_time(done, START), hold_time(done, END), 1e-8, 1e9);
    }
    CASE("many_commands") {
        cl_event done[SIZED(300, 8)];
        for (size_t i = 0; i < POCLU_COUNT(done); i++)
            done[i] = hold_any_command(q, NULL);
        CHECK_CL_ERROR(clFinish(q));
        for (size_t i = 1; i < POCLU_COUNT(done); i++) {
            poclu_trying("command %zu", i);
            CHECK_AT_LEAST(
                hold_time(done[i], QUEUED), hold_time(done[i - 1], QUEUED),
                "CL_PROFILING_COMMAND_QUEUED, which must follow that of the previous command,");
            CHECK_AT_LEAST(
                hold_time(done[i], START), hold_time(done[i - 1], END),
                "CL_PROFILING_COMMAND_START, which must follow the end of the previous command,");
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
    CASE_IF(poclu_since(200), "made_with_properties") {
        cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
        for (int i = 0; i < 2; i++, list[1] = 0) {
            cl_event done = hold_finished(MADE(clCreateCommandQueueWithProperties(
                poclu_context(), poclu_device(), list, &poclu_err)));
            if (list[1])
                CHECK_CL_ERROR(query_status(of_profiling(done), END));
            else
                check_unavailable(done, END);
        }
    }
    CASE_IF(hold_has_out_of_order(), "out_of_order") {
        cl_command_queue queue =
            poclu_new_queue(CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        cl_event first = hold_busy(queue, NULL), second = hold_any_command(queue, first);
        poclu_wait(second);
        CHECK_AT_LEAST(hold_time(second, START), hold_time(first, END),
                       "CL_PROFILING_COMMAND_START, which must follow the end of the command in "
                       "the wait list,");
    }
    REJECTS("null_event", CL_INVALID_EVENT, query_status(of_profiling(NULL), END));
    REJECTS("unknown_query", CL_INVALID_VALUE,
            query_status(of_profiling(hold_finished(q)), NO_SUCH_QUERY));
    return poclu_done();
}
