#include "module.h"

/* clang-format off */
enum opcode {
    EXTENSION = 10, MEMORY_MODEL = 14, ENTRY_POINT = 15, CAPABILITY = 17, TYPE_VOID = 19,
    TYPE_BOOL = 20, TYPE_INT = 21, TYPE_FLOAT = 22, TYPE_VECTOR = 23, TYPE_STRUCT = 30,
    TYPE_POINTER = 32, TYPE_FUNCTION = 33, CONSTANT = 43, SPEC_CONSTANT_TRUE = 48,
    SPEC_CONSTANT = 50, FUNCTION = 54, FUNCTION_PARAMETER = 55, FUNCTION_END = 56, VARIABLE = 59,
    LOAD = 61, STORE = 62, IN_BOUNDS_PTR_ACCESS_CHAIN = 70, DECORATE = 71, COMPOSITE_EXTRACT = 81,
    COPY_OBJECT = 83, CONVERT_S_TO_F = 111, U_CONVERT = 113, BITCAST = 124, I_ADD = 128,
    SELECT = 169, SHIFT_RIGHT_LOGICAL = 194, LABEL = 248, RETURN = 253
};
enum { CAN_ADDRESSES = 4, CAN_KERNEL = 6, CAN_INT64 = 11, CAN_INT16 = 22, CAN_INT8 = 39 };
enum { PHYSICAL_32 = 1, PHYSICAL_64 = 2, OPENCL_MEMORY = 2, KERNEL_MODEL = 6 };
enum { IN_INPUT = 1, IN_GLOBAL = 5, IN_FUNCTION = 7 };
enum { HAS_SPEC_ID = 1, IS_BUILT_IN = 11, IS_CONSTANT = 22, HAS_ATTRIBUTE = 38 };
enum { GLOBAL_INVOCATION_ID = 28, BY_VALUE = 2 };

/* The ids that have names. Others are numbered from FIRST_UNNAMED as they are needed. */
enum {
    VOID = 1, BOOL, UCHAR, USHORT, UINT, ULONG, FLOAT, SIZE3, PAIR, TO_SIZE3, TO_UINT, TO_PAIR,
    TO_FIRST_FIELD, TO_SECOND_FIELD, ADD_TYPE, CONSTANTS_TYPE, FIELDS_TYPE, ADD, CONSTANTS, FIELDS,
    ARITHMETIC, GLOBAL_ID, PAIR_ARGUMENT, BIAS, THIRTY_TWO, SPEC, NUMBER = SPEC + SPEC_PLACES,
    FIRST_UNNAMED = NUMBER + SPEC_PLACES
};
/* clang-format on */

const cl_uint il_defaults[SPEC_PLACES] = {1, 11, 1200, 130000, 0x3fc00000, 14, 15};

const struct il_operation il_operations[IL_OPERATIONS + 1] = {{"IAdd", 128, IL_X + 6},
                                                              {"ISub", 130, IL_X - 6},
                                                              {"IMul", 132, IL_X * 6},
                                                              {"UDiv", 134, IL_X / 6},
                                                              {"SDiv", 135, -167u},
                                                              {"UMod", 137, IL_X % 6},
                                                              {"SRem", 138, -3u},
                                                              {"ShiftRightLogical", 194, IL_X >> 6},
                                                              {"ShiftRightArithmetic", 195, -16u},
                                                              {"ShiftLeftLogical", 196, IL_X << 6},
                                                              {"BitwiseOr", 197, IL_X | 6},
                                                              {"BitwiseXor", 198, IL_X ^ 6},
                                                              {"BitwiseAnd", 199, IL_X & 6},
                                                              {"FAdd", 129, 0xc479c000},
                                                              {"FSub", 131, 0xc47cc000},
                                                              {"FMul", 133, 0xc5bc7000}};

struct assembly {
    cl_uint *words, count, next_id;
    bool has_long;
    cl_uint size_type;
};

/* The text, if there is one, goes in after two operands, or in place of all. */
static void emit(struct assembly *a, enum opcode opcode, const char *text, const cl_uint *operands,
                 size_t count)
{
    cl_uint start = a->count++;
    for (size_t i = 0; i <= count; i++) {
        if (text && i == (count ? 2 : 0)) {
            for (size_t at = 0; text[at]; at++)
                a->words[a->count + at / 4] |= (cl_uint)text[at] << at % 4 * 8;
            a->count += (cl_uint)strlen(text) / 4 + 1;
        }
        if (i < count)
            a->words[a->count++] = operands[i];
    }
    a->words[start] = (a->count - start) << 16 | opcode;
}

#define OPERANDS(...) (const cl_uint[]){__VA_ARGS__}, POCLU_COUNT(((const cl_uint[]){__VA_ARGS__}))
#define OP(opcode, ...) emit(a, opcode, NULL, OPERANDS(__VA_ARGS__))

/* An instruction with a result, whose id it returns. */
static cl_uint compute(struct assembly *a, enum opcode opcode, cl_uint type,
                       const cl_uint *operands, size_t count)
{
    cl_uint all[8] = {type, a->next_id++};
    for (size_t i = 0; i < count; i++)
        all[2 + i] = operands[i];
    emit(a, opcode, NULL, all, count + 2);
    return all[1];
}

#define VALUE(opcode, type, ...) compute(a, opcode, type, OPERANDS(__VA_ARGS__))

static void describe(struct assembly *a, const char *extension)
{
    OP(CAPABILITY, CAN_ADDRESSES);
    OP(CAPABILITY, CAN_KERNEL);
    OP(CAPABILITY, CAN_INT8);
    OP(CAPABILITY, CAN_INT16);
    if (a->has_long)
        OP(CAPABILITY, CAN_INT64);
    if (extension)
        emit(a, EXTENSION, extension, NULL, 0);
    OP(MEMORY_MODEL, a->size_type == ULONG ? PHYSICAL_64 : PHYSICAL_32, OPENCL_MEMORY);
    emit(a, ENTRY_POINT, "add", OPERANDS(KERNEL_MODEL, ADD, GLOBAL_ID));
    emit(a, ENTRY_POINT, "constants", OPERANDS(KERNEL_MODEL, CONSTANTS));
    emit(a, ENTRY_POINT, "arithmetic", OPERANDS(KERNEL_MODEL, ARITHMETIC));
    if (a->has_long) {
        emit(a, ENTRY_POINT, "fields", OPERANDS(KERNEL_MODEL, FIELDS));
        OP(DECORATE, PAIR_ARGUMENT, HAS_ATTRIBUTE, BY_VALUE);
    }
    OP(DECORATE, GLOBAL_ID, IS_BUILT_IN, GLOBAL_INVOCATION_ID);
    OP(DECORATE, GLOBAL_ID, IS_CONSTANT);
    for (cl_uint place = 0; place < (a->has_long ? SPEC_ULONG + 1 : SPEC_ULONG); place++)
        OP(DECORATE, SPEC + place, HAS_SPEC_ID, SPEC_ID(place));
}

static void declare(struct assembly *a, cl_uint bias)
{
    OP(TYPE_VOID, VOID);
    OP(TYPE_BOOL, BOOL);
    OP(TYPE_INT, UCHAR, 8, 0);
    OP(TYPE_INT, USHORT, 16, 0);
    OP(TYPE_INT, UINT, 32, 0);
    OP(TYPE_FLOAT, FLOAT, 32);
    OP(TYPE_POINTER, TO_UINT, IN_GLOBAL, UINT);
    OP(TYPE_FUNCTION, ADD_TYPE, VOID, TO_UINT, UINT);
    OP(TYPE_FUNCTION, CONSTANTS_TYPE, VOID, TO_UINT);
    if (a->has_long) {
        OP(TYPE_INT, ULONG, 64, 0);
        OP(TYPE_STRUCT, PAIR, UINT, ULONG);
        OP(TYPE_POINTER, TO_PAIR, IN_FUNCTION, PAIR);
        OP(TYPE_POINTER, TO_FIRST_FIELD, IN_FUNCTION, UINT);
        OP(TYPE_POINTER, TO_SECOND_FIELD, IN_FUNCTION, ULONG);
        OP(TYPE_FUNCTION, FIELDS_TYPE, VOID, TO_UINT, TO_PAIR);
        OP(CONSTANT, ULONG, THIRTY_TWO, 32, 0);
        OP(SPEC_CONSTANT, ULONG, SPEC + SPEC_ULONG, il_defaults[SPEC_ULONG],
           il_defaults[SPEC_ULONG + 1]);
    }
    OP(TYPE_VECTOR, SIZE3, a->size_type, 3);
    OP(TYPE_POINTER, TO_SIZE3, IN_INPUT, SIZE3);
    OP(VARIABLE, TO_SIZE3, GLOBAL_ID, IN_INPUT);
    OP(CONSTANT, UINT, BIAS, bias);
    for (cl_uint i = 0; i < SPEC_PLACES; i++)
        OP(CONSTANT, UINT, NUMBER + i, i);
    OP(SPEC_CONSTANT_TRUE, BOOL, SPEC + SPEC_BOOL);
    OP(SPEC_CONSTANT, UCHAR, SPEC + SPEC_UCHAR, il_defaults[SPEC_UCHAR]);
    OP(SPEC_CONSTANT, USHORT, SPEC + SPEC_USHORT, il_defaults[SPEC_USHORT]);
    OP(SPEC_CONSTANT, UINT, SPEC + SPEC_UINT, il_defaults[SPEC_UINT]);
    OP(SPEC_CONSTANT, FLOAT, SPEC + SPEC_FLOAT, il_defaults[SPEC_FLOAT]);
}

/* Returns the first parameter, `out`. */
static cl_uint begin_kernel(struct assembly *a, cl_uint name, cl_uint type)
{
    OP(FUNCTION, VOID, name, 0, type);
    return compute(a, FUNCTION_PARAMETER, TO_UINT, NULL, 0);
}

static void begin_body(struct assembly *a)
{
    cl_uint label = a->next_id++;
    OP(LABEL, label);
}

static void store(struct assembly *a, cl_uint out, cl_uint index, cl_uint value)
{
    cl_uint element = VALUE(IN_BOUNDS_PTR_ACCESS_CHAIN, TO_UINT, out, index);
    OP(STORE, element, value);
}

static void end_kernel(struct assembly *a)
{
    emit(a, RETURN, NULL, NULL, 0);
    emit(a, FUNCTION_END, NULL, NULL, 0);
}

static void define_add(struct assembly *a)
{
    cl_uint out = begin_kernel(a, ADD, ADD_TYPE);
    cl_uint value = compute(a, FUNCTION_PARAMETER, UINT, NULL, 0);
    begin_body(a);
    cl_uint ids = VALUE(LOAD, SIZE3, GLOBAL_ID);
    cl_uint id = VALUE(COMPOSITE_EXTRACT, a->size_type, ids, 0);
    cl_uint sum = VALUE(a->size_type == UINT ? COPY_OBJECT : U_CONVERT, UINT, id);
    sum = VALUE(I_ADD, UINT, sum, value);
    store(a, out, id, VALUE(I_ADD, UINT, sum, BIAS));
    end_kernel(a);
}

static void define_constants(struct assembly *a)
{
    cl_uint out = begin_kernel(a, CONSTANTS, CONSTANTS_TYPE);
    begin_body(a);
    store(a, out, NUMBER + SPEC_BOOL, VALUE(SELECT, UINT, SPEC + SPEC_BOOL, NUMBER + 1, NUMBER));
    store(a, out, NUMBER + SPEC_UCHAR, VALUE(U_CONVERT, UINT, SPEC + SPEC_UCHAR));
    store(a, out, NUMBER + SPEC_USHORT, VALUE(U_CONVERT, UINT, SPEC + SPEC_USHORT));
    store(a, out, NUMBER + SPEC_UINT, SPEC + SPEC_UINT);
    store(a, out, NUMBER + SPEC_FLOAT, VALUE(BITCAST, UINT, SPEC + SPEC_FLOAT));
    if (a->has_long) {
        cl_uint high = VALUE(SHIFT_RIGHT_LOGICAL, ULONG, SPEC + SPEC_ULONG, THIRTY_TWO);
        store(a, out, NUMBER + SPEC_ULONG, VALUE(U_CONVERT, UINT, SPEC + SPEC_ULONG));
        store(a, out, NUMBER + SPEC_ULONG + 1, VALUE(U_CONVERT, UINT, high));
    }
    end_kernel(a);
}

static void define_arithmetic(struct assembly *a)
{
    cl_uint out = begin_kernel(a, ARITHMETIC, ADD_TYPE);
    cl_uint x = compute(a, FUNCTION_PARAMETER, UINT, NULL, 0), y = NUMBER + 6;
    begin_body(a);
    cl_uint float_x = VALUE(CONVERT_S_TO_F, FLOAT, x), float_y = VALUE(CONVERT_S_TO_F, FLOAT, y);
    for (const struct il_operation *op = il_operations; op->name; op++) {
        enum opcode opcode = (enum opcode)op->opcode;
        cl_uint result =
            op->name[0] == 'F' ? VALUE(opcode, FLOAT, float_x, float_y) : VALUE(opcode, UINT, x, y);
        store(a, out, NUMBER, op->name[0] == 'F' ? VALUE(BITCAST, UINT, result) : result);
        out = VALUE(IN_BOUNDS_PTR_ACCESS_CHAIN, TO_UINT, out, NUMBER + 1);
    }
    end_kernel(a);
}

static void define_fields(struct assembly *a)
{
    cl_uint out = begin_kernel(a, FIELDS, FIELDS_TYPE);
    OP(FUNCTION_PARAMETER, TO_PAIR, PAIR_ARGUMENT);
    begin_body(a);
    cl_uint first =
        VALUE(IN_BOUNDS_PTR_ACCESS_CHAIN, TO_FIRST_FIELD, PAIR_ARGUMENT, NUMBER, NUMBER);
    cl_uint second =
        VALUE(IN_BOUNDS_PTR_ACCESS_CHAIN, TO_SECOND_FIELD, PAIR_ARGUMENT, NUMBER, NUMBER + 1);
    first = VALUE(LOAD, UINT, first);
    second = VALUE(LOAD, ULONG, second);
    second = VALUE(U_CONVERT, UINT, second);
    store(a, out, NUMBER, VALUE(I_ADD, UINT, first, second));
    end_kernel(a);
}

int il_oldest_spirv(void)
{
    for (int minor = 0; minor <= 6; minor++)
        if (strstr(poclu_device_text(CL_DEVICE_IL_VERSION), poclu_format("SPIR-V_1.%d", minor)))
            return minor;
    return -1;
}

struct il_module il_assemble(cl_uint bias, const char *extension)
{
    enum { ROOM = 4096, MAGIC = 0x07230203, VERSION_1_0 = 0x00010000, HEADER_WORDS = 5 };
    int minor = il_oldest_spirv();
    cl_uint version = VERSION_1_0 | (minor > 0 ? (cl_uint)minor << 8 : 0);
    bool wide = poclu_device_number(CL_DEVICE_ADDRESS_BITS) == 64;
    struct assembly a = {memset(poclu_alloc(ROOM), 0, ROOM), HEADER_WORDS, FIRST_UNNAMED,
                         wide || poclu_has("__opencl_c_int64"), wide ? ULONG : UINT};
    describe(&a, extension);
    declare(&a, bias);
    define_add(&a);
    define_constants(&a);
    define_arithmetic(&a);
    if (a.has_long)
        define_fields(&a);
    memcpy(a.words, (const cl_uint[]){MAGIC, version, 0, a.next_id, 0},
           HEADER_WORDS * sizeof *a.words);
    return (struct il_module){a.words, a.count * sizeof *a.words};
}
