/* Copies, fills and kernels reach the right bytes of unified shared memory, from any offset.
 * Specification:
 * https://registry.khronos.org/OpenCL/extensions/intel/cl_intel_unified_shared_memory.html */
#include "lib/hold.h"
#include "lib/usm.h"

enum { SIZE = 1024, WORDS = SIZE / 4 };

/* USM_KINDS stands for the host's own memory. */
static void check_copy(enum usm_kind from, enum usm_kind to)
{
    char *data = poclu_pattern(SIZE, 1), *want = poclu_alloc(SIZE);
    char *source = from == USM_KINDS ? data : usm_new(from, data, SIZE);
    char *target = to == USM_KINDS ? poclu_alloc(SIZE) : usm_new(to, want, SIZE);
    CHECK_CL_ERROR(
        clEnqueueMemcpyINTEL(poclu_queue(), CL_FALSE, target + 3, source + 17, 301, 0, NULL, NULL));
    CHECK_CL_ERROR(
        clEnqueueMemcpyINTEL(poclu_queue(), CL_FALSE, target + 400, target + 4, 9, 0, NULL, NULL));
    CHECK_CL_ERROR(clEnqueueMemcpyINTEL(poclu_queue(), CL_TRUE, target + SIZE - 1,
                                        source + SIZE - 1, 1, 0, NULL, NULL));
    memcpy(want + 3, data + 17, 301);
    memcpy(want + 400, want + 4, 9);
    want[SIZE - 1] = data[SIZE - 1];
    CHECK_BYTES(usm_read(to, target, SIZE), want, SIZE);
    usm_free(from == USM_KINDS ? NULL : source);
    usm_free(to == USM_KINDS ? NULL : target);
}

static void check_fill(enum usm_kind kind, size_t size)
{
    char *want = poclu_alloc(SIZE), *target = usm_new(kind, want, SIZE),
         *pattern = poclu_pattern(size, 2);
    cl_event gate = poclu_gate();
    poclu_trying("a pattern of %zu bytes", size);
    CHECK_CL_ERROR(clEnqueueMemFillINTEL(poclu_queue(), target + size, pattern, size, 5 * size, 1,
                                         &gate, NULL));
    for (size_t i = 1; i <= 5; i++)
        memcpy(want + i * size, pattern, size);
    memset(pattern, 0, size);
    OPEN_GATE(gate);
    CHECK_CL_ERROR(clFinish(poclu_queue()));
    CHECK_BYTES(usm_read(kind, target, SIZE), want, SIZE);
    usm_free(target);
}

static void check_arguments(enum usm_kind kind)
{
    cl_uint *want = poclu_pattern(SIZE, 3), *words = usm_new(kind, want, SIZE), x = 5;
    cl_kernel kernel = pointer_kernel("add");
    cl_mem buffer = poclu_poisoned_buffer(40);
    /* One argument is a buffer, a pointer, and a buffer again. */
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    CHECK_CL_ERROR(clSetKernelArgMemPointerINTEL(kernel, 0, words + 101));
    CHECK_CL_ERROR(clSetKernelArgMemPointerINTEL(kernel, 1, words + 3));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 2, sizeof x, &x));
    pointer_launch(kernel, 10);
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    pointer_launch(kernel, 10);
    for (size_t i = 0; i < 10; i++)
        want[101 + i] = want[3 + i] + x;
    CHECK_ARRAY((cl_uint *)usm_read(kind, words, SIZE), want, WORDS);
    CHECK_BUFFER(buffer, want + 101, 40);
    usm_free(words);
}

static void check_indirect(enum usm_kind kind, bool by_list)
{
    cl_uint *want = poclu_pattern(SIZE, 4), *words = usm_new(kind, want, SIZE);
    cl_kernel kernel = pointer_kernel("follow");
    const cl_ulong address = (uintptr_t)(words + 7);
    const cl_bool yes = CL_TRUE;
    cl_uint got;
    if (by_list)
        CHECK_CL_ERROR(
            clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL, sizeof words, &words));
    else
        CHECK_CL_ERROR(clSetKernelExecInfo(
            kernel, CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL + kind, sizeof yes, &yes));
    LAUNCH(kernel, RANGE(.global = {1}), ARG_OUT(&got, 1), ARG_VALUE(address));
    CHECK_EQUAL(got, want[7], "the word that the kernel read");
    want[8] = ~want[7];
    CHECK_ARRAY((cl_uint *)usm_read(kind, words, SIZE), want, WORDS);
    usm_free(words);
}

static void check_address(const void *pointer)
{
    cl_kernel kernel = pointer_kernel("show");
    cl_ulong got;
    CHECK_CL_ERROR(clSetKernelArgMemPointerINTEL(kernel, 1, pointer));
    LAUNCH(kernel, RANGE(.global = {1}), ARG_OUT(&got, 1));
    CHECK_EQUAL(got, (uintptr_t)pointer, "the address that the kernel sees");
}

static void check_blocking_free(enum usm_kind kind)
{
    char *want = poclu_pattern(SIZE, 5), *got = poclu_alloc(SIZE),
         *source = usm_new(kind, want, SIZE);
    cl_event gate = poclu_gate();
    CHECK_CL_ERROR(
        clEnqueueMemcpyINTEL(poclu_queue(), CL_FALSE, got, source, SIZE, 1, &gate, NULL));
    struct opener *opener = hold_open_later(gate, CL_COMPLETE);
    CHECK_CL_ERROR(clMemBlockingFreeINTEL(poclu_context(), source));
    CHECK(hold_was_opened(opener),
          "clMemBlockingFreeINTEL returned before a command that uses the memory");
    CHECK_CL_ERROR(clFinish(poclu_queue()));
    CHECK_BYTES(got, want, SIZE);
}

int main(void)
{
    usm_require();
    for (enum usm_kind from = 0; from <= USM_KINDS; from++)
        for (enum usm_kind to = 0; to <= USM_KINDS; to++)
            CASE_IF((from == USM_KINDS || usm_has(from)) && (to == USM_KINDS || usm_has(to)),
                    "copy.%s_to_%s", from == USM_KINDS ? "plain" : usm_names[from],
                    to == USM_KINDS ? "plain" : usm_names[to])
                check_copy(from, to);
    for (enum usm_kind kind = 0; kind < USM_KINDS; kind++) {
        CASE_IF(usm_has(kind), "fill.%s", usm_names[kind])
            for (size_t size = 1; size <= device_largest_type(); size *= 2)
                check_fill(kind, size);
        CASE_IF(usm_has(kind), "arguments.%s", usm_names[kind])
            check_arguments(kind);
        CASE_IF(usm_has(kind), "address.%s", usm_names[kind]) {
            char *pointer = usm_new(kind, poclu_alloc(SIZE), SIZE);
            check_address(pointer + 12);
            usm_free(pointer);
        }
        for (int by_list = 0; by_list < 2; by_list++)
            CASE_IF(usm_has(kind) && poclu_since(200), "indirect_%s.%s", by_list ? "listed" : "any",
                    usm_names[kind])
                check_indirect(kind, by_list);
        CASE_IF(usm_has(kind), "blocking_free.%s", usm_names[kind])
            check_blocking_free(kind);
    }
    /* No advice is defined, so the driver may refuse even the empty set. */
    CASE_IF(usm_has(USM_SHARED), "hints_keep_data") {
        char *want = poclu_pattern(SIZE, 6), *pointer = usm_new(USM_SHARED, want, SIZE);
        for (int i = 0; i < 2; i++)
            CHECK_CL_ERROR(clEnqueueMigrateMemINTEL(poclu_queue(), pointer, SIZE,
                                                    CL_MIGRATE_MEM_OBJECT_HOST, 0, NULL, NULL));
        cl_int status = clEnqueueMemAdviseINTEL(poclu_queue(), pointer, SIZE, 0, 0, NULL, NULL);
        CHECK_CL_ERROR(clFinish(poclu_queue()));
        CHECK_BYTES(pointer, want, SIZE);
        usm_free(pointer);
        CHECK_STATUS(status, CL_SUCCESS, CL_INVALID_VALUE);
    }
    CASE("address.null")
        check_address(NULL);
    CASE_IF(poclu_has_revision("cl_intel_unified_shared_memory", 1, 1, 0), "address.any")
        check_address(poclu_alloc(4));
    return poclu_done();
}
