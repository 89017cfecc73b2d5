/* -I adds folders to the search for headers, which each build reads anew. */
#include "lib/folders.h"
#include "lib/programs.h"

static const char source[] = "#include \"tens.h\"\n#include <units.h>\n"
                             "kernel void answer(global int *out) { *out = TENS + UNITS; }\n";

static const char *new_folder(const char *name)
{
    const char *parent = getenv("TMPDIR");
    if (parent && strpbrk(parent, " \"\\"))
        poclu_block("TMPDIR holds a space, a quote or a backslash, which -I need not accept");
    return folder_new(name);
}

int main(void)
{
    program_require_compiler();

    CASE("two_folders_and_a_changed_header") {
        const char *first = new_folder("clbringup"), *second = new_folder("clbringup");
        const char *options = poclu_format("-I %s -I %s", first, second);
        cl_program before = program_with_source(source), after = program_with_source(source);
        folder_write(first, "tens.h", "#define TENS 40\n");
        folder_write(second, "units.h", "#define UNITS 2\n");
        cl_int first_status = clBuildProgram(before, 0, NULL, options, NULL, NULL);
        folder_write(second, "units.h", "#define UNITS 3\n");
        cl_int second_status = clBuildProgram(after, 0, NULL, options, NULL, NULL);
        folder_remove(first);
        folder_remove(second);
        program_check_build(before, first_status);
        program_check_build(after, second_status);
        CHECK_ANSWER(before, 42);
        CHECK_ANSWER(after, 43);
    }
    CASE_IF(poclu_since(220), "quoted_folder") {
        const char *folder = new_folder("clbringup");
        cl_program program = program_with_source(source);
        folder_write(folder, "tens.h", PROGRAM_BAD_SOURCE);
        cl_int status =
            clBuildProgram(program, 0, NULL, poclu_format("-I \"%s\"", folder), NULL, NULL);
        folder_remove(folder);
        CHECK_STATUS(status, CL_BUILD_PROGRAM_FAILURE);
        CHECK(strstr(program_log(program), PROGRAM_ERROR_TEXT),
              "the header in the quoted folder was not read; %s", query_failure_log(program));
    }
    CASE_IF(poclu_since(220), "quoted_folders_with_spaces") {
        const char *first = new_folder("clbringup with  spaces"),
                   *second = new_folder("clbringup -D X");
        const char *options = poclu_format("-I \"%s\" -D TWO=2 -I \"%s\"", first, second);
        cl_program program = program_with_source(source);
        folder_write(first, "tens.h", "#define TENS 40\n");
        folder_write(second, "units.h", "#define UNITS TWO\n");
        cl_int status = clBuildProgram(program, 0, NULL, options, NULL, NULL);
        folder_remove(first);
        folder_remove(second);
        program_check_build(program, status);
        CHECK_ANSWER(program, 42);
        CHECK_TEXT(program_options(program), options, "CL_PROGRAM_BUILD_OPTIONS");
    }
    CASE_IF(poclu_since(120), "embedded_headers_come_first") {
        const char *folder = new_folder("clbringup"), *name = "tens.h";
        cl_program program = program_with_source(source);
        cl_program header = program_with_source("#define TENS 40\n");
        folder_write(folder, "tens.h", "#define TENS 70\n");
        folder_write(folder, "units.h", "#define UNITS 2\n");
        cl_int status = clCompileProgram(program, 0, NULL, poclu_format("-I %s", folder), 1,
                                         &header, &name, NULL, NULL);
        folder_remove(folder);
        CHECK(status == CL_SUCCESS, "clCompileProgram returned %s; %s", poclu_name(status),
              query_failure_log(program));
        CHECK_ANSWER(PROGRAM_LINKED(NULL, program), 42);
    }
    REJECTS("missing_header", CL_BUILD_PROGRAM_FAILURE,
            clBuildProgram(program_with_source("#include \"no_such_header.h\"\n"), 0, NULL, NULL,
                           NULL, NULL));
    return poclu_done();
}
