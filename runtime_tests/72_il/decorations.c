/* SPIR-V decorations and execution modes take effect, and debug instructions change nothing.
 * Specification: OpenCL_Env.html#common-properties */
#include "lib/steps.h"

static const struct il_step conversions[] = {
    {"%byte = OpConvertFToU %uchar %x\n"
     "OpDecorate %byte SaturatedConversion\n"
     "OpCopyObject %uchar %byte",
     {0}},
    {"%narrow = OpSConvert %uchar %a\n"
     "OpDecorate %narrow SaturatedConversion\n"
     "OpCopyObject %uchar %narrow",
     {-128}},
    {"%down = OpConvertFToS %uint %x\n"
     "OpDecorate %down FPRoundingMode RTN\n"
     "OpCopyObject %uint %down",
     {-8}},
    {"%odd = OpIAdd %uint %b %uint_0xfffffb\n"
     "%up = OpConvertUToF %float %odd\n"
     "OpDecorate %up FPRoundingMode RTP\n"
     "OpBitcast %uint %up",
     {0x4b800001}},
    {0},
};

static const struct il_step group[] = {
    {"OpDecorate %rounds_down FPRoundingMode RTN\n"
     "%rounds_down = OpDecorationGroup\n"
     "OpGroupDecorate %rounds_down %first %second\n"
     "%first = OpConvertFToS %uint %x\n"
     "OpCopyObject %uint %first",
     {-8}},
    {"%second = OpConvertFToS %uchar %x\n"
     "OpCopyObject %uchar %second",
     {-8}},
    {"OpConvertFToS %uint %x", {-7}},
    {0},
};

static const struct il_step packed[] = {
    {"%packed = OpTypeStruct %uchar %uint\n"
     "OpDecorate %packed CPacked\n"
     "%tight = OpVariable %private_packed Function\n"
     "%member = OpAccessChain %private_uint %tight %uint_1\n"
     "%start = OpConvertPtrToU %size_t %tight\n"
     "%address = OpConvertPtrToU %size_t %member\n"
     "OpISub %size_t %address %start",
     {1}},
    {0},
};

/* The product is 1 + 2^-11 + 2^-24, whose last bit only a fused multiply-add would keep. */
static const struct il_step contraction_off[] = {
    {"OpExecutionMode %test ContractionOff\n"
     "%factor = OpFMul %float %y %float_0.5001220703125\n"
     "%product = OpFMul %float %factor %factor\n"
     "OpFSub %float %product %float_1.00048828125",
     {0}},
    {0},
};

static const struct il_step hints[] = {
    {"OpDecorate %out Alignment 64\n"
     "OpDecorate %out FuncParamAttr NoAlias\n"
     "OpDecorate %out FuncParamAttr NoCapture\n"
     "OpExecutionMode %test LocalSizeHint 1 1 1\n"
     "OpExecutionMode %test VecTypeHint 0x40005\n"
     "OpDecorate %fast FPFastMathMode Fast\n"
     "%fast = OpFMul %float %x %y\n"
     "OpCopyObject %float %fast",
     {X * Y}},
    {0},
};

static const struct il_step debug[] = {
    {"%file = OpString \"a file.cl\"\n"
     "OpSource OpenCL_C 102000 %file\n"
     "OpSourceExtension \"cl_khr_byte_addressable_store\"\n"
     "OpName %a \"a name with spaces\"\n"
     "OpName %b \"a name with spaces\"\n"
     "%named = OpTypeStruct %uint\n"
     "OpMemberName %named 0 \"member\"\n"
     "OpLine %file 12 3\n"
     "OpIAdd %uint %a %b",
     {A + B}},
    {"OpNoLine\n"
     "OpISub %uint %a %b",
     {A - B}},
    {0},
};

static const struct il_step local_size[] = {
    {"OpExecutionMode %test LocalSize 4 1 1\n"
     "OpCopyObject %uint %item",
     {0, 1, 2, 3}},
    {0},
};

/* From SPIR-V 1.2 on, an id can stand for the number. */
static const struct il_step local_size_id[] = {
    {"OpExecutionModeId %test LocalSizeId %uint_4 %uint_1 %uint_1\n"
     "OpCopyObject %uint %item",
     {0, 1, 2, 3}},
    {0},
};

static const struct il_step alignment_id[] = {
    {"OpDecorateId %out AlignmentId %uint_64\n"
     "OpIAdd %uint %a %b",
     {A + B}},
    {0},
};

static void check_required_size(cl_kernel kernel)
{
    size_t count;
    const size_t *size = query_array(of_work_group(kernel, poclu_device()),
                                     CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof *size, &count);
    CHECK(count == 3 && size[0] == 4 && size[1] == 1 && size[2] == 1,
          "CL_KERNEL_COMPILE_WORK_GROUP_SIZE is not the size that the execution mode requires");
}

int main(void)
{
    il_require();

    CASE("conversions")
        CHECK_STEPS(conversions);
    CASE("group")
        CHECK_STEPS(group);
    CASE("packed")
        CHECK_STEPS(packed);
    CASE("contraction_off")
        CHECK_STEPS(contraction_off);
    CASE("hints")
        CHECK_STEPS(hints);
    CASE("debug")
        CHECK_STEPS(debug);
    CASE_IF(il_has_groups(), "local_size")
        CHECK_STEPS(local_size, .is_group = true, .check = check_required_size);
    CASE_IF(il_since(2) && il_has_groups(), "local_size_id")
        CHECK_STEPS(local_size_id, .since = 2, .is_group = true, .check = check_required_size);
    CASE_IF(il_since(2), "alignment_id")
        CHECK_STEPS(alignment_id, .since = 2);
    return poclu_done();
}
