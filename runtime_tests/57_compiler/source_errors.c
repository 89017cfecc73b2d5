/* The build of an invalid program returns, and the next program builds and runs.
 * Specification: OpenCL_C.html#restrictions */
#include "poclu.h"

#define KERNEL(statements) "kernel void test(global int *out) { " statements " }"

/* A compiler need not notice what is only "not supported". None of these is launched. */
static const struct {
    const char *name, *source;
    bool must_fail;
} programs[] = {
    {"recursion",
     "int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }" KERNEL("*out = f(*out);"), false},
    {"mutual_recursion",
     "int g(int n); int f(int n) { return n ? 3 * g(n - 1) + g(n / 2) : 1; }"
     "int g(int n) { return n ? f(n - 1) ^ f(n / 3) : 2; }" KERNEL("*out = f(*out);"),
     false},
    {"recursive_kernel",
     KERNEL("if (*out) test(out + 1); barrier(CLK_GLOBAL_MEM_FENCE); *out += 1;"), false},
    {"function_pointer", "int f(void) { return 1; }" KERNEL("int (*p)(void) = f; *out = p();"),
     false},
    {"variable_length_array", KERNEL("int a[*out]; a[0] = 1; *out = a[out[1]];"), false},
    {"function_with_no_body", "int f(int);" KERNEL("*out = f(1);"), false},
    {"goto_into_loop", KERNEL("if (*out) goto in; while (out[1]) { out[2]++; in: out[1]--; }"),
     false},
    {"missing_label", KERNEL("goto nowhere;"), true},
    {"struct_within_itself", "struct s { struct s inner; };" KERNEL("*out = sizeof(struct s);"),
     true},
    {"write_to_constant", "constant int c = 1;" KERNEL("c = *out;"), true},
    {"lane_past_the_end", KERNEL("int2 v = *out; *out = v.z;"), true},
    {"open_comment", KERNEL("") " /* ", true}};

int main(void)
{
    poclu_invalid_use();
    for (size_t i = 0; i < POCLU_COUNT(programs); i++)
        CASE_IF(poclu_needs(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a compiler"), "%s",
                programs[i].name) {
            const char *source = programs[i].source;
            cl_program program =
                MADE(clCreateProgramWithSource(poclu_context(), 1, &source, NULL, &poclu_err));
            cl_int status = clBuildProgram(program, 0, NULL, NULL, NULL, NULL), got;
            CHECK_STATUS(status, CL_BUILD_PROGRAM_FAILURE,
                         programs[i].must_fail ? CL_BUILD_PROGRAM_FAILURE : CL_SUCCESS);

            source = KERNEL("*out = 7;");
            program =
                MADE(clCreateProgramWithSource(poclu_context(), 1, &source, NULL, &poclu_err));
            CHECK_CL_ERROR(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
            LAUNCH(poclu_kernel(program, "test"), RANGE(.global = {1}), ARG_OUT(&got, 1));
            CHECK_EQUAL(got, 7, "the result of the next program");
        }
    return poclu_done();
}
