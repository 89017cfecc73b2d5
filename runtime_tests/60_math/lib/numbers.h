/* The three floating types. On the host, a number of any of them is held exactly in a double. */
#ifndef MATH_NUMBERS_H
#define MATH_NUMBERS_H

#include "../../lib/math_functions.h"

struct math_format {
    enum math_type type;
    int bits, precision, max_exponent, min_exponent; /* the exponents of normal numbers */
    double max, min_normal;
};

extern const struct math_format math_formats[MATH_TYPES];

/* (hi + lo) * 2^scale: about twice a double's precision, with no limit to the range. */
struct math_value {
    double hi, lo;
    int scale;
};

double math_decode(const struct math_format *format, uint64_t bits);
/* The bits of the nearest number of the format. */
uint64_t math_encode(const struct math_format *format, double x);
bool math_is_signalling(const struct math_format *format, uint64_t bits);
/* To nearest even, or to zero. */
double math_round(const struct math_format *format, struct math_value value, bool to_zero);
/* How far `got` is from a finite value, in the specification's units in the last place. */
double math_ulp_error(const struct math_format *format, double got, struct math_value want);

union single {
    float number;
    uint32_t bits;
};

static inline uint64_t bits_of(double x)
{
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double from_bits(uint64_t bits)
{
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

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

/* A lane in memory that goes to or comes from the device. */
static inline uint64_t lane_bits(const void *lanes, size_t size, size_t index)
{
    return size == 2   ? ((const uint16_t *)lanes)[index]
           : size == 4 ? ((const uint32_t *)lanes)[index]
                       : ((const uint64_t *)lanes)[index];
}

static inline void set_lane(void *lanes, size_t size, size_t index, uint64_t bits)
{
    if (size == 2)
        ((uint16_t *)lanes)[index] = (uint16_t)bits;
    else if (size == 4)
        ((uint32_t *)lanes)[index] = (uint32_t)bits;
    else
        ((uint64_t *)lanes)[index] = bits;
}

#endif
