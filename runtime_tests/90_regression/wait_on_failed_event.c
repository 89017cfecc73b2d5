/* A command that waits for an event that has already failed does not complete.
 * Report: https://github.com/pocl/pocl/commit/b55a569a5928 */
#include "poclu.h"

int main(void)
{
    CASE("result") {
        cl_event failed = poclu_gate(), read;
        cl_mem buffer = poclu_poisoned_buffer(4);
        poclu_abandon_process();
        CHECK_CL_ERROR(clSetUserEventStatus(failed, -1));
        cl_int status = clEnqueueReadBuffer(poclu_queue(), buffer, CL_FALSE, 0, 4, poclu_alloc(4),
                                            1, &failed, AUTO(&read));
        /* The driver may refuse the command at once. */
        CHECK_STATUS(status, CL_SUCCESS, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        if (status == CL_SUCCESS)
            CHECK_STATUS(clWaitForEvents(1, &read), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    }
    return poclu_done();
}
