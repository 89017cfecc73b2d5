/* Lies about programs in SPIR-V. */
#include "lie.h"

enum { OP_I_SUB = 130, OP_I_ADD = 128, OP_I_MUL = 132, OP_F_ADD = 129, OP_F_SUB = 131 };

/* A copy of a module, until the thread's next one, with its last instruction of a kind changed. */
static const void *with_opcode(const void *il, size_t length, cl_uint old, cl_uint with)
{
    static POCLU_THREAD_LOCAL cl_uint *words;
    cl_uint *last = NULL;
    free(words);
    if (!(words = malloc(length)))
        return il;
    memcpy(words, il, length);
    for (size_t i = 5; i < length / 4 && words[i] >> 16; i += words[i] >> 16)
        if ((words[i] & 0xffff) == old)
            last = &words[i];
    if (lying(last) && last)
        *last += with - old;
    return words;
}

#define MISREADS(name, old, with)                    \
    HOOK(name, clCreateProgramWithIL)                \
    {                                                \
        if (il && length)                            \
            il = with_opcode(il, length, old, with); \
        return PASS_ON(clCreateProgramWithIL);       \
    }

/* Each instruction does what it says. */
MISREADS(il_add_subtracts, OP_I_ADD, OP_I_SUB)
MISREADS(il_multiply_adds, OP_I_MUL, OP_I_ADD)
MISREADS(il_float_add_subtracts, OP_F_ADD, OP_F_SUB)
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
