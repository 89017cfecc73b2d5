/* An SVM map shows the device's latest bytes in its range, and the unmap writes back the host's. */
#include "lib/svm.h"

#define PIECE ((size_t)SIZED(1000, 100))
#define SIZE (9 * PIECE + 1)

/* By copies, since a map alone may never touch the device's memory. */
static void store_on_device(struct shared *shared, unsigned variant)
{
    shared->want = poclu_pattern(SIZE, variant);
    CHECK_CL_ERROR(clEnqueueSVMMemcpy(poclu_queue(), CL_FALSE, shared->at,
                                      poclu_pattern(SIZE, variant), SIZE, 0, NULL, NULL));
}

static void check_on_device(const struct shared *shared)
{
    void *got = poclu_alloc(SIZE);
    CHECK_CL_ERROR(
        clEnqueueSVMMemcpy(poclu_queue(), CL_TRUE, got, shared->at, SIZE, 0, NULL, NULL));
    CHECK_BYTES(got, shared->want, SIZE);
}

static void map_ranges(int grain, cl_map_flags flags)
{
    const size_t page = SIZED(4096, 256);
    const size_t ranges[][2] = {{0, SIZE}, {0, 1},       {SIZE - 1, 1},
                                {3, 70},   {page, page}, {4 * PIECE + 1, 5 * PIECE - 1}};
    cl_command_queue q = poclu_queue();
    struct shared shared = svm_new(grain, SIZE, 0);
    for (unsigned i = 0; i < 2 * POCLU_COUNT(ranges); i++) {
        size_t offset = ranges[i / 2][0], size = ranges[i / 2][1], kept = 0;
        cl_bool blocking = i % 2;
        poclu_trying("%zu bytes at offset %zu, blocking %u", size, offset, blocking);
        store_on_device(&shared, i + 1);
        CHECK_CL_ERROR(
            clEnqueueSVMMap(q, blocking, flags, shared.at + offset, size, 0, NULL, NULL));
        if (!blocking)
            CHECK_CL_ERROR(clFinish(q));
        if (flags != CL_MAP_WRITE_INVALIDATE_REGION) {
            CHECK_BYTES(shared.at + offset, shared.want + offset, size);
            kept = flags == CL_MAP_READ ? size : size / 2;
        }
        memset(shared.at + offset + kept, 0, size - kept);
        memset(shared.want + offset + kept, 0, size - kept);
        CHECK_CL_ERROR(clEnqueueSVMUnmap(q, shared.at + offset, 0, NULL, NULL));
        check_on_device(&shared);
    }
    svm_free(&shared);
}

int main(void)
{
    static const cl_map_flags flags[] = {CL_MAP_READ, CL_MAP_WRITE, CL_MAP_READ | CL_MAP_WRITE,
                                         CL_MAP_WRITE_INVALIDATE_REGION};
    static const char *const names[] = {"read", "write", "read_write", "invalidate"};
    svm_require();
    cl_command_queue q = poclu_queue();

    for (int g = 0; g < SVM_GRAINS; g++)
        for (size_t f = 0; f < POCLU_COUNT(flags); f++)
            CASE_IF(svm_has(g), "%s.%s", svm_grains[g].name, names[f])
                map_ranges(g, flags[f]);
    CASE("several_at_once") {
        struct shared shared = svm_new(SVM_COARSE, SIZE, 0);
        for (size_t i = 0; i < 8; i++)
            CHECK_CL_ERROR(clEnqueueSVMMap(q, CL_TRUE, CL_MAP_WRITE, shared.at + i * PIECE, PIECE,
                                           0, NULL, NULL));
        for (size_t n = 0; n < 8; n++) {
            size_t offset = (n * 3 + 2) % 8 * PIECE;
            memset(shared.at + offset, (int)n, PIECE);
            memset(shared.want + offset, (int)n, PIECE);
            CHECK_CL_ERROR(clEnqueueSVMUnmap(q, shared.at + offset, 0, NULL, NULL));
        }
        check_on_device(&shared);
        svm_free(&shared);
    }
    return poclu_done();
}
