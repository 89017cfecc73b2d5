/* The one table of math built-ins and operators, for the math stage and the benchmarks. */
#ifndef MATH_FUNCTIONS_H
#define MATH_FUNCTIONS_H

#include "poclu.h"

#include <math.h>

enum math_type { MATH_FLOAT, MATH_DOUBLE, MATH_HALF, MATH_TYPES };

/* Each family is one program of the math stage. */
enum math_family {
    MATH_ARITHMETIC,
    MATH_COMPARISON,
    MATH_ROUNDING,
    MATH_TWO_RESULTS,
    MATH_EXPONENTIAL,
    MATH_POWER,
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
    /* A letter for each: 'f' the floating type, 'i' int, 'u' the unsigned type of the floating
     * type's size, 'b' true or false. A second result comes through a last, pointer argument. */
    const char *results, *arguments;
    /* Bounds in ULP, for the full and the embedded profile; double has float's full one.
     * 0 is the correctly rounded result, and MATH_ANY is no bound. */
    float ulps[2], half_ulps[2];
    unsigned traits;
    /* Of half_sin and native_sin, "sin". NULL outside their family. */
    const char *model;
};

#define MATH_ANY INFINITY

extern const struct math_function math_functions[];
extern const size_t math_function_count;
/* NULL if there is none. */
const struct math_function *math_function_named(const char *name);

#define MATH_WIDTHS 6
extern const unsigned math_widths[MATH_WIDTHS];

bool math_device_has(enum math_type type);
bool math_exists_for(const struct math_function *function, enum math_type type);
/* The line that a source needs before it uses the type. */
const char *math_pragma(enum math_type type);
/* The OpenCL C type of a letter: "double4" for 'f', MATH_DOUBLE and 4. */
const char *math_type_name(char letter, enum math_type type, unsigned width);
/* The size of one lane of a vector of that type. */
size_t math_lane_size(char letter, enum math_type type);
/* A call on the variables x, y and z: "x + y", "sin(x)", "remquo(x, y, second)". `second` points
 * to room for the second result. */
const char *math_call(const struct math_function *function);

#endif
