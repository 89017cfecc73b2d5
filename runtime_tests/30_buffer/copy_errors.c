/* clEnqueueCopyBuffer returns the listed errors. Each case breaks one rule. */
#include "poclu.h"

int main(void)
{
    cl_command_queue q = poclu_queue();
    cl_mem a = poclu_poisoned_buffer(64), b = poclu_poisoned_buffer(64);

    CASE("valid")
        CHECK_CL_ERROR(clEnqueueCopyBuffer(q, a, b, 0, 0, 64, 0, NULL, NULL));
    REJECTS("past_end", CL_INVALID_VALUE, clEnqueueCopyBuffer(q, a, b, 1, 0, 64, 0, NULL, NULL));
    REJECTS("overlap", CL_MEM_COPY_OVERLAP, clEnqueueCopyBuffer(q, a, a, 0, 8, 16, 0, NULL, NULL));
    REJECTS("null_dst", CL_INVALID_MEM_OBJECT,
            clEnqueueCopyBuffer(q, a, NULL, 0, 0, 64, 0, NULL, NULL));
    REJECTS("null_queue", CL_INVALID_COMMAND_QUEUE,
            clEnqueueCopyBuffer(NULL, a, b, 0, 0, 64, 0, NULL, NULL));
    return poclu_done();
}
