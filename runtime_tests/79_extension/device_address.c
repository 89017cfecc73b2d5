/* A buffer with CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT has one address, by which kernels can reach it.

 * Specification: OpenCL_API.html#cl_ext_buffer_device_address */
#include "lib/usm.h"

enum { SIZE = 8192, WORDS = SIZE / 4 };

static cl_mem pinned(cl_mem_flags flags, void *data, cl_bool has_address)
{
    const cl_mem_properties properties[] = {CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, has_address, 0};
    return MADE(
        clCreateBufferWithProperties(poclu_context(), properties, flags, SIZE, data, &poclu_err));
}

static cl_ulong address_of(cl_mem buffer)
{
    cl_ulong address = QUERY(cl_ulong, of_mem(buffer), CL_MEM_DEVICE_ADDRESS_EXT);
    CHECK(address, "the buffer's address is 0");
    return address;
}

static cl_ulong seen_by_kernel(cl_mem buffer, cl_ulong address)
{
    cl_kernel kernel = pointer_kernel("show");
    cl_ulong got;
    CHECK_CL_ERROR(buffer ? clSetKernelArg(kernel, 1, sizeof buffer, &buffer)
                          : clSetKernelArgDevicePointerEXT(kernel, 1, address));
    LAUNCH(kernel, RANGE(.global = {1}), ARG_OUT(&got, 1));
    return got;
}

/* The kernel must see a write that came after the address was taken, and a read must see its own.
 */
static void check_access(cl_mem_flags flags, bool is_argument)
{
    cl_uint *want = poclu_pattern(SIZE, 1), x = 5, got;
    cl_mem buffer = pinned(
        flags, flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) ? poclu_alloc(SIZE) : NULL,
        CL_TRUE);
    const cl_ulong address = address_of(buffer), far = address + 4 * 7;
    cl_kernel kernel = pointer_kernel(is_argument ? "add" : "follow");

    CHECK_CL_ERROR(
        clEnqueueWriteBuffer(poclu_queue(), buffer, CL_TRUE, 0, SIZE, want, 0, NULL, NULL));
    if (is_argument) {
        CHECK_CL_ERROR(clSetKernelArgDevicePointerEXT(kernel, 0, address + SIZE - 4));
        CHECK_CL_ERROR(clSetKernelArgDevicePointerEXT(kernel, 1, address));
        CHECK_CL_ERROR(clSetKernelArg(kernel, 2, sizeof x, &x));
        pointer_launch(kernel, 1);
        want[WORDS - 1] = want[0] + x;
    } else {
        CHECK_CL_ERROR(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT,
                                           sizeof address, &address));
        LAUNCH(kernel, RANGE(.global = {1}), ARG_OUT(&got, 1), ARG_VALUE(far));
        CHECK_EQUAL(got, want[7], "the word that the kernel read");
        want[8] = ~want[7];
    }
    CHECK_BUFFER(buffer, want, SIZE);
    CHECK_EQUAL(address_of(buffer), address, "the buffer's address after use");
}

int main(void)
{
    static const struct {
        const char *name;
        cl_mem_flags flags;
    } kinds[] = {{"plain", CL_MEM_READ_WRITE},
                 {"copied", CL_MEM_COPY_HOST_PTR},
                 {"host_pointer", CL_MEM_USE_HOST_PTR},
                 {"host_allocation", CL_MEM_ALLOC_HOST_PTR}};
    REQUIRE(poclu_has_revision("cl_ext_buffer_device_address", 1, 0, 2),
            "cl_ext_buffer_device_address 1.0.2");
    poclu_covers("cl_ext_buffer_device_address");

    for (size_t i = 0; i < POCLU_COUNT(kinds); i++)
        for (int is_argument = 1; is_argument >= 0; is_argument--)
            CASE("%s.%s", is_argument ? "argument" : "indirect", kinds[i].name)
                check_access(kinds[i].flags, is_argument);
    CASE("same_in_kernel") {
        cl_mem buffer = pinned(0, NULL, CL_TRUE);
        cl_ulong address = address_of(buffer), other = address_of(pinned(0, NULL, CL_TRUE));
        CHECK(address + SIZE <= other || other + SIZE <= address, "two buffers overlap");
        CHECK_EQUAL(seen_by_kernel(buffer, 0), address, "the address of a cl_mem argument");
        CHECK_EQUAL(seen_by_kernel(NULL, address + 20), address + 20,
                    "the address of a pointer argument");
    }
    CASE("sub_buffer") {
        cl_mem buffer = pinned(0, NULL, CL_TRUE);
        const cl_buffer_region region = {poclu_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8, 4};
        REQUIRE(region.origin < SIZE, "a smaller CL_DEVICE_MEM_BASE_ADDR_ALIGN");
        cl_mem part =
            MADE(clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &poclu_err));
        CHECK_EQUAL(seen_by_kernel(part, 0), address_of(buffer) + region.origin,
                    "the address of a sub-buffer");
    }
    CASE("pointer_to_nothing") {
        CHECK_EQUAL(seen_by_kernel(NULL, 0), 0, "the address that the kernel sees");
        CHECK_EQUAL(seen_by_kernel(NULL, 64), 64, "the address that the kernel sees");
    }
    CASE_IF(poclu_needs(poclu_device_number(CL_DEVICE_SVM_CAPABILITIES), "SVM"), "on_svm") {
        void *svm = clSVMAlloc(poclu_context(), CL_MEM_READ_WRITE, SIZE, 0);
        CHECK(svm, "clSVMAlloc returned NULL");
        cl_mem buffer = pinned(CL_MEM_USE_HOST_PTR, svm, CL_TRUE);
        CHECK_EQUAL(address_of(buffer), (uintptr_t)svm, "the buffer's address");
        CHECK_CL_ERROR(clReleaseMemObject(buffer));
        clSVMFree(poclu_context(), svm);
    }
    REJECTS("query.plain_buffer", CL_INVALID_OPERATION,
            query_status(of_mem(poclu_poisoned_buffer(8)), CL_MEM_DEVICE_ADDRESS_EXT));
    REJECTS("query.property_false", CL_INVALID_OPERATION,
            query_status(of_mem(pinned(0, NULL, CL_FALSE)), CL_MEM_DEVICE_ADDRESS_EXT));
    CASE("query.size_too_small")
        query_check_short_room(of_mem(pinned(0, NULL, CL_TRUE)), CL_MEM_DEVICE_ADDRESS_EXT);
    REJECTS("argument.null_kernel", CL_INVALID_KERNEL, clSetKernelArgDevicePointerEXT(NULL, 0, 0));
    REJECTS("argument.index", CL_INVALID_ARG_INDEX,
            clSetKernelArgDevicePointerEXT(pointer_kernel("add"), 3, 0));
    return poclu_done();
}
