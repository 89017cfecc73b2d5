/* The calls for intermediate languages return the listed errors, also on a device that has none. */
#include "lib/il.h"

static cl_program create(const void *il, size_t size)
{
    return clCreateProgramWithIL(poclu_context(), il, size, &poclu_err);
}

static cl_int specialize(cl_program program, cl_uint id, size_t size)
{
    return clSetProgramSpecializationConstant(program, id, size, poclu_pattern(8, 0));
}

static cl_program from_source(void)
{
    const char *source = "\n";
    return MADE(clCreateProgramWithSource(poclu_context(), 1, &source, NULL, &poclu_err));
}

int main(void)
{
    REQUIRE(poclu_since(210), "OpenCL 2.1");
    struct il_module module = il_assemble(0, NULL);
    bool no_il = !*poclu_device_text(CL_DEVICE_IL_VERSION), spirv = il_takes_spirv();
    bool compiles = poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE);
    bool specializes = spirv && compiles && poclu_since(220);
    const cl_uint id = SPEC_ID(SPEC_UINT);

    REJECTS_IF(no_il, "unsupported", CL_INVALID_OPERATION, create(module.words, module.size));
    CASE_IF(no_il && poclu_since(220), "specialization_unsupported")
        CHECK_STATUS(specialize(from_source(), id, 4), CL_INVALID_OPERATION, CL_INVALID_PROGRAM);

    REJECTS_IF(spirv, "null_context", CL_INVALID_CONTEXT,
               clCreateProgramWithIL(NULL, module.words, module.size, &poclu_err));
    REJECTS_IF(spirv, "null_il", CL_INVALID_VALUE, create(NULL, module.size));
    REJECTS_IF(spirv, "zero_length", CL_INVALID_VALUE, create(module.words, 0));
    REJECTS_IF(spirv, "not_il", CL_INVALID_VALUE, create(poclu_pattern(400, 0), 400));
    REJECTS_IF(spirv && !compiles, "no_compiler", CL_COMPILER_NOT_AVAILABLE,
               clBuildProgram(il_program(0), 0, NULL, NULL, NULL, NULL));
    CASE_IF(spirv && compiles, "unknown_extension") {
        /* The module uses nothing of it, so it may even build. The process must go on. */
        struct il_module odd = il_assemble(0, "SPV_EXT_no_such_extension");
        cl_program program;
        CHECK_STATUS(program = create(odd.words, odd.size), CL_SUCCESS, CL_INVALID_VALUE);
        if (program)
            CHECK_STATUS(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_SUCCESS,
                         CL_BUILD_PROGRAM_FAILURE);
    }

    REJECTS_IF(specializes, "specialize_null", CL_INVALID_PROGRAM, specialize(NULL, id, 4));
    REJECTS_IF(specializes, "specialize_source", CL_INVALID_PROGRAM,
               specialize(from_source(), id, 4));
    REJECTS_IF(specializes, "unknown_id", CL_INVALID_SPEC_ID, specialize(il_program(0), id + 1, 4));
    REJECTS_IF(specializes, "id_zero", CL_INVALID_SPEC_ID, specialize(il_program(0), 0, 4));
    REJECTS_IF(specializes, "value_too_small", CL_INVALID_VALUE, specialize(il_program(0), id, 2));
    REJECTS_IF(specializes, "value_too_large", CL_INVALID_VALUE, specialize(il_program(0), id, 8));
    REJECTS_IF(specializes, "int_for_bool", CL_INVALID_VALUE,
               specialize(il_program(0), SPEC_ID(SPEC_BOOL), 4));
    REJECTS_IF(specializes, "null_value", CL_INVALID_VALUE,
               clSetProgramSpecializationConstant(il_program(0), id, 4, NULL));
    return poclu_done();
}
