/* Extensions, OpenCL C features and capability queries tell one story of what the device has. */
#include "lib/name_lists.h"

#define ANY (~0u)
#define ATOMICS CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES

static const struct {
    const char *name;
    cl_device_info query;
    cl_uint flags;
} features[] = {
    {"images", CL_DEVICE_IMAGE_SUPPORT, ANY},
    {"read_write_images", CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, ANY},
    {"fp64", CL_DEVICE_DOUBLE_FP_CONFIG, ANY},
    {"pipes", CL_DEVICE_PIPE_SUPPORT, ANY},
    {"device_enqueue", CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, ANY},
    {"generic_address_space", CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, ANY},
    {"program_scope_global_variables", CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, ANY},
    {"subgroups", CL_DEVICE_MAX_NUM_SUB_GROUPS, ANY},
    {"work_group_collective_functions", CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, ANY},
    {"atomic_order_acq_rel", ATOMICS, CL_DEVICE_ATOMIC_ORDER_ACQ_REL},
    {"atomic_order_seq_cst", ATOMICS, CL_DEVICE_ATOMIC_ORDER_SEQ_CST},
    {"atomic_scope_device", ATOMICS, CL_DEVICE_ATOMIC_SCOPE_DEVICE},
    {"atomic_scope_all_devices", ATOMICS, CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES},
};

static bool lists_feature(const char *name)
{
    size_t count;
    const char *wanted = poclu_format("__opencl_c_%s", name);
    const cl_name_version *all =
        query_array(of_device(poclu_device()), CL_DEVICE_OPENCL_C_FEATURES, sizeof *all, &count);
    for (size_t i = 0; i < count; i++)
        if (strncmp(all[i].name, wanted, sizeof all[i].name) == 0)
            return true;
    return false;
}

static bool reports(cl_device_info query)
{
    return poclu_device_number(query) != 0;
}

static void check_extensions(const char *required)
{
    names_check_within(required, query_text(of_device(poclu_device()), CL_DEVICE_EXTENSIONS),
                       "CL_DEVICE_EXTENSIONS");
}

int main(void)
{
    int version = poclu_version();
    bool has_feature_list = version >= 300 && reports(CL_DEVICE_COMPILER_AVAILABLE);
    bool full_profile = !poclu_embedded();

    for (size_t i = 0; i < POCLU_COUNT(features); i++)
        CASE_IF(has_feature_list, "%s", features[i].name) {
            bool capable = poclu_device_number(features[i].query) &
                           (features[i].flags == ANY ? CL_ULONG_MAX : features[i].flags);
            CHECK(lists_feature(features[i].name) == capable,
                  "%s says %s, but the OpenCL C features say otherwise",
                  poclu_name(features[i].query), capable ? "yes" : "no");
        }
    CASE_IF(has_feature_list, "int64")
        CHECK_EQUAL(lists_feature("int64"), full_profile || poclu_has("cles_khr_int64"));
    CASE_IF(has_feature_list, "3d_image_writes") {
        CHECK_EQUAL(lists_feature("3d_image_writes"), poclu_has("cl_khr_3d_image_writes"));
        TEST_ASSERT(!lists_feature("3d_image_writes") || reports(CL_DEVICE_IMAGE_SUPPORT));
    }
    CASE_IF(has_feature_list && poclu_has("cl_khr_integer_dot_product"), "dot_product") {
        cl_ulong flags = poclu_device_number(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR);
        TEST_ASSERT(lists_feature("integer_dot_product_input_4x8bit_packed"));
        CHECK_EQUAL(lists_feature("integer_dot_product_input_4x8bit"),
                    !!(flags & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR));
    }
    CASE_IF(version >= 300, "prerequisites") {
        bool generic = reports(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT);
        TEST_ASSERT(generic || !reports(CL_DEVICE_PIPE_SUPPORT));
        if (reports(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES))
            TEST_ASSERT(generic && reports(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE));
    }
    CASE_IF(version >= 120, "compiler_has_linker")
        TEST_ASSERT(reports(CL_DEVICE_LINKER_AVAILABLE) || !reports(CL_DEVICE_COMPILER_AVAILABLE));
    CASE_IF(version >= 120, "cl_khr_fp64") {
        CHECK_EQUAL(poclu_has("cl_khr_fp64"), reports(CL_DEVICE_DOUBLE_FP_CONFIG));
        TEST_ASSERT(!poclu_has("cl_khr_fp64") || full_profile || poclu_has("cles_khr_int64"));
    }
    CASE_IF(version >= 300, "cl_khr_image2d_from_buffer") {
        bool listed = poclu_has("cl_khr_image2d_from_buffer");
        CHECK_EQUAL(reports(CL_DEVICE_IMAGE_PITCH_ALIGNMENT), listed);
        CHECK_EQUAL(reports(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT), listed);
    }
    CASE_IF(version >= 210 && poclu_has("cl_khr_subgroups"), "cl_khr_subgroups") {
        TEST_ASSERT(reports(CL_DEVICE_MAX_NUM_SUB_GROUPS));
        TEST_ASSERT(reports(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS));
    }
    /* The embedded profile of 1.x made the atomics optional. */
    CASE_IF(version >= 110 && (full_profile || version >= 200), "required_by_1_1")
        check_extensions("cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics "
                         "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "
                         "cl_khr_local_int32_extended_atomics");
    CASE_IF(version / 100 == 2 && full_profile && reports(CL_DEVICE_IMAGE_SUPPORT), "required_by_2")
        check_extensions("cl_khr_3d_image_writes cl_khr_depth_images cl_khr_image2d_from_buffer");
    CASE_IF(version >= 310, "required_by_3_1") {
        TEST_ASSERT(reports(CL_DEVICE_MAX_NUM_SUB_GROUPS));
        check_extensions("cl_khr_device_uuid cl_khr_extended_bit_ops cl_khr_integer_dot_product "
                         "cl_khr_spirv_queries cl_khr_subgroup_extended_types "
                         "cl_khr_subgroup_rotate cl_khr_subgroup_shuffle "
                         "cl_khr_subgroup_shuffle_relative cl_khr_suggested_local_work_size");
    }
    return poclu_done();
}
