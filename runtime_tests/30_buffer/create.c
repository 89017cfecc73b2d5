/* A buffer can be created with every valid set of flags, reports them, and has the host's data. */
#include "lib/buffers.h"
#include "lib/query.h"

#define SIZE SIZED(301, 21)
static const char *const creators[] = {"buffer", "null_properties", "empty_properties"};
static const cl_mem_flags kernel_access[] = {0, CL_MEM_READ_WRITE, CL_MEM_READ_ONLY,
                                             CL_MEM_WRITE_ONLY};
static const cl_mem_flags host_access[] = {0, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY,
                                           CL_MEM_HOST_NO_ACCESS};
static const struct {
    const char *name;
    cl_mem_flags flags;
} storages[] = {{"plain", 0},
                {"use", CL_MEM_USE_HOST_PTR},
                {"alloc", CL_MEM_ALLOC_HOST_PTR},
                {"copy", CL_MEM_COPY_HOST_PTR},
                {"alloc_and_copy", CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR}};

static cl_mem create(size_t creator, cl_mem_flags flags, void *host, cl_int *status)
{
    static const cl_mem_properties empty[] = {0};
    if (creator == 0)
        return clCreateBuffer(poclu_context(), flags, SIZE, host, status);
    return clCreateBufferWithProperties(poclu_context(), creator == 1 ? NULL : empty, flags, SIZE,
                                        host, status);
}

static void check_flags(size_t creator, cl_mem_flags flags, unsigned variant)
{
    poclu_trying("flags %#x", (unsigned)flags);
    bool has_data = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    void *want = poclu_pattern(SIZE, variant), *host = poclu_pattern(SIZE, variant);
    cl_mem buffer = MADE(create(creator, flags, has_data ? host : NULL, &poclu_err));
    if (flags & CL_MEM_COPY_HOST_PTR)
        memset(host, POCLU_POISON, SIZE);

    /* The default access may be reported, or left out as it was. */
    cl_mem_flags implied =
        flags & (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY) ? 0 : CL_MEM_READ_WRITE;
    CHECK_EQUAL(QUERY(cl_mem_flags, of_mem(buffer), CL_MEM_FLAGS) & ~implied, flags,
                "CL_MEM_FLAGS");
    CHECK_QUERY(size_t, of_mem(buffer), CL_MEM_SIZE, SIZE);

    /* Copies work whatever the access flags say. */
    cl_command_queue q = poclu_queue();
    cl_mem out = poclu_poisoned_buffer(SIZE), in = poclu_buffer(want, SIZE);
    if (!has_data)
        CHECK_CL_ERROR(clEnqueueCopyBuffer(q, in, buffer, 0, 0, SIZE, 0, NULL, NULL));
    CHECK_CL_ERROR(clEnqueueCopyBuffer(q, buffer, out, 0, 0, SIZE, 0, NULL, NULL));
    CHECK_BUFFER(out, want, SIZE);
    if (flags & CL_MEM_COPY_HOST_PTR)
        CHECK_UNTOUCHED(host, SIZE);
}

int main(void)
{
    unsigned host_accesses = poclu_version() >= 120 ? POCLU_COUNT(host_access) : 1;

    for (size_t c = 0; c < POCLU_COUNT(creators); c++) {
        int since = c == 0 ? 100 : 300;
        for (size_t s = 0; s < POCLU_COUNT(storages); s++)
            CASE_IF(poclu_since(since), "%s.%s", creators[c], storages[s].name)
                for (unsigned k = 0; k < POCLU_COUNT(kernel_access); k++)
                    for (unsigned h = 0; h < host_accesses; h++)
                        check_flags(c, storages[s].flags | kernel_access[k] | host_access[h],
                                    4 * k + h);
        CASE_IF(poclu_since(since), "%s.null_errcode", creators[c])
            MADE(create(c, CL_MEM_READ_WRITE, NULL, NULL));
    }
    return poclu_done();
}
