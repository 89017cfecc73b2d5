/* clEnqueueSVMMemcpy moves just the bytes asked for, between shared and host memory either way. */
#include "lib/svm.h"

#define SIZE ((size_t)SIZED(70003, 403))

static struct shared host_memory(unsigned variant)
{
    return (struct shared){poclu_pattern(SIZE, variant), poclu_pattern(SIZE, variant), SIZE,
                           SVM_SYSTEM};
}

static void check_copies(struct shared from, struct shared to)
{
    /* The offset in the source, the offset in the target, and the size. */
    const size_t page = SIZED(4096, 128);
    const size_t ranges[][3] = {
        {0, 0, SIZE}, {1, 0, 1},          {0, SIZE - 1, 1}, {SIZE - 3, 5, 3},
        {16, 32, 64}, {7, 130, page + 1}, {128, 256, page}, {3, 1, SIZED(65537, 257)},
        {4, 8, 12}};
    for (size_t i = 0; i < 2 * POCLU_COUNT(ranges); i++) {
        const size_t *range = ranges[i / 2];
        cl_bool blocking = i % 2;
        poclu_trying("%zu bytes from offset %zu to offset %zu, blocking %u", range[2], range[0],
                     range[1], blocking);
        memset(to.want, POCLU_POISON, SIZE);
        svm_store(&to);
        CHECK_CL_ERROR(clEnqueueSVMMemcpy(poclu_queue(), blocking, to.at + range[1],
                                          from.at + range[0], range[2], 0, NULL, NULL));
        memcpy(to.want + range[1], from.want + range[0], range[2]);
        if (blocking && to.grain != SVM_COARSE)
            CHECK_BYTES(to.at, to.want, SIZE);
        svm_check(&to);
    }
    svm_check(&from);
    svm_free(&from);
    svm_free(&to);
}

int main(void)
{
    svm_require();
    cl_command_queue q = poclu_queue();

    for (int g = 0; g < SVM_SYSTEM; g++) {
        const char *name = svm_grains[g].name;
        CASE_IF(svm_has(g), "host_to_%s", name)
            check_copies(host_memory(0), svm_new(g, SIZE, 1));
        CASE_IF(svm_has(g), "%s_to_host", name)
            check_copies(svm_new(g, SIZE, 0), host_memory(1));
        CASE_IF(svm_has(g), "%s_to_coarse", name)
            check_copies(svm_new(g, SIZE, 0), svm_new(SVM_COARSE, SIZE, 1));
        CASE_IF(svm_has(g), "within_%s", name) {
            struct shared one = svm_new(g, 256, 0);
            CHECK_CL_ERROR(
                clEnqueueSVMMemcpy(q, CL_FALSE, one.at + 128, one.at, 128, 0, NULL, NULL));
            CHECK_CL_ERROR(
                clEnqueueSVMMemcpy(q, CL_FALSE, one.at + 7, one.at + 40, 33, 0, NULL, NULL));
            memcpy(one.want + 128, one.want, 128);
            memcpy(one.want + 7, one.want + 40, 33);
            svm_check(&one);
            svm_free(&one);
        }
    }
    CASE("host_to_host")
        check_copies(host_memory(0), host_memory(1));
    CASE_IF(FULL_SIZE && poclu_needs(poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) >= 8 << 20,
                                     "allocations of 8 MB"),
            "megabytes") {
        struct shared big = svm_new(SVM_COARSE, (2 << 20) + 9, 0);
        unsigned char *host = poclu_pattern(big.size, 1);
        CHECK_CL_ERROR(
            clEnqueueSVMMemcpy(q, CL_TRUE, big.at + 1, host, big.size - 2, 0, NULL, NULL));
        memcpy(big.want + 1, host, big.size - 2);
        CHECK_CL_ERROR(clEnqueueSVMMemcpy(q, CL_TRUE, host, big.at, big.size, 0, NULL, NULL));
        CHECK_BYTES(host, big.want, big.size);
        svm_free(&big);
    }
    return poclu_done();
}
