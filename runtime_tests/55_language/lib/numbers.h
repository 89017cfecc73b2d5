/* OpenCL C's scalar types on the host. A value is a cl_ulong: an integer extended by its sign, or
 * the bits of a floating-point number. */
#ifndef LANG_NUMBERS_H
#define LANG_NUMBERS_H

#include "poclu.h"

typedef enum { CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG, HALF, FLOAT, DOUBLE } lang_type;

/* Sets of types. */
#define ONLY(type) (1u << (type))
#define SIGNED (ONLY(CHAR) | ONLY(SHORT) | ONLY(INT) | ONLY(LONG))
#define INTEGERS (SIGNED | SIGNED << 1)
#define REALS (ONLY(HALF) | ONLY(FLOAT) | ONLY(DOUBLE))
#define ALL_TYPES (INTEGERS | REALS)
#define IS(set, type) (((set)&ONLY(type)) != 0)

extern const struct lang_type_facts {
    const char *name, *needs;
    int size, precision, max_exponent;
} lang_types[DOUBLE + 1];
#define BITS(type) (8 * lang_types[type].size)

lang_type lang_signed(lang_type type);
lang_type lang_unsigned(lang_type type);
cl_ulong lang_load(lang_type type, const void *array, size_t index);
void lang_store(lang_type type, void *array, size_t index, cl_ulong value);
const char *lang_show(lang_type type, cl_ulong value);

/* ---- Integers ---- */

cl_ulong lang_wrap(lang_type type, cl_ulong value);
cl_ulong lang_min(lang_type type);
cl_ulong lang_max(lang_type type);

/* 128 bits, which hold any sum or product. */
typedef struct {
    cl_ulong high, low;
} lang_wide;
lang_wide lang_multiply_add(lang_type type, cl_ulong a, cl_ulong b, cl_ulong c);
lang_wide lang_subtract(lang_type type, cl_ulong a, cl_ulong b);
bool lang_fits(lang_type type, lang_wide value);

/* ---- Floating point ---- */

enum lang_rounding { RTE, RTZ, RTP, RTN, DEFAULT_ROUNDING };
extern const char *const lang_rounding_suffix[DEFAULT_ROUNDING + 1];

/* Saturates. If it had to, or made a NaN an integer, it sets *out_of_range (which may be NULL). */
cl_ulong lang_convert(lang_type to, lang_type from, cl_ulong value, enum lang_rounding rounding,
                      bool *out_of_range);
double lang_real(lang_type type, cl_ulong value);
cl_ulong lang_from_real(lang_type type, double real);
bool lang_is_nan(lang_type type, cl_ulong value);
/* Also false for NaN. */
bool lang_less(lang_type type, cl_ulong a, cl_ulong b);
double lang_least_normal(lang_type type);
double lang_ulp(lang_type type, long double real);
/* What the device says of the type. An integer type lacks nothing. */
cl_device_fp_config lang_fp_config(lang_type type);

/* ---- Inputs ---- */

#define LANG_MAX_EDGES 768
/* The few values at which anything may break, most telling first. */
size_t lang_core_edges(lang_type type, cl_ulong *values);
/* Those, and all the places where a conversion to `toward` changes its behaviour. */
size_t lang_edges(lang_type type, lang_type toward, cl_ulong *values);
/* poclu_random() without noting the line, which costs more than the number. */
#define lang_random_bits() (poclu_random)()
/* Spread over all magnitudes. */
cl_ulong lang_random(lang_type type);
/* Replaces a value that a device with this configuration need not handle. */
cl_ulong lang_supported(lang_type type, cl_device_fp_config config, cl_ulong value);

#endif
