/* A link that begins and fails still returns a program, so that its log can be read.
 * Report: https://github.com/pocl/pocl/commit/61f4cbc8270f */
#include "poclu.h"

int main(void)
{
    const char *source = "int missing(void); kernel void test(global int *o) { *o = missing(); }";
    REQUIRE(poclu_version() >= 120 && poclu_device_number(CL_DEVICE_LINKER_AVAILABLE) &&
                poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE),
            "a compiler and a linker");

    CASE("result") {
        cl_context context = poclu_context();
        cl_program object = MADE(clCreateProgramWithSource(context, 1, &source, NULL, &poclu_err));
        cl_program linked;
        CHECK_CL_ERROR(clCompileProgram(object, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
        CHECK_STATUS(linked =
                         clLinkProgram(context, 0, NULL, NULL, 1, &object, NULL, NULL, &poclu_err),
                     CL_LINK_PROGRAM_FAILURE);
        CHECK(linked,
              "clLinkProgram returned no program, so the log of the failed link cannot be read");
    }
    return poclu_done();
}
