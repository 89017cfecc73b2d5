/* A sub-device is like its parent, leaves the parent as it was, and lives while it is needed. */
#include "lib/devices.h"

#define SIZE 100
#define ROUNDS 8

/* What cannot depend on the share of the hardware. */
static const cl_device_info inherited[] = {CL_DEVICE_TYPE,
                                           CL_DEVICE_PLATFORM,
                                           CL_DEVICE_NAME,
                                           CL_DEVICE_VENDOR,
                                           CL_DEVICE_VERSION,
                                           CL_DRIVER_VERSION,
                                           CL_DEVICE_PROFILE,
                                           CL_DEVICE_EXTENSIONS,
                                           CL_DEVICE_OPENCL_C_VERSION,
                                           CL_DEVICE_AVAILABLE,
                                           CL_DEVICE_COMPILER_AVAILABLE,
                                           CL_DEVICE_ADDRESS_BITS,
                                           CL_DEVICE_ENDIAN_LITTLE,
                                           CL_DEVICE_IMAGE_SUPPORT,
                                           CL_DEVICE_SINGLE_FP_CONFIG,
                                           CL_DEVICE_DOUBLE_FP_CONFIG,
                                           CL_DEVICE_MEM_BASE_ADDR_ALIGN,
                                           CL_DEVICE_MAX_PARAMETER_SIZE,
                                           CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS,
                                           CL_DEVICE_LOCAL_MEM_SIZE,
                                           CL_DEVICE_QUEUE_PROPERTIES,
                                           CL_DEVICE_EXECUTION_CAPABILITIES};

static void check_inherited(cl_device_id part, cl_device_info query)
{
    size_t size, want_size;
    poclu_trying("%s", poclu_name(query));
    const void *want = query_array(of_device(poclu_device()), query, 1, &want_size);
    const void *got = query_array(of_device(part), query, 1, &size);
    CHECK_EQUAL(size, want_size, "the size of the sub-device's answer");
    CHECK_BYTES(got, want, size);
}

static cl_uint references(cl_device_id device)
{
    return QUERY(cl_uint, of_device(device), CL_DEVICE_REFERENCE_COUNT);
}

/* A device that was deleted too soon tends to give its place to the next one, if nothing else is
 * allocated in between. */
static void release_and_check_kept(cl_device_id part)
{
    const cl_device_partition_property *how = device_halving();
    cl_uint room = (cl_uint)poclu_device_number(CL_DEVICE_MAX_COMPUTE_UNITS), count = 0;
    cl_device_id *others = poclu_alloc(room * sizeof *others);

    poclu_abandon_process();
    CHECK_CL_ERROR(clReleaseDevice(part));
    for (int i = 0; i < ROUNDS; i++) {
        CHECK_CL_ERROR(clCreateSubDevices(poclu_device(), how, room, others, &count));
        CHECK(!devices_include(others, count, part),
              "a new sub-device has the handle of one that is still in use");
    }
}

static void check_kept_by_context(void)
{
    cl_device_id part = device_halves()[1];
    cl_context context = context_for(part);
    release_and_check_kept(part);
    CHECK_CL_ERROR(clReleaseMemObject(buffer_in(context, poclu_alloc(SIZE), SIZE)));
    CHECK_CL_ERROR(clReleaseContext(context));
}

static void check_kept_by_queue(void)
{
    cl_device_id part = device_halves()[1];
    cl_context context = context_for(part);
    cl_command_queue queue = queue_for(context, part);
    const void *data = poclu_pattern(SIZE, 0);
    cl_mem buffer = buffer_in(context, data, SIZE);
    CHECK_CL_ERROR(clReleaseContext(context));
    release_and_check_kept(part);
    CHECK_QUERY_POINTER(of_queue(queue), CL_QUEUE_DEVICE, part);
    CHECK_BYTES(read_through(queue, buffer, SIZE), data, SIZE);
}

int main(void)
{
    REQUIRE(device_has_halves(), "a device that can be partitioned");
    cl_device_id root = poclu_device();

    CASE("like_parent") {
        cl_device_id part = device_halves()[1];
        for (size_t i = 0; i < POCLU_COUNT(inherited); i++)
            check_inherited(part, inherited[i]);
    }
    CASE("max_sub_devices") {
        struct queried part = of_device(device_halves()[1]);
        CHECK_AT_LEAST(
            QUERY(cl_uint, part, CL_DEVICE_MAX_COMPUTE_UNITS),
            QUERY(cl_uint, part, CL_DEVICE_PARTITION_MAX_SUB_DEVICES),
            "CL_DEVICE_MAX_COMPUTE_UNITS, which bounds CL_DEVICE_PARTITION_MAX_SUB_DEVICES,");
    }
    CASE("parent_unchanged") {
        cl_uint count, later_count;
        cl_ulong units = poclu_device_number(CL_DEVICE_MAX_COMPUTE_UNITS);
        const cl_device_id *listed = devices_of_type(CL_DEVICE_TYPE_ALL, &count);
        device_halves();
        const cl_device_id *later = devices_of_type(CL_DEVICE_TYPE_ALL, &later_count);
        devices_check_same(later, later_count, listed, count);
        CHECK_EQUAL(poclu_device_number(CL_DEVICE_MAX_COMPUTE_UNITS), units,
                    "the parent's CL_DEVICE_MAX_COMPUTE_UNITS");
        CHECK_EQUAL(references(root), 1, "the parent's CL_DEVICE_REFERENCE_COUNT");
    }
    CASE("not_in_context_from_type") {
        const cl_context_properties list[] = {CL_CONTEXT_PLATFORM,
                                              (cl_context_properties)poclu_platform(), 0};
        const cl_device_id *parts = device_halves();
        cl_context context =
            MADE(clCreateContextFromType(list, CL_DEVICE_TYPE_ALL, NULL, NULL, &poclu_err));
        size_t count;
        const cl_device_id *in =
            query_array(of_context(context), CL_CONTEXT_DEVICES, sizeof *in, &count);
        CHECK(!devices_include(in, count, parts[0]) && !devices_include(in, count, parts[1]),
              "a context from clCreateContextFromType holds a sub-device");
    }
    CASE("reference_count") {
        const cl_device_id *parts = device_halves();
        for (cl_uint step = 1; step <= 10; step++) {
            CHECK_CL_ERROR(step <= 5 ? clRetainDevice(parts[1]) : clReleaseDevice(parts[1]));
            CHECK_EQUAL(references(parts[1]), 1 + (step <= 5 ? step : 10 - step),
                        "CL_DEVICE_REFERENCE_COUNT");
            CHECK_EQUAL(references(parts[0]), 1,
                        "the other sub-device's CL_DEVICE_REFERENCE_COUNT");
        }
    }
    CASE("outlives_sibling_and_context") {
        const cl_device_id *parts = device_halves();
        CHECK_CL_ERROR(clReleaseDevice(parts[0]));
        CHECK_CL_ERROR(clReleaseContext(context_for(parts[1])));
        check_inherited(parts[1], CL_DEVICE_NAME);
        queue_for(context_for(parts[1]), parts[1]);
    }
    /* Whether a handle is used again depends on the state of the heap, so each has several tries.
     */
    CASE("kept_by_context")
        for (int i = 0; i < ROUNDS; i++)
            check_kept_by_context();
    CASE("kept_by_queue")
        for (int i = 0; i < ROUNDS; i++)
            check_kept_by_queue();
    return poclu_done();
}
