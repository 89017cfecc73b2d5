/* Source builds, even an empty one; bad source does not; unloading the compiler is only a hint. */
#include "poclu.h"

static cl_program from_source(const char *source)
{
    return MADE(clCreateProgramWithSource(poclu_context(), 1, &source, NULL, &poclu_err));
}

int main(void)
{
    REQUIRE(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a compiler");

    CASE("one_kernel")
        CHECK_CL_ERROR(
            clBuildProgram(from_source("kernel void k(void) {}"), 0, NULL, NULL, NULL, NULL));
    CASE("empty") {
        cl_program program = from_source("\n");
        cl_uint count = 99;
        CHECK_CL_ERROR(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
        CHECK_CL_ERROR(clCreateKernelsInProgram(program, 0, NULL, &count));
        CHECK_EQUAL(count, 0);
    }
    REJECTS("syntax_error", CL_BUILD_PROGRAM_FAILURE,
            clBuildProgram(from_source("kernel void k("), 0, NULL, NULL, NULL, NULL));
    CASE_IF(poclu_version() >= 120, "after_unload") {
        CHECK_CL_ERROR(clUnloadPlatformCompiler(poclu_platform()));
        CHECK_CL_ERROR(
            clBuildProgram(from_source("kernel void j(void) {}"), 0, NULL, NULL, NULL, NULL));
    }
    return poclu_done();
}
