/*
 * Operators and conversions on one lane. An integer is held extended to 64 bits, and a float as its
 * bits. A function returns false where OpenCL C does not fix the result.
 */
#ifndef ARITHMETIC_H
#define ARITHMETIC_H

#include "sample.h"

enum operation {
    NO_OPERATION,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    AND,
    OR,
    XOR,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    NEGATE,
    COMPLEMENT,
    MIN,
    MAX,
    ROTATE,
    ADD_SAT,
    SUB_SAT,
    HADD,
    MUL_HI,
    CLZ,
    POPCOUNT,
    BITSELECT,
    FMIN,
    FMAX,
    FABS,
    FLOOR,
    TRUNC,
    COPYSIGN,
    FMA,
    /* The result of these is a truth value. */
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST,
    EQUAL,
    UNEQUAL,
    LOGICAL_AND,
    LOGICAL_OR,
    LOGICAL_NOT,
    OPERATIONS,
    FIRST_FUNCTION = MIN,
    FIRST_TEST = LESS
};

extern const struct operation_facts {
    const char *text;
    unsigned operands;
    enum { ON_INTEGERS = 1, ON_FLOATS = 2, ON_BOTH = 3 } domain;
} sample_operations[OPERATIONS];

static inline bool is_float(enum scalar scalar)
{
    return scalar >= FLOAT;
}

static inline bool is_signed(enum scalar scalar)
{
    return scalar < FLOAT && scalar % 2 == 0;
}

static inline bool is_function(enum operation operation)
{
    return operation >= FIRST_FUNCTION && operation < FIRST_TEST;
}

/* Cuts bits to the scalar's width, and extends them again. */
cl_ulong sample_wrap(enum scalar scalar, cl_ulong bits);
double sample_real(enum scalar scalar, cl_ulong bits);
/* A value of the scalar made from random bits: small, at an edge, or any. */
cl_ulong sample_some_value(enum scalar scalar, cl_ulong random);
cl_ulong sample_small_value(enum scalar scalar, unsigned value);
bool sample_operate(enum operation operation, enum scalar scalar, const cl_ulong operands[3],
                    cl_ulong *result);
bool sample_convert(enum conversion how, enum scalar from, enum scalar to, cl_ulong *lane);

#endif
