/* The calls of unified shared memory return the listed errors. Each case breaks one rule.
 * Specification:
 * https://registry.khronos.org/OpenCL/extensions/intel/cl_intel_unified_shared_memory.html */
#include "lib/usm.h"

#define FLAGS CL_MEM_ALLOC_FLAGS_INTEL

static void check_allocation(enum usm_kind kind)
{
    const cl_bitfield on_device = CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL,
                      on_host = CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL;
    const cl_ulong most = poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    const struct {
        const char *name;
        cl_int error;
        size_t size, alignment;
        cl_properties properties[5];
    } wrong[] = {
        {"size_zero", CL_INVALID_BUFFER_SIZE, 0, 0, {0}},
        {"too_large", CL_INVALID_BUFFER_SIZE, most < SIZE_MAX ? (size_t)most + 1 : 0, 0, {0}},
        {"alignment_24", CL_INVALID_VALUE, 48, 24, {0}},
        {"alignment_too_large", CL_INVALID_VALUE, 4096, 4096, {0}},
        {"unknown_property", CL_INVALID_PROPERTY, 8, 0, {NO_SUCH_QUERY, 1}},
        {"unknown_flag", CL_INVALID_PROPERTY, 8, 0, {FLAGS, 1 << 20}},
        {"property_twice", CL_INVALID_PROPERTY, 8, 0, {FLAGS, 0, FLAGS, 0}},
        {"placement",
         CL_INVALID_PROPERTY,
         8,
         0,
         {FLAGS, kind == USM_SHARED ? on_device | on_host : on_device}},
    };
    const char *name = usm_names[kind];

    for (size_t i = 0; i < POCLU_COUNT(wrong); i++)
        CASE_IF(usm_has(kind), "%s.%s", name, wrong[i].name)
            CHECK_STATUS(usm_allocate(kind, poclu_context(), poclu_device(), wrong[i].properties,
                                      wrong[i].size, (cl_uint)wrong[i].alignment),
                         wrong[i].error);
    CASE_IF(usm_has(kind), "%s.null_context", name)
        CHECK_STATUS(usm_allocate(kind, NULL, poclu_device(), NULL, 8, 0), CL_INVALID_CONTEXT);
}

static cl_int fill(void *target, const char *pattern, size_t pattern_size, size_t size)
{
    return clEnqueueMemFillINTEL(poclu_queue(), target, pattern, pattern_size, size, 0, NULL, NULL);
}

static cl_int copy(void *target, const void *source, size_t size)
{
    return clEnqueueMemcpyINTEL(poclu_queue(), CL_TRUE, target, source, size, 0, NULL, NULL);
}

int main(void)
{
    usm_require();
    cl_context context = poclu_context();
    const char *pattern = poclu_pattern(256, 1);
    char *memory = usm_new(USM_DEVICE, poclu_alloc(1024), 1024);

    for (enum usm_kind kind = 0; kind < USM_KINDS; kind++)
        check_allocation(kind);
    REJECTS("device.null_device", CL_INVALID_DEVICE,
            usm_allocate(USM_DEVICE, context, NULL, NULL, 8, 0));
    REJECTS("free.null_context", CL_INVALID_CONTEXT, clMemFreeINTEL(NULL, memory));
    REJECTS("free.inside", CL_INVALID_VALUE, clMemFreeINTEL(context, memory + 128));
    REJECTS("free.other_memory", CL_INVALID_VALUE, clMemBlockingFreeINTEL(context, poclu_alloc(8)));
    REJECTS("argument.null_kernel", CL_INVALID_KERNEL,
            clSetKernelArgMemPointerINTEL(NULL, 0, memory));
    REJECTS("argument.index", CL_INVALID_ARG_INDEX,
            clSetKernelArgMemPointerINTEL(pointer_kernel("add"), 3, memory));
    REJECTS("fill.null_target", CL_INVALID_VALUE, fill(NULL, pattern, 4, 8));
    REJECTS("fill.unaligned", CL_INVALID_VALUE, fill(memory + 2, pattern, 4, 8));
    REJECTS("fill.null_pattern", CL_INVALID_VALUE, fill(memory, NULL, 4, 8));
    REJECTS("fill.pattern_of_0", CL_INVALID_VALUE, fill(memory, pattern, 0, 8));
    REJECTS("fill.pattern_of_3", CL_INVALID_VALUE,
            fill(memory + (3 - (uintptr_t)memory % 3), pattern, 3, 6));
    REJECTS("fill.pattern_of_256", CL_INVALID_VALUE,
            fill(memory + (256 - (uintptr_t)memory % 256), pattern, 256, 256));
    REJECTS("fill.odd_size", CL_INVALID_VALUE, fill(memory, pattern, 4, 6));
    REJECTS("copy.null_target", CL_INVALID_VALUE, copy(NULL, memory, 8));
    REJECTS("copy.null_source", CL_INVALID_VALUE, copy(memory, NULL, 8));
    REJECTS("copy.overlap_up", CL_MEM_COPY_OVERLAP, copy(memory + 7, memory, 8));
    REJECTS("copy.overlap_down", CL_MEM_COPY_OVERLAP, copy(memory, memory + 7, 8));
    CASE_IF(usm_has(USM_SHARED), "migrate.unknown_flag") {
        void *shared = usm_new(USM_SHARED, pattern, 256);
        CHECK_STATUS(clEnqueueMigrateMemINTEL(poclu_queue(), shared, 256, 1 << 20, 0, NULL, NULL),
                     CL_INVALID_VALUE);
        usm_free(shared);
    }
    usm_free(memory);
    return poclu_done();
}
