/* The one table of math built-ins and operators, for the math stage and the benchmarks. */
#ifndef MATH_FUNCTIONS_H
#define MATH_FUNCTIONS_H

#include "numbers.h"

/* Each family is one program of the math stage. */
enum math_family {
    MATH_ARITHMETIC,
    MATH_COMPARISON,
    MATH_ROUNDING,
    MATH_TWO_RESULTS,
    MATH_EXPONENTIAL,
    MATH_POWER,
    MATH_GAMMA, /* and the error functions */
    MATH_TRIGONOMETRIC,
    MATH_INVERSE,
    MATH_REDUCED, /* half_* and native_*, which exist for float only */
};

enum math_trait {
    MATH_OPERATOR = 1 << 0,
    MATH_IEEE = 1 << 1,           /* correctly rounded for double, and for float on request */
    MATH_DEVICE_ROUNDED = 1 << 2, /* rounds to zero on a device that does */
    MATH_EXACT_ROOTS = 1 << 3,    /* wherever it is zero, that result is prescribed */
    MATH_FREE_AT_ZERO = 1 << 4,   /* its result for zero is not prescribed */
    MATH_EITHER_ZERO = 1 << 5,    /* of +0 and -0 it may choose either */
    MATH_SCALAR_FORM = 1 << 6,    /* a vector may go with a scalar second argument */
    MATH_RAISES = 1 << 7,         /* the second argument is an exponent */
};

struct math_function {
    const char *name;
    enum math_family family;
    unsigned traits;
    /* A letter for each: 'f' the floating type, 'i' int, 'u' the unsigned type of the floating
     * type's size, 'b' true or false. A second result comes through a last, pointer argument. */
    const char *results, *arguments;
    /* Bounds in ULP, for the full and the embedded profile; double has float's full one.
     * 0 is the correctly rounded result, and MATH_ANY is no bound. */
    float ulps[2], half_ulps[2];
    /* Of half_sin and native_sin, "sin". NULL outside their family. */
    const char *model;
};

#define MATH_ANY INFINITY

/* X(name, family, results, arguments, four bounds, traits), as in struct math_function.
 * REDUCED(name, arguments, traits) is a function that also has half_ and native_ forms. */
// clang-format off
#define MATH_FUNCTIONS(X, REDUCED) \
    X(add, ARITHMETIC, "f", "ff", 0, 0, 0, 0, MATH_OPERATOR | MATH_DEVICE_ROUNDED) \
    X(subtract, ARITHMETIC, "f", "ff", 0, 0, 0, 0, MATH_OPERATOR | MATH_DEVICE_ROUNDED) \
    X(multiply, ARITHMETIC, "f", "ff", 0, 0, 0, 0, MATH_OPERATOR | MATH_DEVICE_ROUNDED) \
    X(divide, ARITHMETIC, "f", "ff", 2.5, 3, 1, 1, MATH_OPERATOR | MATH_IEEE) \
    X(recip, ARITHMETIC, "f", "f", 2.5, 3, 1, 1, MATH_OPERATOR | MATH_IEEE) \
    X(negate, ARITHMETIC, "f", "f", 0, 0, 0, 0, MATH_OPERATOR) \
    X(sqrt, ARITHMETIC, "f", "f", 3, 4, 1.5, 1.5, MATH_IEEE) \
    X(rsqrt, ARITHMETIC, "f", "f", 2, 4, 1, 1, 0) \
    X(fma, ARITHMETIC, "f", "fff", 0, 0, 0, 0, MATH_DEVICE_ROUNDED) \
    X(mad, ARITHMETIC, "f", "fff", 0, MATH_ANY, MATH_ANY, MATH_ANY, MATH_DEVICE_ROUNDED) \
    X(fdim, ARITHMETIC, "f", "ff", 0, 0, 0, 0, MATH_DEVICE_ROUNDED) \
    X(fmod, ARITHMETIC, "f", "ff", 0, 0, 0, 0, 0) \
    X(remainder, ARITHMETIC, "f", "ff", 0, 0, 0, 0, 0) \
    \
    X(isequal, COMPARISON, "b", "ff", 0, 0, 0, 0, 0) \
    X(isnotequal, COMPARISON, "b", "ff", 0, 0, 0, 0, 0) \
    X(isgreater, COMPARISON, "b", "ff", 0, 0, 0, 0, 0) \
    X(isgreaterequal, COMPARISON, "b", "ff", 0, 0, 0, 0, 0) \
    X(isless, COMPARISON, "b", "ff", 0, 0, 0, 0, 0) \
    X(islessequal, COMPARISON, "b", "ff", 0, 0, 0, 0, 0) \
    X(islessgreater, COMPARISON, "b", "ff", 0, 0, 0, 0, 0) \
    X(isordered, COMPARISON, "b", "ff", 0, 0, 0, 0, 0) \
    X(isunordered, COMPARISON, "b", "ff", 0, 0, 0, 0, 0) \
    X(isfinite, COMPARISON, "b", "f", 0, 0, 0, 0, 0) \
    X(isinf, COMPARISON, "b", "f", 0, 0, 0, 0, 0) \
    X(isnan, COMPARISON, "b", "f", 0, 0, 0, 0, 0) \
    X(isnormal, COMPARISON, "b", "f", 0, 0, 0, 0, 0) \
    X(signbit, COMPARISON, "b", "f", 0, 0, 0, 0, 0) \
    X(fmax, COMPARISON, "f", "ff", 0, 0, 0, 0, MATH_EITHER_ZERO | MATH_SCALAR_FORM) \
    X(fmin, COMPARISON, "f", "ff", 0, 0, 0, 0, MATH_EITHER_ZERO | MATH_SCALAR_FORM) \
    X(maxmag, COMPARISON, "f", "ff", 0, 0, 0, 0, MATH_EITHER_ZERO) \
    X(minmag, COMPARISON, "f", "ff", 0, 0, 0, 0, MATH_EITHER_ZERO) \
    \
    X(ceil, ROUNDING, "f", "f", 0, 0, 0, 0, 0) \
    X(floor, ROUNDING, "f", "f", 0, 0, 0, 0, 0) \
    X(rint, ROUNDING, "f", "f", 0, 0, 0, 0, 0) \
    X(round, ROUNDING, "f", "f", 0, 0, 0, 0, 0) \
    X(trunc, ROUNDING, "f", "f", 0, 0, 0, 0, 0) \
    X(fabs, ROUNDING, "f", "f", 0, 0, 0, 0, 0) \
    X(copysign, ROUNDING, "f", "ff", 0, 0, 0, 0, 0) \
    X(nextafter, ROUNDING, "f", "ff", 0, 0, 0, 0, 0) \
    X(nan, ROUNDING, "f", "u", 0, 0, 0, 0, 0) \
    X(ilogb, ROUNDING, "i", "f", 0, 0, 0, 0, 0) \
    X(logb, ROUNDING, "f", "f", 0, 0, 0, 0, 0) \
    X(ldexp, ROUNDING, "f", "fi", 0, 0, 0, 0, MATH_SCALAR_FORM) \
    \
    X(fract, TWO_RESULTS, "ff", "f", 0, 0, 0, 0, MATH_DEVICE_ROUNDED) \
    X(modf, TWO_RESULTS, "ff", "f", 0, 0, 0, 0, 0) \
    X(frexp, TWO_RESULTS, "fi", "f", 0, 0, 0, 0, 0) \
    X(remquo, TWO_RESULTS, "fi", "ff", 0, 0, 0, 0, 0) \
    X(sincos, TWO_RESULTS, "ff", "f", 4, 4, 2, 2, 0) \
    X(lgamma_r, TWO_RESULTS, "fi", "f", MATH_ANY, MATH_ANY, MATH_ANY, MATH_ANY, MATH_EXACT_ROOTS) \
    \
    X(exp, EXPONENTIAL, "f", "f", 3, 4, 2, 3, 0) \
    X(exp2, EXPONENTIAL, "f", "f", 3, 4, 2, 3, 0) \
    X(exp10, EXPONENTIAL, "f", "f", 3, 4, 2, 3, MATH_FREE_AT_ZERO) \
    X(expm1, EXPONENTIAL, "f", "f", 3, 4, 2, 3, 0) \
    X(log, EXPONENTIAL, "f", "f", 3, 4, 2, 3, MATH_EXACT_ROOTS) \
    X(log2, EXPONENTIAL, "f", "f", 3, 4, 2, 3, MATH_EXACT_ROOTS) \
    X(log10, EXPONENTIAL, "f", "f", 3, 4, 2, 3, MATH_EXACT_ROOTS) \
    X(log1p, EXPONENTIAL, "f", "f", 2, 4, 2, 3, 0) \
    X(sinh, EXPONENTIAL, "f", "f", 4, 4, 2, 3, 0) \
    X(cosh, EXPONENTIAL, "f", "f", 4, 4, 2, 3, 0) \
    X(tanh, EXPONENTIAL, "f", "f", 5, 5, 2, 3, 0) \
    \
    X(pow, POWER, "f", "ff", 16, 16, 4, 5, MATH_RAISES) \
    X(pown, POWER, "f", "fi", 16, 16, 4, 5, MATH_RAISES) \
    X(powr, POWER, "f", "ff", 16, 16, 4, 5, MATH_RAISES) \
    X(rootn, POWER, "f", "fi", 16, 16, 4, 5, 0) \
    X(cbrt, POWER, "f", "f", 2, 4, 2, 2, 0) \
    X(hypot, POWER, "f", "ff", 4, 4, 2, 3, 0) \
    \
    X(erf, GAMMA, "f", "f", 16, 16, 4, 4, 0) \
    X(erfc, GAMMA, "f", "f", 16, 16, 4, 4, MATH_FREE_AT_ZERO) \
    X(tgamma, GAMMA, "f", "f", 16, 16, 4, 4, 0) \
    X(lgamma, GAMMA, "f", "f", MATH_ANY, MATH_ANY, MATH_ANY, MATH_ANY, MATH_EXACT_ROOTS) \
    \
    X(sin, TRIGONOMETRIC, "f", "f", 4, 4, 2, 2, 0) \
    X(cos, TRIGONOMETRIC, "f", "f", 4, 4, 2, 2, 0) \
    X(tan, TRIGONOMETRIC, "f", "f", 5, 5, 2.5, 3, 0) \
    X(sinpi, TRIGONOMETRIC, "f", "f", 4, 4, 2, 2, MATH_EXACT_ROOTS) \
    X(cospi, TRIGONOMETRIC, "f", "f", 4, 4, 2, 2, MATH_EXACT_ROOTS) \
    X(tanpi, TRIGONOMETRIC, "f", "f", 6, 6, 2, 3, MATH_EXACT_ROOTS) \
    \
    X(asin, INVERSE, "f", "f", 4, 4, 2, 3, 0) \
    X(acos, INVERSE, "f", "f", 4, 4, 2, 3, MATH_EXACT_ROOTS) \
    X(atan, INVERSE, "f", "f", 5, 5, 2, 3, 0) \
    X(atan2, INVERSE, "f", "ff", 6, 6, 2, 3, 0) \
    X(asinpi, INVERSE, "f", "f", 5, 5, 2, 3, 0) \
    X(acospi, INVERSE, "f", "f", 5, 5, 2, 3, MATH_EXACT_ROOTS | MATH_FREE_AT_ZERO) \
    X(atanpi, INVERSE, "f", "f", 5, 5, 2, 3, 0) \
    X(atan2pi, INVERSE, "f", "ff", 6, 6, 2, 3, 0) \
    X(asinh, INVERSE, "f", "f", 4, 4, 2, 3, 0) \
    X(acosh, INVERSE, "f", "f", 4, 4, 2, 3, MATH_EXACT_ROOTS) \
    X(atanh, INVERSE, "f", "f", 5, 5, 2, 3, 0) \
    \
    REDUCED(cos, "f", 0) \
    REDUCED(divide, "ff", 0) \
    REDUCED(exp, "f", 0) \
    REDUCED(exp2, "f", 0) \
    REDUCED(exp10, "f", MATH_FREE_AT_ZERO) \
    REDUCED(log, "f", MATH_EXACT_ROOTS) \
    REDUCED(log2, "f", MATH_EXACT_ROOTS) \
    REDUCED(log10, "f", MATH_EXACT_ROOTS) \
    REDUCED(powr, "ff", MATH_RAISES) \
    REDUCED(recip, "f", 0) \
    REDUCED(rsqrt, "f", 0) \
    REDUCED(sin, "f", 0) \
    REDUCED(sqrt, "f", 0) \
    REDUCED(tan, "f", 0)
// clang-format on

extern const struct math_function math_functions[];
extern const size_t math_function_count;
/* NULL if there is none. */
const struct math_function *math_function_named(const char *name);

bool math_exists_for(const struct math_function *function, number_type type);
/* The type of one lane of what a letter stands for. True is -1. */
number_type math_lane_type(char letter, number_type type);
/* A call on the variables a, b and c: "a + b", "sin(a)", "remquo(a, b, second)". `second` points
 * to room for the second result. */
const char *math_call(const struct math_function *function);

#endif
