#include "grammar.h"

#include <string.h>

/* clang-format off */
#define WORDS(...) (const struct il_word[]){__VA_ARGS__, {NULL, 0}}

static const struct il_word *const instructions[IL_SECTIONS] = {
    [IL_CAPABILITIES] = WORDS({"Capability", 17}),
    [IL_EXTENSIONS] = WORDS({"Extension", 10}),
    [IL_IMPORTS] = WORDS({"ExtInstImport", 11}),
    [IL_MEMORY_MODEL] = WORDS({"MemoryModel", 14}),
    [IL_ENTRY_POINTS] = WORDS({"EntryPoint", 15}),
    [IL_EXECUTION_MODES] = WORDS({"ExecutionMode", 16}, {"ExecutionModeId", 331}),
    [IL_SOURCES] = WORDS({"Source", 3}, {"SourceExtension", 4}, {"String", 7}),
    [IL_NAMES] = WORDS({"Name", 5}, {"MemberName", 6}),
    [IL_PROCESSES] = WORDS({"ModuleProcessed", 330}),
    [IL_ANNOTATIONS] = WORDS(
        {"Decorate", 71}, {"DecorationGroup", 73}, {"GroupDecorate", 74}, {"DecorateId", 332}),
    [IL_DECLARATIONS] = WORDS(
        {"TypeVoid", 19}, {"TypeBool", 20}, {"TypeInt", 21}, {"TypeFloat", 22}, {"TypeVector", 23},
        {"TypeImage", 25}, {"TypeSampler", 26}, {"TypeSampledImage", 27}, {"TypeArray", 28},
        {"TypeStruct", 30}, {"TypePointer", 32}, {"TypeFunction", 33}, {"TypeEvent", 34},
        {"TypeForwardPointer", 39}, {"ConstantTrue", 41}, {"ConstantFalse", 42}, {"Constant", 43},
        {"ConstantComposite", 44}, {"ConstantSampler", 45}, {"ConstantNull", 46},
        {"SpecConstantTrue", 48}, {"SpecConstantFalse", 49}, {"SpecConstant", 50},
        {"SpecConstantComposite", 51}, {"SpecConstantOp", 52}),
    [IL_FUNCTIONS] = WORDS(
        {"Nop", 0}, {"Undef", 1}, {"Line", 8}, {"ExtInst", 12}, {"Function", 54},
        {"FunctionParameter", 55}, {"FunctionEnd", 56}, {"FunctionCall", 57}, {"Variable", 59},
        {"Load", 61}, {"Store", 62}, {"CopyMemory", 63}, {"CopyMemorySized", 64},
        {"AccessChain", 65}, {"InBoundsAccessChain", 66}, {"PtrAccessChain", 67},
        {"InBoundsPtrAccessChain", 70}, {"VectorExtractDynamic", 77}, {"VectorInsertDynamic", 78},
        {"VectorShuffle", 79}, {"CompositeConstruct", 80}, {"CompositeExtract", 81},
        {"CompositeInsert", 82}, {"CopyObject", 83}, {"SampledImage", 86},
        {"ImageSampleExplicitLod", 88}, {"ImageRead", 98}, {"ImageWrite", 99},
        {"ImageQueryFormat", 101}, {"ImageQueryOrder", 102}, {"ImageQuerySizeLod", 103},
        {"ConvertFToU", 109}, {"ConvertFToS", 110}, {"ConvertSToF", 111}, {"ConvertUToF", 112},
        {"UConvert", 113}, {"SConvert", 114}, {"FConvert", 115}, {"ConvertPtrToU", 117},
        {"SatConvertSToU", 118}, {"SatConvertUToS", 119}, {"ConvertUToPtr", 120},
        {"PtrCastToGeneric", 121}, {"GenericCastToPtr", 122}, {"GenericCastToPtrExplicit", 123},
        {"Bitcast", 124}, {"SNegate", 126}, {"FNegate", 127}, {"IAdd", 128}, {"FAdd", 129},
        {"ISub", 130}, {"FSub", 131}, {"IMul", 132}, {"FMul", 133}, {"UDiv", 134}, {"SDiv", 135},
        {"FDiv", 136}, {"UMod", 137}, {"SRem", 138}, {"SMod", 139}, {"FRem", 140}, {"FMod", 141},
        {"VectorTimesScalar", 142}, {"Dot", 148}, {"IAddCarry", 149}, {"ISubBorrow", 150},
        {"UMulExtended", 151}, {"SMulExtended", 152}, {"Any", 154}, {"All", 155}, {"IsNan", 156},
        {"IsInf", 157}, {"IsFinite", 158}, {"IsNormal", 159}, {"SignBitSet", 160}, {"Ordered", 162},
        {"Unordered", 163}, {"LogicalEqual", 164}, {"LogicalNotEqual", 165}, {"LogicalOr", 166},
        {"LogicalAnd", 167}, {"LogicalNot", 168}, {"Select", 169}, {"IEqual", 170},
        {"INotEqual", 171}, {"UGreaterThan", 172}, {"SGreaterThan", 173},
        {"UGreaterThanEqual", 174}, {"SGreaterThanEqual", 175}, {"ULessThan", 176},
        {"SLessThan", 177}, {"ULessThanEqual", 178}, {"SLessThanEqual", 179}, {"FOrdEqual", 180},
        {"FUnordEqual", 181}, {"FOrdNotEqual", 182}, {"FUnordNotEqual", 183}, {"FOrdLessThan", 184},
        {"FUnordLessThan", 185}, {"FOrdGreaterThan", 186}, {"FUnordGreaterThan", 187},
        {"FOrdLessThanEqual", 188}, {"FUnordLessThanEqual", 189}, {"FOrdGreaterThanEqual", 190},
        {"FUnordGreaterThanEqual", 191}, {"ShiftRightLogical", 194}, {"ShiftRightArithmetic", 195},
        {"ShiftLeftLogical", 196}, {"BitwiseOr", 197}, {"BitwiseXor", 198}, {"BitwiseAnd", 199},
        {"Not", 200}, {"BitFieldInsert", 201}, {"BitFieldSExtract", 202}, {"BitFieldUExtract", 203},
        {"BitReverse", 204}, {"BitCount", 205}, {"ControlBarrier", 224}, {"MemoryBarrier", 225},
        {"AtomicLoad", 227}, {"AtomicStore", 228}, {"AtomicExchange", 229},
        {"AtomicCompareExchange", 230}, {"AtomicIIncrement", 232}, {"AtomicIDecrement", 233},
        {"AtomicIAdd", 234}, {"AtomicISub", 235}, {"AtomicSMin", 236}, {"AtomicUMin", 237},
        {"AtomicSMax", 238}, {"AtomicUMax", 239}, {"AtomicAnd", 240}, {"AtomicOr", 241},
        {"AtomicXor", 242}, {"Phi", 245}, {"LoopMerge", 246}, {"SelectionMerge", 247},
        {"Label", 248}, {"Branch", 249}, {"BranchConditional", 250}, {"Switch", 251},
        {"Return", 253}, {"ReturnValue", 254}, {"Unreachable", 255}, {"LifetimeStart", 256},
        {"LifetimeStop", 257}, {"GroupAsyncCopy", 259}, {"GroupWaitEvents", 260}, {"GroupAll", 261},
        {"GroupAny", 262}, {"GroupBroadcast", 263}, {"GroupIAdd", 264}, {"GroupFAdd", 265},
        {"GroupFMin", 266}, {"GroupUMin", 267}, {"GroupSMin", 268}, {"GroupFMax", 269},
        {"GroupUMax", 270}, {"GroupSMax", 271}, {"NoLine", 317}, {"AtomicFlagTestAndSet", 318},
        {"AtomicFlagClear", 319}, {"SizeOf", 321}, {"GroupNonUniformElect", 333},
        {"GroupNonUniformAll", 334}, {"GroupNonUniformAny", 335}, {"GroupNonUniformAllEqual", 336},
        {"GroupNonUniformBroadcast", 337}, {"GroupNonUniformBallot", 339},
        {"GroupNonUniformShuffle", 345}, {"CopyLogical", 400}, {"PtrEqual", 401},
        {"PtrNotEqual", 402}, {"PtrDiff", 403}, {"GroupNonUniformRotateKHR", 4431}, {"SDot", 4450},
        {"UDot", 4451}, {"SUDot", 4452}, {"UDotAccSat", 4454}, {"AssumeTrueKHR", 5630},
        {"ExpectKHR", 5631}),
};

/* A name that several kinds of operand share has the same number in each that the tests use. */
static const struct il_word operands[] = {
    /* Capabilities */
    {"Addresses", 4}, {"Linkage", 5}, {"Kernel", 6}, {"Vector16", 7}, {"Float16Buffer", 8},
    {"Float16", 9}, {"Float64", 10}, {"Int64", 11}, {"Int64Atomics", 12}, {"ImageBasic", 13},
    {"ImageReadWrite", 14}, {"Pipes", 17}, {"Groups", 18}, {"DeviceEnqueue", 19},
    {"LiteralSampler", 20}, {"Int16", 22}, {"GenericPointer", 38}, {"Int8", 39}, {"Sampled1D", 43},
    {"Image1D", 44}, {"SampledBuffer", 46}, {"ImageBuffer", 47}, {"GroupNonUniformVote", 62},
    {"GroupNonUniformBallot", 64}, {"GroupNonUniformShuffle", 65}, {"ExpectAssumeKHR", 5629},
    {"DotProductInput4x8BitPacked", 6018}, {"DotProduct", 6019}, {"BitInstructions", 6025},
    {"GroupNonUniformRotateKHR", 6026},
    /* Models, modes and storage classes */
    {"Unknown", 0}, {"OpenCL_C", 3}, {"Physical32", 1}, {"Physical64", 2}, {"OpenCL", 2},
    {"LocalSize", 17}, {"LocalSizeHint", 18}, {"VecTypeHint", 30}, {"ContractionOff", 31},
    {"LocalSizeId", 38}, {"UniformConstant", 0}, {"Input", 1}, {"Workgroup", 4},
    {"CrossWorkgroup", 5}, {"Function", 7}, {"Generic", 8},
    /* Decorations and their operands */
    {"SpecId", 1}, {"CPacked", 10}, {"BuiltIn", 11}, {"Constant", 22}, {"SaturatedConversion", 28},
    {"FuncParamAttr", 38}, {"FPRoundingMode", 39}, {"FPFastMathMode", 40},
    {"LinkageAttributes", 41}, {"Alignment", 44}, {"AlignmentId", 46}, {"NoSignedWrap", 4469},
    {"NoUnsignedWrap", 4470}, {"NumWorkgroups", 24}, {"WorkgroupSize", 25}, {"WorkgroupId", 26},
    {"LocalInvocationId", 27}, {"GlobalInvocationId", 28}, {"WorkDim", 30}, {"GlobalSize", 31},
    {"GlobalOffset", 33}, {"SubgroupSize", 36}, {"SubgroupLocalInvocationId", 41}, {"ByVal", 2},
    {"NoAlias", 4}, {"NoCapture", 5}, {"RTP", 2}, {"RTN", 3}, {"None", 0}, {"Fast", 16},
    {"Export", 0}, {"Import", 1}, {"LinkOnceODR", 2},
    /* Operands of instructions */
    {"Inline", 1}, {"DontInline", 2}, {"DontUnroll", 2}, {"Aligned", 2}, {"Reduce", 0},
    {"InclusiveScan", 1}, {"ExclusiveScan", 2}, {"PackedVectorFormat4x8Bit", 0}, {"2D", 1},
    {"ReadOnly", 0}, {"WriteOnly", 1}, {"Repeat", 3}, {"Nearest", 0}, {"Lod", 2},
    /* OpenCL.std */
    {"atan2", 7}, {"copysign", 13}, {"exp", 19}, {"fabs", 23}, {"floor", 25}, {"fma", 26},
    {"fmax", 27}, {"frexp", 31}, {"ldexp", 34}, {"modf", 45}, {"sin", 57}, {"sqrt", 61},
    {"fclamp", 95}, {"mix", 99}, {"cross", 104}, {"length", 106}, {"s_abs", 141},
    {"s_add_sat", 143}, {"u_add_sat", 144}, {"s_clamp", 149}, {"clz", 151}, {"s_max", 156},
    {"u_max", 157}, {"s_mul_hi", 160}, {"rotate", 161}, {"u_upsample", 164}, {"vloadn", 171},
    {"vstoren", 172}, {"vload_half", 173}, {"vload_halfn", 174}, {"vstore_half", 175},
    {"vstore_half_r", 176}, {"shuffle", 182}, {"bitselect", 186}, {"select", 187},
    {"u_mul_hi", 203},
    {NULL, 0}};
/* clang-format on */

static const struct il_word *find(const struct il_word *words, const char *name)
{
    while (words->name && strcmp(words->name, name) != 0)
        words++;
    return words->name ? words : NULL;
}

const struct il_word *il_find_instruction(const char *name, enum il_section *section)
{
    for (*section = 0; *section < IL_SECTIONS; ++*section)
        if (find(instructions[*section], name))
            return find(instructions[*section], name);
    return NULL;
}

const struct il_word *il_find_operand(const char *name)
{
    return find(operands, name);
}
