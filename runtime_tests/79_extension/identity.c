/* A device's UUID stays the same, and its node mask and PCI address are well formed.
 * Specification: OpenCL_API.html#cl_khr_device_uuid */
#include "driver.h"
#include "lib/devices.h"

static const void *answer(cl_device_id device, cl_device_info query, size_t size)
{
    size_t got;
    const void *bytes = query_array(of_device(device), query, 1, &got);
    CHECK_EQUAL(got, size,
                poclu_format("the size of %s", query == CL_DEVICE_PCI_BUS_INFO_KHR
                                                   ? "the PCI address"
                                                   : "the identifier"));
    return bytes;
}

int main(void)
{
    cl_device_id device = poclu_device();

    CASE_IF(poclu_version() >= 310 || poclu_has("cl_khr_device_uuid"), "uuid") {
        poclu_covers("cl_khr_device_uuid");
        const void *uuid = answer(device, CL_DEVICE_UUID_KHR, CL_UUID_SIZE_KHR),
                   *of_driver = answer(device, CL_DRIVER_UUID_KHR, CL_UUID_SIZE_KHR);
        CHECK_CL_ERROR(clFinish(poclu_queue()));
        CHECK_BYTES(answer(device, CL_DEVICE_UUID_KHR, CL_UUID_SIZE_KHR), uuid, CL_UUID_SIZE_KHR);
        CHECK_BYTES(answer(device, CL_DRIVER_UUID_KHR, CL_UUID_SIZE_KHR), of_driver,
                    CL_UUID_SIZE_KHR);
        if (QUERY(cl_bool, of_device(device), CL_DEVICE_LUID_VALID_KHR)) {
            cl_uint mask = QUERY(cl_uint, of_device(device), CL_DEVICE_NODE_MASK_KHR);
            answer(device, CL_DEVICE_LUID_KHR, CL_LUID_SIZE_KHR);
            CHECK(mask && !(mask & (mask - 1)),
                  "CL_DEVICE_NODE_MASK_KHR is %#x, want exactly one bit", mask);
        }
    }
    CASE_IF(poclu_has("cl_khr_pci_bus_info"), "pci_address") {
        poclu_covers("cl_khr_pci_bus_info");
        const cl_uint *address = answer(device, CL_DEVICE_PCI_BUS_INFO_KHR, 4 * sizeof *address);
        /* With alternative routing IDs the function number takes the device number's bits. */
        CHECK(address[1] < 256 && address[2] < 32 && address[3] < 256,
              "bus %u, device %u, function %u is no PCI address", address[1], address[2],
              address[3]);
    }
    return poclu_done();
}
