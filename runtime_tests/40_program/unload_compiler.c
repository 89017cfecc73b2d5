/* Unloading the compiler is a hint: built programs still run, and the next build works. */
#include "lib/programs.h"

static void unload_platform_compiler(void)
{
    CHECK_CL_ERROR(clUnloadPlatformCompiler(poclu_platform()));
}

static void unload_compiler(void)
{
    CHECK_CL_ERROR(clUnloadCompiler());
}

static void check_build_around(void (*unload)(void))
{
    cl_program before = program_built(program_answer_source, "-D ANSWER=7");
    cl_program after = program_with_source(program_answer_source);
    unload();
    unload();
    CHECK_ANSWER(before, 7);
    program_build(after, "-D ANSWER=8");
    CHECK_ANSWER(after, 8);
}

int main(void)
{

    program_require_compiler();

    CASE("any_platform")
        check_build_around(unload_compiler);
    CASE_IF(poclu_since(120), "one_platform")
        check_build_around(unload_platform_compiler);
    CASE_IF(poclu_since(120), "between_compile_and_link") {
        cl_program caller = program_compiled(program_caller_source, NULL);
        unload_platform_compiler();
        cl_program helper = program_compiled(program_helper_source, NULL);
        unload_platform_compiler();
        CHECK_ANSWER(PROGRAM_LINKED(NULL, caller, helper), 42);
    }
    return poclu_done();
}
