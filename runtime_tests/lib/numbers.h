/* OpenCL C's scalar types on the host. A value is a cl_ulong: an integer extended by its sign, or
 * the bits of a floating-point number. */
#ifndef NUMBERS_H
#define NUMBERS_H

#include "poclu.h"

#include <math.h>

typedef enum {
    CHAR,
    UCHAR,
    SHORT,
    USHORT,
    INT,
    UINT,
    LONG,
    ULONG,
    HALF,
    FLOAT,
    DOUBLE
} number_type;

/* Sets of types. */
#define ONLY(type) (1u << (type))
#define SIGNED (ONLY(CHAR) | ONLY(SHORT) | ONLY(INT) | ONLY(LONG))
#define INTEGERS (SIGNED | SIGNED << 1)
#define REALS (ONLY(HALF) | ONLY(FLOAT) | ONLY(DOUBLE))
#define ALL_TYPES (INTEGERS | REALS)
#define IS_IN(set, type) (((set)&ONLY(type)) != 0)

extern const struct number_format {
    number_type type;
    const char *name, *needs;
    int bits, precision, max_exponent, min_exponent; /* the exponents of normal numbers */
    double max, min_normal;
} number_formats[DOUBLE + 1];
#define BITS(type) (number_formats[type].bits)
#define BYTES(type) ((size_t)BITS(type) / 8)

#define VECTOR_WIDTHS 6
extern const int vector_widths[VECTOR_WIDTHS];

number_type number_signed(number_type type);
number_type number_unsigned(number_type type);
cl_ulong number_load(number_type type, const void *array, size_t index);
void number_store(number_type type, void *array, size_t index, cl_ulong value);
const char *number_show(number_type type, cl_ulong value);

/* ---- Integers ---- */

cl_ulong number_wrap(number_type type, cl_ulong value);
cl_ulong number_min(number_type type);
cl_ulong number_max(number_type type);

/* 128 bits, which hold any sum or product. */
typedef struct {
    cl_ulong high, low;
} number_wide;
number_wide number_multiply_add(number_type type, cl_ulong a, cl_ulong b, cl_ulong c);
number_wide number_subtract(number_type type, cl_ulong a, cl_ulong b);
bool number_fits(number_type type, number_wide value);

/* ---- Floating point ---- */

enum number_rounding { RTE, RTZ, RTP, RTN, DEFAULT_ROUNDING };
extern const char *const number_rounding_suffix[DEFAULT_ROUNDING + 1];

/* Saturates. If it had to, or made a NaN an integer, it sets *out_of_range (which may be NULL). */
cl_ulong number_convert(number_type to, number_type from, cl_ulong value,
                        enum number_rounding rounding, bool *out_of_range);
/* To a double, and from one to the nearest value. */
double number_real(number_type type, cl_ulong value);
cl_ulong number_from_real(number_type type, double real);
bool number_is_nan(number_type type, cl_ulong value);
bool number_is_signalling(number_type type, cl_ulong value);
/* Also false for NaN. */
bool number_less(number_type type, cl_ulong a, cl_ulong b);
double number_ulp(number_type type, long double real);
/* What the device says of the type. An integer type lacks nothing. */
cl_device_fp_config number_fp_config(number_type type);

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

/* ---- Inputs ---- */

#define NUMBER_MOST_EDGES 768
/* The few values at which anything may break, most telling first. */
size_t number_core_edges(number_type type, cl_ulong *values);
/* Those, and all the places where a conversion to `toward` changes its behaviour. */
size_t number_edges(number_type type, number_type toward, cl_ulong *values);
/* Spread over all magnitudes. */
cl_ulong number_random(number_type type, uint64_t *state);
/* Replaces a value that a device with this configuration need not handle. */
cl_ulong number_supported(number_type type, cl_device_fp_config config, cl_ulong value);

/* splitmix64. Unlike poclu_random(), it serves any thread and can be repeated. */
static inline uint64_t random_bits(uint64_t *state)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return z ^ z >> 31;
}

#endif
