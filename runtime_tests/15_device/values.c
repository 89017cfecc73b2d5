/* The device's types, flags and other queries have only legal values, with the required
 * capabilities. */
#include "driver.h"
#include "lib/devices.h"

#define NEAREST_WITH_INF_NAN (CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN)
#define RELAXED_IN_GROUP (CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP)
#define QUEUE_FLAGS (CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE)

static void check_flags(cl_device_info query, cl_bitfield required)
{
    cl_bitfield missing = required & ~poclu_device_number(query);
    CHECK(!missing, "%s lacks the flags %#x", poclu_name(query), (unsigned)missing);
}

static void check_implies(cl_device_info query, cl_bitfield flags, cl_bitfield implied)
{
    check_flags(query, poclu_device_number(query) & flags ? implied : 0);
}

static void check_atomics(cl_device_info query, cl_bitfield required)
{
    check_flags(query, required);
    check_implies(query, CL_DEVICE_ATOMIC_ORDER_SEQ_CST, CL_DEVICE_ATOMIC_ORDER_ACQ_REL);
    check_implies(query, CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES, CL_DEVICE_ATOMIC_SCOPE_DEVICE);
}

static void check_width(cl_device_info query, bool has_type)
{
    CHECK((poclu_device_number(query) != 0) == has_type, "%s is %s0, but the device %s the type",
          poclu_name(query), has_type ? "" : "not ", has_type ? "supports" : "lacks");
}

static void check_widths(cl_device_info preferred, cl_device_info native, bool has_type)
{
    if (poclu_version() >= 110 || preferred != CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF)
        check_width(preferred, has_type);
    if (poclu_version() >= 110)
        check_width(native, has_type);
}
#define CHECK_WIDTHS(TYPE, has_type)                                                            \
    check_widths(CL_DEVICE_PREFERRED_VECTOR_WIDTH_##TYPE, CL_DEVICE_NATIVE_VECTOR_WIDTH_##TYPE, \
                 has_type)

static bool is_zero_or_power_of_two(cl_device_info query)
{
    cl_ulong value = poclu_device_number(query);
    return (value & (value - 1)) == 0;
}

int main(void)
{
    int version = poclu_version();
    bool ordinary = !(poclu_device_number(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CUSTOM);
    bool has_double = poclu_has("__opencl_c_fp64"), has_half = poclu_has("cl_khr_fp16");

    CASE("type") {
        cl_device_type type = poclu_device_number(CL_DEVICE_TYPE);
        CHECK(type > CL_DEVICE_TYPE_DEFAULT && type < 2 * CL_DEVICE_TYPE_CUSTOM,
              "CL_DEVICE_TYPE names no type of device, or holds an unknown flag");
        /* Older devices could report several. */
        CHECK(version < 310 || is_zero_or_power_of_two(CL_DEVICE_TYPE),
              "CL_DEVICE_TYPE holds several types; OpenCL 3.1 allows one");
    }
    CASE("profile")
        CHECK_TEXT(poclu_device_text(CL_DEVICE_PROFILE),
                   poclu_embedded() ? "EMBEDDED_PROFILE" : "FULL_PROFILE", "CL_DEVICE_PROFILE");
    CASE("address_bits") {
        cl_ulong bits = poclu_device_number(CL_DEVICE_ADDRESS_BITS);
        CHECK(bits == 32 || bits == 64, "CL_DEVICE_ADDRESS_BITS is neither 32 nor 64");
    }
    CASE("cache_type")
        CHECK(poclu_device_number(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE) <= CL_READ_WRITE_CACHE,
              "CL_DEVICE_GLOBAL_MEM_CACHE_TYPE is not CL_NONE, CL_READ_ONLY_CACHE or "
              "CL_READ_WRITE_CACHE");
    CASE("local_mem_type") {
        cl_ulong type = poclu_device_number(CL_DEVICE_LOCAL_MEM_TYPE);
        CHECK(type == CL_LOCAL || type == CL_GLOBAL || (type == CL_NONE && !ordinary),
              "CL_DEVICE_LOCAL_MEM_TYPE is not CL_LOCAL or CL_GLOBAL, nor CL_NONE on a custom "
              "device");
    }
    CASE_IF(device_is_not_custom(), "vector_widths") {
        CHECK_WIDTHS(CHAR, true);
        CHECK_WIDTHS(SHORT, true);
        CHECK_WIDTHS(INT, true);
        CHECK_WIDTHS(FLOAT, true);
        if (poclu_has("__opencl_c_int64"))
            CHECK_WIDTHS(LONG, true);
    }
    CASE("double_widths")
        CHECK_WIDTHS(DOUBLE, has_double);
    CASE_IF(poclu_since(110), "half_widths")
        CHECK_WIDTHS(HALF, has_half);
    CASE_IF(device_is_not_custom(), "single_fp_config") {
        if (!poclu_embedded())
            check_flags(CL_DEVICE_SINGLE_FP_CONFIG, NEAREST_WITH_INF_NAN);
        CHECK(poclu_device_number(CL_DEVICE_SINGLE_FP_CONFIG) &
                  (CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO),
              "CL_DEVICE_SINGLE_FP_CONFIG has neither CL_FP_ROUND_TO_NEAREST nor "
              "CL_FP_ROUND_TO_ZERO");
    }
    CASE_IF(poclu_has("__opencl_c_fp64"), "double_fp_config")
        check_flags(CL_DEVICE_DOUBLE_FP_CONFIG,
                    NEAREST_WITH_INF_NAN | CL_FP_FMA | CL_FP_DENORM |
                        (version < 200 ? CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF : 0));
    CASE_IF(poclu_has("cl_khr_fp16"), "half_fp_config") {
        bool to_zero = poclu_device_number(CL_DEVICE_HALF_FP_CONFIG) & CL_FP_ROUND_TO_ZERO;
        check_flags(CL_DEVICE_HALF_FP_CONFIG, to_zero ? 0 : NEAREST_WITH_INF_NAN);
    }
    CASE("execution_capabilities")
        check_flags(CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_KERNEL);
    CASE("queue_properties")
        check_flags(CL_DEVICE_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE);
    CASE_IF(poclu_since(200), "device_queues") {
        check_implies(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, CL_ULONG_MAX, QUEUE_FLAGS);
        CHECK_AT_LEAST(poclu_device_number(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE),
                       poclu_device_number(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE),
                       "CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, which bounds the preferred size,");
    }
    CASE_IF(poclu_since(200), "svm_capabilities") {
        bool required = version < 300;
        check_flags(CL_DEVICE_SVM_CAPABILITIES, required ? CL_DEVICE_SVM_COARSE_GRAIN_BUFFER : 0);
    }
    CASE_IF(poclu_since(200), "image_alignments") {
        CHECK(is_zero_or_power_of_two(CL_DEVICE_IMAGE_PITCH_ALIGNMENT),
              "CL_DEVICE_IMAGE_PITCH_ALIGNMENT is not a power of two");
        CHECK(is_zero_or_power_of_two(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT),
              "CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT is not a power of two");
    }
    CASE_IF(poclu_since(300), "atomic_memory")
        check_atomics(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, RELAXED_IN_GROUP);
    CASE_IF(poclu_since(300), "atomic_fence")
        check_atomics(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES,
                      RELAXED_IN_GROUP | CL_DEVICE_ATOMIC_ORDER_ACQ_REL);
    CASE_IF(poclu_since(300), "device_enqueue")
        check_implies(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT,
                      CL_DEVICE_QUEUE_SUPPORTED);
    CASE_IF(poclu_has("cl_khr_integer_dot_product"), "dot_product")
        check_flags(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR,
                    CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR);
    return poclu_done();
}
