/* Released memory can be allocated again, until the total exceeds the size of global memory.
 * Specification: OpenCL_API.html#opencl-runtime */
#include "lib/small.h"
#include "system.h"

/* A driver that clears or pins each block would take minutes over a large memory. */
#define MOST_SECONDS 2

static void use_buffer(size_t size)
{
    cl_mem buffer = clCreateBuffer(poclu_context(), 0, size, NULL, &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    CHECK_CL_ERROR(
        clEnqueueWriteBuffer(poclu_queue(), buffer, CL_FALSE, size - 1, 1, "", 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(poclu_queue()));
    CHECK_CL_ERROR(clReleaseMemObject(buffer));
}

static void use_svm(size_t size)
{
    char *at = MADE(clSVMAlloc(poclu_context(), CL_MEM_READ_WRITE, size, 0));
    CHECK_CL_ERROR(clEnqueueSVMMemcpy(poclu_queue(), CL_TRUE, at + size - 1, "", 1, 0, NULL, NULL));
    clSVMFree(poclu_context(), at);
}

static void turn_over(void (*use)(size_t))
{
    cl_ulong quarter = poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) / 4;
    CHECK_AT_LEAST(quarter, 1, "a quarter of CL_DEVICE_MAX_MEM_ALLOC_SIZE");
    size_t size = quarter < 256 << 20 ? (size_t)quarter : 256 << 20;
    cl_ulong blocks = poclu_device_number(CL_DEVICE_GLOBAL_MEM_SIZE) / size + 2, done = 0;
    for (double start = poclu_now(); done < blocks && poclu_now() - start < MOST_SECONDS; done++) {
        poclu_trying("block %u of %zu bytes", (unsigned)done, size);
        use(size);
    }
    if (done < blocks)
        poclu_note("stopped after %u of %u blocks", (unsigned)done, (unsigned)blocks);
}

int main(void)
{
    CASE_IF(FULL_SIZE, "buffers")
        turn_over(use_buffer);
    CASE_IF(FULL_SIZE && poclu_since(200) &&
                poclu_needs(poclu_device_number(CL_DEVICE_SVM_CAPABILITIES),
                            "shared virtual memory"),
            "svm")
        turn_over(use_svm);
    return poclu_done();
}
