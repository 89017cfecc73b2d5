/* A root device has no parent and a constant reference count, and reports its partition schemes. */
#include "lib/devices.h"

static void check_one_reference(void)
{
    CHECK_QUERY(cl_uint, of_device(poclu_device()), CL_DEVICE_REFERENCE_COUNT, 1);
}

int main(void)
{
    REQUIRE(poclu_version() >= 120, "OpenCL 1.2");
    cl_device_id device = poclu_device();
    const cl_device_partition_property *list;
    size_t count;

    CASE("no_parent")
        CHECK_QUERY_POINTER(of_device(device), CL_DEVICE_PARENT_DEVICE, NULL);
    CASE("no_partition_type") {
        list = query_array(of_device(device), CL_DEVICE_PARTITION_TYPE, sizeof *list, &count);
        CHECK(count == 0 || list[0] == 0,
              "CL_DEVICE_PARTITION_TYPE of a root device names a partition scheme");
    }
    CASE("max_sub_devices")
        CHECK_AT_LEAST(
            poclu_device_number(CL_DEVICE_MAX_COMPUTE_UNITS),
            poclu_device_number(CL_DEVICE_PARTITION_MAX_SUB_DEVICES),
            "CL_DEVICE_MAX_COMPUTE_UNITS, which bounds CL_DEVICE_PARTITION_MAX_SUB_DEVICES,");
    CASE("partition_properties") {
        list = query_array(of_device(device), CL_DEVICE_PARTITION_PROPERTIES, sizeof *list, &count);
        CHECK_AT_LEAST(count, 1, "the number of entries in CL_DEVICE_PARTITION_PROPERTIES");
        /* Vendors' extensions add schemes of their own. */
        for (size_t i = 0; i < count; i++)
            CHECK(!list[i] || list[i] >= 0x4000 ||
                      (list[i] >= CL_DEVICE_PARTITION_EQUALLY &&
                       list[i] <= CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN),
                  "%s is no partition scheme", poclu_name(list[i]));
    }
    CASE("affinity_domains") {
        cl_ulong domains = poclu_device_number(CL_DEVICE_PARTITION_AFFINITY_DOMAIN);
        CHECK(domains < 2 * CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE,
              "CL_DEVICE_PARTITION_AFFINITY_DOMAIN holds an unknown flag");
        CHECK(domains || !device_splits(device, CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN),
              "the device can be partitioned by affinity domain, but "
              "CL_DEVICE_PARTITION_AFFINITY_DOMAIN is 0");
    }
    CASE("retain_and_release") {
        check_one_reference();
        for (int i = 0; i < 6; i++) {
            CHECK_CL_ERROR(i < 3 ? clRetainDevice(device) : clReleaseDevice(device));
            check_one_reference();
        }
    }
    CASE("release_alone")
        for (int i = 0; i < 3; i++) {
            CHECK_CL_ERROR(clReleaseDevice(device));
            check_one_reference();
        }
    REJECTS("retain_null", CL_INVALID_DEVICE, clRetainDevice(NULL));
    REJECTS("release_null", CL_INVALID_DEVICE, clReleaseDevice(NULL));
    return poclu_done();
}
