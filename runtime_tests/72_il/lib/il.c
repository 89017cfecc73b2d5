#include "il.h"

bool il_takes_spirv(void)
{
    return (poclu_since(210) || poclu_has("cl_khr_il_program")) && il_oldest_spirv() >= 0;
}

void il_require(void)
{
    REQUIRE(poclu_since(210) && il_takes_spirv(), "OpenCL 2.1 with SPIR-V");
    REQUIRE(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a compiler");
}

cl_program il_program(cl_uint bias)
{
    struct il_module module = il_assemble(bias, NULL);
    return MADE(clCreateProgramWithIL(poclu_context(), module.words, module.size, &poclu_err));
}

cl_program il_built(cl_program program)
{
    cl_int status = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    CHECK(status != CL_BUILD_PROGRAM_FAILURE, "clBuildProgram refused a valid module; %s",
          query_failure_log(program));
    CHECK_CL_ERROR(status);
    return program;
}

void il_check_add(cl_program program, cl_uint bias)
{
    enum { ITEMS = 12 };
    cl_uint value = 1000, got[ITEMS], want[ITEMS];
    for (cl_uint i = 0; i < ITEMS; i++)
        want[i] = i + value + bias;
    LAUNCH(poclu_kernel(program, "add"), RANGE(.global = {ITEMS}), ARG_OUT(got, ITEMS),
           ARG_VALUE(value));
    CHECK_ARRAY(got, want, ITEMS);
}
