/* Flushed commands complete with no further call, and clFinish returns only when all have. */
#include "lib/hold.h"

static void block_on_read(cl_command_queue queue)
{
    CHECK_CL_ERROR(clEnqueueReadBuffer(queue, poclu_poisoned_buffer(4), CL_TRUE, 0, 4,
                                       poclu_alloc(4), 0, NULL, NULL));
}

/* Of three commands, each in turn is held until another thread lets it go. */
static void check_finish(cl_command_queue queue, bool flush_first)
{
    for (int held = 0; held < 3; held++) {
        poclu_trying("command %d of 3 completing last", held);
        cl_event gate = poclu_gate(), done[3];
        for (int i = 0; i < 3; i++)
            done[i] = hold_any_command(queue, i == held ? gate : NULL);
        struct opener *opener = hold_open_later(gate, CL_COMPLETE);
        if (flush_first)
            CHECK_CL_ERROR(clFlush(queue));
        CHECK_CL_ERROR(clFinish(queue));
        for (int i = 3; i--;)
            CHECK_EVENT_STATUS(done[i], CL_COMPLETE);
        CHECK(hold_was_opened(opener),
              "clFinish returned before the user event that a command waits for was set");
    }
}

static void check_queue(cl_command_queue_properties mode, const char *name)
{

    CASE_IF(device_has_queue_properties(mode), "%s.empty", name) {
        cl_command_queue queue = poclu_new_queue(mode);
        for (int i = 0; i < 2; i++) {
            CHECK_CL_ERROR(clFlush(queue));
            CHECK_CL_ERROR(clFinish(queue));
        }
    }
    CASE_IF(device_has_queue_properties(mode), "%s.flush", name) {
        cl_command_queue queue = poclu_new_queue(mode);
        for (int round = 0; round < SIZED(20, 3); round++) {
            poclu_trying("to see the commands of flush %d complete", round);
            cl_event first = hold_any_command(queue, NULL), last = hold_any_command(queue, NULL);
            CHECK_CL_ERROR(clFlush(queue));
            hold_poll(first, CL_COMPLETE);
            hold_poll(last, CL_COMPLETE);
        }
    }
    CASE_IF(device_has_queue_properties(mode), "%s.blocking_call_flushes", name) {
        cl_command_queue queue = poclu_new_queue(mode);
        cl_event done = hold_any_command(queue, NULL);
        block_on_read(queue);
        hold_poll(done, CL_COMPLETE);
    }
    CASE_IF(device_has_queue_properties(mode), "%s.wait_flushes", name) {
        cl_command_queue queue = poclu_new_queue(mode);
        cl_event first = hold_any_command(queue, NULL), second = hold_any_command(queue, NULL);
        cl_event third = hold_any_command(queue, NULL);
        poclu_wait(second);
        hold_poll(first, CL_COMPLETE);
        hold_poll(third, CL_COMPLETE);
    }
    CASE_IF(device_has_queue_properties(mode), "%s.release_flushes", name) {
        cl_command_queue queue = poclu_new_queue(mode);
        cl_event done = hold_busy(queue, NULL);
        CHECK_CL_ERROR(clReleaseCommandQueue(queue));
        hold_poll(done, CL_COMPLETE);
        poclu_wait(done);
    }
    CASE_IF(device_has_queue_properties(mode) && poclu_since(110), "%s.finish", name)
        check_finish(poclu_new_queue(mode), false);
    CASE_IF(device_has_queue_properties(mode) && poclu_since(110), "%s.finish_after_flush", name)
        check_finish(poclu_new_queue(mode), true);
    CASE_IF(device_has_queue_properties(mode), "%s.finish_without_events", name) {
        const int reads = SIZED(300, 8);
        const char *data = poclu_pattern(reads, 0);
        cl_command_queue queue = poclu_new_queue(mode);
        cl_mem buffer = poclu_buffer(data, reads);
        for (int round = 0; round < 3; round++) {
            char *got = poclu_alloc(reads);
            hold_busy(queue, NULL);
            for (int i = 0; i < reads; i++)
                CHECK_CL_ERROR(
                    clEnqueueReadBuffer(queue, buffer, CL_FALSE, i, 1, got + i, 0, NULL, NULL));
            CHECK_CL_ERROR(clFinish(queue));
            CHECK_BYTES(got, data, reads);
        }
    }
}

int main(void)
{
    check_queue(0, "in_order");
    check_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, "out_of_order");
    REJECTS("flush_null", CL_INVALID_COMMAND_QUEUE, clFlush(NULL));
    REJECTS("finish_null", CL_INVALID_COMMAND_QUEUE, clFinish(NULL));
    return poclu_done();
}
