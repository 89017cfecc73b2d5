/* Three cases, of which only the second copies: a fault there must cost no other. */
#include "poclu.h"

int main(void)
{
    cl_command_queue q = poclu_queue();
    const char *data = poclu_pattern(64, 0);

    CASE("first")
        CHECK_BUFFER(poclu_buffer(data, 64), data, 64);
    CASE("second") {
        cl_mem from = poclu_buffer(data, 64), to = poclu_poisoned_buffer(64);
        CHECK_CL_ERROR(clEnqueueCopyBuffer(q, from, to, 0, 0, 64, 0, NULL, NULL));
        CHECK_BUFFER(to, data, 64);
    }
    CASE("third")
        CHECK_CL_ERROR(clFlush(q));
    return poclu_done();
}
