/* A device with no compiler, or no linker, returns the listed error when it is asked to use one. */
#include "lib/programs.h"

int main(void)
{

    REQUIRE(!poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a device with no compiler");
    poclu_invalid_use();
    cl_program program = program_with_source(program_answer_source);

    REJECTS("build", CL_COMPILER_NOT_AVAILABLE, clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    CASE_IF(poclu_since(120), "compile")
        CHECK_STATUS(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL),
                     CL_COMPILER_NOT_AVAILABLE);
    /* With no compiler there is no object to give it, which is an error too. */
    CASE_IF(poclu_since(120) && device_lacks(CL_DEVICE_LINKER_AVAILABLE, "a linker"), "link")
        CHECK_STATUS(
            clLinkProgram(poclu_context(), 0, NULL, NULL, 1, &program, NULL, NULL, &poclu_err),
            CL_LINKER_NOT_AVAILABLE, CL_INVALID_OPERATION);
    return poclu_done();
}
