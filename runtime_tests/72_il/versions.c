/* The instructions that later versions and extensions add to SPIR-V work where they are listed.
 * Specification: OpenCL_Env.html#required-capabilities */
#include "lib/steps.h"

static const struct il_step module_processed[] = {
    {"OpModuleProcessed \"an optimizer\"\n"
     "OpIAdd %uint %a %b",
     {A + B}},
    {0},
};

static const struct il_step size_of[] = {
    {"%record = OpTypeStruct %uchar %uint4\n"
     "%variable = OpVariable %private_record Function\n"
     "OpSizeOf %uint %variable",
     {32}},
    {0},
};

static const struct il_step pointer_comparisons[] = {
    {"%later = OpInBoundsPtrAccessChain %global_uint %out %b\n"
     "OpPtrEqual %bool %later %out",
     {0}},
    {"OpPtrNotEqual %bool %later %out", {1}},
    {"OpPtrDiff %size_t %out %later", {-B}},
    {0},
};

/* The two types are distinct, and OpSelect takes a composite with a scalar condition. */
static const struct il_step composites[] = {
    {"%one_pair = OpTypeStruct %uint %float\n"
     "%other_pair = OpTypeStruct %uint %float\n"
     "%first = OpCompositeConstruct %one_pair %a %x\n"
     "%copy = OpCopyLogical %other_pair %first\n"
     "OpCompositeExtract %float %copy 1",
     {X}},
    {"%second = OpCompositeConstruct %one_pair %b %y\n"
     "%equal = OpIEqual %bool %a %b\n"
     "%chosen = OpSelect %one_pair %equal %first %second\n"
     "OpCompositeExtract %uint %chosen 0",
     {B}},
    {0},
};

static const struct il_step no_wrap[] = {
    {"OpDecorate %sum NoSignedWrap\n"
     "%sum = OpIAdd %uint %a %a\n"
     "OpCopyObject %uint %sum",
     {2 * A}},
    {"OpDecorate %product NoUnsignedWrap\n"
     "%product = OpIMul %uint %b %uint_0x20000000\n"
     "OpCopyObject %uint %product",
     {0xc0000000}},
    {0},
};

/* The bytes of %a are 0xff, 0xff, 0xfc and 0x13. */
static const struct il_step dot_product[] = {
    {"OpCapability DotProduct\n"
     "OpCapability DotProductInput4x8BitPacked\n"
     "OpUDot %uint %a %uint_0x01020304 PackedVectorFormat4x8Bit",
     {255 + 255 * 2 + 252 * 3 + 19 * 4}},
    {"OpSDot %uint %a %uint_0x010203ff PackedVectorFormat4x8Bit", {-1 - 2 - 4 * 3 - 19}},
    {"OpSUDot %uint %a %uint_0x010203ff PackedVectorFormat4x8Bit", {-1 - 2 - 4 * 3 + 19 * 255}},
    {"OpUDotAccSat %uint %a %a %a PackedVectorFormat4x8Bit", {CL_UINT_MAX}},
    {0},
};

static const struct il_step bit_fields[] = {
    {"OpExtension \"SPV_KHR_bit_instructions\"\n"
     "OpCapability BitInstructions\n"
     "OpBitReverse %uint %b",
     {0x60000000}},
    {"OpBitFieldUExtract %uint %a %uint_8 %b", {0x3c}},
    {"OpBitFieldSExtract %uint %a %uint_8 %b", {-4}},
    {"OpBitFieldInsert %uint %a %uint_5 %uint_16 %uint_4", {0xfff5fc13}},
    {0},
};

static const struct il_step expect_assume[] = {
    {"OpExtension \"SPV_KHR_expect_assume\"\n"
     "OpCapability ExpectAssumeKHR\n"
     "%differ = OpINotEqual %bool %a %b\n"
     "OpAssumeTrueKHR %differ\n"
     "OpExpectKHR %uint %a %b",
     {A}},
    {0},
};

int main(void)
{
    il_require();

    CASE_IF(il_since(1), "module_processed")
        CHECK_STEPS(module_processed, .since = 1);
    CASE_IF(il_since(1), "size_of")
        CHECK_STEPS(size_of, .since = 1);
    CASE_IF(il_since(4), "pointer_comparisons")
        CHECK_STEPS(pointer_comparisons, .since = 4);
    CASE_IF(il_since(4), "composites")
        CHECK_STEPS(composites, .since = 4);
    CASE_IF(il_since(4), "no_wrap")
        CHECK_STEPS(no_wrap, .since = 4);
    CASE_IF(poclu_has("cl_khr_spirv_no_integer_wrap_decoration"), "no_wrap.extension") {
        poclu_covers("cl_khr_spirv_no_integer_wrap_decoration");
        CHECK_STEPS(no_wrap, "OpExtension \"SPV_KHR_no_integer_wrap_decoration\"");
    }
    CASE_IF(poclu_since(310) || poclu_has("cl_khr_integer_dot_product"), "dot_product")
        CHECK_STEPS(dot_product, "OpExtension \"SPV_KHR_integer_dot_product\"");
    CASE_IF(poclu_since(310) || poclu_has("cl_khr_extended_bit_ops"), "bit_fields")
        CHECK_STEPS(bit_fields);
    CASE_IF(poclu_has("cl_khr_expect_assume"), "expect_assume") {
        poclu_covers("cl_khr_expect_assume");
        CHECK_STEPS(expect_assume);
    }
    return poclu_done();
}
