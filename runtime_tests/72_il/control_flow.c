/* SPIR-V branches, phis, loops, switches and calls run the blocks that they name.
 * Specification: OpenCL_Env.html#validation-rules */
#include "lib/steps.h"

/* The first selection is structured, and the second is not. */
static const struct il_step branches[] = {
    {"%negative = OpSLessThan %bool %a %uint_0\n"
     "OpSelectionMerge %merge None\n"
     "OpBranchConditional %negative %then %else\n"
     "%then = OpLabel\n"
     "OpBranch %merge\n"
     "%else = OpLabel\n"
     "OpNop\n"
     "OpBranch %merge\n"
     "%merge = OpLabel\n"
     "OpPhi %uint %uint_2 %else %uint_1 %then",
     {1}},
    {"%equal = OpIEqual %bool %a %b\n"
     "OpBranchConditional %equal %early %late 1 9\n"
     "%early = OpLabel\n"
     "OpReturn\n"
     "%late = OpLabel\n"
     "OpPhi %uint %b %merge",
     {B}},
    {0},
};

/* All phis of a block read their values before any is written, so these two swap. */
static const struct il_step loops[] = {
    {"OpBranch %header\n"
     "%header = OpLabel\n"
     "%i = OpPhi %uint %uint_0 %entry %next %body\n"
     "%sum = OpPhi %uint %uint_0 %entry %more %body\n"
     "%left = OpPhi %uint %a %entry %right %body\n"
     "%right = OpPhi %uint %b %entry %left %body\n"
     "%done = OpUGreaterThan %bool %i %b\n"
     "OpLoopMerge %exit %body DontUnroll\n"
     "OpBranchConditional %done %exit %body\n"
     "%body = OpLabel\n"
     "%more = OpIAdd %uint %sum %i\n"
     "%next = OpIAdd %uint %i %uint_1\n"
     "OpBranch %header\n"
     "%exit = OpLabel\n"
     "OpCopyObject %uint %sum",
     {21}},
    {"OpCopyObject %uint %left", {B}},
    {"OpCopyObject %uint %right", {A}},
    {0},
};

/* Case 1 falls through to case 6, and two values share a block. */
static const char choose_function[] =
    "%choose_type = OpTypeFunction %uint %uint\n"
    "%choose = OpFunction %uint DontInline %choose_type\n"
    "%selector = OpFunctionParameter %uint\n"
    "%start = OpLabel\n"
    "OpSwitch %selector %other 1 %one 6 %six -1005 %shared 7 %shared 99 %never\n"
    "%one = OpLabel\n"
    "OpBranch %six\n"
    "%six = OpLabel\n"
    "%answer = OpPhi %uint %uint_10 %one %uint_60 %start\n"
    "OpReturnValue %answer\n"
    "%shared = OpLabel\n"
    "OpReturnValue %uint_70\n"
    "%never = OpLabel\n"
    "OpUnreachable\n"
    "%other = OpLabel\n"
    "OpReturnValue %uint_0\n"
    "OpFunctionEnd";

static const struct il_step switches[] = {
    {"OpFunctionCall %uint %choose %b", {60}},
    {"OpFunctionCall %uint %choose %a", {70}},
    {"%is_1 = OpISub %uint %b %uint_5\n"
     "OpFunctionCall %uint %choose %is_1",
     {10}},
    {"%is_7 = OpIAdd %uint %b %uint_1\n"
     "OpFunctionCall %uint %choose %is_7",
     {70}},
    {"%is_12 = OpIAdd %uint %b %b\n"
     "OpFunctionCall %uint %choose %is_12",
     {0}},
    {0},
};

/* The first function calls one that is defined after it. */
static const char called_functions[] =
    "%bump_type = OpTypeFunction %void %private_uint %uint\n"
    "%bump = OpFunction %void DontInline %bump_type\n"
    "%pointer = OpFunctionParameter %private_uint\n"
    "%amount = OpFunctionParameter %uint\n"
    "%bump_start = OpLabel\n"
    "%old = OpLoad %uint %pointer\n"
    "%parts = OpFunctionCall %uint2 %sum_and_difference %old %amount\n"
    "%new = OpCompositeExtract %uint %parts 0\n"
    "OpStore %pointer %new\n"
    "OpReturn\n"
    "OpFunctionEnd\n"
    "%pair_type = OpTypeFunction %uint2 %uint %uint\n"
    "%sum_and_difference = OpFunction %uint2 Inline %pair_type\n"
    "%p = OpFunctionParameter %uint\n"
    "%q = OpFunctionParameter %uint\n"
    "%pair_start = OpLabel\n"
    "%plus = OpIAdd %uint %p %q\n"
    "%minus = OpISub %uint %p %q\n"
    "%partly = OpCompositeInsert %uint2 %plus %uint2_0 0\n"
    "%both = OpCompositeInsert %uint2 %minus %partly 1\n"
    "OpReturnValue %both\n"
    "OpFunctionEnd";

static const struct il_step calls[] = {
    {"%counter = OpVariable %private_uint Function %uint_100\n"
     "OpFunctionCall %uint2 %sum_and_difference %a %b",
     {A + B, A - B}},
    {"%first_call = OpFunctionCall %void %bump %counter %b\n"
     "%second_call = OpFunctionCall %void %bump %counter %a\n"
     "OpLoad %uint %counter",
     {100 + A + B}},
    {0},
};

int main(void)
{
    il_require();

    CASE("branches")
        CHECK_STEPS(branches);
    CASE("loops")
        CHECK_STEPS(loops);
    CASE("switches")
        CHECK_STEPS(switches, choose_function);
    CASE("calls")
        CHECK_STEPS(calls, called_functions);
    return poclu_done();
}
