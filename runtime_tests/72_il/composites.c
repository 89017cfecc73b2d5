/* SPIR-V vectors, structs and arrays can be built, taken apart and made constant.
 * Specification: OpenCL_Env.html#common-properties */
#include "lib/steps.h"

static const char record_type[] = "%three = OpTypeArray %uint %uint_3\n"
                                  "%record = OpTypeStruct %uchar %three %float2";

static const struct il_step construction[] = {
    {"OpCompositeConstruct %uint3 %b %uint_2 %a", {B, 2, A}},
    {"%array = OpCompositeConstruct %three %a %b %uint_30\n"
     "%whole = OpCompositeConstruct %record %uchar_9 %array %float2_0.5\n"
     "OpCompositeExtract %uint %whole 1 1",
     {B}},
    {0},
};

static const struct il_step vector_from_vectors[] = {
    {"%two = OpCompositeInsert %uint2 %a %uint2_6 0\n"
     "OpCompositeConstruct %uint4 %uint_1 %two %uint_4",
     {1, A, B, 4}},
    {0},
};

static const struct il_step vectors[] = {
    {"%known = OpConstantComposite %uint4 %uint_0 %uint_6 %uint_30 %uint_40\n"
     "%four = OpCompositeInsert %uint4 %a %known 0\n"
     "OpCompositeExtract %uint %four 2",
     {30}},
    {"OpCompositeInsert %uint4 %uint_7 %four 1", {A, 7, 30, 40}},
    {"%index = OpISub %uint %b %uint_3\n"
     "OpVectorExtractDynamic %uint %four %index",
     {40}},
    {"OpVectorInsertDynamic %uint4 %four %uint_7 %index", {A, B, 30, 7}},
    {"OpVectorShuffle %uint3 %four %four 3 4 1", {40, A, B}},
    {"%undefined = OpUndef %uint2\n"
     "%partly = OpCompositeInsert %uint2 %b %undefined 0\n"
     "OpCompositeInsert %uint2 %a %partly 1",
     {B, A}},
    {0},
};

/* The index 0xffffffff leaves a component undefined. */
static const struct il_step shuffles[] = {
    {"%two = OpCompositeInsert %uint2 %a %uint2_6 0\n"
     "%known = OpConstantComposite %uint4 %uint_10 %uint_20 %uint_0 %uint_40\n"
     "%four = OpCompositeInsert %uint4 %b %known 2\n"
     "OpVectorShuffle %uint4 %four %two 5 0 4 3",
     {B, 10, A, 40}},
    {"%holes = OpVectorShuffle %uint3 %two %two 0xffffffff 0 0xffffffff\n"
     "OpCompositeExtract %uint %holes 1",
     {A}},
    {0},
};

static const struct il_step long_vectors[] = {
    {"%known = OpConstantComposite %uint4 %uint_0 %uint_6 %uint_30 %uint_40\n"
     "%four = OpCompositeInsert %uint4 %a %known 0\n"
     "%eight = OpVectorShuffle %uint8 %four %uint4_9 0 1 2 3 4 3 2 1\n"
     "%sixteen = OpVectorShuffle %uint16 %eight %uint8_5 0 1 2 3 4 5 6 7 8 7 6 5 4 3 2 1\n"
     "%sum = OpIAdd %uint16 %sixteen %uint16_100\n"
     "OpVectorShuffle %uint4 %sum %sum 0 8 12 15",
     {A + 100, 105, 109, B + 100}},
    {0},
};

static const struct il_step structs[] = {
    {"%array = OpConstantComposite %three %uint_10 %uint_20 %uint_30\n"
     "%known = OpConstantComposite %record %uchar_9 %array %float2_0.5\n"
     "%whole = OpCompositeInsert %record %b %known 1 1\n"
     "OpCompositeExtract %uchar %whole 0",
     {9}},
    {"OpCompositeExtract %uint %whole 1 1", {B}},
    {"%changed = OpCompositeInsert %record %uint_7 %whole 1 2\n"
     "%copy = OpCopyObject %record %changed\n"
     "OpCompositeExtract %uint %copy 1 2",
     {7}},
    {"OpCompositeExtract %uint %copy 1 0", {10}},
    {"OpCompositeExtract %float2 %copy 2", {0.5, 0.5}},
    {0},
};

static const struct il_step constants[] = {
    {"%array = OpConstantComposite %three %uint_10 %uint_20 %uint_30\n"
     "%whole = OpConstantComposite %record %uchar_9 %array %float2_0.5\n"
     "OpCompositeExtract %uint %whole 1 2",
     {30}},
    {"%zeros = OpConstantNull %record\n"
     "OpCompositeExtract %uint %zeros 1 1",
     {0}},
    {"%no_floats = OpConstantNull %float4\n"
     "OpCompositeInsert %float4 %x %no_floats 2",
     {0, 0, X, 0}},
    {0},
};

static const struct il_step specialization_defaults[] = {
    {"%seven = OpSpecConstant %uint 7\n"
     "%off = OpSpecConstantFalse %bool\n"
     "OpSelect %uint %off %a %seven",
     {7}},
    {"%product = OpSpecConstantOp %uint IMul %seven %uint_6\n"
     "OpIAdd %uint %product %b",
     {42 + B}},
    {"%both = OpSpecConstantComposite %uint2 %seven %uint_1\n"
     "OpIAdd %uint2 %both %uint2_100",
     {107, 101}},
    {0},
};

int main(void)
{
    il_require();

    CASE("vectors")
        CHECK_STEPS(vectors);
    CASE("construction")
        CHECK_STEPS(construction, record_type);
    CASE("vector_from_vectors")
        CHECK_STEPS(vector_from_vectors);
    CASE("shuffles")
        CHECK_STEPS(shuffles);
    CASE("long_vectors")
        CHECK_STEPS(long_vectors);
    CASE("structs")
        CHECK_STEPS(structs, record_type);
    CASE("constants")
        CHECK_STEPS(constants, record_type);
    CASE("specialization_defaults")
        CHECK_STEPS(specialization_defaults);
    return poclu_done();
}
