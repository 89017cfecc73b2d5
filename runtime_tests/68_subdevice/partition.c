/* Each partition scheme gives the sub-devices that it promises, which report how they were made. */
#include "lib/schemes.h"

typedef cl_device_partition_property property;

static cl_uint units_of(cl_device_id device)
{
    return QUERY(cl_uint, of_device(device), CL_DEVICE_MAX_COMPUTE_UNITS);
}

/* Returns the properties that it was made with. */
static const property *check_part(cl_device_id part, cl_device_id parent, size_t length)
{
    size_t count;
    CHECK_QUERY_POINTER(of_device(part), CL_DEVICE_PARENT_DEVICE, parent);
    CHECK_QUERY(cl_uint, of_device(part), CL_DEVICE_REFERENCE_COUNT, 1);
    const property *how =
        query_array(of_device(part), CL_DEVICE_PARTITION_TYPE, sizeof *how, &count);
    /* A list of counts ends in a 0 of its own, which may serve as the end of all. */
    CHECK_EQUAL(count, length - (count < length && length > 3),
                "the number of entries in CL_DEVICE_PARTITION_TYPE");
    return how;
}

/* A device may refuse a partition that leaves it in one piece. */
static bool is_refused(cl_device_id parent, const property *how)
{
    cl_uint count;
    cl_int status = clCreateSubDevices(parent, how, 0, NULL, &count);
    CHECK_STATUS(status, CL_SUCCESS, CL_DEVICE_PARTITION_FAILED);
    return status != CL_SUCCESS;
}

static cl_device_id *check_split(cl_device_id parent, const property *how, size_t length)
{
    cl_uint count, want = how[0] == EQUALLY ? units_of(parent) / (size_t)how[1] : length - 3;
    poclu_trying("%s, %ld, ... for %u parts", poclu_name(how[0]), (long)how[1], want);
    if (want > QUERY(cl_uint, of_device(parent), CL_DEVICE_PARTITION_MAX_SUB_DEVICES) ||
        (want == 1 && is_refused(parent, how)))
        return NULL;

    property *given = memcpy(poclu_alloc(length * sizeof *how), how, length * sizeof *how);
    cl_device_id *parts = device_split(parent, given, &count);
    memset(given, 0, length * sizeof *how);
    CHECK_EQUAL(count, want, "the number of sub-devices");
    for (cl_uint i = 0; i < want; i++) {
        CHECK_EQUAL(units_of(parts[i]), how[how[0] == EQUALLY ? 1 : 1 + i],
                    "a sub-device's CL_DEVICE_MAX_COMPUTE_UNITS");
        CHECK_ARRAY(check_part(parts[i], parent, length), how, length > 3 ? length - 1 : 3);
    }
    return parts;
}
#define CHECK_SPLIT(parent, ...) \
    check_split(parent, (property[]){__VA_ARGS__}, POCLU_COUNT(((property[]){__VA_ARGS__})))

static void check_domain(property domain)
{
    const property how[] = {BY_DOMAIN, domain, 0};
    cl_uint count, total = 0;
    if (is_refused(poclu_device(), how))
        return;
    const cl_device_id *parts = device_split(poclu_device(), how, &count);
    for (cl_uint i = 0; i < count; i++) {
        const property *got = check_part(parts[i], poclu_device(), 3);
        CHECK_EQUAL(got[0], BY_DOMAIN, "the first entry of CL_DEVICE_PARTITION_TYPE");
        if (domain == NEXT_DOMAIN)
            CHECK(got[1] > 0 && got[1] < NEXT_DOMAIN && !(got[1] & (got[1] - 1)),
                  "CL_DEVICE_PARTITION_TYPE does not name the one affinity domain that was used");
        else
            CHECK_EQUAL(got[1], domain, "the affinity domain in CL_DEVICE_PARTITION_TYPE");
        CHECK_AT_LEAST(units_of(parts[i]), 1, "a sub-device's CL_DEVICE_MAX_COMPUTE_UNITS");
        total += units_of(parts[i]);
    }
    CHECK_AT_LEAST(
        units_of(poclu_device()), total,
        "the parent's CL_DEVICE_MAX_COMPUTE_UNITS, which bounds the sum of its sub-devices,");
}

int main(void)
{
    static const char *const domains[] = {"numa", "l4", "l3", "l2", "l1", "next"};
    REQUIRE(poclu_since(120), "OpenCL 1.2");
    cl_device_id root = poclu_device();
    property units = units_of(root);

    CASE_IF(has_scheme(EQUALLY), "equally")
        for (property each = 1; each <= units; each += each < 4 ? 1 : (units + 3) / 4)
            CHECK_SPLIT(root, EQUALLY, each, 0);
    CASE_IF(has_scheme(BY_COUNTS), "by_counts") {
        CHECK_SPLIT(root, BY_COUNTS, 1, 1, 0, 0);
        CHECK_SPLIT(root, BY_COUNTS, units - 1, 1, 0, 0);
        CHECK_SPLIT(root, BY_COUNTS, 1, units - 1, 0, 0);
        if (units >= 4)
            CHECK_SPLIT(root, BY_COUNTS, 1, 2, units - 3, 0, 0);
    }
    CASE_IF(has_scheme(BY_COUNTS), "one_part") {
        CHECK_SPLIT(root, BY_COUNTS, 1, 0, 0);
        CHECK_SPLIT(root, BY_COUNTS, units, 0, 0);
    }
    CASE_IF(has_scheme(BY_COUNTS), "part_of_a_part") {
        const cl_device_id *parts = CHECK_SPLIT(root, BY_COUNTS, units > 2 ? units - 1 : 2, 0, 0);
        if (parts && device_splits(parts[0], EQUALLY))
            CHECK_SPLIT(parts[0], EQUALLY, 1, 0);
        if (parts && device_splits(parts[0], BY_COUNTS))
            CHECK_SPLIT(parts[0], BY_COUNTS, 1, units_of(parts[0]) - 1, 0, 0);
    }
    for (unsigned i = 0; i < POCLU_COUNT(domains); i++)
        CASE_IF(has_scheme(BY_DOMAIN) &&
                    poclu_needs(poclu_device_number(CL_DEVICE_PARTITION_AFFINITY_DOMAIN) >> i & 1,
                                "this affinity domain"),
                "by_domain.%s", domains[i])
            check_domain((property)1 << i);
    CASE_IF(has_scheme(BY_COUNTS), "spare_room") {
        const property how[] = {BY_COUNTS, 1, 1, 0, 0};
        cl_device_id *parts = poclu_alloc(4 * sizeof *parts);
        cl_uint count = 0;
        CHECK_CL_ERROR(clCreateSubDevices(root, how, 4, parts, &count));
        CHECK_EQUAL(count, 2, "num_devices_ret");
        CHECK_UNTOUCHED(parts + 2, 2 * sizeof *parts);
        CHECK_EQUAL(units_of(MADE(parts[0])) + units_of(MADE(parts[1])), 2,
                    "the sum of the sub-devices' compute units");
    }
    CASE_IF(has_scheme(BY_COUNTS), "no_count") {
        cl_device_id parts[2] = {NULL, NULL};
        CHECK_CL_ERROR(
            clCreateSubDevices(root, (property[]){BY_COUNTS, 1, 1, 0, 0}, 2, parts, NULL));
        for (int i = 0; i < 2; i++) {
            check_part(parts[i], root, 5);
            CHECK_CL_ERROR(clReleaseDevice(parts[i]));
        }
    }
    CASE_IF(device_has_halves(), "short_room")
        query_check_short_room(of_device(device_halves()[0]), CL_DEVICE_PARTITION_TYPE);
    CASE_IF(has_scheme(BY_COUNTS), "room_without_list") {
        cl_uint count = 0;
        CHECK_CL_ERROR(
            clCreateSubDevices(root, (property[]){BY_COUNTS, 1, 1, 0, 0}, 1, NULL, &count));
        CHECK_EQUAL(count, 2, "num_devices_ret");
    }
    return poclu_done();
}
