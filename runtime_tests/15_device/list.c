/* clGetDeviceIDs treats the type as a mask, and writes no more than num_entries devices. */
#include "lib/devices.h"

#define ORDINARY (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR)

static cl_device_id default_device(void)
{
    cl_uint count;
    const cl_device_id *devices = devices_of_type(CL_DEVICE_TYPE_DEFAULT, &count);
    CHECK_EQUAL(count, 1, "the number of default devices");
    return devices[0];
}

static cl_device_id *devices_matching(cl_device_type mask, cl_uint *count)
{
    cl_uint all_count;
    cl_device_id *devices = devices_of_type(CL_DEVICE_TYPE_ALL, &all_count);
    poclu_trying("the device type %#x", (unsigned)mask);
    *count = 0;
    for (cl_uint i = 0; i < all_count; i++)
        if ((QUERY(cl_device_type, of_device(devices[i]), CL_DEVICE_TYPE) & mask & ORDINARY) ||
            ((mask & CL_DEVICE_TYPE_DEFAULT) && devices[i] == default_device()))
            devices[(*count)++] = devices[i];
    return devices;
}

static void check_mask(cl_device_type mask)
{
    cl_uint got_count, want_count;
    const cl_device_id *want = devices_matching(mask, &want_count);
    const cl_device_id *got = devices_of_type(mask, &got_count);
    devices_check_same(got, got_count, want, want_count);
}

/* CL_DEVICE_TYPE_DEFAULT beside another bit is not described, so it may be refused or ignored. */
static void check_mask_with_default(cl_device_type mask)
{
    cl_uint got_count, allowed_count;
    const cl_device_id *allowed = devices_matching(mask, &allowed_count);
    cl_int status = clGetDeviceIDs(poclu_platform(), mask, 0, NULL, &got_count);
    CHECK_STATUS(status, CL_SUCCESS, CL_DEVICE_NOT_FOUND, CL_INVALID_DEVICE_TYPE);
    const cl_device_id *got = status == CL_SUCCESS ? devices_of_type(mask, &got_count) : NULL;
    for (cl_uint i = 0; got && i < got_count; i++)
        CHECK(devices_include(allowed, allowed_count, got[i]),
              "device %u is not the default device, and its type was not asked for", i);
}

int main(void)
{
    cl_platform_id platform = poclu_platform();
    cl_device_id device;
    cl_uint count;
    /* Versions differ on whether a custom device is one of "all". */
    bool ordinary = poclu_device_number(CL_DEVICE_TYPE) & ORDINARY;
    cl_device_type type = ordinary ? CL_DEVICE_TYPE_ALL : CL_DEVICE_TYPE_CUSTOM;

    CASE("all") {
        const cl_device_id *all = devices_of_type(type, &count);
        CHECK(devices_include(all, count, poclu_device()), "the list lacks the device under test");
        for (cl_uint i = 0; i < count; i++) {
            CHECK(!devices_include(all, i, all[i]), "device %u is listed twice", i);
            CHECK_QUERY_POINTER(of_device(all[i]), CL_DEVICE_PLATFORM, platform);
        }
    }
    CASE("any_room") {
        const cl_device_id *all = devices_of_type(type, &count);
        for (cl_uint room = 1; room <= count + 2; room++) {
            cl_uint filled = room < count ? room : count, again = 0;
            cl_device_id *got = poclu_alloc((room + 1) * sizeof *got);
            poclu_trying("num_entries of %u, with %u devices", room, count);
            CHECK_CL_ERROR(clGetDeviceIDs(platform, type, room, got, &again));
            CHECK_EQUAL(again, count, "num_devices");
            for (cl_uint i = 0; i < filled; i++)
                CHECK(devices_include(all, count, got[i]) && !devices_include(got, i, got[i]),
                      "entry %u is not one of the platform's devices, or is listed twice", i);
            CHECK_UNTOUCHED(got + filled, (room + 1 - filled) * sizeof *got);
        }
    }
    CASE("room_without_list") {
        cl_uint again = 0;
        devices_of_type(type, &count);
        CHECK_CL_ERROR(clGetDeviceIDs(platform, type, 1, NULL, &again));
        CHECK_EQUAL(again, count, "num_devices");
    }
    CASE_IF(device_is_not_custom(), "default") {
        check_mask(CL_DEVICE_TYPE_DEFAULT);
        CHECK(QUERY(cl_device_type, of_device(default_device()), CL_DEVICE_TYPE) & ORDINARY,
              "the default device is not a CPU, a GPU or an accelerator");
    }
    CASE("masks")
        for (cl_device_type mask = CL_DEVICE_TYPE_CPU; mask <= ORDINARY; mask += 2)
            check_mask(mask);
    CASE_IF(device_is_not_custom(), "masks_with_default")
        for (cl_device_type mask = CL_DEVICE_TYPE_CPU; mask <= ORDINARY; mask += 2)
            check_mask_with_default(mask | CL_DEVICE_TYPE_DEFAULT);
    CASE_IF(poclu_needs(platform_version() >= 120, "a platform of OpenCL 1.2"), "custom") {
        const cl_device_id *custom = devices_of_type(CL_DEVICE_TYPE_CUSTOM, &count);
        for (cl_uint i = 0; i < count; i++)
            CHECK(QUERY(cl_device_type, of_device(custom[i]), CL_DEVICE_TYPE) &
                      CL_DEVICE_TYPE_CUSTOM,
                  "the list for CL_DEVICE_TYPE_CUSTOM holds a device of another type");
    }
    CASE_IF(poclu_needs(devices_missing_type(), "a type of device that the platform lacks"),
            "not_found")
        CHECK_STATUS(clGetDeviceIDs(platform, devices_missing_type(), 1, &device, NULL),
                     CL_DEVICE_NOT_FOUND);
    REJECTS("type_zero", CL_INVALID_DEVICE_TYPE, clGetDeviceIDs(platform, 0, 1, &device, &count));
    REJECTS("unknown_type", CL_INVALID_DEVICE_TYPE,
            clGetDeviceIDs(platform, 1 << 20, 1, &device, &count));
    REJECTS("list_without_room", CL_INVALID_VALUE,
            clGetDeviceIDs(platform, type, 0, &device, &count));
    REJECTS("no_outputs", CL_INVALID_VALUE, clGetDeviceIDs(platform, type, 1, NULL, NULL));
    return poclu_done();
}
