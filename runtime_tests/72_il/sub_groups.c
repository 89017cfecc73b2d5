/* SPIR-V instructions exchange values within a sub-group, whatever its size.
 * Specification: OpenCL_Env.html#opencl_extensions */
#include "lib/steps.h"

#define ALL_TRUE 1, 1, 1, 1

static const char sub_group_variables[] =
    "%SubgroupSize = OpVariable %input_uint Input\n"
    "OpDecorate %SubgroupSize BuiltIn SubgroupSize\n"
    "%SubgroupLocalInvocationId = OpVariable %input_uint Input\n"
    "OpDecorate %SubgroupLocalInvocationId BuiltIn SubgroupLocalInvocationId";

static const struct il_step uniform[] = {
    {"OpCapability Groups\n"
     "%size = OpLoad %uint %SubgroupSize\n"
     "%count = OpGroupIAdd %uint %Subgroup Reduce %uint_1\n"
     "OpIEqual %bool %count %size",
     {ALL_TRUE}},
    {"%lane = OpLoad %uint %SubgroupLocalInvocationId\n"
     "%earlier = OpGroupIAdd %uint %Subgroup ExclusiveScan %uint_1\n"
     "OpIEqual %bool %earlier %lane",
     {ALL_TRUE}},
    {"%value = OpIAdd %uint %lane %b\n"
     "OpGroupBroadcast %uint %Subgroup %value %uint_0",
     {B, B, B, B}},
    {0},
};

static const struct il_step vote[] = {
    {"OpCapability GroupNonUniformVote\n"
     "%lane = OpLoad %uint %SubgroupLocalInvocationId\n"
     "%is_first = OpIEqual %bool %lane %uint_0\n"
     "%elected = OpGroupNonUniformElect %bool %Subgroup\n"
     "OpLogicalEqual %bool %elected %is_first",
     {ALL_TRUE}},
    {"OpGroupNonUniformAny %bool %Subgroup %is_first", {ALL_TRUE}},
    {"%is_later = OpLogicalNot %bool %is_first\n"
     "OpGroupNonUniformAll %bool %Subgroup %is_later",
     {0, 0, 0, 0}},
    {"OpGroupNonUniformAllEqual %bool %Subgroup %a", {ALL_TRUE}},
    {0},
};

static const struct il_step ballot[] = {
    {"OpCapability GroupNonUniformBallot\n"
     "%lane = OpLoad %uint %SubgroupLocalInvocationId\n"
     "%is_first = OpIEqual %bool %lane %uint_0\n"
     "%bits = OpGroupNonUniformBallot %uint4 %Subgroup %is_first\n"
     "OpCompositeExtract %uint %bits 0",
     {1, 1, 1, 1}},
    {"%value = OpIAdd %uint %lane %b\n"
     "OpGroupNonUniformBroadcast %uint %Subgroup %value %uint_0",
     {B, B, B, B}},
    {0},
};

static const struct il_step shuffle[] = {
    {"OpCapability GroupNonUniformShuffle\n"
     "%size = OpLoad %uint %SubgroupSize\n"
     "%lane = OpLoad %uint %SubgroupLocalInvocationId\n"
     "%next = OpIAdd %uint %lane %uint_1\n"
     "%source = OpUMod %uint %next %size\n"
     "%moved = OpGroupNonUniformShuffle %uint %Subgroup %lane %source\n"
     "OpIEqual %bool %moved %source",
     {ALL_TRUE}},
    {0},
};

/* The last work-item of a sub-group has no next one, so its result is not defined. */
static const struct il_step rotate[] = {
    {"OpExtension \"SPV_KHR_subgroup_rotate\"\n"
     "OpCapability GroupNonUniformRotateKHR\n"
     "%size = OpLoad %uint %SubgroupSize\n"
     "%lane = OpLoad %uint %SubgroupLocalInvocationId\n"
     "%next = OpIAdd %uint %lane %uint_1\n"
     "%is_last = OpIEqual %bool %next %size\n"
     "%moved = OpGroupNonUniformRotateKHR %uint %Subgroup %lane %uint_1\n"
     "%defined = OpSelect %uint %is_last %next %moved\n"
     "OpIEqual %bool %defined %next",
     {ALL_TRUE}},
    {0},
};

static void check(const struct il_step *steps, int since)
{
    CHECK_STEPS(steps, sub_group_variables, since, .is_group = true);
}

int main(void)
{
    il_require();

    CASE_IF(poclu_has("__opencl_c_subgroups") || poclu_has("cl_khr_subgroups"), "uniform")
        check(uniform, 0);
    CASE_IF(poclu_has("cl_khr_subgroup_non_uniform_vote") && il_since(3), "vote")
        check(vote, 3);
    CASE_IF(poclu_has("cl_khr_subgroup_ballot") && il_since(3), "ballot")
        check(ballot, 3);
    CASE_IF((poclu_since(310) || poclu_has("cl_khr_subgroup_shuffle")) && il_since(3), "shuffle")
        check(shuffle, 3);
    CASE_IF((poclu_since(310) || poclu_has("cl_khr_subgroup_rotate")) && il_since(3), "rotate")
        check(rotate, 3);
    return poclu_done();
}
