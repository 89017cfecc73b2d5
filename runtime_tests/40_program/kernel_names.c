/* Each name finds its own kernel: among many, among names that are alike, and when it is long. */
#include "lib/programs.h"

static const char *definition(const char *name, int result)
{
    return poclu_format("kernel void %s(global int *out) { *out = %d; }\n", name, result);
}

static void check_kernel(cl_program program, const char *name, int want)
{
    poclu_trying("%.70s", name);
    CHECK_QUERY_TEXT(of_kernel(poclu_kernel(program, name)), CL_KERNEL_FUNCTION_NAME, name);
    CHECK_EQUAL(program_run(program, name), want, "the value that the kernel stored");
}

/* C promises only 63 characters, so a longer name may be refused, but only with an error. */
static void check_long_name(int length)
{
    const char *name = poclu_format("k%0*d", length - 1, length);
    cl_program program = program_with_source(definition(name, length));
    cl_int status = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    CHECK_STATUS(status, CL_SUCCESS, CL_BUILD_PROGRAM_FAILURE);
    if (status != CL_SUCCESS) {
        poclu_note("the compiler refuses a name of %d characters", length);
        name = poclu_format("%.63s", name);
        program = program_built(definition(name, length), NULL);
    }
    check_kernel(program, name, length);
}

int main(void)
{
    enum { MANY = 70 };
    const char *source = "", *names[MANY] = {"name_longer",
                                             "name",
                                             "Name",
                                             "name_",
                                             poclu_format("k%062d", 1),
                                             poclu_format("k%062d", 2)};
    program_require_compiler();
    for (int i = 0; i < MANY; i++) {
        names[i] = names[i] ? names[i] : poclu_format("number_%d", i);
        source = poclu_format("%s%s", source, definition(names[i], i));
    }

    CASE("alike")
        for (int i = 0; i < 4; i++)
            check_kernel(poclu_build(source, NULL), names[i], i);
    CASE("alike_for_62_characters")
        for (int i = 4; i < 6; i++)
            check_kernel(poclu_build(source, NULL), names[i], i);
    CASE("last_of_many")
        check_kernel(poclu_build(source, NULL), names[MANY - 1], MANY - 1);
    CASE("all_are_counted") {
        cl_uint count = 0;
        CHECK_CL_ERROR(clCreateKernelsInProgram(poclu_build(source, NULL), 0, NULL, &count));
        CHECK_EQUAL(count, MANY, "num_kernels_ret");
    }
    CASE_IF(poclu_since(120), "all_are_listed") {
        struct queried program = of_program(poclu_build(source, NULL));
        const char *list = poclu_format(";%s;", query_text(program, CL_PROGRAM_KERNEL_NAMES));
        size_t length = 1;
        CHECK_QUERY(size_t, program, CL_PROGRAM_NUM_KERNELS, MANY);
        for (int i = 0; i < MANY; i++) {
            CHECK(strstr(list, poclu_format(";%s;", names[i])), "%s is not listed", names[i]);
            length += strlen(names[i]) + 1;
        }
        CHECK(strlen(list) == length,
              "CL_PROGRAM_KERNEL_NAMES holds more than the names of the kernels");
    }
    CASE("130_characters")
        check_long_name(130);
    CASE("300_characters")
        check_long_name(300);
    CASE("1100_characters")
        check_long_name(1100);
    return poclu_done();
}
