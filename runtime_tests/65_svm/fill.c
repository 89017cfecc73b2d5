/* clEnqueueSVMMemFill repeats a pattern of each size over just the range asked for. */
#include "lib/svm.h"

/* The range is counted in patterns. */
static void fill(struct shared *shared, const void *pattern, size_t size, size_t first,
                 size_t count, cl_event gate)
{
    poclu_trying("%zu patterns of %zu bytes at offset %zu", count, size, first * size);
    CHECK_CL_ERROR(clEnqueueSVMMemFill(poclu_queue(), shared->at + first * size, pattern, size,
                                       count * size, gate != NULL, gate ? &gate : NULL, NULL));
    for (size_t i = first; i < first + count; i++)
        memcpy(shared->want + i * size, pattern, size);
}

int main(void)
{
    const size_t room = SIZED(600, 40);
    const size_t ranges[][2] = {
        {0, room}, {0, 1}, {room - 1, 1}, {1, 2}, {3, 7}, {32, SIZED(64, 8)}, {5, SIZED(513, 33)}};
    svm_require();
    const char *patterns = poclu_pattern(1024, 1);

    for (int g = 0; g < SVM_GRAINS; g++)
        for (size_t size = 1; size <= 128; size *= 2)
            CASE_IF(svm_has(g) &&
                        poclu_needs(size <= device_largest_type(), "a data type of this size"),
                    "%s.pattern_of_%zu", svm_grains[g].name, size) {
                struct shared shared = svm_new(g, room * size, 0);
                for (size_t i = 0; i < POCLU_COUNT(ranges); i++) {
                    fill(&shared, patterns + i * size, size, ranges[i][0], ranges[i][1], NULL);
                    svm_check(&shared);
                }
                svm_free(&shared);
            }
    CASE("pattern_is_copied_at_once") {
        struct shared shared = svm_new(SVM_COARSE, 1024, 0);
        char *pattern = poclu_alloc(128);
        cl_event gate = poclu_gate();
        for (size_t size = 1; size <= device_largest_type(); size *= 2)
            fill(&shared, memcpy(pattern, patterns + size, size), size, 4, 3, gate);
        memset(pattern, 0, 128);
        CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
        svm_check(&shared);
        svm_free(&shared);
    }
    CASE_IF(FULL_SIZE && poclu_needs(poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) >= 8 << 20,
                                     "allocations of 8 MB"),
            "over_a_megabyte") {
        struct shared shared = svm_new(SVM_COARSE, 70005 * 16, 0);
        fill(&shared, patterns, 16, 1, 70003, NULL);
        svm_check(&shared);
        svm_free(&shared);
    }
    return poclu_done();
}
