/* SPIR-V built-in variables, barriers, atomics and group instructions work in a work-group.
 * Specification: OpenCL_Env.html#validation-rules */
#include "lib/steps.h"

static const char built_in_variables[] = "%GlobalSize = OpVariable %input_size_t3 Input\n"
                                         "OpDecorate %GlobalSize BuiltIn GlobalSize\n"
                                         "%WorkgroupSize = OpVariable %input_size_t3 Input\n"
                                         "OpDecorate %WorkgroupSize BuiltIn WorkgroupSize\n"
                                         "%NumWorkgroups = OpVariable %input_size_t3 Input\n"
                                         "OpDecorate %NumWorkgroups BuiltIn NumWorkgroups\n"
                                         "%WorkgroupId = OpVariable %input_size_t3 Input\n"
                                         "OpDecorate %WorkgroupId BuiltIn WorkgroupId\n"
                                         "%GlobalOffset = OpVariable %input_size_t3 Input\n"
                                         "OpDecorate %GlobalOffset BuiltIn GlobalOffset\n"
                                         "%WorkDim = OpVariable %input_uint Input\n"
                                         "OpDecorate %WorkDim BuiltIn WorkDim";

static const struct il_step built_ins[] = {
    {"OpLoad %uint %WorkDim", {1, 1, 1, 1}},
    {"%sizes = OpLoad %size_t3 %GlobalSize\n"
     "OpCompositeExtract %size_t %sizes 0",
     {4, 4, 4, 4}},
    {"OpCompositeExtract %size_t %sizes 2", {1, 1, 1, 1}},
    {"%group_sizes = OpLoad %size_t3 %WorkgroupSize\n"
     "%axis = OpBitwiseAnd %uint %item %uint_1\n"
     "OpVectorExtractDynamic %size_t %group_sizes %axis",
     {4, 1, 4, 1}},
    {"%counts = OpLoad %size_t3 %NumWorkgroups\n"
     "OpCompositeExtract %size_t %counts 0",
     {1, 1, 1, 1}},
    {"%groups = OpLoad %size_t3 %WorkgroupId\n"
     "OpCompositeExtract %size_t %groups 0",
     {0, 0, 0, 0}},
    {"%offsets = OpLoad %size_t3 %GlobalOffset\n"
     "OpCompositeExtract %size_t %offsets 0",
     {0, 0, 0, 0}},
    {0},
};

static const char shared_array[] = "%four = OpTypeArray %uint %uint_4\n"
                                   "%shared = OpVariable %local_four Workgroup";

/* Each work-item reads what another one wrote. */
static const struct il_step barriers[] = {
    {"%own = OpInBoundsAccessChain %local_uint %shared %item\n"
     "%mirror = OpISub %uint %uint_3 %item\n"
     "%other = OpInBoundsAccessChain %local_uint %shared %mirror\n"
     "%value = OpIAdd %uint %item %b\n"
     "OpStore %own %value\n"
     "OpControlBarrier %Workgroup %Workgroup %fence\n"
     "OpLoad %uint %other",
     {B + 3, B + 2, B + 1, B}},
    {"OpControlBarrier %Workgroup %Workgroup %fence\n"
     "OpStore %other %item\n"
     "OpMemoryBarrier %Workgroup %fence\n"
     "OpControlBarrier %Workgroup %Workgroup %fence\n"
     "OpLoad %uint %own",
     {3, 2, 1, 0}},
    {0},
};

static const struct il_step async_copy[] = {
    {"%event = OpTypeEvent\n"
     "%no_event = OpConstantNull %event\n"
     "%copied = OpVariable %private_event Function\n"
     "%first = OpInBoundsAccessChain %local_uint %shared %uint_0\n"
     "%copy = OpGroupAsyncCopy %event %Workgroup %first %numbers %size_t_4 %size_t_2 %no_event\n"
     "OpStore %copied %copy\n"
     "OpGroupWaitEvents %Workgroup %uint_1 %copied\n"
     "%own = OpInBoundsAccessChain %local_uint %shared %item\n"
     "OpLoad %uint %own",
     {1, 3, 5, 7}},
    {0},
};

/* Each gives the value that the one before it left. %uint_0 is the semantics Relaxed. */
static const struct il_step atomics[] = {
    {"OpAtomicStore %numbers %scope %uint_0 %b\n"
     "OpAtomicIAdd %uint %numbers %scope %uint_0 %a",
     {B}},
    {"OpAtomicISub %uint %numbers %scope %uint_0 %uint_1", {A + B}},
    {"OpAtomicSMax %uint %numbers %scope %uint_0 %b", {A + B - 1}},
    {"OpAtomicUMax %uint %numbers %scope %uint_0 %a", {B}},
    {"OpAtomicUMin %uint %numbers %scope %uint_0 %b", {A}},
    {"OpAtomicSMin %uint %numbers %scope %uint_0 %a", {B}},
    {"OpAtomicExchange %uint %numbers %scope %uint_0 %uint_12", {A}},
    {"OpAtomicAnd %uint %numbers %scope %uint_0 %b", {12}},
    {"OpAtomicOr %uint %numbers %scope %uint_0 %uint_5", {4}},
    {"OpAtomicXor %uint %numbers %scope %uint_0 %b", {5}},
    {"OpAtomicIIncrement %uint %numbers %scope %uint_0", {3}},
    {"OpAtomicIDecrement %uint %numbers %scope %uint_0", {4}},
    {"OpAtomicCompareExchange %uint %numbers %scope %uint_0 %uint_0 %a %b", {3}},
    {"OpAtomicCompareExchange %uint %numbers %scope %uint_0 %uint_0 %a %uint_3", {3}},
    {"OpAtomicLoad %uint %numbers %scope %uint_0", {A}},
    {0},
};

static const struct il_step atomic_flag[] = {
    {"OpAtomicFlagClear %numbers %scope %uint_0\n"
     "OpAtomicFlagTestAndSet %bool %numbers %scope %uint_0",
     {0}},
    {"OpAtomicFlagTestAndSet %bool %numbers %scope %uint_0", {1}},
    {0},
};

static const struct il_step local_atomics[] = {
    {"%own = OpInBoundsAccessChain %local_uint %shared %item\n"
     "OpStore %own %b\n"
     "OpControlBarrier %Workgroup %Workgroup %fence\n"
     "%first = OpInBoundsAccessChain %local_uint %shared %uint_0\n"
     "%old = OpAtomicIAdd %uint %first %scope %uint_0 %item\n"
     "OpControlBarrier %Workgroup %Workgroup %fence\n"
     "OpLoad %uint %first",
     {B + 6, B + 6, B + 6, B + 6}},
    {0},
};

/* The work-items have the values -1, 0, 1 and 2. */
static const struct il_step collectives[] = {
    {"OpCapability Groups\n"
     "%value = OpISub %uint %item %uint_1\n"
     "OpGroupIAdd %uint %Workgroup Reduce %value",
     {2, 2, 2, 2}},
    {"OpGroupIAdd %uint %Workgroup InclusiveScan %value", {-1, -1, 0, 2}},
    {"OpGroupIAdd %uint %Workgroup ExclusiveScan %value", {0, -1, -1, 0}},
    {"OpGroupSMin %uint %Workgroup InclusiveScan %value", {-1, -1, -1, -1}},
    {"OpGroupUMin %uint %Workgroup InclusiveScan %value", {-1, 0, 0, 0}},
    {"OpGroupSMax %uint %Workgroup InclusiveScan %value", {-1, 0, 1, 2}},
    {"OpGroupUMax %uint %Workgroup InclusiveScan %value", {-1, -1, -1, -1}},
    {"OpGroupBroadcast %uint %Workgroup %value %size_t_2", {1, 1, 1, 1}},
    {"%real = OpConvertSToF %float %value\n"
     "OpGroupFAdd %float %Workgroup Reduce %real",
     {2, 2, 2, 2}},
    {"OpGroupFMin %float %Workgroup Reduce %real", {-1, -1, -1, -1}},
    {"OpGroupFMax %float %Workgroup InclusiveScan %real", {-1, 0, 1, 2}},
    {"%is_zero = OpIEqual %bool %value %uint_0\n"
     "OpGroupAny %bool %Workgroup %is_zero",
     {1, 1, 1, 1}},
    {"OpGroupAll %bool %Workgroup %is_zero", {0, 0, 0, 0}},
    {0},
};

int main(void)
{
    il_require();
    const cl_uint numbers[] = {1, 2, 3, 4, 5, 6, 7, 8};
    const struct il_parameter buffer = {"%numbers", "%global_uint", ARG_IN(numbers, 8)};
    /* OpenCL 1.2 has only the scope Device, and 3.0 requires only Workgroup. */
    const char *scope = poclu_format("%%scope = OpConstant %%uint %d", poclu_since(200) ? 2 : 1);

    CASE("built_ins")
        CHECK_STEPS(built_ins, built_in_variables, .is_group = true);
    CASE("barriers")
        CHECK_STEPS(barriers, shared_array, .is_group = true);
    CASE("async_copy")
        CHECK_STEPS(async_copy, shared_array, .is_group = true, .parameters = {buffer});
    CASE("atomics")
        CHECK_STEPS(atomics, scope, .parameters = {buffer});
    CASE_IF(poclu_since(200), "atomic_flag")
        CHECK_STEPS(atomic_flag, scope, .parameters = {buffer});
    CASE("local_atomics")
        CHECK_STEPS(local_atomics, poclu_format("%s\n%s", scope, shared_array), .is_group = true);
    CASE_IF(poclu_has("__opencl_c_work_group_collective_functions"), "collectives")
        CHECK_STEPS(collectives, .is_group = true);
    return poclu_done();
}
