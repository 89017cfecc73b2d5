/* The true value of every function, for all three types. */
#ifndef MATH_REFERENCE_H
#define MATH_REFERENCE_H

#include "values.h"

/* One result of one call. */
struct math_call {
    const struct number_format *format;
    double arguments[3];
    int result;      /* 0, or 1 for the one that comes through a pointer */
    bool signalling; /* an argument is a signalling NaN */
};

/* Within 2^-9 ULP of a double. A result that must be correctly rounded is exact enough for
 * math_round() to decide. Zero, infinity and NaN are only given where they are the true value. */
typedef struct math_value (*math_reference)(const struct math_call *call);

math_reference math_reference_of(const struct math_function *function);

#endif
