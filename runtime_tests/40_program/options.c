/* Each build option is accepted, and has its effect where a kernel can see one. */
#include "lib/programs.h"

static void check_answer(const char *options, cl_int want)
{
    CHECK_ANSWER(program_built(program_answer_source, options), want);
}

/* Every option here must leave exact arithmetic alone. */
static void check_math(const char *options, bool relaxed)
{
    static const char source[] = "#ifdef __FAST_RELAXED_MATH__\n#define RELAXED 1000\n"
                                 "#else\n#define RELAXED 0\n#endif\n"
                                 "kernel void answer(global int *out)\n"
                                 "{ *out = (*out < 0 ? 5.0f : 0.0f) * 8.0f + 2.0f + RELAXED; }\n";
    CHECK_ANSWER(program_built(source, options), relaxed ? 1042 : 42);
}

/* Quotes in a definition are not specified: they may be kept, removed or refused. But the spaces
 * between them must not turn into something else, or cost the next option. */
static void check_quoted_define(void)
{
    const char *options = "-D TEXT=\"1 + 2\" -D ONE=1";
    cl_program program =
        program_with_source("#define QUOTE(text) #text\n#define EXPAND(text) QUOTE(text)\n"
                            "constant char text[] = EXPAND(TEXT);\n"
                            "kernel void answer(global int *out)\n"
                            "{ int at = text[0] == '\"'; *out = ONE + (text[at + 1] == ' ') + "
                            "(text[at + 4] == '2'); }\n");
    cl_int status = clBuildProgram(program, 0, NULL, options, NULL, NULL);
    if (status == CL_INVALID_BUILD_OPTIONS || status == CL_BUILD_PROGRAM_FAILURE) {
        poclu_note("the driver refuses a quoted definition with spaces");
        program_build(program_with_source(program_answer_source), "-D ONE=1");
        return;
    }
    program_check_build(program, status);
    CHECK(program_run(program, "answer") == 3, "the options %s did not define TEXT as 1 + 2",
          options);
    CHECK_TEXT(program_options(program), options, "CL_PROGRAM_BUILD_OPTIONS");
}

static const char *many_defines(int count)
{
    const char *options = "-D M0=0";
    for (int i = 1; i < count; i++)
        options = poclu_format("%s -D M%d=%d", options, i, i);
    return options;
}

int main(void)
{
    const char *rounding = "-cl-fp32-correctly-rounded-divide-sqrt";
    int version = poclu_version();
    bool rounds = version >= 120 && poclu_device_number(CL_DEVICE_SINGLE_FP_CONFIG) &
                                        CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    program_require_compiler();

    CASE("empty")
        check_answer("", 42);
    CASE("only_spaces")
        check_answer("   ", 42);
    CASE("define_name")
        check_answer("-D ANSWER", 1);
    CASE("define_value")
        check_answer("-D ANSWER=7", 7);
    CASE("several_defines")
        check_answer("  -D ANSWER=(A*100+B*10+C+(D==-4)NOTHING)   -D A=3 -D B -D C=0x5 -D D=-4 "
                     "-D NOTHING= ",
                     316);
    CASE("quoted_define_with_spaces")
        check_quoted_define();
    CASE("many_defines")
        check_answer(poclu_format("%s -D ANSWER=M1+M150+M299", many_defines(300)), 450);
    CASE("opt_disable")
        check_math("-cl-opt-disable", false);
    CASE("fast_relaxed_math")
        check_math("-cl-fast-relaxed-math", true);
    CASE("math_hints")
        check_math("-cl-mad-enable -cl-no-signed-zeros -cl-denorms-are-zero "
                   "-cl-finite-math-only -cl-single-precision-constant",
                   false);
    CASE("unsafe_math")
        check_math("-cl-unsafe-math-optimizations", false);
    CASE_IF(poclu_needs(version == 100, "a device of OpenCL 1.0"), "strict_aliasing")
        check_math("-cl-strict-aliasing", false);
    CASE_IF(poclu_needs(rounds, "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT"), "correct_rounding")
        check_math(rounding, false);
    CASE_IF(poclu_since(200), "options_of_2_0")
        check_math("-cl-uniform-work-group-size -g", false);
    CASE_IF(poclu_since(210), "no_subgroup_ifp")
        check_math("-cl-no-subgroup-ifp", false);
    CASE_IF(poclu_since(120) &&
                poclu_needs(!rounds, "a device without CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT"),
            "correct_rounding_refused")
        CHECK_STATUS(clBuildProgram(program_with_source(program_answer_source), 0, NULL, rounding,
                                    NULL, NULL),
                     CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS);
    CASE_IF(poclu_has("__opencl_c_fp64"), "single_precision_constant") {
        const char *source = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
                             "kernel void answer(global int *out) { *out = 0.1 == 0.1f; }\n";
        CHECK_ANSWER(program_built(source, "-cl-single-precision-constant"), 1);
        CHECK_ANSWER(program_built(source, NULL), 0);
    }
    return poclu_done();
}
