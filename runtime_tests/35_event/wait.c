/* clWaitForEvents flushes, returns when all its events are complete, and checks the list. */
#include "lib/hold.h"

#define MANY SIZED(300, 9)

int main(void)
{
    cl_command_queue q = poclu_queue();

    CASE("many") {
        const char *data = poclu_pattern(MANY, 0);
        char *got = poclu_alloc(MANY);
        cl_mem buffer = poclu_buffer(data, MANY);
        cl_event done[MANY];
        hold_busy(q, NULL);
        for (int i = 0; i < MANY; i++)
            CHECK_CL_ERROR(
                clEnqueueReadBuffer(q, buffer, CL_FALSE, i, 1, got + i, 0, NULL, AUTO(&done[i])));
        CHECK_CL_ERROR(clWaitForEvents(MANY, done));
        CHECK_BYTES(got, data, MANY);
        for (int i = MANY; i--;)
            CHECK_EVENT_STATUS(done[i], CL_COMPLETE);
    }
    CASE("flushes_every_queue") {
        cl_event done[4];
        for (int i = 0; i < 4; i++)
            done[i] = hold_busy(poclu_new_queue(0), NULL);
        CHECK_CL_ERROR(clWaitForEvents(4, done));
        for (int i = 4; i--;)
            CHECK_EVENT_STATUS(done[i], CL_COMPLETE);
    }
    CASE("again_and_duplicates") {
        cl_event done = hold_busy(q, NULL), list[] = {done, done, done};
        for (int i = 0; i < 3; i++) {
            CHECK_CL_ERROR(clWaitForEvents(3, list));
            CHECK_EVENT_STATUS(done, CL_COMPLETE);
        }
    }
    for (int is_command = 0; is_command < 2; is_command++) {
        CASE_IF(poclu_since(110), "each_entry.%s", is_command ? "command" : "user_event") {
            const cl_uint shapes[][2] = {{1, 0}, {2, 0}, {2, 1}, {3, 1}, {MANY, MANY - 1}};
            cl_command_queue held = poclu_new_queue(0);
            for (size_t s = 0; s < POCLU_COUNT(shapes); s++) {
                cl_uint count = shapes[s][0], last = shapes[s][1];
                poclu_trying("a list of %u, with entry %u completing last", count, last);
                cl_event gate = poclu_gate(), list[MANY];
                for (cl_uint i = 0; i < count; i++)
                    list[i] = hold_any_command(q, NULL);
                list[last] = is_command ? hold_any_command(held, gate) : gate;
                struct opener *opener = hold_open_later(gate, CL_COMPLETE);
                CHECK_CL_ERROR(clWaitForEvents(count, list));
                cl_int status = poclu_event_status(list[last]);
                CHECK(hold_was_opened(opener), "the wait ended before the event was complete");
                CHECK_NAMED(status, CL_COMPLETE, hold_status_name,
                            "the event's execution status after the wait");
            }
        }
    }

    REJECTS("no_events", CL_INVALID_VALUE,
            clWaitForEvents(0, (cl_event[]){hold_any_command(q, NULL)}));
    REJECTS("null_list", CL_INVALID_VALUE, clWaitForEvents(1, NULL));
    for (int at = 0; at < 3; at++) {
        CASE("null_entry_%d", at) {
            cl_event done = hold_any_command(q, NULL), list[] = {done, done, done};
            list[at] = NULL;
            CHECK_STATUS(clWaitForEvents(3, list), CL_INVALID_EVENT);
        }
    }
    CASE_IF(poclu_since(110), "two_contexts") {
        cl_event foreign = hold_foreign_event(), done = hold_any_command(q, NULL);
        for (int at = 0; at < 3; at++) {
            poclu_trying("entry %d of 3", at);
            cl_event list[] = {done, done, done};
            list[at] = foreign;
            CHECK_STATUS(clWaitForEvents(3, list), CL_INVALID_CONTEXT);
        }
    }
    return poclu_done();
}
