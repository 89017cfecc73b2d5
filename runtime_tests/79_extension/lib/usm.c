#include "usm.h"

#include "extension_pointers.cl.h"

const char *const usm_names[] = {"host", "device", "shared"};

void usm_require(void)
{
    REQUIRE(poclu_has("cl_intel_unified_shared_memory"), "cl_intel_unified_shared_memory");
    poclu_covers("cl_intel_unified_shared_memory");
}

bool usm_has(enum usm_kind kind)
{
    return poclu_needs(poclu_device_number(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL + kind) &
                           CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL,
                       poclu_format("%s allocations", usm_names[kind]));
}

void *usm_allocate(enum usm_kind kind, cl_context context, cl_device_id device,
                   const cl_properties *properties, size_t size, cl_uint alignment)
{
    if (kind == USM_HOST)
        return clHostMemAllocINTEL(context, properties, size, alignment, &poclu_err);
    if (kind == USM_DEVICE)
        return clDeviceMemAllocINTEL(context, device, properties, size, alignment, &poclu_err);
    return clSharedMemAllocINTEL(context, device, properties, size, alignment, &poclu_err);
}

void *usm_new(enum usm_kind kind, const void *data, size_t size)
{
    void *pointer = MADE(usm_allocate(kind, poclu_context(), poclu_device(), NULL, size, 0));
    if (kind != USM_DEVICE)
        return memcpy(pointer, data, size);
    CHECK_CL_ERROR(
        clEnqueueMemcpyINTEL(poclu_queue(), CL_TRUE, pointer, data, size, 0, NULL, NULL));
    return pointer;
}

void usm_free(void *pointer)
{
    CHECK_CL_ERROR(clMemFreeINTEL(poclu_context(), pointer));
}

void *usm_read(enum usm_kind kind, const void *pointer, size_t size)
{
    void *data = poclu_alloc(size);
    if (kind != USM_DEVICE)
        return memcpy(data, pointer, size);
    CHECK_CL_ERROR(
        clEnqueueMemcpyINTEL(poclu_queue(), CL_TRUE, data, pointer, size, 0, NULL, NULL));
    return data;
}

cl_kernel pointer_kernel(const char *name)
{
    REQUIRE(poclu_has("__opencl_c_int64"), "64-bit integers");
    return poclu_kernel(poclu_build(extension_pointers_cl, NULL), name);
}

void pointer_launch(cl_kernel kernel, size_t items)
{
    const size_t one = 1;
    CHECK_CL_ERROR(
        clEnqueueNDRangeKernel(poclu_queue(), kernel, 1, NULL, &items, &one, 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(poclu_queue()));
}
