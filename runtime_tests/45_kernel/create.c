/* Kernels are made from an executable, by name or all at once, and count their references. */
#include "lib/kernels.h"
#include "two_kernels.cl.h"

static cl_program unbuilt(void)
{
    const char *source = "kernel void first(void) { syntax error }";
    return MADE(clCreateProgramWithSource(poclu_context(), 1, &source, NULL, &poclu_err));
}

static cl_program kept_failed;

static cl_program failed(void)
{
    if (kept_failed)
        return kept_failed;
    cl_program program = unbuilt();
    CHECK_STATUS(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
    return kept_failed = poclu_keep(program);
}

static cl_uint references(cl_kernel kernel)
{
    return QUERY(cl_uint, of_kernel(kernel), CL_KERNEL_REFERENCE_COUNT);
}

int main(void)
{
    cl_program program = poclu_build(two_kernels_cl, NULL);

    cl_uint count = 0;

    CASE("no_errcode")
        MADE(clCreateKernel(program, "second", NULL));
    CASE("name_is_copied") {
        char *name = poclu_format("second");
        cl_kernel kernel = poclu_kernel(program, name);
        name[0] = '@';
        CHECK_QUERY_TEXT(of_kernel(kernel), CL_KERNEL_FUNCTION_NAME, "second");
    }
    CASE("reference_count") {
        cl_kernel kernel = poclu_kernel(program, "first"), twin = poclu_kernel(program, "first");
        CHECK(kernel != twin, "two calls of clCreateKernel returned the same kernel object");
        for (cl_uint i = 1; i < SIZED(300, 4); i++) {
            CHECK_EQUAL(references(kernel), i, "the reference count");
            CHECK_CL_ERROR(clRetainKernel(kernel));
        }
        CHECK_EQUAL(references(twin), 1, "the reference count");
        for (cl_uint i = SIZED(299, 3); i > 0; i--) {
            CHECK_CL_ERROR(clReleaseKernel(kernel));
            CHECK_EQUAL(references(kernel), i, "the reference count");
        }
    }
    CASE("all_with_room_to_spare") {
        cl_kernel *kernels = poclu_alloc(4 * sizeof *kernels);
        CHECK_CL_ERROR(clCreateKernelsInProgram(program, 3, kernels, &count));
        CHECK_EQUAL(count, 2, "num_kernels_ret");
        CHECK_UNTOUCHED(kernels + 3, sizeof *kernels);
        for (int i = 0; i < 2; i++) {
            CHECK_EQUAL(references(kernels[i]), 1, "the reference count");
            CHECK_QUERY_POINTER(of_kernel(kernels[i]), CL_KERNEL_PROGRAM, program);
            CHECK_CL_ERROR(clReleaseKernel(kernels[i]));
        }
    }
    CASE("all_without_count") {
        cl_kernel kernels[2] = {NULL, NULL};
        CHECK_CL_ERROR(clCreateKernelsInProgram(program, 2, kernels, NULL));
        for (int i = 0; i < 2; i++)
            CHECK_CL_ERROR(clReleaseKernel(kernels[i]));
    }
    CASE("room_without_array") {
        count = 0;
        CHECK_CL_ERROR(clCreateKernelsInProgram(program, 1, NULL, &count));
        CHECK_EQUAL(count, 2, "num_kernels_ret");
    }

    REJECTS("null_program", CL_INVALID_PROGRAM, clCreateKernel(NULL, "first", &poclu_err));
    REJECTS("null_name", CL_INVALID_VALUE, clCreateKernel(program, NULL, &poclu_err));
    REJECTS("unknown_name", CL_INVALID_KERNEL_NAME, clCreateKernel(program, "third", &poclu_err));
    REJECTS("empty_name", CL_INVALID_KERNEL_NAME, clCreateKernel(program, "", &poclu_err));
    REJECTS("start_of_name", CL_INVALID_KERNEL_NAME, clCreateKernel(program, "firs", &poclu_err));
    REJECTS("longer_name", CL_INVALID_KERNEL_NAME, clCreateKernel(program, "firsts", &poclu_err));
    REJECTS("other_case", CL_INVALID_KERNEL_NAME, clCreateKernel(program, "First", &poclu_err));
    REJECTS("plain_function", CL_INVALID_KERNEL_NAME, clCreateKernel(program, "twice", &poclu_err));
    REJECTS("unbuilt", CL_INVALID_PROGRAM_EXECUTABLE,
            clCreateKernel(unbuilt(), "first", &poclu_err));
    CASE_IF(device_has_compiler(), "failed_build")
        CHECK_STATUS(clCreateKernel(failed(), "first", &poclu_err), CL_INVALID_PROGRAM_EXECUTABLE);
    REJECTS("all_of_null_program", CL_INVALID_PROGRAM,
            clCreateKernelsInProgram(NULL, 0, NULL, &count));
    REJECTS("all_of_unbuilt", CL_INVALID_PROGRAM_EXECUTABLE,
            clCreateKernelsInProgram(unbuilt(), 0, NULL, &count));
    CASE_IF(device_has_compiler(), "all_of_failed_build")
        CHECK_STATUS(clCreateKernelsInProgram(failed(), 0, NULL, &count),
                     CL_INVALID_PROGRAM_EXECUTABLE);
    for (cl_uint room = 0; room < 2; room++)
        CASE("all_with_room_for_%u", room) {
            cl_kernel *kernels = poclu_alloc(2 * sizeof *kernels);
            CHECK_STATUS(clCreateKernelsInProgram(program, room, kernels, NULL), CL_INVALID_VALUE);
            CHECK_UNTOUCHED(kernels + room, sizeof *kernels);
        }
    REJECTS("retain_null", CL_INVALID_KERNEL, clRetainKernel(NULL));
    REJECTS("release_null", CL_INVALID_KERNEL, clReleaseKernel(NULL));
    return poclu_done();
}
