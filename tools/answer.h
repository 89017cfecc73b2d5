/* The driver's side of clGet*Info, for the paper device and the lying driver. */
#ifndef ANSWER_H
#define ANSWER_H

#include "poclu_support.h"

static inline cl_int answer_query(const void *answer, size_t size, size_t room, void *value,
                                  size_t *size_ret)
{
    if (value && room < size)
        return CL_INVALID_VALUE;
    if (value && size)
        memcpy(value, answer, size);
    if (size_ret)
        *size_ret = size;
    return CL_SUCCESS;
}

/* These use the parameters of the function that they stand in, by their names in cl.h. */
#define ANSWER_PLACE param_value_size, param_value, param_value_size_ret
#define ANSWER_BYTES(bytes, size) answer_query(bytes, size, ANSWER_PLACE)
#define ANSWER(type, value) ANSWER_BYTES(&(type){value}, sizeof(type))
#define ANSWER_TEXT(text) ANSWER_BYTES(text, strlen(text) + 1)

#endif
