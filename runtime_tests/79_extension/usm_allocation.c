/* Unified shared memory is allocated as asked, and any pointer into it can be queried.
 * Specification:
 * https://registry.khronos.org/OpenCL/extensions/intel/cl_intel_unified_shared_memory.html */
#include "lib/usm.h"

enum { SIZE = 1000 };

static cl_int get_info(const struct queried *it, cl_uint query, size_t size, void *value,
                       size_t *size_ret)
{
    return clGetMemAllocInfoINTEL(poclu_context(), it->object, query, size, value, size_ret);
}

static struct queried of_pointer(void *pointer)
{
    return (struct queried){.get = get_info, .object = pointer};
}

static void check_info(void *pointer, cl_uint type, void *base, size_t size, cl_device_id device)
{
    CHECK_EQUAL(QUERY(cl_uint, of_pointer(pointer), CL_MEM_ALLOC_TYPE_INTEL), type,
                "the allocation's type");
    CHECK_POINTER(QUERY_POINTER(of_pointer(pointer), CL_MEM_ALLOC_BASE_PTR_INTEL), base,
                  "the allocation's base");
    CHECK_EQUAL(QUERY(size_t, of_pointer(pointer), CL_MEM_ALLOC_SIZE_INTEL), size,
                "the allocation's size");
    CHECK_POINTER(QUERY_POINTER(of_pointer(pointer), CL_MEM_ALLOC_DEVICE_INTEL), device,
                  "the allocation's device");
}

static char *allocate(enum usm_kind kind, const cl_properties *properties, size_t size,
                      cl_uint alignment)
{
    return MADE(usm_allocate(kind, poclu_context(), poclu_device(), properties, size, alignment));
}

static void check_kind(enum usm_kind kind)
{
    cl_device_id device = kind == USM_HOST ? NULL : poclu_device();

    CASE_IF(usm_has(kind), "%s.alignment", usm_names[kind])
        for (cl_uint asked = 0; asked <= device_largest_type(); asked = asked ? 2 * asked : 1) {
            char *all[8];
            for (size_t i = 0; i < POCLU_COUNT(all); i++) {
                all[i] = allocate(kind, NULL, 1 + 24 * i, asked);
                CHECK((uintptr_t)all[i] % (asked ? asked : device_largest_type()) == 0,
                      "the allocation is not aligned as asked; alignment %u gave %p", asked,
                      (void *)all[i]);
            }
            for (size_t i = 0; i < POCLU_COUNT(all); i++)
                usm_free(all[i]);
        }
    for (size_t inside = 0; inside < 2; inside++)
        CASE_IF(usm_has(kind), "%s.%s", usm_names[kind], inside ? "query_inside" : "query") {
            char *all[3];
            for (size_t i = 0; i < 3; i++)
                all[i] = allocate(kind, NULL, SIZE + i, 0);
            for (size_t i = 0; i < 3; i++)
                check_info(all[i] + inside * (i ? SIZE + i - 1 : 1), CL_MEM_TYPE_HOST_INTEL + kind,
                           all[i], SIZE + i, device);
            for (size_t i = 0; i < 3; i++)
                usm_free(all[i]);
        }
    CASE_IF(usm_has(kind), "%s.flags", usm_names[kind])
        for (cl_bitfield flags = 0; flags < (kind == USM_SHARED ? 6u : 2u); flags++) {
            char *pointer = allocate(
                kind, (cl_properties[]){flags ? CL_MEM_ALLOC_FLAGS_INTEL : 0, flags, 0}, SIZE, 0);
            CHECK_EQUAL(QUERY(cl_bitfield, of_pointer(pointer), CL_MEM_ALLOC_FLAGS_INTEL), flags,
                        "the allocation's flags");
            usm_free(pointer);
        }
    CASE_IF(usm_has(kind), "%s.unknown_after_free", usm_names[kind]) {
        char *pointer = allocate(kind, NULL, SIZE, 0);
        CHECK_CL_ERROR(clMemBlockingFreeINTEL(poclu_context(), pointer));
        check_info(pointer, CL_MEM_TYPE_UNKNOWN_INTEL, NULL, 0, NULL);
    }
}

int main(void)
{
    usm_require();
    CASE("capabilities") {
        for (cl_uint query = CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL;
             query <= CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL; query++)
            QUERY(cl_bitfield, of_device(poclu_device()), query);
        CHECK(usm_has(USM_DEVICE), "the device cannot access device allocations");
    }
    for (enum usm_kind kind = 0; kind < USM_KINDS; kind++)
        check_kind(kind);
    CASE_IF(usm_has(USM_SHARED), "shared.without_device") {
        char *pointer = MADE(usm_allocate(USM_SHARED, poclu_context(), NULL, NULL, SIZE, 0));
        check_info(pointer, CL_MEM_TYPE_SHARED_INTEL, pointer, SIZE, NULL);
        usm_free(pointer);
    }
    CASE("other_memory") {
        check_info(poclu_alloc(1), CL_MEM_TYPE_UNKNOWN_INTEL, NULL, 0, NULL);
        CHECK_EQUAL(QUERY(cl_bitfield, of_pointer(poclu_alloc(1)), CL_MEM_ALLOC_FLAGS_INTEL), 0,
                    "the flags");
    }
    CASE("free_null") {
        CHECK_CL_ERROR(clMemFreeINTEL(poclu_context(), NULL));
        CHECK_CL_ERROR(clMemBlockingFreeINTEL(poclu_context(), NULL));
    }
    CASE("wrong_queries") {
        char *pointer = allocate(USM_DEVICE, NULL, SIZE, 0);
        CHECK_STATUS(query_status(of_pointer(pointer), NO_SUCH_QUERY), CL_INVALID_VALUE);
        CHECK_STATUS(clGetMemAllocInfoINTEL(NULL, pointer, CL_MEM_ALLOC_TYPE_INTEL, 0, NULL, NULL),
                     CL_INVALID_CONTEXT);
        for (cl_uint query = CL_MEM_ALLOC_TYPE_INTEL; query <= CL_MEM_ALLOC_DEVICE_INTEL; query++)
            query_check_short_room(of_pointer(pointer), query);
        usm_free(pointer);
    }
    return poclu_done();
}
