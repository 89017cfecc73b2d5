/* Extensions, OpenCL C features and capability queries agree on what the device supports. */
#include "driver.h"
#include "lib/devices.h"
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

static void check_feature(const char *name, bool supported, const char *source)
{
    CHECK(lists_feature(name) == supported,
          "CL_DEVICE_OPENCL_C_FEATURES %s __opencl_c_%s, which contradicts %s",
          supported ? "lacks" : "lists", name, source);
}

static void check_extension_query(const char *extension, cl_device_info query)
{
    CHECK(poclu_has(extension) == reports(query), "%s is %s0, but the device %s %s",
          poclu_name(query), reports(query) ? "not " : "", reports(query) ? "lacks" : "lists",
          extension);
}

int main(void)
{
    int version = poclu_version();

    bool full_profile = !poclu_embedded();

    for (size_t i = 0; i < POCLU_COUNT(features); i++)
        CASE_IF(poclu_since(300) && device_has_compiler(), "%s", features[i].name) {
            bool capable = poclu_device_number(features[i].query) &
                           (features[i].flags == ANY ? CL_ULONG_MAX : features[i].flags);
            check_feature(features[i].name, capable, poclu_name(features[i].query));
        }
    CASE_IF(poclu_since(300) && device_has_compiler(), "int64")
        check_feature("int64", full_profile || poclu_has("cles_khr_int64"),
                      "the profile or cles_khr_int64");
    CASE_IF(poclu_since(300) && device_has_compiler(), "3d_image_writes") {
        check_feature("3d_image_writes", poclu_has("cl_khr_3d_image_writes"),
                      "cl_khr_3d_image_writes in CL_DEVICE_EXTENSIONS");
        CHECK(
            !lists_feature("3d_image_writes") || reports(CL_DEVICE_IMAGE_SUPPORT),
            "the device lists __opencl_c_3d_image_writes, but CL_DEVICE_IMAGE_SUPPORT is CL_FALSE");
    }
    CASE_IF(poclu_since(300) && device_has_compiler() && poclu_has("cl_khr_integer_dot_product"),
            "dot_product") {
        cl_ulong flags = poclu_device_number(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR);
        check_feature("integer_dot_product_input_4x8bit_packed", true,
                      "cl_khr_integer_dot_product");
        check_feature("integer_dot_product_input_4x8bit",
                      flags & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR,
                      "CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR");
    }
    CASE_IF(poclu_since(300), "prerequisites") {
        bool generic = reports(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT);
        CHECK(generic || !reports(CL_DEVICE_PIPE_SUPPORT),
              "the device supports pipes, but not the generic address space that they require");
        if (reports(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES))
            CHECK(generic && reports(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE),
                  "device-side enqueue requires the generic address space and program scope global "
                  "variables, but the device lacks one");
    }
    CASE_IF(poclu_since(120), "compiler_has_linker")
        CHECK(reports(CL_DEVICE_LINKER_AVAILABLE) || !reports(CL_DEVICE_COMPILER_AVAILABLE),
              "the device has a compiler, but CL_DEVICE_LINKER_AVAILABLE is CL_FALSE");
    CASE_IF(poclu_since(120), "cl_khr_fp64") {
        check_extension_query("cl_khr_fp64", CL_DEVICE_DOUBLE_FP_CONFIG);
        CHECK(!poclu_has("cl_khr_fp64") || full_profile || poclu_has("cles_khr_int64"),
              "the embedded device lists cl_khr_fp64, but not cles_khr_int64, which that requires");
    }
    CASE_IF(poclu_since(300), "cl_khr_image2d_from_buffer") {

        check_extension_query("cl_khr_image2d_from_buffer", CL_DEVICE_IMAGE_PITCH_ALIGNMENT);
        check_extension_query("cl_khr_image2d_from_buffer", CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT);
    }
    CASE_IF(poclu_since(210) && poclu_has("cl_khr_subgroups"), "cl_khr_subgroups") {
        CHECK(reports(CL_DEVICE_MAX_NUM_SUB_GROUPS),
              "the device lists cl_khr_subgroups, but CL_DEVICE_MAX_NUM_SUB_GROUPS is 0");
        CHECK(reports(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS),
              "the device lists cl_khr_subgroups, but "
              "CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS is CL_FALSE");
    }
    /* The embedded profile of 1.x made the atomics optional. */
    CASE_IF(poclu_since(110) &&
                poclu_needs(full_profile || version >= 200, "the full profile, or OpenCL 2.0"),
            "required_by_1_1")
        check_extensions("cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics "
                         "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "
                         "cl_khr_local_int32_extended_atomics");
    CASE_IF(poclu_needs(version / 100 == 2 && full_profile, "the full profile of OpenCL 2.x") &&
                poclu_has("__opencl_c_images"),
            "required_by_2")
        check_extensions("cl_khr_3d_image_writes cl_khr_depth_images cl_khr_image2d_from_buffer");
    CASE_IF(poclu_since(310), "required_by_3_1") {
        CHECK(reports(CL_DEVICE_MAX_NUM_SUB_GROUPS),
              "OpenCL 3.1 requires sub-groups, but CL_DEVICE_MAX_NUM_SUB_GROUPS is 0");
        check_extensions("cl_khr_device_uuid cl_khr_extended_bit_ops cl_khr_integer_dot_product "
                         "cl_khr_spirv_queries cl_khr_subgroup_extended_types "
                         "cl_khr_subgroup_rotate cl_khr_subgroup_shuffle "
                         "cl_khr_subgroup_shuffle_relative cl_khr_suggested_local_work_size");
    }
    return poclu_done();
}
