/* -w hides warnings and -Werror makes errors of them. */
#include "lib/programs.h"
#include "system.h"

#define WARNING_TEXT "deliberate_warning"

static const char *kept_source;

/* No construct is bound to draw a warning, so the compiler is asked first. A cache may keep no
 * log, so the source is one that it has not seen. */
static const char *source_that_warns(void)
{
    const char *source = poclu_format("#warning " WARNING_TEXT "\nint made_at_%.0f(void);\n%s",
                                      1e6 * poclu_now(), program_answer_source);
    cl_program probe = program_with_source(source);
    cl_int status = clBuildProgram(probe, 0, NULL, NULL, NULL, NULL);
    CHECK_STATUS(status, CL_SUCCESS, CL_BUILD_PROGRAM_FAILURE);
    REQUIRE(status == CL_SUCCESS && strstr(program_log(probe), WARNING_TEXT),
            "a compiler that reports #warning");
    CHECK_EQUAL(program_status(probe), CL_BUILD_SUCCESS);
    return source;
}

static cl_program program_that_warns(void)
{
    if (!kept_source)
        kept_source = poclu_keep((void *)source_that_warns());
    return program_with_source(kept_source);
}

int main(void)
{
    program_require_compiler();
    kept_source = NULL;

    CASE("as_errors") {
        cl_program program = program_that_warns();
        CHECK_STATUS(clBuildProgram(program, 0, NULL, "-Werror", NULL, NULL),
                     CL_BUILD_PROGRAM_FAILURE);
        CHECK_EQUAL(program_status(program), CL_BUILD_ERROR);
    }
    CASE("inhibited") {
        cl_program program = program_that_warns();
        program_build(program, "-w");
        CHECK(!strstr(program_log(program), WARNING_TEXT), "-w left a warning in the log");
    }
    CASE("none_to_make_errors_of")
        program_built(program_answer_source, "-Werror");
    REJECTS("errors_are_not_inhibited", CL_BUILD_PROGRAM_FAILURE,
            clBuildProgram(program_with_source(PROGRAM_BAD_SOURCE), 0, NULL, "-w", NULL, NULL));
    return poclu_done();
}
