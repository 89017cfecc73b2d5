#include "devices.h"

#include "name_lists.h"

int platform_version(void)
{
    return version_of_text(query_text(of_platform(poclu_platform()), CL_PLATFORM_VERSION),
                           "OpenCL ");
}

cl_device_id *devices_of_type(cl_device_type type, cl_uint *count)
{
    cl_int status = clGetDeviceIDs(poclu_platform(), type, 0, NULL, count);
    CHECK_STATUS(status, CL_SUCCESS, CL_DEVICE_NOT_FOUND);
    if (status == CL_DEVICE_NOT_FOUND) {
        *count = 0;
        return NULL;
    }
    CHECK(*count >= 1 && *count < 4096, "clGetDeviceIDs succeeded, with %u devices", *count);
    cl_device_id *devices = poclu_alloc(*count * sizeof *devices);
    CHECK_CL_ERROR(clGetDeviceIDs(poclu_platform(), type, *count, devices, NULL));
    return devices;
}

bool devices_include(const cl_device_id *devices, size_t count, cl_device_id device)
{
    for (size_t i = 0; i < count; i++)
        if (devices[i] == device)
            return true;
    return false;
}

void devices_check_same(const cl_device_id *got, size_t got_count, const cl_device_id *want,
                        size_t want_count)
{
    CHECK(got_count == want_count, "the list has %zu devices, want %zu", got_count, want_count);
    for (size_t i = 0; i < want_count; i++)
        CHECK(devices_include(got, got_count, want[i]), "the list lacks device %zu", i);
}

cl_device_type device_type(void)
{
    return poclu_device_number(CL_DEVICE_TYPE) & ~(cl_device_type)CL_DEVICE_TYPE_DEFAULT;
}

cl_device_type devices_missing_type(void)
{
    cl_uint count;
    cl_device_type present = 0;
    const cl_device_id *all = devices_of_type(CL_DEVICE_TYPE_ALL, &count);
    for (cl_uint i = 0; i < count; i++)
        present |= QUERY(cl_device_type, of_device(all[i]), CL_DEVICE_TYPE);
    for (cl_device_type type = CL_DEVICE_TYPE_CPU; type <= CL_DEVICE_TYPE_ACCELERATOR; type <<= 1)
        if (!(present & type))
            return type;
    return 0;
}

bool device_is_not_custom(void)
{
    return poclu_needs(!(device_type() & CL_DEVICE_TYPE_CUSTOM), "a device that is not custom");
}

bool device_has_compiler(void)
{
    return poclu_needs(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a compiler");
}

bool device_has_native_kernels(void)
{
    cl_ulong capabilities = poclu_device_number(CL_DEVICE_EXECUTION_CAPABILITIES);
    return poclu_needs(capabilities & CL_EXEC_NATIVE_KERNEL, "native kernels");
}

bool device_has_sub_groups(void)
{
    return poclu_since(210) &&
           poclu_needs(poclu_device_number(CL_DEVICE_MAX_NUM_SUB_GROUPS), "sub-groups");
}

bool device_has_timers(void)
{
    struct queried platform = of_platform(poclu_platform());
    return poclu_since(210) &&
           poclu_needs(QUERY(cl_ulong, platform, CL_PLATFORM_HOST_TIMER_RESOLUTION),
                       "device and host timers");
}

bool device_has_queue_properties(cl_command_queue_properties properties)
{
    cl_ulong missing = properties & ~poclu_device_number(CL_DEVICE_QUEUE_PROPERTIES);
    return poclu_needs(!missing, missing & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
                                     ? "out-of-order queues"
                                     : "queues with profiling");
}

bool device_lacks(cl_device_info query, const char *feature)
{
    return poclu_needs(!poclu_device_number(query), poclu_format("a device without %s", feature));
}

bool device_lacks_svm(void)
{
    return device_lacks(CL_DEVICE_SVM_CAPABILITIES, "shared virtual memory");
}

bool device_lacks_il(void)
{
    return poclu_needs(!*poclu_device_text(CL_DEVICE_IL_VERSION),
                       "a device without an intermediate language");
}

bool device_splits(cl_device_id device, cl_device_partition_property scheme)
{
    if (!poclu_since(120) ||
        !poclu_needs(QUERY(cl_uint, of_device(device), CL_DEVICE_PARTITION_MAX_SUB_DEVICES) >= 2,
                     "a device that can be partitioned"))
        return false;
    size_t count;
    const cl_device_partition_property *schemes =
        query_array(of_device(device), CL_DEVICE_PARTITION_PROPERTIES, sizeof *schemes, &count);
    for (size_t i = 0; i < count; i++)
        if (schemes[i] == scheme)
            return true;
    return poclu_needs(false, poclu_name(scheme));
}

cl_device_id *device_split(cl_device_id parent, const cl_device_partition_property *how,
                           cl_uint *count)
{
    cl_uint made = 0;
    *count = 0;
    CHECK_CL_ERROR(clCreateSubDevices(parent, how, 0, NULL, count));
    CHECK(*count >= 1 && *count < 65536, "clCreateSubDevices counts %u sub-devices", *count);
    cl_device_id *parts = poclu_alloc((*count + 1) * sizeof *parts);
    CHECK_CL_ERROR(clCreateSubDevices(parent, how, *count, parts, &made));
    CHECK_EQUAL(made, *count, "num_devices_ret");
    CHECK_UNTOUCHED(parts + made, sizeof *parts);
    for (cl_uint i = 0; i < made; i++) {
        CHECK(parts[i] && parts[i] != parent && !devices_include(parts, i, parts[i]),
              "sub-device %u is not a new device", i);
        poclu_keep(parts[i]);
    }
    return parts;
}

bool device_has_halves(void)
{
    return device_splits(poclu_device(), CL_DEVICE_PARTITION_EQUALLY) ||
           device_splits(poclu_device(), CL_DEVICE_PARTITION_BY_COUNTS);
}

const cl_device_partition_property *device_halving(void)
{
    cl_device_partition_property half = poclu_device_number(CL_DEVICE_MAX_COMPUTE_UNITS) / 2;
    cl_device_partition_property how[] = {CL_DEVICE_PARTITION_BY_COUNTS, half, half, 0, 0};
    if (!device_splits(poclu_device(), CL_DEVICE_PARTITION_BY_COUNTS)) {
        how[0] = CL_DEVICE_PARTITION_EQUALLY;
        how[2] = 0;
    }
    return memcpy(poclu_alloc(sizeof how), how, sizeof how);
}

cl_device_id *device_halves(void)
{
    cl_uint count;
    cl_device_id *parts = device_split(poclu_device(), device_halving(), &count);
    CHECK_AT_LEAST(count, 2, "the number of sub-devices");
    return parts;
}

size_t device_largest_type(void)
{
    return poclu_has("__opencl_c_int64") ? sizeof(cl_long16) : sizeof(cl_int16);
}

cl_context context_for(cl_device_id device)
{
    return MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &poclu_err));
}

cl_command_queue queue_for(cl_context context, cl_device_id device)
{
    return MADE(clCreateCommandQueue(context, device, 0, &poclu_err));
}

cl_mem buffer_in(cl_context context, const void *data, size_t size)
{
    return MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, (void *)data, &poclu_err));
}

void *read_through(cl_command_queue queue, cl_mem buffer, size_t size)
{
    void *data = poclu_alloc(size);
    poclu_inside(); /* the read only shows what the call under test did */
    CHECK_CL_ERROR(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, data, 0, NULL, NULL));
    return data;
}

const char add_source[] = "#ifndef EXTRA\n#define EXTRA 0\n#endif\n"
                          "kernel void add(global uint *sum, global const uint *x, uint y)\n"
                          "{ sum[get_global_id(0)] = x[get_global_id(0)] + y + EXTRA; }\n";

cl_program add_program(cl_context context)
{
    REQUIRE(device_has_compiler(), "a compiler");
    const char *source = add_source;
    return MADE(clCreateProgramWithSource(context, 1, &source, NULL, &poclu_err));
}

cl_kernel add_kernel(cl_context context)
{
    cl_program program = add_program(context);
    cl_int status = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    if (status == CL_BUILD_PROGRAM_FAILURE)
        poclu_block("clBuildProgram returned CL_BUILD_PROGRAM_FAILURE; %s",
                    query_failure_log(program));
    CHECK_CL_ERROR(status);
    return poclu_kernel(program, "add");
}

void add_enqueue(cl_command_queue queue, cl_kernel kernel, cl_mem sum, cl_mem x, cl_uint y,
                 size_t count)
{
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof sum, &sum));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof x, &x));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 2, sizeof y, &y));
    CHECK_CL_ERROR(
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, (size_t[]){1}, 0, NULL, NULL));
}

void add_check(cl_command_queue queue, cl_kernel kernel, cl_uint y, cl_uint extra)
{
    enum { COUNT = 37, SIZE = (COUNT + 1) * sizeof(cl_uint) };
    cl_context context = QUERY_POINTER(of_queue(queue), CL_QUEUE_CONTEXT);
    cl_uint *x = poclu_pattern(SIZE, y), *want = poclu_alloc(SIZE);
    cl_mem sum = buffer_in(context, want, SIZE);

    add_enqueue(queue, kernel, sum, buffer_in(context, x, SIZE), y, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        want[i] = x[i] + y + extra;
    CHECK_ARRAY((cl_uint *)read_through(queue, sum, SIZE), want, COUNT + 1);
}
