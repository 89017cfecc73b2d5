/* cl_khr_il_program creates programs from SPIR-V through clCreateProgramWithILKHR. */
#include "lib/il.h"

int main(void)
{
    REQUIRE(poclu_has("cl_khr_il_program") && il_takes_spirv(), "cl_khr_il_program with SPIR-V");
    poclu_covers("cl_khr_il_program");
    const struct il_module *module = il_add_module(0, "");

    CASE_IF(poclu_needs(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a compiler"), "run") {
        cl_program program = MADE(
            clCreateProgramWithILKHR(poclu_context(), module->words, module->size, &poclu_err));
        il_check_add(il_built(program), 0);
    }
    REJECTS("zero_length", CL_INVALID_VALUE,
            clCreateProgramWithILKHR(poclu_context(), module->words, 0, &poclu_err));
    return poclu_done();
}
