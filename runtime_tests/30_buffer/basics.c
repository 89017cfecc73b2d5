/* Bytes get into a buffer, from one buffer to another, and out again. */
#include "poclu.h"

int main(void)
{
    cl_command_queue q = poclu_queue();
    const char *data = poclu_pattern(64, 0);

    CASE("create")
        MADE(clCreateBuffer(poclu_context(), CL_MEM_READ_WRITE, 64, NULL, &poclu_err));
    CASE("read")
        CHECK_BUFFER(poclu_buffer(data, 64), data, 64);
    CASE("write") {
        cl_mem buffer = poclu_poisoned_buffer(64);
        CHECK_CL_ERROR(clEnqueueWriteBuffer(q, buffer, CL_TRUE, 0, 64, data, 0, NULL, NULL));
        CHECK_BUFFER(buffer, data, 64);
    }
    CASE("copy") {
        cl_mem from = poclu_buffer(data, 64), to = poclu_poisoned_buffer(64);
        CHECK_CL_ERROR(clEnqueueCopyBuffer(q, from, to, 0, 0, 64, 0, NULL, NULL));
        CHECK_CL_ERROR(clFinish(q));
        CHECK_BUFFER(to, data, 64);
    }
    return poclu_done();
}
