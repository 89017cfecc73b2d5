/* clBuildProgram returns the listed errors. Each case breaks one rule. */
#include "lib/programs.h"

static cl_program fresh(void)
{
    return program_with_source(program_answer_source);
}

static cl_int build(cl_program program, const char *options)
{
    return clBuildProgram(program, 0, NULL, options, NULL, NULL);
}

int main(void)
{
    cl_device_id devices[] = {poclu_device(), NULL};
    program_require_compiler();

    CASE("valid")
        CHECK_CL_ERROR(clBuildProgram(fresh(), 1, devices, NULL, NULL, NULL));
    REJECTS("null_program", CL_INVALID_PROGRAM, build(NULL, NULL));
    REJECTS("count_without_devices", CL_INVALID_VALUE,
            clBuildProgram(fresh(), 1, NULL, NULL, NULL, NULL));
    REJECTS("devices_without_count", CL_INVALID_VALUE,
            clBuildProgram(fresh(), 0, devices, NULL, NULL, NULL));
    REJECTS("null_device", CL_INVALID_DEVICE,
            clBuildProgram(fresh(), 1, devices + 1, NULL, NULL, NULL));
    REJECTS("null_second_device", CL_INVALID_DEVICE,
            clBuildProgram(fresh(), 2, devices, NULL, NULL, NULL));
    REJECTS("data_without_callback", CL_INVALID_VALUE,
            clBuildProgram(fresh(), 0, NULL, NULL, NULL, devices));
    REJECTS("unknown_option", CL_INVALID_BUILD_OPTIONS, build(fresh(), "-no-such-option"));
    REJECTS("unknown_cl_option", CL_INVALID_BUILD_OPTIONS, build(fresh(), "-cl-no-such-option"));
    REJECTS("unknown_second_option", CL_INVALID_BUILD_OPTIONS,
            build(fresh(), "-D ANSWER=7 -no-such-option"));
    REJECTS("error_directive", CL_BUILD_PROGRAM_FAILURE,
            build(program_with_source(PROGRAM_BAD_SOURCE), NULL));
    REJECTS("undeclared_name", CL_BUILD_PROGRAM_FAILURE, build(fresh(), "-D ANSWER=undeclared"));
    REJECTS("undefined_function", CL_BUILD_PROGRAM_FAILURE,
            build(program_with_source(program_caller_source), NULL));
    REJECTS("bad_source_again", CL_BUILD_PROGRAM_FAILURE, build(program_broken(), NULL));
    CASE("refusal_leaves_the_program_usable") {
        cl_program program = fresh();
        CHECK(build(program, "-no-such-option") != CL_SUCCESS, "an unknown option was accepted");
        program_build(program, NULL);
        CHECK_ANSWER(program, 42);
    }
    return poclu_done();
}
