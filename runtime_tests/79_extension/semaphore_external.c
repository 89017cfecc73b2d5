/* A semaphore that is imported from an exported file descriptor acts as the exported one.
 * Specification: OpenCL_API.html#cl_khr_external_semaphore */
#include "lib/semaphores.h"

#define OPAQUE CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR
#define SYNC CL_SEMAPHORE_HANDLE_SYNC_FD_KHR

/* A query that fails denies nothing. The case handle_types reports it. */
static bool allows(cl_uint query, cl_uint type)
{
    struct queried device = of_device(poclu_device());
    size_t size;
    return clGetDeviceInfo(poclu_device(), query, 0, NULL, &size) != CL_SUCCESS ||
           answer_includes(device, query, type);
}

static bool shares(const char *extension, cl_uint type)
{
    if (!poclu_has(extension) ||
        !poclu_needs(allows(CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, type) &&
                         allows(CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, type),
                     "another API, since the device cannot both export and import such a handle"))
        return false;
    poclu_covers("cl_khr_external_semaphore");
    poclu_covers(extension);
    return true;
}
#define SHARES_OPAQUE shares("cl_khr_external_semaphore_opaque_fd", OPAQUE)

static cl_semaphore_khr exportable(cl_uint type)
{
    return MADE(CREATE_SEMAPHORE(BINARY, CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, type,
                                 CL_SEMAPHORE_EXPORT_HANDLE_TYPES_LIST_END_KHR));
}

/* The driver owns the descriptor from then on. */
static cl_semaphore_khr imported(cl_semaphore_khr exported, cl_uint type)
{
    int descriptor = -1;
    size_t size = 0;
    CHECK_CL_ERROR(clGetSemaphoreHandleForTypeKHR(exported, poclu_device(), type, sizeof descriptor,
                                                  &descriptor, &size));
    CHECK_EQUAL(size, sizeof descriptor, "the size of the handle");
    return MADE(CREATE_SEMAPHORE(BINARY, type, (cl_properties)descriptor));
}

static cl_int export_from(cl_semaphore_khr semaphore, cl_device_id device, size_t size)
{
    int descriptor;
    return clGetSemaphoreHandleForTypeKHR(semaphore, device, OPAQUE, size, &descriptor, NULL);
}

int main(void)
{
    REQUIRE(poclu_has("cl_khr_external_semaphore"), "cl_khr_external_semaphore");
    semaphore_require();
    cl_device_id device = poclu_device();

    CASE("handle_types") {
        size_t imports, exports;
        query_array(of_device(device), CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, sizeof(cl_uint),
                    &imports);
        query_array(of_device(device), CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, sizeof(cl_uint),
                    &exports);
        CHECK(imports || exports, "the device lists no type of handle to import or to export");
    }
    CASE_IF(SHARES_OPAQUE, "opaque_fd") {
        cl_semaphore_khr first = exportable(OPAQUE), second = imported(first, OPAQUE);
        CHECK(answer_includes(of_semaphore(first), CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, OPAQUE),
              "the semaphore does not list its type of handle");
        semaphore_check_orders(first, second);
        semaphore_check_orders(second, first);
    }
    CASE_IF(shares("cl_khr_external_semaphore_sync_fd", SYNC), "sync_fd") {
        cl_semaphore_khr first = exportable(SYNC);
        cl_command_queue other = poclu_new_queue(0);
        cl_event gate = poclu_gate();
        struct opener *opener = hold_open_later(gate, CL_COMPLETE);
        CHECK_CL_ERROR(
            clEnqueueSignalSemaphoresKHR(poclu_queue(), 1, &first, NULL, 1, &gate, NULL));
        CHECK_CL_ERROR(clFlush(poclu_queue()));
        cl_semaphore_khr second = imported(first, SYNC);
        CHECK_CL_ERROR(clEnqueueWaitSemaphoresKHR(other, 1, &second, NULL, 0, NULL, NULL));
        CHECK_CL_ERROR(clFinish(other));
        CHECK(hold_was_opened(opener), "a wait ended before the semaphore was signaled");
    }
    CASE_IF(SHARES_OPAQUE && poclu_has_revision("cl_khr_external_semaphore", 0, 9, 1),
            "exportable") {
        CHECK_EQUAL(QUERY(cl_bool, of_semaphore(exportable(OPAQUE)), CL_SEMAPHORE_EXPORTABLE_KHR),
                    CL_TRUE, "the answer for an exportable semaphore");
        CHECK_EQUAL(QUERY(cl_bool, of_semaphore(semaphore_new()), CL_SEMAPHORE_EXPORTABLE_KHR),
                    CL_FALSE, "the answer for a plain semaphore");
    }
    REJECTS_IF(SHARES_OPAQUE, "export.null", CL_INVALID_SEMAPHORE_KHR,
               export_from(NULL, device, sizeof(int)));
    REJECTS_IF(SHARES_OPAQUE, "export.null_device", CL_INVALID_DEVICE,
               export_from(exportable(OPAQUE), NULL, sizeof(int)));
    REJECTS_IF(SHARES_OPAQUE, "export.not_exportable", CL_INVALID_VALUE,
               export_from(semaphore_new(), device, sizeof(int)));
    REJECTS_IF(SHARES_OPAQUE, "export.size_too_small", CL_INVALID_VALUE,
               export_from(exportable(OPAQUE), device, 1));
    return poclu_done();
}
