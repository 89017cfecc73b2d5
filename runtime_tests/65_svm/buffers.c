/* A buffer that uses an SVM pointer has that memory as its storage, and says so. */
#include "lib/query.h"
#include "lib/svm.h"

#define USES_SVM(buffer) QUERY(cl_bool, of_mem(buffer), CL_MEM_USES_SVM_POINTER)

static cl_mem buffer_over(const struct shared *shared, cl_mem_flags flags, size_t size)
{
    return clCreateBuffer(poclu_context(), flags, size, shared->at, &poclu_err);
}

static cl_mem second_half(cl_mem buffer, size_t half)
{
    const cl_buffer_region region = {half, half};
    return clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &poclu_err);
}

/* The buffer covers the allocation from `offset` to its end. */
static void check_same_storage(struct shared *shared, cl_mem buffer, size_t offset)
{
    cl_command_queue q = poclu_queue();
    size_t size = shared->size - offset;
    const char *news = poclu_pattern(64, 1);

    CHECK_BUFFER(buffer, shared->want + offset, size);

    CHECK_CL_ERROR(clEnqueueWriteBuffer(q, buffer, CL_TRUE, 3, 20, news, 0, NULL, NULL));
    memcpy(shared->want + offset + 3, news, 20);
    svm_check(shared);
    CHECK_CL_ERROR(
        clEnqueueSVMMemcpy(q, CL_TRUE, shared->at + offset + 30, news + 20, 20, 0, NULL, NULL));
    memcpy(shared->want + offset + 30, news + 20, 20);
    CHECK_BUFFER(buffer, shared->want + offset, size);

    unsigned char *mapped =
        MADE(clEnqueueMapBuffer(q, buffer, CL_TRUE, CL_MAP_WRITE, 8, 8, 0, NULL, NULL, &poclu_err));
    CHECK_POINTER(mapped, shared->at + offset + 8, "the pointer that clEnqueueMapBuffer returned");
    *mapped = shared->want[offset + 8] = 0;
    CHECK_CL_ERROR(clEnqueueUnmapMemObject(q, buffer, mapped, 0, NULL, NULL));
    svm_check(shared);
}

enum subject { STORAGE, QUERY_ANSWER, HOST_PTR, SMALLER, COPIED, SUBJECTS };

static void check(enum subject subject, int grain, bool through_sub_buffer)
{
    size_t half = poclu_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN);
    struct shared shared = svm_new(grain, 2 * half + (subject == SMALLER ? 100 : 0), 0);
    cl_mem whole = buffer_over(
        &shared, subject == COPIED ? CL_MEM_COPY_HOST_PTR : CL_MEM_USE_HOST_PTR, 2 * half);
    CHECK_CL_ERROR(poclu_err);
    cl_mem buffer = through_sub_buffer ? second_half(whole, half) : whole;
    CHECK_CL_ERROR(poclu_err);
    size_t offset = through_sub_buffer ? half : 0;

    if (subject == STORAGE)
        check_same_storage(&shared, buffer, offset);
    if (subject == HOST_PTR)
        CHECK_QUERY_POINTER(of_mem(buffer), CL_MEM_HOST_PTR, shared.at + offset);
    if (subject == QUERY_ANSWER || subject == COPIED)
        CHECK_EQUAL(USES_SVM(buffer), subject == QUERY_ANSWER, "CL_MEM_USES_SVM_POINTER");
    CHECK_QUERY(size_t, of_mem(buffer), CL_MEM_SIZE, 2 * half - offset);
    CHECK_BUFFER(buffer, shared.want + offset, 2 * half - offset);
    if (through_sub_buffer)
        CHECK_CL_ERROR(clReleaseMemObject(buffer));
    CHECK_CL_ERROR(clReleaseMemObject(whole));
    /* The allocation outlives the buffer. */
    svm_store(&shared);
    svm_check(&shared);
    svm_free(&shared);
}

int main(void)
{
    static const char *const names[] = {"storage", "query", "host_ptr", "smaller", "copied"};
    svm_require();

    for (int g = SVM_COARSE; g <= SVM_FINE; g++)
        for (enum subject s = 0; s < SUBJECTS; s++)
            for (int sub = 0; sub < 2; sub++)
                CASE_IF(svm_has(g), "%s.%s%s", svm_grains[g].name, names[s],
                        sub ? ".sub_buffer" : "")
                    check(s, g, sub);
    for (int copies = 0; copies < 2; copies++)
        /* This error came in the course of OpenCL 3.0, though the limit for a use is older. */
        CASE_IF(poclu_since(copies ? 310 : 300), "larger_than_allocation.%s",
                copies ? "copy" : "use") {
            struct shared shared = svm_new(SVM_COARSE, 1024, 0);
            CHECK_STATUS(
                buffer_over(&shared, copies ? CL_MEM_COPY_HOST_PTR : CL_MEM_USE_HOST_PTR, 1025),
                CL_INVALID_BUFFER_SIZE);
            svm_free(&shared);
        }
    return poclu_done();
}
