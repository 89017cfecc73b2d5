/* clCompileProgram returns the listed errors. Each case breaks one rule. */
#include "lib/programs.h"

static cl_program fresh(void)
{
    return program_with_source(program_answer_source);
}

static cl_int compile(cl_program program, const char *options)
{
    return clCompileProgram(program, 0, NULL, options, 0, NULL, NULL, NULL, NULL);
}

static cl_int for_devices(cl_uint count, const cl_device_id *devices)
{
    return clCompileProgram(fresh(), count, devices, NULL, 0, NULL, NULL, NULL, NULL);
}

static cl_int with_headers(cl_uint count, const cl_program *headers, const char **names)
{
    return clCompileProgram(fresh(), 0, NULL, NULL, count, headers, names, NULL, NULL);
}

int main(void)
{
    program_require_linker();
    cl_device_id devices[] = {poclu_device(), NULL};
    cl_program header = program_with_source("\n");
    const char *name = "header.h";

    CASE("valid")
        CHECK_CL_ERROR(with_headers(1, &header, &name));
    REJECTS("null_program", CL_INVALID_PROGRAM, compile(NULL, NULL));
    REJECTS("count_without_devices", CL_INVALID_VALUE, for_devices(1, NULL));
    REJECTS("devices_without_count", CL_INVALID_VALUE, for_devices(0, devices));
    REJECTS("null_device", CL_INVALID_DEVICE, for_devices(1, devices + 1));
    REJECTS("count_without_headers", CL_INVALID_VALUE, with_headers(1, NULL, &name));
    REJECTS("count_without_names", CL_INVALID_VALUE, with_headers(1, &header, NULL));
    REJECTS("headers_without_count", CL_INVALID_VALUE, with_headers(0, &header, NULL));
    REJECTS("names_without_count", CL_INVALID_VALUE, with_headers(0, NULL, &name));
    CASE_IF(poclu_since(310), "header_of_another_context") {
        cl_program foreign = program_with_source_in(poclu_other_context(), "\n");
        CHECK_STATUS(with_headers(1, &foreign, &name), CL_INVALID_CONTEXT);
    }
    REJECTS("data_without_callback", CL_INVALID_VALUE,
            clCompileProgram(fresh(), 0, NULL, NULL, 0, NULL, NULL, NULL, devices));
    REJECTS("unknown_option", CL_INVALID_COMPILER_OPTIONS, compile(fresh(), "-no-such-option"));
    REJECTS("error_directive", CL_COMPILE_PROGRAM_FAILURE,
            compile(program_with_source(PROGRAM_BAD_SOURCE), NULL));
    REJECTS("undeclared_name", CL_COMPILE_PROGRAM_FAILURE,
            compile(fresh(), "-D ANSWER=undeclared"));
    CASE("kernel_attached") {
        cl_program program = program_built(program_answer_source, NULL);
        poclu_kernel(program, "answer");
        CHECK_STATUS(compile(program, NULL), CL_INVALID_OPERATION);
    }
    CASE("program_from_binary") {
        cl_program program = program_built(program_answer_source, NULL);
        CHECK_STATUS(compile(program_reloaded(poclu_context(), program), NULL),
                     CL_INVALID_OPERATION);
    }
    REJECTS("linked_program", CL_INVALID_OPERATION,
            compile(PROGRAM_LINKED(NULL, program_compiled(program_answer_source, NULL)), NULL));
    return poclu_done();
}
