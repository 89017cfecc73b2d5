/* The device answers every query of its version and extensions, with the right type. */
#include "driver.h"
#include "lib/query.h"

#ifndef CL_DEVICE_SPIRV_EXTENSIONS_KHR
#define CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR 0x12B9
#define CL_DEVICE_SPIRV_EXTENSIONS_KHR 0x12BA
#define CL_DEVICE_SPIRV_CAPABILITIES_KHR 0x12BB
#endif

/* A query exists from a version on, or with an extension. */
// clang-format off
#define ROW(query, shape, type, since) {#query, NULL, query, shape, sizeof(type), since}
#define ROW_OR(query, shape, type, since, extension) \
    {#query, extension, query, shape, sizeof(type), since}
// clang-format on
#define NEVER 9999

/* A VARIABLE value may differ from call to call, or be undefined. */
enum shape { ONE, VARIABLE, BOOLEAN, TEXT, ARRAY, STRINGS };

static const struct row {
    const char *name, *extension;
    unsigned short query, shape, size, since;
} rows[] = {
    ROW(CL_DEVICE_TYPE, ONE, cl_device_type, 100),
    ROW(CL_DEVICE_VENDOR_ID, ONE, cl_uint, 100),
    ROW(CL_DEVICE_MAX_COMPUTE_UNITS, ONE, cl_uint, 100),
    ROW(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, ONE, cl_uint, 100),
    ROW(CL_DEVICE_MAX_WORK_ITEM_SIZES, ARRAY, size_t, 100),
    ROW(CL_DEVICE_MAX_WORK_GROUP_SIZE, ONE, size_t, 100),
    ROW(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, ONE, cl_uint, 100),
    ROW(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, ONE, cl_uint, 100),
    ROW(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, ONE, cl_uint, 100),
    ROW(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, ONE, cl_uint, 100),
    ROW(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, ONE, cl_uint, 100),
    ROW(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, ONE, cl_uint, 100),
    ROW(CL_DEVICE_ADDRESS_BITS, ONE, cl_uint, 100),
    ROW(CL_DEVICE_MAX_CLOCK_FREQUENCY, VARIABLE, cl_uint, 100),
    ROW(CL_DEVICE_MAX_MEM_ALLOC_SIZE, ONE, cl_ulong, 100),
    ROW(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, ONE, cl_ulong, 100),
    ROW(CL_DEVICE_GLOBAL_MEM_SIZE, ONE, cl_ulong, 100),
    ROW(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, ONE, cl_ulong, 100),
    ROW(CL_DEVICE_LOCAL_MEM_SIZE, ONE, cl_ulong, 100),
    ROW(CL_DEVICE_IMAGE_SUPPORT, BOOLEAN, cl_bool, 100),
    ROW(CL_DEVICE_ERROR_CORRECTION_SUPPORT, BOOLEAN, cl_bool, 100),
    ROW(CL_DEVICE_ENDIAN_LITTLE, BOOLEAN, cl_bool, 100),
    ROW(CL_DEVICE_AVAILABLE, BOOLEAN, cl_bool, 100),
    ROW(CL_DEVICE_COMPILER_AVAILABLE, BOOLEAN, cl_bool, 100),
    ROW(CL_DEVICE_MAX_READ_IMAGE_ARGS, ONE, cl_uint, 100),
    ROW(CL_DEVICE_MAX_WRITE_IMAGE_ARGS, ONE, cl_uint, 100),
    ROW(CL_DEVICE_MAX_SAMPLERS, ONE, cl_uint, 100),
    ROW(CL_DEVICE_MEM_BASE_ADDR_ALIGN, ONE, cl_uint, 100),
    ROW(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, ONE, cl_uint, 100),
    ROW(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, ONE, cl_uint, 100),
    ROW(CL_DEVICE_MAX_CONSTANT_ARGS, ONE, cl_uint, 100),
    ROW(CL_DEVICE_IMAGE2D_MAX_WIDTH, ONE, size_t, 100),
    ROW(CL_DEVICE_IMAGE2D_MAX_HEIGHT, ONE, size_t, 100),
    ROW(CL_DEVICE_IMAGE3D_MAX_WIDTH, ONE, size_t, 100),
    ROW(CL_DEVICE_IMAGE3D_MAX_HEIGHT, ONE, size_t, 100),
    ROW(CL_DEVICE_IMAGE3D_MAX_DEPTH, ONE, size_t, 100),
    ROW(CL_DEVICE_MAX_PARAMETER_SIZE, ONE, size_t, 100),
    ROW(CL_DEVICE_PROFILING_TIMER_RESOLUTION, ONE, size_t, 100),
    ROW(CL_DEVICE_SINGLE_FP_CONFIG, ONE, cl_device_fp_config, 100),
    ROW(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, ONE, cl_device_mem_cache_type, 100),
    ROW(CL_DEVICE_LOCAL_MEM_TYPE, ONE, cl_device_local_mem_type, 100),
    ROW(CL_DEVICE_EXECUTION_CAPABILITIES, ONE, cl_device_exec_capabilities, 100),
    ROW(CL_DEVICE_QUEUE_PROPERTIES, ONE, cl_command_queue_properties, 100),
    ROW(CL_DEVICE_PLATFORM, ONE, cl_platform_id, 100),
    ROW(CL_DEVICE_NAME, TEXT, char, 100),
    ROW(CL_DEVICE_VENDOR, TEXT, char, 100),
    ROW(CL_DRIVER_VERSION, TEXT, char, 100),
    ROW(CL_DEVICE_PROFILE, TEXT, char, 100),
    ROW(CL_DEVICE_VERSION, TEXT, char, 100),
    ROW(CL_DEVICE_EXTENSIONS, TEXT, char, 100),
    ROW(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, ONE, cl_uint, 110),
    ROW(CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, ONE, cl_uint, 110),
    ROW(CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, ONE, cl_uint, 110),
    ROW(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, ONE, cl_uint, 110),
    ROW(CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, ONE, cl_uint, 110),
    ROW(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, ONE, cl_uint, 110),
    ROW(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, ONE, cl_uint, 110),
    ROW(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, ONE, cl_uint, 110),
    ROW(CL_DEVICE_HOST_UNIFIED_MEMORY, BOOLEAN, cl_bool, 110),
    ROW(CL_DEVICE_OPENCL_C_VERSION, TEXT, char, 110),
    ROW_OR(CL_DEVICE_DOUBLE_FP_CONFIG, ONE, cl_device_fp_config, 120, "cl_khr_fp64"),
    ROW(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, ONE, size_t, 120),
    ROW(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, ONE, size_t, 120),
    ROW(CL_DEVICE_PRINTF_BUFFER_SIZE, ONE, size_t, 120),
    ROW(CL_DEVICE_LINKER_AVAILABLE, BOOLEAN, cl_bool, 120),
    ROW(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, BOOLEAN, cl_bool, 120),
    ROW(CL_DEVICE_BUILT_IN_KERNELS, TEXT, char, 120),
    ROW(CL_DEVICE_PARENT_DEVICE, ONE, cl_device_id, 120),
    ROW(CL_DEVICE_PARTITION_MAX_SUB_DEVICES, ONE, cl_uint, 120),
    ROW(CL_DEVICE_REFERENCE_COUNT, ONE, cl_uint, 120),
    ROW(CL_DEVICE_PARTITION_PROPERTIES, ARRAY, cl_device_partition_property, 120),
    ROW(CL_DEVICE_PARTITION_TYPE, ARRAY, cl_device_partition_property, 120),
    ROW(CL_DEVICE_PARTITION_AFFINITY_DOMAIN, ONE, cl_device_affinity_domain, 120),
    ROW_OR(CL_DEVICE_IMAGE_PITCH_ALIGNMENT, ONE, cl_uint, 200, "cl_khr_image2d_from_buffer"),
    ROW_OR(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, ONE, cl_uint, 200, "cl_khr_image2d_from_buffer"),
    ROW(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, ONE, cl_uint, 200),
    ROW(CL_DEVICE_MAX_PIPE_ARGS, ONE, cl_uint, 200),
    ROW(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, ONE, cl_uint, 200),
    ROW(CL_DEVICE_PIPE_MAX_PACKET_SIZE, ONE, cl_uint, 200),
    ROW(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, ONE, cl_uint, 200),
    ROW(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, ONE, cl_uint, 200),
    ROW(CL_DEVICE_MAX_ON_DEVICE_QUEUES, ONE, cl_uint, 200),
    ROW(CL_DEVICE_MAX_ON_DEVICE_EVENTS, ONE, cl_uint, 200),
    ROW(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, ONE, cl_uint, 200),
    ROW(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, ONE, cl_uint, 200),
    ROW(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, ONE, cl_uint, 200),
    ROW(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, ONE, size_t, 200),
    ROW(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, ONE, size_t, 200),
    ROW(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, ONE, cl_command_queue_properties, 200),
    ROW(CL_DEVICE_SVM_CAPABILITIES, ONE, cl_device_svm_capabilities, 200),
    ROW_OR(CL_DEVICE_IL_VERSION, TEXT, char, 210, "cl_khr_il_program"),
    ROW(CL_DEVICE_MAX_NUM_SUB_GROUPS, ONE, cl_uint, 210),
    ROW(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, BOOLEAN, cl_bool, 210),
    ROW_OR(CL_DEVICE_NUMERIC_VERSION, ONE, cl_version, 300, "cl_khr_extended_versioning"),
    ROW_OR(CL_DEVICE_EXTENSIONS_WITH_VERSION, ARRAY, cl_name_version, 300,
           "cl_khr_extended_versioning"),
    ROW_OR(CL_DEVICE_ILS_WITH_VERSION, ARRAY, cl_name_version, 300, "cl_khr_extended_versioning"),
    ROW_OR(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, ARRAY, cl_name_version, 300,
           "cl_khr_extended_versioning"),
    ROW(CL_DEVICE_OPENCL_C_ALL_VERSIONS, ARRAY, cl_name_version, 300),
    ROW(CL_DEVICE_OPENCL_C_FEATURES, ARRAY, cl_name_version, 300),
    ROW(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, ONE, cl_device_atomic_capabilities, 300),
    ROW(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, ONE, cl_device_atomic_capabilities, 300),
    ROW(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, BOOLEAN, cl_bool, 300),
    ROW(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, BOOLEAN, cl_bool, 300),
    ROW(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, BOOLEAN, cl_bool, 300),
    ROW(CL_DEVICE_PIPE_SUPPORT, BOOLEAN, cl_bool, 300),
    ROW(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, ONE, cl_device_device_enqueue_capabilities, 300),
    ROW(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, ONE, size_t, 300),
    ROW(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, TEXT, char, 300),
    ROW_OR(CL_DEVICE_UUID_KHR, ONE, cl_uchar[16], 310, "cl_khr_device_uuid"),
    ROW_OR(CL_DRIVER_UUID_KHR, ONE, cl_uchar[16], 310, "cl_khr_device_uuid"),
    ROW_OR(CL_DEVICE_LUID_VALID_KHR, BOOLEAN, cl_bool, 310, "cl_khr_device_uuid"),
    ROW_OR(CL_DEVICE_LUID_KHR, VARIABLE, cl_uchar[8], 310, "cl_khr_device_uuid"),
    ROW_OR(CL_DEVICE_NODE_MASK_KHR, VARIABLE, cl_uint, 310, "cl_khr_device_uuid"),
    ROW_OR(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR, ONE, cl_bitfield, 310,
           "cl_khr_integer_dot_product"),
    ROW(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR, ONE, cl_bool[6], 310),
    ROW(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR, ONE, cl_bool[6],
        310),
    ROW_OR(CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR, STRINGS, char *, 310,
           "cl_khr_spirv_queries"),
    ROW_OR(CL_DEVICE_SPIRV_EXTENSIONS_KHR, STRINGS, char *, 310, "cl_khr_spirv_queries"),
    ROW_OR(CL_DEVICE_SPIRV_CAPABILITIES_KHR, ARRAY, cl_uint, 310, "cl_khr_spirv_queries"),
    ROW_OR(CL_DEVICE_HALF_FP_CONFIG, ONE, cl_device_fp_config, NEVER, "cl_khr_fp16"),
    ROW_OR(CL_DEVICE_PCI_BUS_INFO_KHR, ONE, cl_uint[4], NEVER, "cl_khr_pci_bus_info"),
    ROW_OR(CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR, ONE, cl_version, NEVER,
           "cl_khr_extended_versioning"),
};

static void check_answer(const struct row *row)
{
    struct queried device = of_device(poclu_device());
    size_t size = SIZE_MAX, count;
    CHECK_CL_ERROR(clGetDeviceInfo(poclu_device(), row->query, 0, NULL, &size));

    if (row->shape == TEXT) {
        CHECK_EQUAL(size, strlen(query_text(device, row->query)) + 1,
                    "the size of the string, with its NUL,");
    } else if (row->shape == VARIABLE) {
        CHECK_EQUAL(size, row->size, "the size of the value");
        CHECK_CL_ERROR(query_status(device, row->query));
    } else {
        const void *answer = query_array(device, row->query, row->size, &count);
        CHECK_EQUAL(size, row->size * (row->shape < ARRAY ? 1 : count), "the size of the value");
        if (row->shape == BOOLEAN)
            CHECK(*(const cl_bool *)answer <= CL_TRUE, "the value is neither CL_TRUE nor CL_FALSE");
        for (size_t i = 0; row->shape == STRINGS && i < count; i++)
            CHECK(((char *const *)answer)[i] && ((char *const *)answer)[i][0],
                  "the array holds a NULL pointer or an empty string");
    }
}

static bool has_query(const struct row *row)
{
    if (row->extension)
        return poclu_version() >= row->since || poclu_has(row->extension);
    return poclu_since(row->since);
}

int main(void)
{
    struct queried device = of_device(poclu_device());

    for (const struct row *row = rows; row < rows + POCLU_COUNT(rows); row++) {

        CASE_IF(has_query(row), "%s", row->name) {
            check_answer(row);
            query_check_short_room(device, row->query);
        }
    }
    REJECTS("no_such_query", CL_INVALID_VALUE, query_status(device, NO_SUCH_QUERY));
    REJECTS("platform_query", CL_INVALID_VALUE, query_status(device, CL_PLATFORM_NAME));
    REJECTS("null_device", CL_INVALID_DEVICE, query_status(of_device(NULL), CL_DEVICE_NAME));
    return poclu_done();
}
