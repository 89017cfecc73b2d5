/* Every entry of a wait list counts, even the last of hundreds.
 * Specification: OpenCL_API.html#_execution_model */
#include "lib/hold.h"

enum { LENGTH = 300 };

/* Complete commands, and then the user event. */
static const cl_event *list_ending_in(cl_event gate)
{
    cl_event *list = poclu_alloc(LENGTH * sizeof *list);
    for (size_t i = 0; i < LENGTH - 1; i++)
        list[i] = hold_any_command(poclu_queue(), NULL);
    CHECK_CL_ERROR(clFinish(poclu_queue()));
    list[LENGTH - 1] = gate;
    return list;
}

int main(void)
{
    static const char *const names[] = {"read", "marker", "barrier"};

    for (int c = 0; c < 3; c++)
        CASE_IF(FULL_SIZE && (c == 0 || poclu_since(120)), "%s", names[c]) {
            cl_command_queue q = poclu_new_queue(0);
            cl_event gate = poclu_gate(), done;
            const cl_event *list = list_ending_in(gate);
            if (c == 0)
                CHECK_CL_ERROR(clEnqueueReadBuffer(q, poclu_poisoned_buffer(4), CL_FALSE, 0, 4,
                                                   poclu_alloc(4), LENGTH, list, AUTO(&done)));
            else if (c == 1)
                CHECK_CL_ERROR(clEnqueueMarkerWithWaitList(q, LENGTH, list, AUTO(&done)));
            else
                CHECK_CL_ERROR(clEnqueueBarrierWithWaitList(q, LENGTH, list, AUTO(&done)));
            CHECK_CL_ERROR(clFlush(q));
            CHECK_HELD(done);
            OPEN_GATE(gate);
            poclu_wait(done);
        }
    CASE_IF(FULL_SIZE, "wait_for_events") {
        cl_event gate = poclu_gate();
        const cl_event *list = list_ending_in(gate);
        struct opener *opener = hold_open_later(gate, CL_COMPLETE);
        CHECK_CL_ERROR(clWaitForEvents(LENGTH, list));
        CHECK(hold_was_opened(opener), "the wait ended before the last event was complete");
    }
    return poclu_done();
}
