/* clGetProgramBuildInfo describes the last build: before any, after a good one, after a bad one. */
#include "lib/programs.h"

static cl_program kept_built, kept_broken;

static cl_program unbuilt(void)
{
    return program_with_source(program_answer_source);
}

static cl_program built(void)
{
    return PROGRAM_ONCE(kept_built, program_built(program_answer_source, "-D ANSWER=7"));
}

static cl_program broken(void)
{
    return PROGRAM_ONCE(kept_broken, program_broken());
}

static void check_log_has(cl_program program, const char *text)
{
    CHECK(strstr(program_log(program), text),
          "the build log lacks the text of the #error directive; %s", query_failure_log(program));
}

static size_t size_with_globals(size_t ints)
{
    const char *source =
        poclu_format("global int table[%zu];\n"
                     "kernel void k(global int *p) { table[p[0]] = p[1]; *p = table[p[2]]; }",
                     ints);
    struct queried build = of_build(program_built(source, poclu_c_option()), poclu_device());
    size_t size = QUERY(size_t, build, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE);
    CHECK_AT_LEAST(size, ints * sizeof(cl_int), "CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE");
    return size;
}

int main(void)
{
    static const struct {
        cl_program_build_info query;
        int since;
    } queries[] = {{CL_PROGRAM_BUILD_STATUS, 100},
                   {CL_PROGRAM_BUILD_OPTIONS, 100},
                   {CL_PROGRAM_BUILD_LOG, 100},
                   {CL_PROGRAM_BINARY_TYPE, 120},
                   {CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, 200}};
    const cl_program_build_info total_size = CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE;
    cl_device_id device = poclu_device();

    program_require_compiler();

    CASE("unbuilt_status")
        CHECK_BUILD_STATUS(unbuilt(), CL_BUILD_NONE);
    CASE("unbuilt_options")
        CHECK_TEXT(program_options(unbuilt()), "", "CL_PROGRAM_BUILD_OPTIONS");
    CASE("unbuilt_log")
        CHECK_TEXT(program_log(unbuilt()), "", "CL_PROGRAM_BUILD_LOG");
    CASE_IF(poclu_since(120), "unbuilt_type")
        CHECK_BINARY_TYPE(unbuilt(), CL_PROGRAM_BINARY_TYPE_NONE);

    CASE("built_status")
        CHECK_BUILD_STATUS(built(), CL_BUILD_SUCCESS);
    CASE("built_options")
        CHECK_TEXT(program_options(built()), "-D ANSWER=7", "CL_PROGRAM_BUILD_OPTIONS");
    CASE("built_without_options")
        CHECK_TEXT(program_options(program_built(program_answer_source, NULL)), "",
                   "CL_PROGRAM_BUILD_OPTIONS");
    CASE("built_log")
        program_log(built());
    CASE_IF(poclu_since(120), "built_type")
        CHECK_BINARY_TYPE(built(), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    CASE("options_are_copied") {
        char *options = poclu_format("-D ANSWER=7");
        cl_program program = program_built(program_answer_source, options);
        memset(options, '@', strlen(options));
        CHECK_TEXT(program_options(program), "-D ANSWER=7", "CL_PROGRAM_BUILD_OPTIONS");
        CHECK_ANSWER(program, 7);
    }

    CASE("failed_status")
        CHECK_BUILD_STATUS(broken(), CL_BUILD_ERROR);
    CASE("failed_log")
        check_log_has(broken(), PROGRAM_ERROR_TEXT);
    CASE("failed_options") {
        const char *options = "-D ANSWER=undeclared -cl-mad-enable -D UNUSED";
        cl_program program = unbuilt();
        CHECK_STATUS(clBuildProgram(program, 0, NULL, options, NULL, NULL),
                     CL_BUILD_PROGRAM_FAILURE);
        CHECK_TEXT(program_options(program), options, "CL_PROGRAM_BUILD_OPTIONS");
        CHECK(*program_log(program), "an undeclared name left no diagnostic in the log");
    }
    CASE_IF(poclu_since(120), "failed_type")
        CHECK_BINARY_TYPE(broken(), CL_PROGRAM_BINARY_TYPE_NONE);
    CASE("long_log") {
        cl_program program = program_with_source(poclu_format("#error %04000d last_word\n", 0));
        CHECK_STATUS(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
        check_log_has(program, "last_word");
    }
    CASE("each_program_has_its_own_log") {
        cl_program bad = program_broken(),
                   good = program_built(program_answer_source, "-D ANSWER=7");
        check_log_has(bad, PROGRAM_ERROR_TEXT);
        CHECK(!strstr(program_log(good), PROGRAM_ERROR_TEXT), "another program's error is logged");
        CHECK_BUILD_STATUS(bad, CL_BUILD_ERROR);
    }

    CASE_IF(poclu_has("__opencl_c_program_scope_global_variables"), "global_variables") {
        size_t small = size_with_globals(100);
        CHECK(size_with_globals(10000) > small,
              "CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE does not grow with the variables");
    }
    CASE_IF(poclu_since(300) &&
                device_lacks(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, "program scope global variables"),
            "no_global_variables")
        CHECK_QUERY(size_t, of_build(built(), device), total_size, 0);

    for (size_t i = 0; i < POCLU_COUNT(queries); i++)
        CASE_IF(poclu_since(queries[i].since), "short_room.%s", poclu_name(queries[i].query)) {
            bool is_log = queries[i].query == CL_PROGRAM_BUILD_LOG;
            query_check_short_room(of_build(is_log ? broken() : built(), device), queries[i].query);
        }
    REJECTS("unknown_query", CL_INVALID_VALUE,
            query_status(of_build(built(), device), NO_SUCH_QUERY));
    REJECTS("null_program", CL_INVALID_PROGRAM,
            query_status(of_build(NULL, device), CL_PROGRAM_BUILD_STATUS));
    REJECTS("null_device", CL_INVALID_DEVICE,
            query_status(of_build(built(), NULL), CL_PROGRAM_BUILD_STATUS));
    return poclu_done();
}
