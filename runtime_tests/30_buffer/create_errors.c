/* clCreateBuffer and clCreateBufferWithProperties return the listed errors, and no buffer. */
#include "lib/buffers.h"

static const struct mistake {
    const char *name;
    int version;
    cl_mem_flags flags;
    bool has_host_ptr;
    cl_int error;
} mistakes[] = {
    {"read_write_and_read_only", 100, CL_MEM_READ_WRITE | CL_MEM_READ_ONLY, 0, CL_INVALID_VALUE},
    {"read_write_and_write_only", 100, CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY, 0, CL_INVALID_VALUE},
    {"read_only_and_write_only", 100, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 0, CL_INVALID_VALUE},
    {"use_and_alloc", 100, CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, 1, CL_INVALID_VALUE},
    {"use_and_copy", 100, CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, 1, CL_INVALID_VALUE},
    {"host_read_and_write", 120, CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY, 0,
     CL_INVALID_VALUE},
    {"host_read_and_none", 120, CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS, 0, CL_INVALID_VALUE},
    {"host_write_and_none", 120, CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS, 0,
     CL_INVALID_VALUE},
    {"unknown_flag", 100, UNKNOWN_FLAG, 0, CL_INVALID_VALUE},
    {"unknown_high_flag", 100, UNKNOWN_HIGH_FLAG, 0, CL_INVALID_VALUE},
    {"use_null", 100, CL_MEM_USE_HOST_PTR, 0, CL_INVALID_HOST_PTR},
    {"copy_null", 100, CL_MEM_COPY_HOST_PTR, 0, CL_INVALID_HOST_PTR},
    {"alloc_and_copy_null", 100, CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR, 0,
     CL_INVALID_HOST_PTR},
    {"unasked_host_ptr", 100, CL_MEM_READ_WRITE, 1, CL_INVALID_HOST_PTR},
    {"alloc_with_host_ptr", 100, CL_MEM_ALLOC_HOST_PTR, 1, CL_INVALID_HOST_PTR}};

static cl_mem create(bool with_properties, cl_context context, cl_mem_flags flags, size_t size,
                     void *host)
{
    if (with_properties)
        return clCreateBufferWithProperties(context, NULL, flags, size, host, &poclu_err);
    return clCreateBuffer(context, flags, size, host, &poclu_err);
}

int main(void)
{
    cl_context context = poclu_context();
    cl_ulong limit = poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    void *host = poclu_alloc(64);

    for (int with = 0; with < 2; with++) {
        const char *prefix = with ? "with_properties." : "";
        int since = with ? 300 : 100;
        for (const struct mistake *m = mistakes; m < mistakes + POCLU_COUNT(mistakes); m++)
            CASE_IF(poclu_since(since) && poclu_since(m->version), "%s%s", prefix, m->name)
                CHECK_STATUS(create(with, context, m->flags, 64, m->has_host_ptr ? host : NULL),
                             m->error);
        CASE_IF(poclu_since(since), "%snull_context", prefix)
            CHECK_STATUS(create(with, NULL, 0, 64, NULL), CL_INVALID_CONTEXT);
        CASE_IF(poclu_since(since), "%ssize_0", prefix)
            CHECK_STATUS(create(with, context, 0, 0, NULL), CL_INVALID_BUFFER_SIZE);
        CASE_IF(poclu_since(since) &&
                    poclu_needs(limit < SIZE_MAX,
                                "a CL_DEVICE_MAX_MEM_ALLOC_SIZE that a size_t can exceed"),
                "%sjust_over_limit", prefix)
            CHECK_STATUS(create(with, context, 0, (size_t)limit + 1, NULL), CL_INVALID_BUFFER_SIZE);
        CASE_IF(poclu_since(since) &&
                    poclu_needs(limit < SIZE_MAX,
                                "a CL_DEVICE_MAX_MEM_ALLOC_SIZE that a size_t can exceed"),
                "%slargest_size_t", prefix)
            CHECK_STATUS(create(with, context, 0, SIZE_MAX, NULL), CL_INVALID_BUFFER_SIZE);
    }
    CASE_IF(poclu_since(300), "unknown_property") {
        const cl_mem_properties unknown[] = {0x0fff, 1, 0};
        CHECK_STATUS(clCreateBufferWithProperties(context, unknown, 0, 64, NULL, &poclu_err),
                     CL_INVALID_PROPERTY);
    }
    CASE("null_errcode")
        CHECK_POINTER(clCreateBuffer(context, 0, 0, NULL, NULL), NULL,
                      "the result of a clCreateBuffer that must fail");
    return poclu_done();
}
