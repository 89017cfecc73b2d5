/* clGetDeviceIDs treats the type as a mask, and fills no more than it is given room for. */
#include "lib/devices.h"

#define ORDINARY (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR)

static cl_device_id default_device(void)
{
    cl_uint count;
    const cl_device_id *devices = devices_of_type(CL_DEVICE_TYPE_DEFAULT, &count);
    CHECK_EQUAL(count, 1);
    return devices[0];
}

static void check_mask(cl_device_type mask)
{
    cl_uint all_count, got_count, want_count = 0;
    poclu_trying("the mask %#x", (unsigned)mask);
    cl_device_id *want = devices_of_type(CL_DEVICE_TYPE_ALL, &all_count);
    for (cl_uint i = 0; i < all_count; i++)
        if ((QUERY(cl_device_type, of_device(want[i]), CL_DEVICE_TYPE) & mask & ORDINARY) ||
            ((mask & CL_DEVICE_TYPE_DEFAULT) && want[i] == default_device()))
            want[want_count++] = want[i];
    const cl_device_id *got = devices_of_type(mask, &got_count);
    devices_check_same(got, got_count, want, want_count);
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
        TEST_ASSERT(devices_include(all, count, poclu_device()));
        for (cl_uint i = 0; i < count; i++) {
            CHECK(!devices_include(all, i, all[i]), "device %u is listed twice", i);
            CHECK_POINTER(QUERY_POINTER(of_device(all[i]), CL_DEVICE_PLATFORM), platform);
        }
    }
    CASE("any_room") {
        const cl_device_id *all = devices_of_type(type, &count);
        for (cl_uint room = 1; room <= count + 2; room++) {
            cl_uint filled = room < count ? room : count, again = 0;
            cl_device_id *got = poclu_alloc((room + 1) * sizeof *got);
            poclu_trying("room for %u of %u devices", room, count);
            CHECK_CL_ERROR(clGetDeviceIDs(platform, type, room, got, &again));
            CHECK_EQUAL(again, count);
            CHECK_ARRAY(got, all, filled);
            CHECK_UNTOUCHED(got + filled, (room + 1 - filled) * sizeof *got);
        }
    }
    CASE("room_without_list") {
        cl_uint again = 0;
        devices_of_type(type, &count);
        CHECK_CL_ERROR(clGetDeviceIDs(platform, type, 1, NULL, &again));
        CHECK_EQUAL(again, count);
    }
    CASE_IF(ordinary, "default") {
        check_mask(CL_DEVICE_TYPE_DEFAULT);
        TEST_ASSERT(QUERY(cl_device_type, of_device(default_device()), CL_DEVICE_TYPE) & ORDINARY);
    }
    CASE("masks")
        for (cl_device_type mask = CL_DEVICE_TYPE_CPU; mask <= ORDINARY; mask += 2)
            check_mask(mask);
    CASE_IF(ordinary, "masks_with_default")
        for (cl_device_type mask = CL_DEVICE_TYPE_CPU; mask <= ORDINARY; mask += 2)
            check_mask(mask | CL_DEVICE_TYPE_DEFAULT);
    CASE_IF(platform_version() >= 120, "custom") {
        const cl_device_id *custom = devices_of_type(CL_DEVICE_TYPE_CUSTOM, &count);
        for (cl_uint i = 0; i < count; i++)
            TEST_ASSERT(QUERY(cl_device_type, of_device(custom[i]), CL_DEVICE_TYPE) &
                        CL_DEVICE_TYPE_CUSTOM);
    }
    CASE_IF(devices_missing_type(), "not_found")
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
