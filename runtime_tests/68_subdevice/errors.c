/* clCreateSubDevices returns the listed errors, and a sub-device works only in contexts that hold
 * it. */
#include "lib/schemes.h"

#define BAD_COUNT CL_INVALID_DEVICE_PARTITION_COUNT
#define SPLIT(device, ...) split(device, (const cl_device_partition_property[]){__VA_ARGS__, 0})

static cl_int split(cl_device_id device, const cl_device_partition_property *how)
{
    cl_uint room = (cl_uint)poclu_device_number(CL_DEVICE_MAX_COMPUTE_UNITS) + 2, count;
    return clCreateSubDevices(device, how, room, poclu_alloc(room * sizeof device), &count);
}

static bool lacks_scheme(cl_device_partition_property scheme)
{
    return poclu_needs(!has_scheme(scheme), "a device without this partition scheme") &&
           poclu_needs(poclu_device_number(CL_DEVICE_MAX_COMPUTE_UNITS) > 1, "two compute units");
}

int main(void)
{
    REQUIRE(poclu_since(120), "OpenCL 1.2");
    cl_device_id root = poclu_device();
    bool any = has_scheme(EQUALLY) || has_scheme(BY_COUNTS) || has_scheme(BY_DOMAIN);
    cl_device_partition_property units = poclu_device_number(CL_DEVICE_MAX_COMPUTE_UNITS);
    cl_int or_indivisible = any ? CL_INVALID_VALUE : CL_DEVICE_PARTITION_FAILED;

    REJECTS("null_device", CL_INVALID_DEVICE, SPLIT(NULL, EQUALLY, 1));
    CASE("null_properties")
        CHECK_STATUS(split(root, NULL), CL_INVALID_VALUE, or_indivisible);
    CASE("empty_properties")
        CHECK_STATUS(SPLIT(root, 0), CL_INVALID_VALUE, or_indivisible);
    CASE("unknown_scheme")
        CHECK_STATUS(SPLIT(root, NO_SUCH_QUERY, 1), CL_INVALID_VALUE, or_indivisible);
    CASE_IF(lacks_scheme(EQUALLY), "unsupported_equally")
        CHECK_STATUS(SPLIT(root, EQUALLY, 1), CL_INVALID_VALUE, or_indivisible);
    CASE_IF(lacks_scheme(BY_COUNTS), "unsupported_by_counts")
        CHECK_STATUS(SPLIT(root, BY_COUNTS, 1, 1, 0), CL_INVALID_VALUE, or_indivisible);
    CASE_IF(lacks_scheme(BY_DOMAIN), "unsupported_by_domain")
        CHECK_STATUS(SPLIT(root, BY_DOMAIN, NEXT_DOMAIN), CL_INVALID_VALUE,
                     CL_DEVICE_PARTITION_FAILED);
    CASE_IF(has_scheme(BY_DOMAIN), "unknown_domain")
        CHECK_STATUS(SPLIT(root, BY_DOMAIN, 1 << 20), CL_INVALID_VALUE);
    CASE_IF(has_scheme(EQUALLY) && has_scheme(BY_COUNTS), "two_schemes")
        CHECK_STATUS(SPLIT(root, EQUALLY, 1, BY_COUNTS, 1, 1, 0), CL_INVALID_VALUE);
    CASE_IF(has_scheme(EQUALLY), "equally_zero")
        CHECK_STATUS(SPLIT(root, EQUALLY, 0), CL_INVALID_VALUE, BAD_COUNT,
                     CL_DEVICE_PARTITION_FAILED);
    CASE_IF(has_scheme(EQUALLY), "equally_too_large")
        CHECK_STATUS(SPLIT(root, EQUALLY, units + 1), CL_INVALID_VALUE, BAD_COUNT,
                     CL_DEVICE_PARTITION_FAILED);
    CASE_IF(has_scheme(BY_COUNTS), "count_too_large")
        CHECK_STATUS(SPLIT(root, BY_COUNTS, units + 1, 0), BAD_COUNT);
    CASE_IF(has_scheme(BY_COUNTS), "total_too_large")
        CHECK_STATUS(SPLIT(root, BY_COUNTS, 1, units, 0), BAD_COUNT);
    CASE_IF(has_scheme(BY_COUNTS), "negative_count")
        CHECK_STATUS(SPLIT(root, BY_COUNTS, 2, -1, 0), BAD_COUNT);
    CASE_IF(has_scheme(BY_COUNTS), "too_many_parts") {
        size_t parts = poclu_device_number(CL_DEVICE_PARTITION_MAX_SUB_DEVICES) + 1;
        cl_device_partition_property *how = poclu_alloc((parts + 3) * sizeof *how);
        for (size_t i = 0; i < parts + 3; i++)
            how[i] = i == 0 ? BY_COUNTS : i <= parts;
        CHECK_STATUS(split(root, how), BAD_COUNT);
    }
    for (cl_uint room = 0; room < 2; room++)
        CASE_IF(has_scheme(BY_COUNTS), "room_for_%u_of_2", room) {
            const cl_device_partition_property how[] = {BY_COUNTS, 1, 1, 0, 0};
            cl_device_id *parts = poclu_alloc(2 * sizeof *parts);
            CHECK_STATUS(clCreateSubDevices(root, how, room, parts, NULL), CL_INVALID_VALUE);
            CHECK_UNTOUCHED(parts + room, sizeof *parts);
        }
    CASE_IF(has_scheme(BY_COUNTS), "more_than_the_part_has") {
        cl_uint count;
        const cl_device_partition_property how[] = {BY_COUNTS, 1, 1, 0, 0};
        CHECK_STATUS(split(device_split(root, how, &count)[0], how), BAD_COUNT, CL_INVALID_VALUE,
                     CL_DEVICE_PARTITION_FAILED);
    }
    CASE_IF(device_has_halves(), "queue_on_sibling") {
        const cl_device_id *parts = device_halves();
        CHECK_STATUS(clCreateCommandQueue(context_for(parts[0]), parts[1], 0, &poclu_err),
                     CL_INVALID_DEVICE);
    }
    CASE_IF(device_has_halves(), "queue_on_parent")
        CHECK_STATUS(clCreateCommandQueue(context_for(device_halves()[0]), root, 0, &poclu_err),
                     CL_INVALID_DEVICE);
    return poclu_done();
}
