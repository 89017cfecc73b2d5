/* -w hides warnings and -Werror makes errors of them. */
#include "lib/programs.h"
#include "system.h"

#define WARNING_TEXT "deliberate_warning"

static struct probe {
    const char *source;
    bool warns;
} probe;

/* No construct must cause a warning, and #warning is not in C99, so the compiler is asked first.
 * A cache may keep no log, so the source is one that it has not seen. */
static struct probe probe_compiler(void)
{
    const char *source = poclu_format("#warning " WARNING_TEXT "\nint made_at_%.0f(void);\n%s",
                                      1e6 * poclu_now(), program_answer_source);
    cl_program program = program_with_source(source);
    cl_int status = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    CHECK_STATUS(status, CL_SUCCESS, CL_BUILD_PROGRAM_FAILURE);
    if (status == CL_SUCCESS && strstr(program_log(program), WARNING_TEXT))
        return (struct probe){poclu_keep((void *)source), true};
    return (struct probe){program_answer_source, false};
}

static cl_program probed_program(void)
{
    if (!probe.source)
        probe = probe_compiler();
    if (!probe.warns)
        poclu_note("the compiler does not report #warning, so the option only has to be accepted");
    return program_with_source(probe.source);
}

int main(void)
{
    program_require_compiler();

    CASE("as_errors") {
        cl_program program = probed_program();
        if (probe.warns)
            CHECK_STATUS(clBuildProgram(program, 0, NULL, "-Werror", NULL, NULL),
                         CL_BUILD_PROGRAM_FAILURE);
        else
            program_build(program, "-Werror");
        CHECK_BUILD_STATUS(program, probe.warns ? CL_BUILD_ERROR : CL_BUILD_SUCCESS);
    }
    CASE("inhibited") {
        cl_program program = probed_program();
        program_build(program, "-w");
        CHECK(!strstr(program_log(program), WARNING_TEXT), "-w left a warning in the log");
    }
    CASE("none_to_make_errors_of")
        program_built(program_answer_source, "-Werror");
    REJECTS("errors_are_not_inhibited", CL_BUILD_PROGRAM_FAILURE,
            clBuildProgram(program_with_source(PROGRAM_BAD_SOURCE), 0, NULL, "-w", NULL, NULL));
    return poclu_done();
}
