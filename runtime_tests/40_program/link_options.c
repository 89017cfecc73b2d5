/* clLinkProgram accepts each link option, and keeps them from a library that did not enable them.
 * Specification: OpenCL_API.html#linker-options */
#include "lib/programs.h"

static const struct {
    const char *option;
    int since;
} options[] = {{"-cl-denorms-are-zero", 120},
               {"-cl-unsafe-math-optimizations", 120},
               {"-cl-finite-math-only", 120},
               {"-cl-fast-relaxed-math", 120},
               /* Older specifications spell it "zeroes" for the linker. */
               {"-cl-no-signed-zeros", 300},
               {"-cl-no-subgroup-ifp", 210}};

/* The output starts as POCLU_POISON, from which this makes a NaN that the compiler cannot see. */
static const char nan_source[] =
    "kernel void answer(global int *out)\n"
    "{ float x = as_float(*out ^ 0xda65a5a5); *out = x != x ? 42 : 0; }\n";

static cl_program kept_caller, kept_helper;

static cl_program caller(void)
{
    return PROGRAM_ONCE(kept_caller, program_compiled(program_caller_source, NULL));
}

static cl_program helper(void)
{
    return PROGRAM_ONCE(kept_helper, program_compiled(program_helper_source, NULL));
}

static void check_library(const char *library_options, const char *executable_options)
{
    cl_program library = PROGRAM_LINKED(library_options, helper());
    CHECK_BINARY_TYPE(library, CL_PROGRAM_BINARY_TYPE_LIBRARY);
    CHECK_ANSWER(PROGRAM_LINKED(executable_options, caller(), library), 42);
}

int main(void)
{
    program_require_linker();

    for (size_t i = 0; i < POCLU_COUNT(options); i++)
        CASE_IF(poclu_since(options[i].since), "%s", options[i].option + strlen("-cl-")) {
            cl_program program = PROGRAM_LINKED(options[i].option, caller(), helper());
            CHECK_ANSWER(program, 42);
            CHECK_TEXT(program_options(program), options[i].option, "CL_PROGRAM_BUILD_OPTIONS");
        }
    CASE("extra_spaces")
        check_library("  -create-library   -enable-link-options ", " ");
    CASE("any_order")
        check_library("-enable-link-options -create-library", NULL);
    CASE("library_with_options_enabled")
        check_library("-create-library -enable-link-options", "-cl-fast-relaxed-math");
    CASE_IF(poclu_needs(poclu_device_number(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_INF_NAN,
                        "CL_FP_INF_NAN"),
            "library_without_options_enabled") {
        cl_program library = PROGRAM_LINKED("-create-library", program_compiled(nan_source, NULL));
        CHECK(program_run(PROGRAM_LINKED("-cl-finite-math-only", library), "answer") == 42,
              "-cl-finite-math-only changed a library that was created without "
              "-enable-link-options");
    }
    return poclu_done();
}
