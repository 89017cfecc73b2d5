/* SPIR-V instructions for arithmetic, comparisons and conversions give their defined results.
 * Specification: OpenCL_Env.html#required-capabilities */
#include "lib/steps.h"

static const struct il_step integers[] = {
    {"OpSNegate %uint %a", {-A}},
    {"OpNot %uint %a", {~A}},
    {"OpBitCount %uint %a", {25}},
    {"%byte = OpUConvert %uchar %a\n"
     "OpIMul %uchar %byte %uchar_15",
     {A * 15}},
    {"%word = OpUConvert %ushort %a\n"
     "OpSDiv %ushort %word %ushort_10",
     {-100}},
    {"OpShiftRightLogical %ushort %word %ushort_6", {1008}},
    {0},
};

/* Unlike the operands of other instructions, the base and the shift may differ in width. */
static const struct il_step mixed_shifts[] = {
    {"%word = OpUConvert %ushort %a\n"
     "OpShiftRightLogical %ushort %word %b",
     {1008}},
    {"%byte = OpUConvert %uchar %b\n"
     "OpShiftLeftLogical %uint %a %byte",
     {A * 64}},
    {0},
};

/* SMod and FMod take the sign of the divisor, and SRem and FRem that of the dividend. */
static const struct il_step remainders[] = {
    {"OpSMod %uint %a %b", {3}},     {"OpSMod %uint %b %a", {A + B}}, {"OpSRem %uint %b %a", {B}},
    {"OpFRem %float %x %y", {-1.5}}, {"OpFMod %float %x %y", {0.5}},  {0},
};

static const struct il_step carries[] = {
    {"%two_words = OpTypeStruct %uint %uint\n"
     "%sum = OpIAddCarry %two_words %a %a\n"
     "OpCompositeExtract %uint %sum 0",
     {2 * A}},
    {"OpCompositeExtract %uint %sum 1", {1}},
    {"%difference = OpISubBorrow %two_words %b %a\n"
     "OpCompositeExtract %uint %difference 0",
     {B - A}},
    {"OpCompositeExtract %uint %difference 1", {1}},
    {0},
};

static const struct il_step wide_products[] = {
    {"%two_words = OpTypeStruct %uint %uint\n"
     "%unsigned = OpUMulExtended %two_words %a %b\n"
     "OpCompositeExtract %uint %unsigned 0",
     {A * B}},
    {"OpCompositeExtract %uint %unsigned 1", {5}},
    {"%signed = OpSMulExtended %two_words %a %b\n"
     "OpCompositeExtract %uint %signed 1",
     {-1}},
    {0},
};

static const struct il_step longs[] = {
    {"OpSConvert %ulong %a", {A}},
    {"OpUConvert %ulong %a", {(cl_uint)A}},
    {"%long = OpSConvert %ulong %a\n"
     "OpIMul %ulong %long %ulong_0x100000001",
     {A * 4294967297.0}},
    {"OpShiftRightLogical %ulong %long %ulong_40", {0xffffff}},
    {"OpConvertSToF %float %long", {A}},
    {0},
};

static const struct il_step floats[] = {
    {"OpFNegate %float %x", {-X}},
    {"OpFDiv %float %x %y", {X / Y}},
    {"%known = OpConstantComposite %float3 %float_0 %float_2 %float_3\n"
     "%vector = OpCompositeInsert %float3 %x %known 0\n"
     "OpVectorTimesScalar %float3 %vector %y",
     {X * Y, Y *Y, 3 * Y}},
    {"OpDot %float %vector %vector", {X * X + Y * Y + 9}},
    {0},
};

/* The sum needs more bits than a float has. */
static const struct il_step doubles[] = {
    {"%wide = OpFConvert %double %x\n"
     "%sum = OpFAdd %double %wide %double_1099511627776\n"
     "OpFSub %double %sum %double_1099511627776",
     {X}},
    {"OpFConvert %float %wide", {X}},
    {0},
};

static const struct il_step halves[] = {
    {"OpCapability Float16\n"
     "%narrow = OpFConvert %half %x\n"
     "%square = OpFMul %half %narrow %narrow\n"
     "OpFConvert %float %square",
     {X * X}},
    {"OpBitcast %ushort %narrow", {0xc780}},
    {0},
};

/* The components are: less, equal, greater, and less only with a sign. */
static const struct il_step integer_comparisons[] = {
    {"%known = OpConstantComposite %uint4 %uint_1 %uint_6 %uint_9 %uint_0\n"
     "%left = OpCompositeInsert %uint4 %a %known 3\n"
     "%some = OpCompositeInsert %uint4 %b %known 0\n"
     "%right = OpVectorShuffle %uint4 %some %some 0 0 0 0\n"
     "OpIEqual %bool4 %left %right",
     {0, 1, 0, 0}},
    {"OpINotEqual %bool4 %left %right", {1, 0, 1, 1}},
    {"OpULessThan %bool4 %left %right", {1, 0, 0, 0}},
    {"OpSLessThan %bool4 %left %right", {1, 0, 0, 1}},
    {"OpULessThanEqual %bool4 %left %right", {1, 1, 0, 0}},
    {"OpSLessThanEqual %bool4 %left %right", {1, 1, 0, 1}},
    {"OpUGreaterThan %bool4 %left %right", {0, 0, 1, 1}},
    {"OpSGreaterThan %bool4 %left %right", {0, 0, 1, 0}},
    {"OpUGreaterThanEqual %bool4 %left %right", {0, 1, 1, 1}},
    {"OpSGreaterThanEqual %bool4 %left %right", {0, 1, 1, 0}},
    {0},
};

/* The components are: less, equal, greater, and NaN. */
static const struct il_step float_comparisons[] = {
    {"%nan = OpBitcast %float %a\n"
     "%known = OpConstantComposite %float4 %float_1 %float_2 %float_3 %float_0\n"
     "%left = OpCompositeInsert %float4 %nan %known 3\n"
     "%right = OpVectorTimesScalar %float4 %float4_1 %y\n"
     "OpFOrdEqual %bool4 %left %right",
     {0, 1, 0, 0}},
    {"OpFUnordEqual %bool4 %left %right", {0, 1, 0, 1}},
    {"OpFOrdNotEqual %bool4 %left %right", {1, 0, 1, 0}},
    {"OpFUnordNotEqual %bool4 %left %right", {1, 0, 1, 1}},
    {"OpFOrdLessThan %bool4 %left %right", {1, 0, 0, 0}},
    {"OpFUnordLessThan %bool4 %left %right", {1, 0, 0, 1}},
    {"OpFOrdLessThanEqual %bool4 %left %right", {1, 1, 0, 0}},
    {"OpFUnordLessThanEqual %bool4 %left %right", {1, 1, 0, 1}},
    {"OpFOrdGreaterThan %bool4 %left %right", {0, 0, 1, 0}},
    {"OpFUnordGreaterThan %bool4 %left %right", {0, 0, 1, 1}},
    {"OpFOrdGreaterThanEqual %bool4 %left %right", {0, 1, 1, 0}},
    {"OpFUnordGreaterThanEqual %bool4 %left %right", {0, 1, 1, 1}},
    {"OpOrdered %bool4 %left %right", {1, 1, 1, 0}},
    {"OpUnordered %bool4 %left %right", {0, 0, 0, 1}},
    {0},
};

/* The components are: a negative number, zero, infinity and NaN. */
static const struct il_step float_classes[] = {
    {"%known = OpConstantComposite %uint4 %uint_0xc0000000 %uint_0 %uint_0x7f800000 %uint_0\n"
     "%bits = OpCompositeInsert %uint4 %a %known 3\n"
     "%values = OpBitcast %float4 %bits\n"
     "OpIsNan %bool4 %values",
     {0, 0, 0, 1}},
    {"OpIsInf %bool4 %values", {0, 0, 1, 0}},
    {"OpIsFinite %bool4 %values", {1, 1, 0, 0}},
    {"OpIsNormal %bool4 %values", {1, 0, 0, 0}},
    {"OpSignBitSet %bool %x", {1}},
    {"OpSignBitSet %bool %y", {0}},
    {0},
};

static const struct il_step logic[] = {
    {"%true = OpConstantTrue %bool\n"
     "%false = OpConstantFalse %bool\n"
     "%yes = OpINotEqual %bool %a %b\n"
     "%known = OpConstantComposite %bool4 %false %false %false %true\n"
     "%left = OpCompositeInsert %bool4 %yes %known 2\n"
     "%right = OpCompositeInsert %bool4 %yes %known 1\n"
     "OpLogicalAnd %bool4 %left %right",
     {0, 0, 0, 1}},
    {"OpLogicalOr %bool4 %left %right", {0, 1, 1, 1}},
    {"OpLogicalEqual %bool4 %left %right", {1, 0, 0, 1}},
    {"OpLogicalNotEqual %bool4 %left %right", {0, 1, 1, 0}},
    {"OpLogicalNot %bool4 %left", {1, 1, 0, 0}},
    {"OpAny %bool %left", {1}},
    {"OpAll %bool %left", {0}},
    {"%both = OpVectorShuffle %bool2 %left %left 2 3\n"
     "OpAll %bool %both",
     {1}},
    {"%neither = OpLogicalNot %bool2 %both\n"
     "OpAny %bool %neither",
     {0}},
    {"OpSelect %float %yes %x %y", {X}},
    {"OpSelect %float4 %right %float4_1 %float4_2", {2, 1, 2, 1}},
    {0},
};

static const struct il_step conversions[] = {
    {"OpConvertFToS %uint %x", {-7}},
    {"%large = OpFMul %float %y %float_1500000000\n"
     "OpConvertFToU %uint %large",
     {3e9}},
    {"OpConvertSToF %float %a", {A}},
    {"OpConvertUToF %float %a", {(cl_uint)A}},
    {"%word = OpUConvert %ushort %a\n"
     "OpSConvert %uint %word",
     {A}},
    {"OpUConvert %uint %word", {(cl_ushort)A}},
    {"OpSatConvertSToU %uchar %a", {0}},
    {"OpSatConvertUToS %ushort %a", {32767}},
    {"OpBitcast %uint %y", {0x40000000}},
    {"%twice = OpCompositeInsert %ushort2 %word %ushort2_0xfc13 0\n"
     "OpBitcast %uint %twice",
     {0xfc13fc13}},
    {0},
};

static bool has_nan(void)
{
    return poclu_needs(poclu_device_number(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_INF_NAN,
                       "CL_FP_INF_NAN");
}

int main(void)
{
    il_require();

    CASE("integers")
        CHECK_STEPS(integers);
    CASE("mixed_shifts")
        CHECK_STEPS(mixed_shifts);
    CASE("remainders")
        CHECK_STEPS(remainders);
    CASE("carries")
        CHECK_STEPS(carries);
    CASE("wide_products")
        CHECK_STEPS(wide_products);
    CASE_IF(poclu_has("__opencl_c_int64"), "longs")
        CHECK_STEPS(longs);
    CASE("floats")
        CHECK_STEPS(floats);
    CASE_IF(poclu_has("cl_khr_fp64"), "doubles")
        CHECK_STEPS(doubles);
    CASE_IF(poclu_has("cl_khr_fp16"), "halves")
        CHECK_STEPS(halves);
    CASE("integer_comparisons")
        CHECK_STEPS(integer_comparisons);
    CASE_IF(has_nan(), "float_comparisons")
        CHECK_STEPS(float_comparisons);
    CASE_IF(has_nan(), "float_classes")
        CHECK_STEPS(float_classes);
    CASE("logic")
        CHECK_STEPS(logic);
    CASE("conversions")
        CHECK_STEPS(conversions);
    return poclu_done();
}
