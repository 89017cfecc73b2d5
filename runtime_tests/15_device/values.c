/* Types, flags and other answers take only legal values, and hold the required capabilities. */
#include "lib/query.h"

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

static void check_widths(cl_device_info preferred, cl_device_info native, bool has_type)
{
    poclu_trying("%s and %s", poclu_name(preferred), poclu_name(native));
    if (poclu_version() >= 110 || preferred != CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF)
        CHECK_EQUAL(poclu_device_number(preferred) != 0, has_type);
    if (poclu_version() >= 110)
        CHECK_EQUAL(poclu_device_number(native) != 0, has_type);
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
        TEST_ASSERT(type > CL_DEVICE_TYPE_DEFAULT && type < 2 * CL_DEVICE_TYPE_CUSTOM);
        /* Older devices could report several. */
        TEST_ASSERT(version < 310 || is_zero_or_power_of_two(CL_DEVICE_TYPE));
    }
    CASE("profile")
        CHECK_TEXT(poclu_device_text(CL_DEVICE_PROFILE),
                   poclu_embedded() ? "EMBEDDED_PROFILE" : "FULL_PROFILE");
    CASE("address_bits") {
        cl_ulong bits = poclu_device_number(CL_DEVICE_ADDRESS_BITS);
        TEST_ASSERT(bits == 32 || bits == 64);
    }
    CASE("cache_type")
        TEST_ASSERT(poclu_device_number(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE) <= CL_READ_WRITE_CACHE);
    CASE("local_mem_type") {
        cl_ulong type = poclu_device_number(CL_DEVICE_LOCAL_MEM_TYPE);
        TEST_ASSERT(type == CL_LOCAL || type == CL_GLOBAL || (type == CL_NONE && !ordinary));
    }
    CASE_IF(ordinary, "vector_widths") {
        CHECK_WIDTHS(CHAR, true);
        CHECK_WIDTHS(SHORT, true);
        CHECK_WIDTHS(INT, true);
        CHECK_WIDTHS(FLOAT, true);
        if (poclu_has("__opencl_c_int64"))
            CHECK_WIDTHS(LONG, true);
    }
    CASE("double_widths")
        CHECK_WIDTHS(DOUBLE, has_double);
    CASE_IF(version >= 110, "half_widths")
        CHECK_WIDTHS(HALF, has_half);
    CASE_IF(ordinary, "single_fp_config") {
        if (!poclu_embedded())
            check_flags(CL_DEVICE_SINGLE_FP_CONFIG, NEAREST_WITH_INF_NAN);
        TEST_ASSERT(poclu_device_number(CL_DEVICE_SINGLE_FP_CONFIG) &
                    (CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO));
    }
    CASE_IF(has_double, "double_fp_config")
        check_flags(CL_DEVICE_DOUBLE_FP_CONFIG,
                    NEAREST_WITH_INF_NAN | CL_FP_FMA | CL_FP_DENORM |
                        (version < 200 ? CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF : 0));
    CASE_IF(has_half, "half_fp_config") {
        bool to_zero = poclu_device_number(CL_DEVICE_HALF_FP_CONFIG) & CL_FP_ROUND_TO_ZERO;
        check_flags(CL_DEVICE_HALF_FP_CONFIG, to_zero ? 0 : NEAREST_WITH_INF_NAN);
    }
    CASE("execution_capabilities")
        check_flags(CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_KERNEL);
    CASE("queue_properties")
        check_flags(CL_DEVICE_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE);
    CASE_IF(version >= 200, "device_queues") {
        check_implies(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, CL_ULONG_MAX, QUEUE_FLAGS);
        CHECK_AT_LEAST(poclu_device_number(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE),
                       poclu_device_number(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE));
    }
    CASE_IF(version >= 200, "svm_capabilities") {
        bool required = version < 300;
        check_flags(CL_DEVICE_SVM_CAPABILITIES, required ? CL_DEVICE_SVM_COARSE_GRAIN_BUFFER : 0);
    }
    CASE_IF(version >= 200, "image_alignments") {
        TEST_ASSERT(is_zero_or_power_of_two(CL_DEVICE_IMAGE_PITCH_ALIGNMENT));
        TEST_ASSERT(is_zero_or_power_of_two(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT));
    }
    CASE_IF(version >= 300, "atomic_memory")
        check_atomics(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, RELAXED_IN_GROUP);
    CASE_IF(version >= 300, "atomic_fence")
        check_atomics(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES,
                      RELAXED_IN_GROUP | CL_DEVICE_ATOMIC_ORDER_ACQ_REL);
    CASE_IF(version >= 300, "device_enqueue")
        check_implies(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT,
                      CL_DEVICE_QUEUE_SUPPORTED);
    CASE_IF(poclu_has("cl_khr_integer_dot_product"), "dot_product")
        check_flags(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR,
                    CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR);
    return poclu_done();
}
