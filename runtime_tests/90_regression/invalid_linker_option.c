/* clLinkProgram refuses an unknown option with CL_INVALID_LINKER_OPTIONS.
 * Report: Mesa's list of rusticl's failures on llvmpipe, llvmpipe-rusticl-fails.txt */
#include "poclu.h"

int main(void)
{
    const char *source = "kernel void test(void) {}";
    REQUIRE(poclu_version() >= 120 && poclu_device_number(CL_DEVICE_LINKER_AVAILABLE) &&
                poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE),
            "a compiler and a linker");

    CASE("result") {
        cl_context context = poclu_context();
        cl_program object = MADE(clCreateProgramWithSource(context, 1, &source, NULL, &poclu_err));
        CHECK_CL_ERROR(clCompileProgram(object, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
        poclu_invalid_use();
        /* Readings differ on whether a program may come with the error. */
        poclu_keep(clLinkProgram(context, 0, NULL, "-made-up", 1, &object, NULL, NULL, &poclu_err));
        CHECK_STATUS(poclu_err, CL_INVALID_LINKER_OPTIONS);
    }
    return poclu_done();
}
