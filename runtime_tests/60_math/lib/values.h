/* True values, how they round, and how far a result is from them. */
#ifndef MATH_VALUES_H
#define MATH_VALUES_H

#include "../../lib/math_functions.h"

/* (hi + lo) * 2^scale: about twice a double's precision, with no limit to the range. */
struct math_value {
    double hi, lo;
    int scale;
};

/* To nearest even, or to zero. */
double math_round(const struct number_format *format, struct math_value value, bool to_zero);
/* How far `got` is from a finite value, in the specification's units in the last place. */
double math_ulp_error(const struct number_format *format, double got, struct math_value want);

/* ldexp() and ilogb(), with no call for everyday numbers. */
static inline double scaled(double x, int exponent)
{
    bool is_normal = exponent > -1023 && exponent < 1024;
    return is_normal ? x * from_bits((uint64_t)(exponent + 1023) << 52) : ldexp(x, exponent);
}

static inline int exponent_of(double x)
{
    int field = (int)(bits_of(x) >> 52 & 0x7ff);
    return field ? field - 1023 : ilogb(x);
}

static inline bool is_ordinary(double x)
{
    return x != 0 && isfinite(x);
}

#endif
