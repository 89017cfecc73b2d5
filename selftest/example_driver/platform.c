/* The one platform and its one device. */
#include "driver.h"

struct _cl_platform_id {
    enum kind none;
} the_platform;

struct _cl_device_id {
    enum kind none;
} the_device;

#define VERSION_1_0 CL_MAKE_VERSION(1, 0, 0)
#define VERSION_3_0 CL_MAKE_VERSION(3, 0, 0)

/* OpenCL C 1.1 requires all but the last. */
#define EXTENSIONS(X)                         \
    X("cl_khr_byte_addressable_store")        \
    X("cl_khr_global_int32_base_atomics")     \
    X("cl_khr_global_int32_extended_atomics") \
    X("cl_khr_local_int32_base_atomics")      \
    X("cl_khr_local_int32_extended_atomics")  \
    X("cles_khr_int64")
#define WITH_SPACE(name) name " "
#define WITH_VERSION(name) {VERSION_1_0, name},

/* Answers clGetPlatformIDs or clGetDeviceIDs with one handle. */
static cl_int list_one(const void *handle, cl_uint num_entries, void *entries, cl_uint *count)
{
    if (entries ? num_entries == 0 : !count)
        return CL_INVALID_VALUE;
    if (entries)
        memcpy(entries, &handle, sizeof handle);
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

/* What a NULL platform means is up to the implementation. Here it means the only one. */
static cl_int check_platform(cl_platform_id platform)
{
    return !platform || platform == &the_platform ? CL_SUCCESS : CL_INVALID_PLATFORM;
}

cl_int check_device_type(cl_device_type type)
{
    cl_device_type ours = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU;
    cl_device_type others = CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
    if (type != CL_DEVICE_TYPE_ALL && (!type || type & ~(ours | others)))
        return CL_INVALID_DEVICE_TYPE;
    return type & ours ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

cl_int check_devices(cl_uint count, const cl_device_id *devices)
{
    if (!count || !devices)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++)
        if (devices[i] != &the_device)
            return CL_INVALID_DEVICE;
    return CL_SUCCESS;
}

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *count)
{
    return list_one(&the_platform, num_entries, platforms, count);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint num_entries,
                      cl_device_id *devices, cl_uint *count)
{
    TRY(check_platform(platform));
    TRY(check_device_type(type));
    return list_one(&the_device, num_entries, devices, count);
}

cl_int clRetainDevice(cl_device_id device)
{
    return check_devices(1, &device);
}

cl_int clReleaseDevice(cl_device_id device)
{
    return check_devices(1, &device);
}

cl_int clUnloadPlatformCompiler(cl_platform_id platform)
{
    return platform == &the_platform ? CL_SUCCESS : CL_INVALID_PLATFORM;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size, void *value,
                         size_t *size_ret)
{
    TRY(check_platform(platform));
    switch (name) {
    case CL_PLATFORM_NAME:
        return ANSWER_TEXT("Example");
    case CL_PLATFORM_VENDOR:
        return ANSWER_TEXT("clbringup");
    case CL_PLATFORM_PROFILE:
        return ANSWER_TEXT("EMBEDDED_PROFILE");
    case CL_PLATFORM_VERSION:
        return ANSWER_TEXT("OpenCL 3.0 example");
    case CL_PLATFORM_NUMERIC_VERSION:
        return ANSWER(cl_version, VERSION_3_0);
    case CL_PLATFORM_EXTENSIONS:
        return ANSWER_TEXT(EXTENSIONS(WITH_SPACE));
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
        return ANSWER(cl_name_version, EXTENSIONS(WITH_VERSION));
    case CL_PLATFORM_HOST_TIMER_RESOLUTION:
        return ANSWER(cl_ulong, 0);
    default:
        return CL_INVALID_VALUE;
    }
}

/* The answers that are one number. Most are the least that the specification allows. */
#define UINT(name, number)                        \
    {                                             \
        CL_DEVICE_##name, sizeof(cl_uint), number \
    }
#define SIZE(name, number)                       \
    {                                            \
        CL_DEVICE_##name, sizeof(size_t), number \
    }
#define ULONG(name, number)                        \
    {                                              \
        CL_DEVICE_##name, sizeof(cl_ulong), number \
    }
#define WIDTH(type, number) \
    UINT(PREFERRED_VECTOR_WIDTH_##type, number), UINT(NATIVE_VECTOR_WIDTH_##type, number)

static const struct number {
    cl_device_info name;
    cl_uint size;
    cl_ulong number;
} numbers[] = {
    ULONG(TYPE, CL_DEVICE_TYPE_CPU),
    UINT(VENDOR_ID, 0),
    UINT(NUMERIC_VERSION, VERSION_3_0),
    UINT(AVAILABLE, CL_TRUE),
    UINT(REFERENCE_COUNT, 1),
    UINT(MAX_COMPUTE_UNITS, 1),
    UINT(MAX_CLOCK_FREQUENCY, 0),
    UINT(ADDRESS_BITS, 8 * sizeof(void *)),
    UINT(MAX_WORK_ITEM_DIMENSIONS, 3),
    SIZE(MAX_WORK_GROUP_SIZE, 1),
    SIZE(PREFERRED_WORK_GROUP_SIZE_MULTIPLE, 1),
    ULONG(EXECUTION_CAPABILITIES, CL_EXEC_KERNEL),
    ULONG(QUEUE_ON_HOST_PROPERTIES, QUEUE_FLAGS),
    UINT(PREFERRED_INTEROP_USER_SYNC, CL_TRUE),
    SIZE(PRINTF_BUFFER_SIZE, 1024),
    SIZE(MAX_PARAMETER_SIZE, 256),

    ULONG(GLOBAL_MEM_SIZE, EXAMPLE_MEMORY),
    ULONG(MAX_MEM_ALLOC_SIZE, MAX_BUFFER_SIZE),
    UINT(MEM_BASE_ADDR_ALIGN, 8 * ALIGNMENT),
    UINT(MIN_DATA_TYPE_ALIGN_SIZE, ALIGNMENT),
    UINT(HOST_UNIFIED_MEMORY, CL_TRUE),
    UINT(ERROR_CORRECTION_SUPPORT, CL_FALSE),
    UINT(GLOBAL_MEM_CACHE_TYPE, CL_NONE),
    UINT(GLOBAL_MEM_CACHELINE_SIZE, 0),
    ULONG(GLOBAL_MEM_CACHE_SIZE, 0),
    ULONG(MAX_CONSTANT_BUFFER_SIZE, 1024),
    UINT(MAX_CONSTANT_ARGS, 4),
    UINT(LOCAL_MEM_TYPE, CL_GLOBAL),
    ULONG(LOCAL_MEM_SIZE, LOCAL_MEMORY_SIZE),
    ULONG(ATOMIC_MEMORY_CAPABILITIES,
          CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP),
    ULONG(ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_ORDER_RELAXED |
                                         CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
                                         CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP),
    UINT(PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, 0),
    UINT(PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, 0),
    UINT(PREFERRED_LOCAL_ATOMIC_ALIGNMENT, 0),

    WIDTH(CHAR, 1),
    WIDTH(SHORT, 1),
    WIDTH(INT, 1),
    WIDTH(LONG, 1),
    WIDTH(FLOAT, 1),
    ULONG(SINGLE_FP_CONFIG, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN),

    /* What the device lacks. */
    WIDTH(DOUBLE, 0),
    WIDTH(HALF, 0),
    ULONG(DOUBLE_FP_CONFIG, 0),
    UINT(COMPILER_AVAILABLE, CL_FALSE),
    UINT(LINKER_AVAILABLE, CL_FALSE),
    UINT(IMAGE_SUPPORT, CL_FALSE),
    UINT(MAX_READ_IMAGE_ARGS, 0),
    UINT(MAX_WRITE_IMAGE_ARGS, 0),
    UINT(MAX_READ_WRITE_IMAGE_ARGS, 0),
    SIZE(IMAGE2D_MAX_WIDTH, 0),
    SIZE(IMAGE2D_MAX_HEIGHT, 0),
    SIZE(IMAGE3D_MAX_WIDTH, 0),
    SIZE(IMAGE3D_MAX_HEIGHT, 0),
    SIZE(IMAGE3D_MAX_DEPTH, 0),
    SIZE(IMAGE_MAX_BUFFER_SIZE, 0),
    SIZE(IMAGE_MAX_ARRAY_SIZE, 0),
    UINT(IMAGE_PITCH_ALIGNMENT, 0),
    UINT(IMAGE_BASE_ADDRESS_ALIGNMENT, 0),
    UINT(MAX_SAMPLERS, 0),
    UINT(PIPE_SUPPORT, CL_FALSE),
    UINT(MAX_PIPE_ARGS, 0),
    UINT(PIPE_MAX_ACTIVE_RESERVATIONS, 0),
    UINT(PIPE_MAX_PACKET_SIZE, 0),
    ULONG(SVM_CAPABILITIES, 0),
    ULONG(DEVICE_ENQUEUE_CAPABILITIES, 0),
    ULONG(QUEUE_ON_DEVICE_PROPERTIES, 0),
    UINT(QUEUE_ON_DEVICE_PREFERRED_SIZE, 0),
    UINT(QUEUE_ON_DEVICE_MAX_SIZE, 0),
    UINT(MAX_ON_DEVICE_QUEUES, 0),
    UINT(MAX_ON_DEVICE_EVENTS, 0),
    UINT(PARTITION_MAX_SUB_DEVICES, 0),
    ULONG(PARTITION_AFFINITY_DOMAIN, 0),
    SIZE(MAX_GLOBAL_VARIABLE_SIZE, 0),
    SIZE(GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, 0),
    UINT(MAX_NUM_SUB_GROUPS, 0),
    UINT(SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, CL_FALSE),
    UINT(NON_UNIFORM_WORK_GROUP_SUPPORT, CL_FALSE),
    UINT(WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, CL_FALSE),
    UINT(GENERIC_ADDRESS_SPACE_SUPPORT, CL_FALSE),
};

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value,
                       size_t *size_ret)
{
    TRY(check_devices(1, &device));
    for (const struct number *n = numbers; n < numbers + sizeof numbers / sizeof *n; n++)
        if (n->name == name)
            return n->size == sizeof(cl_uint) ? ANSWER(cl_uint, (cl_uint)n->number)
                                              : ANSWER(cl_ulong, n->number);
    switch (name) {
    case CL_DEVICE_NAME:
        return ANSWER_TEXT("host processor");
    case CL_DEVICE_VENDOR:
        return clGetPlatformInfo(NULL, CL_PLATFORM_VENDOR, size, value, size_ret);
    case CL_DEVICE_PROFILE:
        return clGetPlatformInfo(NULL, CL_PLATFORM_PROFILE, size, value, size_ret);
    case CL_DEVICE_VERSION:
        return clGetPlatformInfo(NULL, CL_PLATFORM_VERSION, size, value, size_ret);
    case CL_DEVICE_EXTENSIONS:
        return clGetPlatformInfo(NULL, CL_PLATFORM_EXTENSIONS, size, value, size_ret);
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
        return clGetPlatformInfo(NULL, CL_PLATFORM_EXTENSIONS_WITH_VERSION, size, value, size_ret);
    case CL_DRIVER_VERSION:
        return ANSWER_TEXT("1.0");
    case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED:
        return ANSWER_TEXT("v0000-01-01-00");
    case CL_DEVICE_OPENCL_C_VERSION:
        return ANSWER_TEXT("OpenCL C 1.2 example");
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
        return ANSWER(cl_name_version, {VERSION_1_0, "OpenCL C"},
                      {CL_MAKE_VERSION(1, 1, 0), "OpenCL C"},
                      {CL_MAKE_VERSION(1, 2, 0), "OpenCL C"}, {VERSION_3_0, "OpenCL C"});
    case CL_DEVICE_OPENCL_C_FEATURES:
        return ANSWER(cl_name_version, {VERSION_3_0, "__opencl_c_int64"});
    case CL_DEVICE_PLATFORM:
        return ANSWER(cl_platform_id, &the_platform);
    case CL_DEVICE_PARENT_DEVICE:
        return ANSWER(cl_device_id, NULL);
    case CL_DEVICE_PARTITION_PROPERTIES:
        return ANSWER(cl_device_partition_property, 0);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return ANSWER(size_t, 1, 1, 1);
    case CL_DEVICE_PROFILING_TIMER_RESOLUTION:
        return ANSWER(size_t, (size_t)timer_resolution());
    case CL_DEVICE_ENDIAN_LITTLE:
        return ANSWER(cl_bool, *(const char *)&(int){1});
    case CL_DEVICE_IL_VERSION:
    case CL_DEVICE_BUILT_IN_KERNELS:
        return ANSWER_TEXT("");
    case CL_DEVICE_ILS_WITH_VERSION:
    case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
    case CL_DEVICE_PARTITION_TYPE:
        return ANSWER_BYTES(NULL, 0);
    default:
        return CL_INVALID_VALUE;
    }
}
