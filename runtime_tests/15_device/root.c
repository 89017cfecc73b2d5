/* A root device has no parent and one reference for ever, and says how it can be partitioned. */
#include "lib/devices.h"

static void check_one_reference(void)
{
    CHECK_EQUAL(QUERY(cl_uint, of_device(poclu_device()), CL_DEVICE_REFERENCE_COUNT), 1);
}

int main(void)
{
    REQUIRE(poclu_version() >= 120, "OpenCL 1.2");
    cl_device_id device = poclu_device();
    const cl_device_partition_property *list;
    size_t count;

    CASE("no_parent")
        CHECK_POINTER(QUERY_POINTER(of_device(device), CL_DEVICE_PARENT_DEVICE), NULL);
    CASE("no_partition_type") {
        list = query_array(of_device(device), CL_DEVICE_PARTITION_TYPE, sizeof *list, &count);
        TEST_ASSERT(count == 0 || list[0] == 0);
    }
    CASE("max_sub_devices")
        CHECK_AT_LEAST(poclu_device_number(CL_DEVICE_MAX_COMPUTE_UNITS),
                       poclu_device_number(CL_DEVICE_PARTITION_MAX_SUB_DEVICES));
    CASE("partition_properties") {
        list = query_array(of_device(device), CL_DEVICE_PARTITION_PROPERTIES, sizeof *list, &count);
        CHECK_AT_LEAST(count, 1);
        /* Vendors' extensions add schemes of their own. */
        for (size_t i = 0; i < count; i++)
            CHECK(!list[i] || list[i] >= 0x4000 ||
                      (list[i] >= CL_DEVICE_PARTITION_EQUALLY &&
                       list[i] <= CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN),
                  "%s is no partition scheme", poclu_name(list[i]));
    }
    CASE("affinity_domains") {
        cl_ulong domains = poclu_device_number(CL_DEVICE_PARTITION_AFFINITY_DOMAIN);
        TEST_ASSERT(domains < 2 * CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE);
        TEST_ASSERT(domains || !device_splits(device, CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN));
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
