/* clEnqueueSVMMigrateMem keeps all contents that it is not told to discard, and checks its ranges.
 */
#include "lib/svm.h"

#define SIZE ((size_t)SIZED(9001, 401))

static cl_int migrate(const void *first, const void *second, const size_t *sizes,
                      cl_mem_migration_flags flags)
{
    const void **pointers = poclu_alloc(2 * sizeof *pointers);
    pointers[0] = first;
    pointers[1] = second;
    return clEnqueueSVMMigrateMem(poclu_queue(), 2, pointers, sizes, flags, 0, NULL, NULL);
}

static void check_trips(int grain, size_t offset, const size_t *sizes)
{
    struct shared a = svm_new(grain, SIZE, 0), b = svm_new(grain, SIZE, 1);
    for (unsigned trip = 0; trip < 3; trip++) {
        CHECK_CL_ERROR(migrate(a.at + offset, b.at + offset, sizes,
                               trip % 2 ? CL_MIGRATE_MEM_OBJECT_HOST : 0));
        svm_check(&a);
        svm_check(&b);
        b.want = poclu_pattern(SIZE, 2 + trip);
        svm_store(&b);
    }
    svm_free(&a);
    svm_free(&b);
}

int main(void)
{
    svm_require();
    REQUIRE(poclu_since(210), "OpenCL 2.1");
    cl_command_queue q = poclu_queue();

    for (int g = 0; g < SVM_SYSTEM; g++) {
        const char *name = svm_grains[g].name;
        CASE_IF(svm_has(g), "%s.whole", name)
            check_trips(g, 0, (size_t[]){SIZE, SIZE});
        CASE_IF(svm_has(g), "%s.ranges", name)
            check_trips(g, 101, (size_t[]){1, SIZE - 101});
        CASE_IF(svm_has(g), "%s.null_sizes", name)
            check_trips(g, 101, NULL);
        CASE_IF(svm_has(g), "%s.size_0", name)
            check_trips(g, 101, (size_t[]){7, 0});
        CASE_IF(svm_has(g), "%s.content_undefined", name) {
            struct shared a = svm_new(g, SIZE, 0), b = svm_new(g, SIZE, 1);
            for (unsigned to_host = 0; to_host < 2; to_host++) {
                CHECK_CL_ERROR(migrate(a.at + 100, b.at, (size_t[]){200, SIZE},
                                       CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED |
                                           (to_host ? CL_MIGRATE_MEM_OBJECT_HOST : 0)));
                CHECK_CL_ERROR(
                    clEnqueueSVMMemcpy(q, CL_TRUE, a.at + 100, a.want + 100, 200, 0, NULL, NULL));
                svm_check(&a);
            }
            svm_free(&a);
            svm_free(&b);
        }
    }

    struct shared a = svm_new(SVM_COARSE, 1024, 0), b = svm_new(SVM_COARSE, 1024, 0);
    const void *list[] = {a.at};
    REJECTS("count_0", CL_INVALID_VALUE,
            clEnqueueSVMMigrateMem(q, 0, list, NULL, 0, 0, NULL, NULL));
    REJECTS("null_list", CL_INVALID_VALUE,
            clEnqueueSVMMigrateMem(q, 1, NULL, NULL, 0, 0, NULL, NULL));
    REJECTS_IF(poclu_since(310), "unknown_flag", CL_INVALID_VALUE,
               migrate(a.at, b.at, NULL, 1 << 15));
    REJECTS("first_past_end", CL_INVALID_VALUE, migrate(a.at, b.at, (size_t[]){1025, 1}, 0));
    REJECTS("second_past_end", CL_INVALID_VALUE, migrate(a.at, b.at + 1000, (size_t[]){1, 25}, 0));
    REJECTS("null_pointer", CL_INVALID_VALUE, migrate(a.at, NULL, (size_t[]){1, 1}, 0));
    CASE_IF(poclu_needs(!svm_has(SVM_SYSTEM), "a device without system SVM"), "ordinary_memory")
        CHECK_STATUS(migrate(a.at, poclu_alloc(8), (size_t[]){1, 8}, 0), CL_INVALID_VALUE);
    svm_free(&a);
    svm_free(&b);
    return poclu_done();
}
