/* SPIR-V variables, pointers and copies reach the right bytes in each storage class.
 * Specification: OpenCL_Env.html#common-properties */
#include "lib/steps.h"

static const char table_type[] =
    "%table = OpTypeArray %uint %uint_4\n"
    "%tens = OpConstantComposite %table %uint_10 %uint_20 %uint_30 %uint_40\n"
    "%record = OpTypeStruct %uchar %table";

static const struct il_step access_chains[] = {
    {"%variable = OpVariable %private_record Function\n"
     "%index = OpISub %uint %b %uint_4\n"
     "%array = OpAccessChain %private_table %variable %uint_1\n"
     "OpStore %array %tens Aligned 4\n"
     "%third = OpInBoundsAccessChain %private_uint %variable %uint_1 %index\n"
     "OpLoad %uint %third Aligned 4",
     {30}},
    {"%second = OpPtrAccessChain %private_uint %third %size_t_-1\n"
     "OpStore %second %a\n"
     "%loaded = OpLoad %table %array\n"
     "OpCompositeExtract %uint %loaded 1",
     {A}},
    {"%start = OpConvertPtrToU %size_t %variable\n"
     "%address = OpConvertPtrToU %size_t %third\n"
     "OpISub %size_t %address %start",
     {12}},
    {"%further = OpIAdd %size_t %address %size_t_4\n"
     "%fourth = OpConvertUToPtr %private_uint %further\n"
     "OpLoad %uint %fourth",
     {40}},
    {0},
};

static const struct il_step copies[] = {
    {"%from = OpVariable %private_table Function %tens\n"
     "%to = OpVariable %private_table Function\n"
     "OpLifetimeStart %to 0\n"
     "OpCopyMemory %to %from\n"
     "%last = OpAccessChain %private_uint %to %uint_3\n"
     "OpLoad %uint %last",
     {40}},
    {"%first = OpAccessChain %private_uint %to %uint_0\n"
     "%third = OpAccessChain %private_uint %from %uint_2\n"
     "OpCopyMemorySized %first %third %size_t_8\n"
     "%copied = OpLoad %table %to\n"
     "OpLifetimeStop %to 0\n"
     "OpCompositeExtract %uint %copied 1",
     {40}},
    {"OpCompositeExtract %uint %copied 2", {30}},
    {0},
};

static const struct il_step constant_variable[] = {
    {"%variable = OpVariable %constant_table UniformConstant %tens\n"
     "OpDecorate %variable Constant\n"
     "%index = OpISub %uint %b %uint_3\n"
     "%last = OpInBoundsAccessChain %constant_uint %variable %index\n"
     "OpLoad %uint %last",
     {40}},
    {0},
};

static const struct il_step program_variable[] = {
    {"%variable = OpVariable %global_table CrossWorkgroup %tens\n"
     "%second = OpInBoundsAccessChain %global_uint %variable %uint_1\n"
     "OpLoad %uint %second",
     {20}},
    {"OpStore %second %a\n"
     "%index = OpISub %uint %b %uint_5\n"
     "%again = OpInBoundsAccessChain %global_uint %variable %index\n"
     "OpLoad %uint %again",
     {A}},
    {0},
};

static const struct il_step arguments[] = {
    {"OpLoad %uint %numbers", {11}},
    {"%second = OpInBoundsPtrAccessChain %constant_uint %numbers %uint_1\n"
     "%value = OpLoad %uint %second\n"
     "OpStore %scratch %value\n"
     "OpLoad %uint %scratch",
     {22}},
    {"OpIAdd %uint4 %vector %uint4_1", {12, 23, 34, 45}},
    {0},
};

static const struct il_step generic_pointers[] = {
    {"%variable = OpVariable %private_uint Function\n"
     "OpCapability GenericPointer\n"
     "%generic = OpPtrCastToGeneric %generic_uint %variable\n"
     "OpStore %generic %a\n"
     "OpLoad %uint %variable",
     {A}},
    {"%back = OpGenericCastToPtr %private_uint %generic\n"
     "OpLoad %uint %back",
     {A}},
    {"%from_out = OpPtrCastToGeneric %generic_uint %out\n"
     "%checked = OpGenericCastToPtrExplicit %global_uint %from_out CrossWorkgroup\n"
     "%checked_address = OpConvertPtrToU %size_t %checked\n"
     "%address = OpConvertPtrToU %size_t %out\n"
     "OpIEqual %bool %checked_address %address",
     {1}},
    {0},
};

/* The struct holds a pointer to its own type. */
static const char node_type[] = "OpTypeForwardPointer %link Function\n"
                                "%node = OpTypeStruct %uint %link\n"
                                "%link = OpTypePointer Function %node";

static const struct il_step forward_pointer[] = {
    {"%head = OpVariable %link Function\n"
     "%tail = OpVariable %link Function\n"
     "%value = OpAccessChain %private_uint %tail %uint_0\n"
     "OpStore %value %a\n"
     "%next = OpAccessChain %private_link %head %uint_1\n"
     "OpStore %next %tail\n"
     "%followed = OpLoad %link %next\n"
     "%found = OpAccessChain %private_uint %followed %uint_0\n"
     "OpLoad %uint %found",
     {A}},
    {0},
};

int main(void)
{
    il_require();

    CASE("access_chains")
        CHECK_STEPS(access_chains, table_type);
    CASE("copies")
        CHECK_STEPS(copies, table_type);
    CASE("constant_variable")
        CHECK_STEPS(constant_variable, table_type);
    CASE_IF(poclu_has("__opencl_c_program_scope_global_variables"), "program_variable")
        CHECK_STEPS(program_variable, table_type);
    CASE("arguments") {
        const cl_uint4 numbers = {{11, 22, 33, 44}};
        CHECK_STEPS(arguments, .parameters = {{"%numbers", "%constant_uint", ARG_IN(&numbers, 1)},
                                              {"%scratch", "%local_uint", ARG_LOCAL(4)},
                                              {"%vector", "%uint4", ARG_VALUE(numbers)}});
    }
    CASE_IF(poclu_has("__opencl_c_generic_address_space"), "generic_pointers")
        CHECK_STEPS(generic_pointers);
    CASE("forward_pointer")
        CHECK_STEPS(forward_pointer, node_type);
    return poclu_done();
}
