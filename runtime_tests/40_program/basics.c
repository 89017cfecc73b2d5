/* Source builds, even an empty one; bad source does not; unloading the compiler is only a hint. */
#include "lib/programs.h"

int main(void)
{
    program_require_compiler();

    CASE("one_kernel")
        program_built("kernel void store(global int *out) { out[0] = 42; }\n", NULL);
    CASE("empty") {
        cl_uint count = 99;
        CHECK_CL_ERROR(clCreateKernelsInProgram(program_built("\n", NULL), 0, NULL, &count));
        CHECK_EQUAL(count, 0, "the number of kernels in an empty program");
    }
    REJECTS("syntax_error", CL_BUILD_PROGRAM_FAILURE,
            clBuildProgram(program_with_source("kernel void k("), 0, NULL, NULL, NULL, NULL));
    CASE_IF(poclu_since(120), "after_unload") {
        CHECK_CL_ERROR(clUnloadPlatformCompiler(poclu_platform()));
        program_built("kernel void store(global int *out) { out[0] = 43; }\n", NULL);
    }
    return poclu_done();
}
