/* A command does not run if an event in its wait list has already failed.
 * Report: https://github.com/pocl/pocl/commit/b55a569a5928 */
#include "lib/hold.h"

int main(void)
{
    CASE("result") {
        cl_command_queue queue = poclu_queue();
        cl_event failed = poclu_gate(), read;
        cl_mem buffer = poclu_buffer("data", 4);
        unsigned char *got = poclu_alloc(4);
        poclu_abandon_process();
        CHECK_CL_ERROR(clSetUserEventStatus(failed, -1));
        /* The command may be refused, be terminated or wait for ever. */
        if (!clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 4, got, 1, &failed, AUTO(&read)))
            hold_give_time(queue, read);
        CHECK(*got == POCLU_POISON, "the read ran, though an event in its wait list failed");
    }
    return poclu_done();
}
