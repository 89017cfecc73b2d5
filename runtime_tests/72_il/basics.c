/* A SPIR-V module builds, and its kernel runs.
 * Specification: OpenCL_Env.html#common-properties */
#include "lib/steps.h"

static const struct il_step arithmetic[] = {
    {"OpIAdd %uint %a %b", {A + B}},
    {"OpISub %uint %a %b", {A - B}},
    {"OpIMul %uint %a %b", {A * B}},
    {"OpUDiv %uint %a %b", {715827715}},
    {"OpSDiv %uint %a %b", {-167}},
    {"OpUMod %uint %a %b", {1}},
    {"OpSRem %uint %a %b", {-3}},
    {"OpShiftRightLogical %uint %a %b", {(cl_uint)A >> B}},
    {"OpShiftRightArithmetic %uint %a %b", {-16}},
    {"OpShiftLeftLogical %uint %a %b", {A * 64}},
    {"OpBitwiseOr %uint %a %b", {A | B}},
    {"OpBitwiseXor %uint %a %b", {A ^ B}},
    {"OpBitwiseAnd %uint %a %b", {A & B}},
    {"OpFAdd %float %x %y", {X + Y}},
    {"OpFSub %float %x %y", {X - Y}},
    {"OpFMul %float %x %y", {X * Y}},
    {0},
};

static const char pair_type[] = "%pair = OpTypeStruct %uint %ulong\n"
                                "OpDecorate %given FuncParamAttr ByVal";

static const struct il_step members[] = {
    {"%first = OpInBoundsPtrAccessChain %private_uint %given %uint_0 %uint_0\n"
     "OpLoad %uint %first",
     {10}},
    {"%second = OpInBoundsPtrAccessChain %private_ulong %given %uint_0 %uint_1\n"
     "OpLoad %ulong %second",
     {100}},
    {0},
};

int main(void)
{
    il_require();

    CASE("build")
        il_built(il_program(il_add_module(0, "")));
    CASE("run")
        il_check_add(il_built(il_program(il_add_module(0, ""))), 0);
    CASE("arithmetic")
        CHECK_STEPS(arithmetic);
    CASE_IF(poclu_has("__opencl_c_int64"), "struct_by_value") {
        const struct {
            cl_uint first, padding;
            cl_ulong second;
        } pair = {10, 5000, 100};
        CHECK_STEPS(members, pair_type,
                    .parameters = {{"%given", "%private_pair", ARG_VALUE(pair)}});
    }
    return poclu_done();
}
