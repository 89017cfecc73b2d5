/* Programs that differ in one character, or only in their options, each keep their own code. */
#include "lib/programs.h"

static void check_both(cl_program seven, cl_program eight)
{
    for (int round = 0; round < 2; round++) {
        CHECK_ANSWER(seven, 7);
        CHECK_ANSWER(eight, 8);
    }
}

static cl_program with_late_digit(int digit)
{
    return program_built(
        poclu_format("/* %05000d */\nkernel void answer(global int *out) { *out = %d; }\n", 0,
                     digit),
        NULL);
}

static cl_program with_second_string(const char *definition)
{
    const char *strings[] = {"#define ANSWER ", definition, program_answer_source};
    cl_program program =
        MADE(clCreateProgramWithSource(poclu_context(), 3, strings, NULL, &poclu_err));
    program_build(program, NULL);
    return program;
}

int main(void)
{
    program_require_compiler();

    CASE("options")
        check_both(program_built(program_answer_source, "-D ANSWER=7"),
                   program_built(program_answer_source, "-D ANSWER=8"));
    CASE("end_of_source")
        check_both(with_late_digit(7), with_late_digit(8));
    CASE("second_string")
        check_both(with_second_string("7\n"), with_second_string("8\n"));
    CASE("one_after_another") {
        /* The new program may well get the address, or the handle, of the old. */
        for (int i = 0; i < 6; i++) {
            cl_program program =
                program_built(program_answer_source, i % 2 ? "-D ANSWER=8" : "-D ANSWER=7");
            CHECK_ANSWER(program, 7 + i % 2);
            CHECK_CL_ERROR(clReleaseProgram(program));
        }
    }
    CASE("two_contexts") {
        cl_context context = poclu_other_context();
        cl_program here = program_built(program_answer_source, "-D ANSWER=7");
        cl_program there = program_with_source_in(context, program_answer_source);
        program_build(there, "-D ANSWER=8");
        CHECK_ANSWER(here, 7);
        CHECK_EQUAL(program_run_in(context, there, "answer"), 8,
                    "the value that the kernel stored");
    }
    return poclu_done();
}
