/* The marker, barrier and wait of OpenCL 1.0 return their listed errors. */
#include "lib/hold.h"

int main(void)
{
    cl_command_queue q = poclu_queue();
    cl_event done = hold_any_command(q, NULL);
    poclu_wait(done);

    REJECTS("marker.null_event", CL_INVALID_VALUE, clEnqueueMarker(q, NULL));
    REJECTS("barrier.null_queue", CL_INVALID_COMMAND_QUEUE, clEnqueueBarrier(NULL));
    REJECTS("wait.null_queue", CL_INVALID_COMMAND_QUEUE, clEnqueueWaitForEvents(NULL, 1, &done));
    REJECTS("wait.no_events", CL_INVALID_VALUE, clEnqueueWaitForEvents(q, 0, &done));
    REJECTS("wait.null_list", CL_INVALID_VALUE, clEnqueueWaitForEvents(q, 1, NULL));
    REJECTS("wait.neither", CL_INVALID_VALUE, clEnqueueWaitForEvents(q, 0, NULL));
    CASE_IF(poclu_since(110), "wait.foreign_event")
        CHECK_STATUS(clEnqueueWaitForEvents(q, 2, (cl_event[]){done, hold_foreign_event()}),
                     CL_INVALID_CONTEXT);
    return poclu_done();
}
