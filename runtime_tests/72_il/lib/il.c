#include "il.h"

static const char add_text[] = "OpEntryPoint Kernel %add \"add\"\n"
                               "%GlobalInvocationId = OpVariable %input_size_t3 Input\n"
                               "OpDecorate %GlobalInvocationId BuiltIn GlobalInvocationId\n"
                               "OpDecorate %GlobalInvocationId Constant\n"
                               "%add_type = OpTypeFunction %void %global_uint %uint\n"
                               "%add = OpFunction %void None %add_type\n"
                               "%out = OpFunctionParameter %global_uint\n"
                               "%value = OpFunctionParameter %uint\n"
                               "%entry = OpLabel\n"
                               "%ids = OpLoad %size_t3 %GlobalInvocationId\n"
                               "%id = OpCompositeExtract %size_t %ids 0";

static const char add_end[] = "%sum = OpIAdd %uint %narrow_id %value\n"
                              "%total = OpIAdd %uint %sum %bias\n"
                              "%place = OpInBoundsPtrAccessChain %global_uint %out %id\n"
                              "OpStore %place %total\n"
                              "OpReturn\n"
                              "OpFunctionEnd";

const cl_uint il_defaults[SPEC_PLACES] = {1, 11, 1200, 130000, 0x3fc00000, 14, 15};

static const char constants_text[] = "OpEntryPoint Kernel %constants \"constants\"\n"
                                     "%constants_type = OpTypeFunction %void %global_uint\n"
                                     "%constants = OpFunction %void None %constants_type\n"
                                     "%out = OpFunctionParameter %global_uint\n"
                                     "%entry = OpLabel\n"
                                     "%spec0 = OpSpecConstantTrue %bool\n"
                                     "%value0 = OpSelect %uint %spec0 %uint_1 %uint_0\n"
                                     "%spec1 = OpSpecConstant %uchar 11\n"
                                     "%value1 = OpUConvert %uint %spec1\n"
                                     "%spec2 = OpSpecConstant %ushort 1200\n"
                                     "%value2 = OpUConvert %uint %spec2\n"
                                     "%spec3 = OpSpecConstant %uint 130000\n"
                                     "%value3 = OpCopyObject %uint %spec3\n"
                                     "%spec4 = OpSpecConstant %float 1.5\n"
                                     "%value4 = OpBitcast %uint %spec4";

static const char long_constant_text[] = "%spec5 = OpSpecConstant %ulong 0xf0000000e\n"
                                         "%value5 = OpUConvert %uint %spec5\n"
                                         "%high = OpShiftRightLogical %ulong %spec5 %ulong_32\n"
                                         "%value6 = OpUConvert %uint %high";

bool il_has_version(int minor)
{
    return strstr(poclu_device_text(CL_DEVICE_IL_VERSION), poclu_format("SPIR-V_1.%d", minor));
}

/* Past IL_NEWEST if the device lists none. */
static int oldest_version(void)
{
    int minor = 0;
    while (minor <= IL_NEWEST && !il_has_version(minor))
        minor++;
    return minor;
}

bool il_takes_spirv(void)
{
    return poclu_needs((poclu_since(210) || poclu_has("cl_khr_il_program")) &&
                           oldest_version() <= IL_NEWEST,
                       "SPIR-V");
}

void il_require(void)
{
    REQUIRE(il_takes_spirv(), "SPIR-V");
    REQUIRE(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a compiler");
}

struct il_module *il_module(const char *text, int minor)
{
    struct il_module *module = poclu_alloc(sizeof *module);

    if (minor == IL_OLDEST)
        minor = il_takes_spirv() ? oldest_version() : 0;
    if (!il_assemble(module, text, minor, (unsigned)poclu_device_number(CL_DEVICE_ADDRESS_BITS)))
        poclu_block("the test's SPIR-V text is wrong: %s", module->error);
    return module;
}

cl_program il_program(const struct il_module *module)
{
    if (!poclu_since(210))
        return MADE(
            clCreateProgramWithILKHR(poclu_context(), module->words, module->size, &poclu_err));
    return MADE(clCreateProgramWithIL(poclu_context(), module->words, module->size, &poclu_err));
}

cl_program il_built(cl_program program)
{
    cl_int status = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
        poclu_symptom("a failed build of valid SPIR-V");
        FAIL("clBuildProgram refused a valid module; %s", query_failure_log(program));
    }
    CHECK_CL_ERROR(status);
    return program;
}

struct il_module *il_add_module(cl_uint bias, const char *more)
{
    const char *narrow =
        poclu_device_number(CL_DEVICE_ADDRESS_BITS) == 64 ? "OpUConvert" : "OpCopyObject";
    return il_module(
        poclu_format("%s\n%%narrow_id = %s %%uint %%id\n%%bias = OpConstant %%uint %u\n%s\n%s",
                     add_text, narrow, bias, add_end, more),
        IL_OLDEST);
}

void il_check_add(cl_program program, cl_uint bias)
{
    enum { ITEMS = 12 };
    cl_uint value = 1000, got[ITEMS], want[ITEMS];
    for (cl_uint i = 0; i < ITEMS; i++)
        want[i] = i + value + bias;
    LAUNCH(poclu_kernel(program, "add"), RANGE(.global = {ITEMS}), ARG_OUT(got, ITEMS),
           ARG_VALUE(value));
    CHECK_ARRAY(got, want, ITEMS);
}

cl_program il_constants_program(void)
{
    bool has_long = poclu_has("__opencl_c_int64");
    const char *text = poclu_format("%s\n%s\n", constants_text, has_long ? long_constant_text : "");

    for (int i = 0; i < (has_long ? SPEC_PLACES : SPEC_ULONG); i++) {
        if (i <= SPEC_ULONG)
            text = poclu_format("%sOpDecorate %%spec%d SpecId %u\n", text, i, SPEC_ID(i));
        text = poclu_format("%s%%place%d = OpInBoundsPtrAccessChain %%global_uint %%out %%uint_%d\n"
                            "OpStore %%place%d %%value%d\n",
                            text, i, i, i, i);
    }
    return il_program(il_module(poclu_format("%sOpReturn\nOpFunctionEnd", text), IL_OLDEST));
}
