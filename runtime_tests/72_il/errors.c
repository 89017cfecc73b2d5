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

static bool has_no_il(void)
{
    return poclu_needs(!*poclu_device_text(CL_DEVICE_IL_VERSION),
                       "a device with no intermediate language");
}

static bool has_compiler(void)
{
    return poclu_needs(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a compiler");
}

static bool specializes(void)
{
    return il_takes_spirv() && has_compiler() && poclu_since(220);
}

int main(void)
{
    REQUIRE(poclu_since(210), "OpenCL 2.1");
    const struct il_module *module = il_add_module(0, "");
    const cl_uint id = SPEC_ID(SPEC_UINT);

    REJECTS_IF(has_no_il(), "unsupported", CL_INVALID_OPERATION,
               create(module->words, module->size));
    CASE_IF(has_no_il() && poclu_since(220), "specialization_unsupported")
        CHECK_STATUS(specialize(from_source(), id, 4), CL_INVALID_OPERATION, CL_INVALID_PROGRAM);

    REJECTS_IF(il_takes_spirv(), "null_context", CL_INVALID_CONTEXT,
               clCreateProgramWithIL(NULL, module->words, module->size, &poclu_err));
    REJECTS_IF(il_takes_spirv(), "null_il", CL_INVALID_VALUE, create(NULL, module->size));
    REJECTS_IF(il_takes_spirv(), "zero_length", CL_INVALID_VALUE, create(module->words, 0));
    REJECTS_IF(il_takes_spirv(), "not_il", CL_INVALID_VALUE, create(poclu_pattern(400, 0), 400));
    REJECTS_IF(il_takes_spirv() && poclu_needs(!has_compiler(), "a device with no compiler"),
               "no_compiler", CL_COMPILER_NOT_AVAILABLE,
               clBuildProgram(il_program(module), 0, NULL, NULL, NULL, NULL));
    CASE_IF(il_takes_spirv() && has_compiler(), "unknown_extension") {
        /* The module uses nothing of it, so it may even build. The process must go on. */
        const struct il_module *odd = il_add_module(0, "OpExtension \"SPV_EXT_no_such_extension\"");
        cl_program program;
        CHECK_STATUS(program = create(odd->words, odd->size), CL_SUCCESS, CL_INVALID_VALUE);
        if (program)
            CHECK_STATUS(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_SUCCESS,
                         CL_BUILD_PROGRAM_FAILURE);
    }

    REJECTS_IF(specializes(), "specialize_null", CL_INVALID_PROGRAM, specialize(NULL, id, 4));
    REJECTS_IF(specializes(), "specialize_source", CL_INVALID_PROGRAM,
               specialize(from_source(), id, 4));
    REJECTS_IF(specializes(), "unknown_id", CL_INVALID_SPEC_ID,
               specialize(il_constants_program(), id + 1, 4));
    REJECTS_IF(specializes(), "id_zero", CL_INVALID_SPEC_ID,
               specialize(il_constants_program(), 0, 4));
    REJECTS_IF(specializes(), "value_too_small", CL_INVALID_VALUE,
               specialize(il_constants_program(), id, 2));
    REJECTS_IF(specializes(), "value_too_large", CL_INVALID_VALUE,
               specialize(il_constants_program(), id, 8));
    REJECTS_IF(specializes(), "int_for_bool", CL_INVALID_VALUE,
               specialize(il_constants_program(), SPEC_ID(SPEC_BOOL), 4));
    REJECTS_IF(specializes(), "null_value", CL_INVALID_VALUE,
               clSetProgramSpecializationConstant(il_constants_program(), id, 4, NULL));
    return poclu_done();
}
