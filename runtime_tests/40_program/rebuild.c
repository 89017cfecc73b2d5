/* Building a program again replaces its code, status, options and log, unless it has kernels. */
#include "lib/programs.h"

#define SEVEN "-D ANSWER=7"
#define EIGHT "-D ANSWER=8"
#define FAILING "-D FAIL"

static cl_int build(cl_program program, const char *options)
{
    return clBuildProgram(program, 0, NULL, options, NULL, NULL);
}

/* A finished command may hold on to its kernel for a moment. */
static void rebuild_after_launch(cl_program program, const char *options)
{
    cl_int status = build(program, options);
    for (int tries = 0; status == CL_INVALID_OPERATION && tries < 2000; tries++) {
        program_pause();
        status = build(program, options);
    }
    program_check_build(program, status);
}

static cl_program fallible(void)
{
    return program_with_source(
        poclu_format("#ifdef FAIL\n" PROGRAM_BAD_SOURCE "#endif\n%s", program_answer_source));
}

static cl_program built_after_failure(void)
{
    cl_program program = fallible();
    CHECK_STATUS(build(program, FAILING), CL_BUILD_PROGRAM_FAILURE);
    program_build(program, "");
    return program;
}

int main(void)
{
    cl_program rebuilt = NULL;
    program_require_compiler();

    CASE("before_any_launch") {
        cl_program program = program_built(program_answer_source, SEVEN);
        program_build(program, EIGHT);
        CHECK_TEXT(program_options(program), EIGHT, "CL_PROGRAM_BUILD_OPTIONS");
        CHECK_ANSWER(program, 8);
    }
    CASE("between_launches") {
        static const char *const options[] = {SEVEN, SEVEN, EIGHT, SEVEN, ""};
        static const cl_int answers[] = {7, 7, 8, 7, 42};
        cl_program program = program_with_source(program_answer_source);
        for (size_t i = 0; i < POCLU_COUNT(options); i++) {
            poclu_trying("build %zu, with '%s'", i + 1, options[i]);
            rebuild_after_launch(program, options[i]);
            CHECK_ANSWER(program, answers[i]);
        }
    }
    CASE("null_options_forget_the_old") {
        cl_program program = program_built(program_answer_source, SEVEN);
        program_build(program, NULL);
        CHECK_ANSWER(program, 42);
        CHECK_TEXT(program_options(program), "", "CL_PROGRAM_BUILD_OPTIONS");
    }
    CASE("other_kernels") {
        cl_program program = program_built(program_answer_source, NULL);
        program_build(program, "-D answer=renamed");

        CHECK_EQUAL(program_run(program, "renamed"), 42, "the value that the kernel stored");
        if (poclu_version() >= 120)
            CHECK_QUERY_TEXT(of_program(program), CL_PROGRAM_KERNEL_NAMES, "renamed");
        CHECK_STATUS(clCreateKernel(program, "answer", &poclu_err), CL_INVALID_KERNEL_NAME);
    }
    CASE("new_binary") {
        size_t size;
        cl_program program = program_built(program_answer_source, SEVEN);
        program_binary(program, &size);
        program_build(program, EIGHT);
        cl_program copy = program_reloaded(poclu_context(), program);
        program_build(copy, NULL);
        CHECK_ANSWER(copy, 8);
    }
    CASE("success_after_failure") {
        cl_program program = PROGRAM_ONCE(rebuilt, built_after_failure());
        CHECK_BUILD_STATUS(program, CL_BUILD_SUCCESS);
        CHECK_ANSWER(program, 42);
    }
    CASE("log_is_replaced") {
        cl_program program = PROGRAM_ONCE(rebuilt, built_after_failure());
        CHECK(!strstr(program_log(program), PROGRAM_ERROR_TEXT), "the old error is still logged");
    }
    CASE("failure_after_success") {
        cl_program program = fallible();
        program_build(program, NULL);
        CHECK_STATUS(build(program, FAILING), CL_BUILD_PROGRAM_FAILURE);
        CHECK_BUILD_STATUS(program, CL_BUILD_ERROR);
        CHECK(strstr(program_log(program), PROGRAM_ERROR_TEXT), "the new error is not logged");
    }
    CASE("refused_until_the_last_kernel_goes") {
        cl_program program = program_built(program_answer_source, SEVEN);
        cl_kernel kernels[] = {poclu_kernel(program, "answer"), poclu_kernel(program, "answer")};
        for (size_t i = 0; i < POCLU_COUNT(kernels); i++) {
            CHECK_STATUS(build(program, i ? SEVEN : EIGHT), CL_INVALID_OPERATION);
            CHECK_CL_ERROR(clReleaseKernel(kernels[i]));
        }
        program_build(program, EIGHT);
        CHECK_ANSWER(program, 8);
    }
    CASE("refused_with_all_kernels") {
        cl_program program = program_built(program_answer_source, SEVEN);
        cl_kernel kernel;
        cl_uint count;
        CHECK_CL_ERROR(clCreateKernelsInProgram(program, 1, &kernel, &count));
        CHECK_STATUS(build(program, EIGHT), CL_INVALID_OPERATION);
        CHECK_CL_ERROR(clReleaseKernel(kernel));
    }
    CASE_IF(poclu_since(210), "refused_with_a_clone") {
        cl_program program = program_built(program_answer_source, SEVEN);
        cl_kernel kernel = poclu_kernel(program, "answer");
        MADE(clCloneKernel(kernel, &poclu_err));
        CHECK_CL_ERROR(clReleaseKernel(kernel));
        CHECK_STATUS(build(program, EIGHT), CL_INVALID_OPERATION);
    }
    CASE("refusal_keeps_the_code") {
        cl_program program = program_built(program_answer_source, SEVEN);
        cl_kernel kernel = poclu_kernel(program, "answer");
        cl_int answer;
        CHECK_STATUS(build(program, EIGHT), CL_INVALID_OPERATION);
        LAUNCH(kernel, RANGE(.global = {1}), ARG_OUT(&answer, 1));
        CHECK_EQUAL(answer, 7, "the value that the kernel stored");
    }
    return poclu_done();
}
