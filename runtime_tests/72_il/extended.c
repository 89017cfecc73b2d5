/* Each kind of instruction of the OpenCL.std set calls the built-in function of its name.
 * Specification: OpenCL_Env.html#common-properties */
#include "lib/steps.h"

static const struct il_step math[] = {
    {"%whole_part = OpVariable %private_float Function\n"
     "%exponent = OpVariable %private_uint Function\n"
     "OpExtInst %float %std fabs %x",
     {-X}},
    {"OpExtInst %float %std floor %x", {-8}},
    {"OpExtInst %float %std fmax %x %y", {Y}},
    {"OpExtInst %float %std fma %x %y %y", {X * Y + Y}},
    {"OpExtInst %float %std sqrt %y", {1.41421356}},
    {"OpExtInst %float %std sin %y", {0.90929743}},
    {"OpExtInst %float %std exp %y", {7.3890561}},
    {"OpExtInst %float %std atan2 %x %y", {-1.31019394}},
    {"OpExtInst %float %std ldexp %x %b", {X * 64}},
    {"OpExtInst %float %std modf %x %whole_part", {-0.5}},
    {"OpLoad %float %whole_part", {-7}},
    {"OpExtInst %float %std frexp %x %exponent", {X / 8}},
    {"OpLoad %uint %exponent", {3}},
    {"%both = OpCompositeInsert %float2 %x %float2_2 0\n"
     "OpExtInst %float2 %std copysign %float2_3 %both",
     {-3, 3}},
    {0},
};

/* SPIR-V integers have no sign, so the instruction's name must choose it. */
static const struct il_step integers[] = {
    {"OpExtInst %uint %std s_abs %a", {-A}},
    {"OpExtInst %uint %std s_max %a %b", {B}},
    {"OpExtInst %uint %std u_max %a %b", {A}},
    {"OpExtInst %uint %std s_mul_hi %a %b", {-1}},
    {"OpExtInst %uint %std u_mul_hi %a %b", {5}},
    {"OpExtInst %uint %std s_add_sat %a %a", {2 * A}},
    {"OpExtInst %uint %std u_add_sat %a %a", {CL_UINT_MAX}},
    {"OpExtInst %uint %std s_clamp %a %uint_-7 %b", {-7}},
    {"OpExtInst %uint %std clz %b", {29}},
    {"OpExtInst %uint %std rotate %b %uint_30", {0x80000001}},
    {"OpExtInst %ushort %std u_upsample %uchar_1 %uchar_2", {0x102}},
    {0},
};

static const struct il_step vectors[] = {
    {"%known = OpConstantComposite %float3 %float_0 %float_3 %float_6\n"
     "%vector = OpCompositeInsert %float3 %y %known 0\n"
     "OpExtInst %float %std length %vector",
     {7}},
    {"OpExtInst %float3 %std cross %vector %float3_1", {-3, 4, -1}},
    {"OpExtInst %float3 %std fclamp %vector %float3_2.5 %float3_4", {2.5, 3, 4}},
    {"OpExtInst %float %std mix %x %y %float_0.5", {(X + Y) / 2}},
    {"OpExtInst %uint %std bitselect %a %uint_0 %b", {A & ~B}},
    {"%mask = OpCompositeInsert %uint2 %a %uint2_6 0\n"
     "OpExtInst %float2 %std select %float2_1 %float2_2 %mask",
     {2, 1}},
    {"%values = OpConstantComposite %float4 %float_1 %float_2 %float_3 %float_4\n"
     "OpExtInst %float2 %std shuffle %values %mask",
     {4, 3}},
    {0},
};

static const struct il_step loads_and_stores[] = {
    {"OpExtInst %uint3 %std vloadn %size_t_1 %numbers 3", {4, 5, 6}},
    {"%both = OpCompositeInsert %uint2 %a %uint2_6 0\n"
     "%stored = OpExtInst %void %std vstoren %both %size_t_2 %numbers\n"
     "OpExtInst %uint4 %std vloadn %size_t_1 %numbers 4",
     {A, B, 7, 8}},
    {"%halves = OpBitcast %global_half %numbers\n"
     "%narrowed = OpExtInst %void %std vstore_half %x %size_t_1 %halves\n"
     "OpExtInst %float %std vload_half %size_t_1 %halves",
     {X}},
    {"%rounded = OpExtInst %void %std vstore_half_r %float_2049 %size_t_0 %halves RTP\n"
     "OpExtInst %float2 %std vload_halfn %size_t_0 %halves 2",
     {2050, X}},
    {0},
};

int main(void)
{
    il_require();

    CASE("math")
        CHECK_STEPS(math);
    CASE("integers")
        CHECK_STEPS(integers);
    CASE("vectors")
        CHECK_STEPS(vectors);
    CASE("loads_and_stores") {
        const cl_uint numbers[] = {1, 2, 3, 4, 5, 6, 7, 8};
        CHECK_STEPS(loads_and_stores,
                    .parameters = {{"%numbers", "%global_uint", ARG_IN(numbers, 8)}});
    }
    return poclu_done();
}
