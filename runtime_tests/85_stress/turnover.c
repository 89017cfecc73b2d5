/* Memory that is given back can be had again: blocks come and go until they outweigh the device. */
#include "poclu.h"

int main(void)
{
    cl_command_queue q = poclu_queue();
    cl_ulong total = poclu_device_number(CL_DEVICE_GLOBAL_MEM_SIZE);
    cl_ulong quarter = poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) / 4;
    size_t size = quarter < 256 << 20 ? (size_t)quarter : 256 << 20;
    cl_ulong blocks = total / size + 2;

    CASE("buffers")
        for (cl_ulong block = 0; block < blocks; block++) {
            poclu_trying("block %u of %zu bytes", (unsigned)block, size);
            poclu_progress(block, blocks);
            cl_mem buffer = clCreateBuffer(poclu_context(), 0, size, NULL, &poclu_err);
            CHECK_CL_ERROR(poclu_err);
            CHECK_CL_ERROR(
                clEnqueueWriteBuffer(q, buffer, CL_FALSE, size - 1, 1, "", 0, NULL, NULL));
            CHECK_CL_ERROR(clFinish(q));
            CHECK_CL_ERROR(clReleaseMemObject(buffer));
        }
    CASE_IF(poclu_version() >= 200 && poclu_device_number(CL_DEVICE_SVM_CAPABILITIES), "svm")
        for (cl_ulong block = 0; block < blocks; block++) {
            poclu_trying("block %u of %zu bytes", (unsigned)block, size);
            poclu_progress(block, blocks);
            char *at = MADE(clSVMAlloc(poclu_context(), CL_MEM_READ_WRITE, size, 0));
            CHECK_CL_ERROR(clEnqueueSVMMemcpy(q, CL_TRUE, at + size - 1, "", 1, 0, NULL, NULL));
            clSVMFree(poclu_context(), at);
        }
    return poclu_done();
}
