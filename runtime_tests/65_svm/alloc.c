/* clSVMAlloc gives separate, aligned memory for each valid request, and NULL for any other. */
#include "lib/svm.h"

static const struct mistake {
    const char *name;
    cl_svm_mem_flags flags;
    size_t size;
    cl_uint alignment;
} mistakes[] = {{"size_0", CL_MEM_READ_WRITE, 0, 0},
                {"alignment_3", CL_MEM_READ_WRITE, 64, 3},
                {"alignment_24", CL_MEM_READ_WRITE, 96, 24},
                {"atomics_without_fine_grain", CL_MEM_READ_WRITE | CL_MEM_SVM_ATOMICS, 64, 0},
                {"read_write_and_read_only", CL_MEM_READ_WRITE | CL_MEM_READ_ONLY, 64, 0},
                {"read_write_and_write_only", CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY, 64, 0},
                {"read_only_and_write_only", CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 64, 0},
                {"use_host_ptr", CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, 64, 0},
                {"alloc_host_ptr", CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, 64, 0},
                {"host_no_access", CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS, 64, 0},
                {"unknown_flag", CL_MEM_READ_WRITE | 1 << 15, 64, 0}};

/* All are alive at once, so that none is aligned by luck, and each keeps bytes of its own. */
static void check_many(int grain, cl_svm_mem_flags access, cl_uint alignment, size_t count)
{
    struct shared *all = poclu_alloc(count * sizeof *all);
    size_t promised = alignment ? alignment : device_largest_type();
    for (size_t i = 0; i < count; i++) {
        size_t size = 1 + i * i * 7 % 5000;
        poclu_trying("%zu bytes with alignment %u and access %#x", size, alignment,
                     (unsigned)access);
        void *at =
            MADE(clSVMAlloc(poclu_context(), access | svm_grains[grain].flags, size, alignment));
        CHECK((uintptr_t)at % promised == 0, "the allocation is not aligned to %zu bytes",
              promised);
        all[i] = (struct shared){at, poclu_pattern(size, (unsigned)i), size, grain};
        svm_store(&all[i]);
    }
    for (size_t i = 0; i < count; i++) {
        svm_check(&all[i]);
        svm_free(&all[i]);
    }
}

static void check_refused(cl_context context, cl_svm_mem_flags flags, size_t size,
                          cl_uint alignment)
{
    poclu_invalid_use();
    CHECK(!clSVMAlloc(context, flags, size, alignment), "clSVMAlloc returned memory, want NULL");
}

int main(void)
{
    svm_require();
    cl_context context = poclu_context();
    cl_ulong limit = poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE);

    for (int g = 0; g < SVM_SYSTEM; g++) {
        const char *name = svm_grains[g].name;
        CASE_IF(svm_has(g), "%s.default_alignment", name)
            check_many(g, CL_MEM_READ_WRITE, 0, SIZED(70, 8));
        CASE_IF(svm_has(g), "%s.alignments", name)
            for (cl_uint alignment = 1; alignment <= device_largest_type(); alignment *= 2)
                check_many(g, CL_MEM_READ_WRITE, alignment, 6);
        CASE_IF(svm_has(g), "%s.default_access", name)
            check_many(g, 0, 0, 2);
        CASE_IF(svm_has(g), "%s.one_way_access", name) {
            check_many(g, CL_MEM_READ_ONLY, 0, 2);
            check_many(g, CL_MEM_WRITE_ONLY, 0, 2);
        }
        if (g != SVM_COARSE)
            CASE_IF(poclu_needs(!svm_has(g), "a device without this kind of SVM"), "%s.unsupported",
                    name)
                check_refused(context, CL_MEM_READ_WRITE | svm_grains[g].flags, 64, 0);
    }
    CASE("large_alignment_is_met_or_refused")
        for (cl_uint alignment = 256; alignment <= SIZED(1 << 20, 1 << 12); alignment *= 4) {
            void *at = clSVMAlloc(context, CL_MEM_READ_WRITE, 100, alignment);
            CHECK((uintptr_t)at % alignment == 0, "the allocation is not aligned to %u bytes",
                  alignment);
            if (at)
                clSVMFree(context, at);
        }
    CASE("free_null") {
        struct shared other = svm_new(SVM_COARSE, 64, 0);
        clSVMFree(context, NULL);
        svm_check(&other);
        svm_free(&other);
    }
    for (const struct mistake *m = mistakes; m < mistakes + POCLU_COUNT(mistakes); m++)
        CASE("%s", m->name)
            check_refused(context, m->flags, m->size, m->alignment);
    CASE_IF(poclu_needs(limit < SIZE_MAX, "an allocation limit that fits in a size_t"),
            "just_over_limit")
        check_refused(context, CL_MEM_READ_WRITE, (size_t)limit + 1, 0);
    CASE("null_context")
        check_refused(NULL, CL_MEM_READ_WRITE, 64, 0);
    return poclu_done();
}
