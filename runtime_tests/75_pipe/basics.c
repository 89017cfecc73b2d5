/* A packet goes through a pipe from one kernel to another.
 * Specification: OpenCL_C.html#pipe-functions */
#include "lib/pipes.h"

static const char source[] =
    "kernel void put(write_only pipe int p, int value) { write_pipe(p, &value); }\n"
    "kernel void get(read_only pipe int p, global int *value) { read_pipe(p, value); }\n";

int main(void)
{
    pipes_require();

    CASE("create")
        MADE(clCreatePipe(poclu_context(), CL_MEM_READ_WRITE, 4, 8, NULL, &poclu_err));
    CASE("one_packet") {
        cl_program program = poclu_build(source, poclu_c_option());
        cl_mem pipe = pipes_new(sizeof(cl_int), 8);
        cl_int sent = 42, received;
        LAUNCH(poclu_kernel(program, "put"), RANGE(.global = {1}), ARG_VALUE(pipe),
               ARG_VALUE(sent));
        LAUNCH(poclu_kernel(program, "get"), RANGE(.global = {1}), ARG_VALUE(pipe),
               ARG_OUT(&received, 1));
        CHECK_EQUAL(received, sent, "the packet that read_pipe gave");
    }
    return poclu_done();
}
