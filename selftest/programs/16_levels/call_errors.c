/* The name of this program makes all its cases invalid use. */
#include "poclu.h"

int main(void)
{
    CASE("stored") {
        const cl_int status = clEnqueueBarrierWithWaitList(poclu_queue(), 1, NULL, NULL);
        CHECK_EQUAL(status, CL_INVALID_EVENT_WAIT_LIST, "the status");
    }
    return poclu_done();
}
