/* A device with no compiler, or no linker, says so when it is asked to use one. */
#include "lib/programs.h"

int main(void)
{
    bool has_1_2 = poclu_version() >= 120;
    REQUIRE(!poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a device with no compiler");
    cl_program program = program_with_source(program_answer_source);

    REJECTS("build", CL_COMPILER_NOT_AVAILABLE, clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    CASE_IF(has_1_2, "compile")
        CHECK_STATUS(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL),
                     CL_COMPILER_NOT_AVAILABLE);
    /* With no compiler there is no object to give it, which is an error too. */
    CASE_IF(has_1_2 && !poclu_device_number(CL_DEVICE_LINKER_AVAILABLE), "link")
        CHECK_STATUS(
            clLinkProgram(poclu_context(), 0, NULL, NULL, 1, &program, NULL, NULL, &poclu_err),
            CL_LINKER_NOT_AVAILABLE, CL_INVALID_OPERATION);
    return poclu_done();
}
