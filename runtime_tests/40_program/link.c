/* clLinkProgram joins objects and libraries, also saved ones, into a library or an executable. */
#include "lib/programs.h"

#define LIBRARY "-create-library"

static cl_program kept_caller, kept_helper;

static cl_program fresh(const char *source)
{
    return program_compiled(source, NULL);
}

static cl_program caller(void)
{
    return PROGRAM_ONCE(kept_caller, fresh(program_caller_source));
}

static cl_program helper(void)
{
    return PROGRAM_ONCE(kept_helper, fresh(program_helper_source));
}

static cl_program executable(void)
{
    return PROGRAM_LINKED(NULL, caller(), helper());
}

static cl_program library(void)
{
    return PROGRAM_LINKED(LIBRARY, helper());
}

static cl_program reloaded(cl_program program)
{
    return program_reloaded(poclu_context(), program);
}

int main(void)
{
    cl_device_id device = poclu_device();
    program_require_linker();

    CASE("two_objects")
        CHECK_ANSWER(executable(), 42);
    CASE("definition_first")
        CHECK_ANSWER(PROGRAM_LINKED("", helper(), caller()), 42);
    CASE("device_list") {
        cl_program inputs[] = {caller(), helper()};
        CHECK_ANSWER(
            MADE(clLinkProgram(poclu_context(), 1, &device, NULL, 2, inputs, NULL, NULL, NULL)),
            42);
    }
    CASE("object_in_two_links") {
        cl_program shared = fresh(program_caller_source),
                   other = program_compiled(program_helper_source, "-D ANSWER=7");
        cl_program first = PROGRAM_LINKED(NULL, shared, helper());
        CHECK_ANSWER(PROGRAM_LINKED(NULL, shared, other), 7);
        CHECK_ANSWER(first, 42);
        CHECK_BINARY_TYPE(shared, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    }
    CASE("inputs_released") {
        cl_program first = fresh(program_caller_source), second = fresh(program_helper_source);
        cl_program program = PROGRAM_LINKED(NULL, first, second);
        CHECK_CL_ERROR(clReleaseProgram(first));
        CHECK_CL_ERROR(clReleaseProgram(second));
        CHECK_ANSWER(program, 42);
    }
    CASE("kernels_and_data_in_several_objects") {
        cl_program user = program_compiled(
            "extern constant int shared; int helper(void);\n"
            "static int own(void) { return 1; }\n"
            "kernel void use(global int *out) { *out = shared + own() + helper(); }\n",
            NULL);
        cl_program owner = program_compiled("constant int shared = 100;\n"
                                            "static int own(void) { return 2; }\n"
                                            "kernel void last(global int *out) { *out = own(); }\n",
                                            NULL);
        cl_program program = PROGRAM_LINKED(NULL, user, caller(), helper(), owner);
        CHECK_QUERY(size_t, of_program(program), CL_PROGRAM_NUM_KERNELS, 3);
        CHECK_EQUAL(program_run(program, "use"), 143, "the value that the kernel stored");
        CHECK_EQUAL(program_run(program, "last"), 2, "the value that the kernel stored");
    }
    CASE("queries") {
        cl_program program = executable();
        CHECK_BUILD_STATUS(program, CL_BUILD_SUCCESS);
        CHECK_BINARY_TYPE(program, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
        CHECK_QUERY(cl_uint, of_program(program), CL_PROGRAM_REFERENCE_COUNT, 1);
        CHECK_QUERY_POINTER(of_program(program), CL_PROGRAM_CONTEXT, poclu_context());
        CHECK_QUERY_POINTER(of_program(program), CL_PROGRAM_DEVICES, device);
        CHECK_QUERY_TEXT(of_program(program), CL_PROGRAM_KERNEL_NAMES, "answer");
    }
    CASE("math_options") {
        const char *options = "-cl-denorms-are-zero -cl-unsafe-math-optimizations "
                              "-cl-finite-math-only -cl-fast-relaxed-math";
        CHECK_ANSWER(PROGRAM_LINKED(options, caller(), helper()), 42);
    }

    CASE("library")
        CHECK_ANSWER(PROGRAM_LINKED(NULL, caller(), library()), 42);
    CASE("library_type") {
        cl_program program = library();
        CHECK_BUILD_STATUS(program, CL_BUILD_SUCCESS);
        CHECK_BINARY_TYPE(program, CL_PROGRAM_BINARY_TYPE_LIBRARY);
    }
    CASE("library_options")
        CHECK_TEXT(program_options(library()), LIBRARY, "CL_PROGRAM_BUILD_OPTIONS");
    CASE("library_of_libraries") {
        cl_program inner = PROGRAM_LINKED(LIBRARY, caller());
        CHECK_ANSWER(PROGRAM_LINKED(NULL, PROGRAM_LINKED(LIBRARY, inner, library())), 42);
    }
    CASE("enable_link_options") {
        cl_program open = PROGRAM_LINKED(LIBRARY " -enable-link-options", helper());
        CHECK_BINARY_TYPE(open, CL_PROGRAM_BINARY_TYPE_LIBRARY);
        CHECK_ANSWER(PROGRAM_LINKED(NULL, caller(), open), 42);
    }
    REJECTS("library_has_no_kernels", CL_INVALID_PROGRAM_EXECUTABLE,
            clCreateKernel(PROGRAM_LINKED(LIBRARY, caller(), helper()), "answer", &poclu_err));

    CASE("saved_objects") {
        /* No link has seen these, so none can have made their binaries for them. */
        cl_program first = fresh(program_caller_source), second = fresh(program_helper_source);
        CHECK_ANSWER(PROGRAM_LINKED(NULL, reloaded(first), reloaded(second)), 42);
    }
    CASE("saved_object_type")
        CHECK_BINARY_TYPE(reloaded(helper()), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    CASE("saved_library")
        CHECK_ANSWER(PROGRAM_LINKED(NULL, caller(), reloaded(library())), 42);
    CASE("saved_library_type")
        CHECK_BINARY_TYPE(reloaded(library()), CL_PROGRAM_BINARY_TYPE_LIBRARY);
    CASE("saved_executable") {
        cl_program program = reloaded(executable());
        program_build(program, NULL);
        CHECK_ANSWER(program, 42);
    }
    return poclu_done();
}
