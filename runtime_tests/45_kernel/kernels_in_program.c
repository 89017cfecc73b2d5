/* clCreateKernelsInProgram finds the two kernels and not the plain function, and each runs. */
#include "lib/query.h"
#include "two_kernels.cl.h"

int main(void)
{
    cl_program program = poclu_build(two_kernels_cl, NULL);
    cl_uint count = 0;

    CASE("count") {
        CHECK_CL_ERROR(clCreateKernelsInProgram(program, 0, NULL, &count));
        CHECK_EQUAL(count, 2, "num_kernels_ret");
    }
    CASE("each_runs") {
        cl_kernel kernels[2];
        cl_int sum = 0;
        CHECK_CL_ERROR(clCreateKernelsInProgram(program, 2, kernels, &count));
        CHECK_EQUAL(count, 2, "num_kernels_ret");
        for (int i = 0; i < 2; i++) {
            const char *name = query_text(of_kernel(kernels[i]), CL_KERNEL_FUNCTION_NAME);
            cl_int want = strcmp(name, "first") == 0 ? 2 : 4;
            cl_mem out = poclu_poisoned_buffer(sizeof want);
            CHECK_TEXT(name, want == 2 ? "first" : "second", "CL_KERNEL_FUNCTION_NAME");
            CHECK_CL_ERROR(clSetKernelArg(kernels[i], 0, sizeof(cl_mem), &out));
            CHECK_CL_ERROR(clEnqueueTask(poclu_queue(), kernels[i], 0, NULL, NULL));
            CHECK_CL_ERROR(clFinish(poclu_queue()));
            CHECK_BUFFER(out, &want, sizeof want);
            CHECK_CL_ERROR(clReleaseKernel(kernels[i]));
            sum += want;
        }
        CHECK(sum == 2 + 4, "clCreateKernelsInProgram returned one kernel function twice");
    }
    return poclu_done();
}
