/* Advertises the extensions that have stand-ins, so that their tests and lies run on any driver. */
#include "facts.h"

static const char *const added[] = {"cl_khr_semaphore",
                                    "cl_khr_external_semaphore",
                                    "cl_khr_external_semaphore_opaque_fd",
                                    "cl_khr_extended_async_copies",
                                    "cl_khr_async_work_group_copy_fence",
                                    "cl_khr_work_group_uniform_arithmetic",
                                    "cl_khr_pci_bus_info"};

static cl_int answer_extensions(POCLU_PARAMETERS_clGetDeviceInfo)
{
    cl_name_version all[256] = {{0}};
    size_t size = 0;
    cl_int status = beneath.clGetDeviceInfo(
        device, param_name, sizeof all - POCLU_COUNT(added) * sizeof *all, all, &size);
    for (size_t i = 0; status == CL_SUCCESS && i < POCLU_COUNT(added); i++) {
        cl_name_version *next = &all[size / sizeof *all];
        if (param_name == CL_DEVICE_EXTENSIONS) {
            size += (size_t)sprintf((char *)all + size - 1, " %s", added[i]);
            continue;
        }
        next->version = CL_MAKE_VERSION(1, 0, 0);
        snprintf(next->name, sizeof next->name, "%s", added[i]);
        size += sizeof *all;
    }
    return status == CL_SUCCESS ? ANSWER_BYTES(all, size) : status;
}

STAND_IN(clGetDeviceInfo)
{
    static const cl_uint pci_address[] = {0, 3, 2, 1};
    switch (device ? param_name : 0) {
    case CL_DEVICE_EXTENSIONS:
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
        return answer_extensions(POCLU_ARGUMENTS_clGetDeviceInfo);
    case CL_DEVICE_SEMAPHORE_TYPES_KHR:
        return ANSWER(cl_uint, CL_SEMAPHORE_TYPE_BINARY_KHR);
    case CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR:
    case CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR:
        return ANSWER(cl_uint, CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR);
    case CL_DEVICE_PCI_BUS_INFO_KHR:
        return ANSWER_BYTES(pci_address, sizeof pci_address);
    default:
        return beneath.clGetDeviceInfo(POCLU_ARGUMENTS_clGetDeviceInfo);
    }
}

STAND_IN(clGetPlatformInfo)
{
    return param_name == CL_PLATFORM_SEMAPHORE_TYPES_KHR
               ? ANSWER(cl_uint, CL_SEMAPHORE_TYPE_BINARY_KHR)
               : beneath.clGetPlatformInfo(POCLU_ARGUMENTS_clGetPlatformInfo);
}
