/* Lies about programs in SPIR-V. */
#include "lie.h"

#define OPCODE(word) ((word) & 0xffff)

/* A copy of a module, until the thread's next one, with each instruction of a kind edited. */
static const void *edited(const void *il, size_t length, cl_uint opcode, void (*edit)(cl_uint *))
{
    static POCLU_THREAD_LOCAL cl_uint *words;
    free(words);
    if (!(words = malloc(length)))
        return il;
    memcpy(words, il, length);
    for (size_t i = 5; i < length / 4 && words[i] >> 16; i += words[i] >> 16)
        if (lying(OPCODE(words[i]) == opcode && i + (words[i] >> 16) <= length / 4))
            edit(&words[i]);
    return words;
}

/* The statement changes the instruction's `words`, of which the first has the opcode. */
#define EDITS(name, opcode, statement)                 \
    static void edit_##name(cl_uint *words)            \
    {                                                  \
        statement;                                     \
    }                                                  \
    HOOK(name, clCreateProgramWithIL)                  \
    {                                                  \
        if (il && length)                              \
            il = edited(il, length, opcode, edit_##name); \
        return PASS_ON(clCreateProgramWithIL);         \
    }
#define MISREADS(name, opcode, other) EDITS(name, opcode, words[0] += (other) - (opcode))

enum {
    EXT_INST = 12, COPY_MEMORY_SIZED = 64, DECORATE = 71, VECTOR_SHUFFLE = 79, IMAGE_QUERY_FORMAT = 101,
    IMAGE_QUERY_ORDER = 102, I_ADD = 128, F_ADD = 129, I_SUB = 130, F_SUB = 131, I_MUL = 132, S_REM = 138, S_MOD = 139,
    ATOMIC_S_MIN = 236, ATOMIC_U_MIN = 237, SWITCH = 251, GROUP_I_ADD = 264, GROUP_S_MAX = 271, PTR_EQUAL = 401,
    PTR_NOT_EQUAL = 402
};
enum { S_MAX = 156, U_MAX = 157, FP_ROUNDING_MODE = 39, RTZ = 1 };

/* Each instruction does what it says. */
MISREADS(il_add_subtracts, I_ADD, I_SUB)
MISREADS(il_multiply_adds, I_MUL, I_ADD)
MISREADS(il_float_add_subtracts, F_ADD, F_SUB)
MISREADS(il_modulo_is_remainder, S_MOD, S_REM)
MISREADS(il_atomic_min_unsigned, ATOMIC_S_MIN, ATOMIC_U_MIN)
MISREADS(il_image_order_is_format, IMAGE_QUERY_ORDER, IMAGE_QUERY_FORMAT)
MISREADS(il_group_sum_is_max, GROUP_I_ADD, GROUP_S_MAX)
MISREADS(il_pointers_never_equal, PTR_EQUAL, PTR_NOT_EQUAL)
EDITS(il_extended_max_unsigned, EXT_INST, words[4] = words[4] == S_MAX ? U_MAX : words[4])
/* A shuffle may start anywhere. */
EDITS(il_shuffle_starts_at_0, VECTOR_SHUFFLE, words[5] = 0)
/* Each literal of a switch counts with all its bits. */
EDITS(il_switch_16_bit, SWITCH, for (cl_uint i = 3; i < words[0] >> 16; i += 2) words[i] &= 0xffff)
/* A copy goes to its first operand. */
EDITS(il_copy_reversed, COPY_MEMORY_SIZED, cl_uint to = words[1]; words[1] = words[2]; words[2] = to)
/* A conversion rounds as it is decorated. */
EDITS(il_rounding_ignored, DECORATE, if (words[2] == FP_ROUNDING_MODE) words[3] = RTZ)
/* A link takes every module. */
BEFORE(il_link_takes_two, clLinkProgram, num_input_programs > 2 && input_programs && !is_from_source(input_programs[0]),
       num_input_programs = 2)
/* The list of capabilities has the required ones. */
AFTER(il_capability_missing, clGetDeviceInfo, param_name == 0x12BB && param_value && param_value_size >= 4,
      *(cl_uint *)param_value = 0)
/* No module is CL_INVALID_VALUE. */
WRONG_ERRCODE(il_empty_code, clCreateProgramWithIL, !length, CL_INVALID_VALUE, CL_INVALID_BINARY)
/* The module comes back as it was given. */
AFTER(il_query_short, clGetProgramInfo,
      param_name == CL_PROGRAM_IL && param_value_size_ret && *param_value_size_ret > 4,
      *param_value_size_ret -= 4)
/* A constant takes the value that it was set to last, whatever its size. */
RETURNS(il_constant_set_once, clSetProgramSpecializationConstant,
        is_marked((char *)program + spec_id) || (mark((char *)program + spec_id), false),
        CL_SUCCESS)
RETURNS(il_wide_constant_ignored, clSetProgramSpecializationConstant, spec_size == 8, CL_SUCCESS)
/* An unknown constant is CL_INVALID_SPEC_ID. */
WRONG_CODE(il_unknown_constant_accepted, clSetProgramSpecializationConstant, true,
           CL_INVALID_SPEC_ID, CL_SUCCESS)
/* Both lists name the same languages. */
RETURNS(il_versions_empty, clGetDeviceInfo, device && param_name == CL_DEVICE_ILS_WITH_VERSION,
        ANSWER_BYTES("", 0))
/* An extension that is listed has its function. */
RETURNS(il_extension_function_missing, clGetExtensionFunctionAddressForPlatform,
        func_name && strcmp(func_name, "clCreateProgramWithILKHR") == 0, NULL)
