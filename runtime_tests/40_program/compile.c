/* clCompileProgram makes an object from source, options and embedded headers. */
#include "lib/programs.h"

static const char includer[] = "#include \"tens.h\"\n#include \"units.h\"\n"
                               "kernel void answer(global int *out) { *out = TENS + UNITS; }\n";

/* The headers are names and texts in turn. */
static void check_headers(cl_uint count, const char *const *headers, cl_int want)
{
    cl_program program = program_with_source(includer), inputs[4];
    const char *names[4];
    for (cl_uint i = 0; i < count; i++) {
        names[i] = headers[2 * i];
        inputs[i] = program_with_source(headers[2 * i + 1]);
    }
    CHECK_CL_ERROR(clCompileProgram(program, 0, NULL, NULL, count, inputs, names, NULL, NULL));
    for (cl_uint i = 0; i < count; i++)
        CHECK_CL_ERROR(clReleaseProgram(inputs[i]));
    CHECK_ANSWER(PROGRAM_LINKED(NULL, program), want);
}

#define CHECK_HEADERS(want, ...)                                                                   \
    check_headers(POCLU_COUNT(((const char *[]){__VA_ARGS__})) / 2, (const char *[]){__VA_ARGS__}, \
                  want)
#define TENS "tens.h", "#define TENS 40\n"
#define UNITS "units.h", "#define UNITS 2\n"

static cl_program kept_object;

static cl_program fresh_object(void)
{
    return program_compiled(program_answer_source, "-D ANSWER=7");
}

static cl_program object(void)
{
    return PROGRAM_ONCE(kept_object, fresh_object());
}

int main(void)
{
    program_require_linker();

    CASE("status")
        CHECK_BUILD_STATUS(object(), CL_BUILD_SUCCESS);
    CASE("type")
        CHECK_BINARY_TYPE(object(), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    CASE("options") {
        cl_program program = object();
        CHECK_TEXT(program_options(program), "-D ANSWER=7", "CL_PROGRAM_BUILD_OPTIONS");
        CHECK_ANSWER(PROGRAM_LINKED(NULL, program), 7);
    }
    CASE("again") {
        cl_program program = fresh_object();
        cl_device_id device = poclu_device();
        CHECK_CL_ERROR(clCompileProgram(program, 1, &device, "", 0, NULL, NULL, NULL, NULL));
        CHECK_ANSWER(PROGRAM_LINKED(NULL, program), 42);
    }
    CASE("then_build") {
        cl_program program = fresh_object();
        program_build(program, "-D ANSWER=8");
        CHECK_BINARY_TYPE(program, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
        CHECK_ANSWER(program, 8);
    }
    CASE("after_build") {
        cl_program program = program_built(program_answer_source, "-D ANSWER=8");
        CHECK_CL_ERROR(
            clCompileProgram(program, 0, NULL, "-D ANSWER=7", 0, NULL, NULL, NULL, NULL));
        CHECK_BINARY_TYPE(program, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
        CHECK_ANSWER(PROGRAM_LINKED(NULL, program), 7);
    }
    REJECTS("object_has_no_kernels", CL_INVALID_PROGRAM_EXECUTABLE,
            clCreateKernel(fresh_object(), "answer", &poclu_err));
    REJECTS("object_has_no_kernel_count", CL_INVALID_PROGRAM_EXECUTABLE,
            query_status(of_program(fresh_object()), CL_PROGRAM_NUM_KERNELS));
    CASE("failure") {
        cl_program program = program_with_source(PROGRAM_BAD_SOURCE);
        CHECK(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL) != CL_SUCCESS,
              "clCompileProgram accepted a source with an #error directive");
        CHECK_BUILD_STATUS(program, CL_BUILD_ERROR);
        CHECK(strstr(program_log(program), PROGRAM_ERROR_TEXT),
              "the build log lacks the text of the #error directive");
    }

    CASE("headers")
        CHECK_HEADERS(42, TENS, UNITS);
    CASE("headers_in_another_order")
        CHECK_HEADERS(42, UNITS, TENS);
    CASE("header_with_other_text")
        CHECK_HEADERS(43, TENS, "units.h", "#define UNITS 3\n");
    CASE("unused_header")
        CHECK_HEADERS(42, "other.h", "#error\n", TENS, UNITS);
    CASE("nested_header")
        CHECK_HEADERS(42, "tens.h", "#include \"inner.h\"\n", UNITS, "inner.h",
                      "#define TENS 40\n");
    CASE("header_in_a_folder")
        CHECK_HEADERS(42, "tens.h", "#include <folder/inner.h>\n", UNITS, "folder/inner.h",
                      "#define TENS 40\n");
    CASE("first_header_of_a_name")
        CHECK_HEADERS(42, TENS, UNITS, "tens.h", "#define TENS 70\n");
    return poclu_done();
}
