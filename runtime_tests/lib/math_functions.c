#include "math_functions.h"

// clang-format off
#define REDUCED(model, arguments, traits)                                             \
    {"half_" model, MATH_REDUCED, "f", arguments, {8192, 8192}, {0}, traits, model}, \
    {"native_" model, MATH_REDUCED, "f", arguments, {MATH_ANY, MATH_ANY}, {0}, traits, model}

const struct math_function math_functions[] = {
    {"add", MATH_ARITHMETIC, "f", "ff", {0, 0}, {0, 0}, MATH_OPERATOR | MATH_DEVICE_ROUNDED, NULL},
    {"subtract", MATH_ARITHMETIC, "f", "ff", {0, 0}, {0, 0}, MATH_OPERATOR | MATH_DEVICE_ROUNDED, NULL},
    {"multiply", MATH_ARITHMETIC, "f", "ff", {0, 0}, {0, 0}, MATH_OPERATOR | MATH_DEVICE_ROUNDED, NULL},
    {"divide", MATH_ARITHMETIC, "f", "ff", {2.5, 3}, {1, 1}, MATH_OPERATOR | MATH_IEEE, NULL},
    {"recip", MATH_ARITHMETIC, "f", "f", {2.5, 3}, {1, 1}, MATH_OPERATOR | MATH_IEEE, NULL},
    {"negate", MATH_ARITHMETIC, "f", "f", {0, 0}, {0, 0}, MATH_OPERATOR, NULL},
    {"sqrt", MATH_ARITHMETIC, "f", "f", {3, 4}, {1.5, 1.5}, MATH_IEEE, NULL},
    {"rsqrt", MATH_ARITHMETIC, "f", "f", {2, 4}, {1, 1}, 0, NULL},
    {"fma", MATH_ARITHMETIC, "f", "fff", {0, 0}, {0, 0}, MATH_DEVICE_ROUNDED, NULL},
    {"mad", MATH_ARITHMETIC, "f", "fff", {0, MATH_ANY}, {MATH_ANY, MATH_ANY}, MATH_DEVICE_ROUNDED, NULL},
    {"fdim", MATH_ARITHMETIC, "f", "ff", {0, 0}, {0, 0}, MATH_DEVICE_ROUNDED, NULL},
    {"fmod", MATH_ARITHMETIC, "f", "ff", {0, 0}, {0, 0}, 0, NULL},
    {"remainder", MATH_ARITHMETIC, "f", "ff", {0, 0}, {0, 0}, 0, NULL},

    {"isequal", MATH_COMPARISON, "b", "ff", {0, 0}, {0, 0}, 0, NULL},
    {"isnotequal", MATH_COMPARISON, "b", "ff", {0, 0}, {0, 0}, 0, NULL},
    {"isgreater", MATH_COMPARISON, "b", "ff", {0, 0}, {0, 0}, 0, NULL},
    {"isgreaterequal", MATH_COMPARISON, "b", "ff", {0, 0}, {0, 0}, 0, NULL},
    {"isless", MATH_COMPARISON, "b", "ff", {0, 0}, {0, 0}, 0, NULL},
    {"islessequal", MATH_COMPARISON, "b", "ff", {0, 0}, {0, 0}, 0, NULL},
    {"islessgreater", MATH_COMPARISON, "b", "ff", {0, 0}, {0, 0}, 0, NULL},
    {"isordered", MATH_COMPARISON, "b", "ff", {0, 0}, {0, 0}, 0, NULL},
    {"isunordered", MATH_COMPARISON, "b", "ff", {0, 0}, {0, 0}, 0, NULL},
    {"isfinite", MATH_COMPARISON, "b", "f", {0, 0}, {0, 0}, 0, NULL},
    {"isinf", MATH_COMPARISON, "b", "f", {0, 0}, {0, 0}, 0, NULL},
    {"isnan", MATH_COMPARISON, "b", "f", {0, 0}, {0, 0}, 0, NULL},
    {"isnormal", MATH_COMPARISON, "b", "f", {0, 0}, {0, 0}, 0, NULL},
    {"signbit", MATH_COMPARISON, "b", "f", {0, 0}, {0, 0}, 0, NULL},
    {"fmax", MATH_COMPARISON, "f", "ff", {0, 0}, {0, 0}, MATH_EITHER_ZERO | MATH_SCALAR_FORM, NULL},
    {"fmin", MATH_COMPARISON, "f", "ff", {0, 0}, {0, 0}, MATH_EITHER_ZERO | MATH_SCALAR_FORM, NULL},
    {"maxmag", MATH_COMPARISON, "f", "ff", {0, 0}, {0, 0}, MATH_EITHER_ZERO, NULL},
    {"minmag", MATH_COMPARISON, "f", "ff", {0, 0}, {0, 0}, MATH_EITHER_ZERO, NULL},

    {"ceil", MATH_ROUNDING, "f", "f", {0, 0}, {0, 0}, 0, NULL},
    {"floor", MATH_ROUNDING, "f", "f", {0, 0}, {0, 0}, 0, NULL},
    {"rint", MATH_ROUNDING, "f", "f", {0, 0}, {0, 0}, 0, NULL},
    {"round", MATH_ROUNDING, "f", "f", {0, 0}, {0, 0}, 0, NULL},
    {"trunc", MATH_ROUNDING, "f", "f", {0, 0}, {0, 0}, 0, NULL},
    {"fabs", MATH_ROUNDING, "f", "f", {0, 0}, {0, 0}, 0, NULL},
    {"copysign", MATH_ROUNDING, "f", "ff", {0, 0}, {0, 0}, 0, NULL},
    {"nextafter", MATH_ROUNDING, "f", "ff", {0, 0}, {0, 0}, 0, NULL},
    {"nan", MATH_ROUNDING, "f", "u", {0, 0}, {0, 0}, 0, NULL},
    {"ilogb", MATH_ROUNDING, "i", "f", {0, 0}, {0, 0}, 0, NULL},
    {"logb", MATH_ROUNDING, "f", "f", {0, 0}, {0, 0}, 0, NULL},
    {"ldexp", MATH_ROUNDING, "f", "fi", {0, 0}, {0, 0}, MATH_SCALAR_FORM, NULL},

    {"fract", MATH_TWO_RESULTS, "ff", "f", {0, 0}, {0, 0}, MATH_DEVICE_ROUNDED, NULL},
    {"modf", MATH_TWO_RESULTS, "ff", "f", {0, 0}, {0, 0}, 0, NULL},
    {"frexp", MATH_TWO_RESULTS, "fi", "f", {0, 0}, {0, 0}, 0, NULL},
    {"remquo", MATH_TWO_RESULTS, "fi", "ff", {0, 0}, {0, 0}, 0, NULL},
    {"sincos", MATH_TWO_RESULTS, "ff", "f", {4, 4}, {2, 2}, 0, NULL},
    {"lgamma_r", MATH_TWO_RESULTS, "fi", "f", {MATH_ANY, MATH_ANY}, {MATH_ANY, MATH_ANY}, MATH_EXACT_ROOTS, NULL},

    {"exp", MATH_EXPONENTIAL, "f", "f", {3, 4}, {2, 3}, 0, NULL},
    {"exp2", MATH_EXPONENTIAL, "f", "f", {3, 4}, {2, 3}, 0, NULL},
    {"exp10", MATH_EXPONENTIAL, "f", "f", {3, 4}, {2, 3}, MATH_FREE_AT_ZERO, NULL},
    {"expm1", MATH_EXPONENTIAL, "f", "f", {3, 4}, {2, 3}, 0, NULL},
    {"log", MATH_EXPONENTIAL, "f", "f", {3, 4}, {2, 3}, MATH_EXACT_ROOTS, NULL},
    {"log2", MATH_EXPONENTIAL, "f", "f", {3, 4}, {2, 3}, MATH_EXACT_ROOTS, NULL},
    {"log10", MATH_EXPONENTIAL, "f", "f", {3, 4}, {2, 3}, MATH_EXACT_ROOTS, NULL},
    {"log1p", MATH_EXPONENTIAL, "f", "f", {2, 4}, {2, 3}, 0, NULL},
    {"sinh", MATH_EXPONENTIAL, "f", "f", {4, 4}, {2, 3}, 0, NULL},
    {"cosh", MATH_EXPONENTIAL, "f", "f", {4, 4}, {2, 3}, 0, NULL},
    {"tanh", MATH_EXPONENTIAL, "f", "f", {5, 5}, {2, 3}, 0, NULL},

    {"pow", MATH_POWER, "f", "ff", {16, 16}, {4, 5}, MATH_RAISES, NULL},
    {"pown", MATH_POWER, "f", "fi", {16, 16}, {4, 5}, MATH_RAISES, NULL},
    {"powr", MATH_POWER, "f", "ff", {16, 16}, {4, 5}, MATH_RAISES, NULL},
    {"rootn", MATH_POWER, "f", "fi", {16, 16}, {4, 5}, 0, NULL},
    {"cbrt", MATH_POWER, "f", "f", {2, 4}, {2, 2}, 0, NULL},
    {"hypot", MATH_POWER, "f", "ff", {4, 4}, {2, 3}, 0, NULL},
    {"erf", MATH_POWER, "f", "f", {16, 16}, {4, 4}, 0, NULL},
    {"erfc", MATH_POWER, "f", "f", {16, 16}, {4, 4}, MATH_FREE_AT_ZERO, NULL},
    {"tgamma", MATH_POWER, "f", "f", {16, 16}, {4, 4}, 0, NULL},
    {"lgamma", MATH_POWER, "f", "f", {MATH_ANY, MATH_ANY}, {MATH_ANY, MATH_ANY}, MATH_EXACT_ROOTS, NULL},

    {"sin", MATH_TRIGONOMETRIC, "f", "f", {4, 4}, {2, 2}, 0, NULL},
    {"cos", MATH_TRIGONOMETRIC, "f", "f", {4, 4}, {2, 2}, 0, NULL},
    {"tan", MATH_TRIGONOMETRIC, "f", "f", {5, 5}, {2.5, 3}, 0, NULL},
    {"sinpi", MATH_TRIGONOMETRIC, "f", "f", {4, 4}, {2, 2}, MATH_EXACT_ROOTS, NULL},
    {"cospi", MATH_TRIGONOMETRIC, "f", "f", {4, 4}, {2, 2}, MATH_EXACT_ROOTS, NULL},
    {"tanpi", MATH_TRIGONOMETRIC, "f", "f", {6, 6}, {2, 3}, MATH_EXACT_ROOTS, NULL},

    {"asin", MATH_INVERSE, "f", "f", {4, 4}, {2, 3}, 0, NULL},
    {"acos", MATH_INVERSE, "f", "f", {4, 4}, {2, 3}, MATH_EXACT_ROOTS, NULL},
    {"atan", MATH_INVERSE, "f", "f", {5, 5}, {2, 3}, 0, NULL},
    {"atan2", MATH_INVERSE, "f", "ff", {6, 6}, {2, 3}, 0, NULL},
    {"asinpi", MATH_INVERSE, "f", "f", {5, 5}, {2, 3}, 0, NULL},
    {"acospi", MATH_INVERSE, "f", "f", {5, 5}, {2, 3}, MATH_EXACT_ROOTS | MATH_FREE_AT_ZERO, NULL},
    {"atanpi", MATH_INVERSE, "f", "f", {5, 5}, {2, 3}, 0, NULL},
    {"atan2pi", MATH_INVERSE, "f", "ff", {6, 6}, {2, 3}, 0, NULL},
    {"asinh", MATH_INVERSE, "f", "f", {4, 4}, {2, 3}, 0, NULL},
    {"acosh", MATH_INVERSE, "f", "f", {4, 4}, {2, 3}, MATH_EXACT_ROOTS, NULL},
    {"atanh", MATH_INVERSE, "f", "f", {5, 5}, {2, 3}, 0, NULL},

    REDUCED("cos", "f", 0),
    REDUCED("divide", "ff", 0),
    REDUCED("exp", "f", 0),
    REDUCED("exp2", "f", 0),
    REDUCED("exp10", "f", MATH_FREE_AT_ZERO),
    REDUCED("log", "f", MATH_EXACT_ROOTS),
    REDUCED("log2", "f", MATH_EXACT_ROOTS),
    REDUCED("log10", "f", MATH_EXACT_ROOTS),
    REDUCED("powr", "ff", MATH_RAISES),
    REDUCED("recip", "f", 0),
    REDUCED("rsqrt", "f", 0),
    REDUCED("sin", "f", 0),
    REDUCED("sqrt", "f", 0),
    REDUCED("tan", "f", 0),
};
// clang-format on

const size_t math_function_count = POCLU_COUNT(math_functions);
const unsigned math_widths[MATH_WIDTHS] = {1, 2, 3, 4, 8, 16};

const struct math_function *math_function_named(const char *name)
{
    for (size_t i = 0; i < math_function_count; i++)
        if (strcmp(math_functions[i].name, name) == 0)
            return &math_functions[i];
    return NULL;
}

bool math_device_has(enum math_type type)
{
    return type == MATH_FLOAT || poclu_has(type == MATH_HALF ? "cl_khr_fp16" : "__opencl_c_fp64");
}

bool math_exists_for(const struct math_function *function, enum math_type type)
{
    return type == MATH_FLOAT || function->family != MATH_REDUCED;
}

const char *math_pragma(enum math_type type)
{
    static const char *const pragmas[] = {"", "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n",
                                          "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"};
    return pragmas[type];
}

const char *math_type_name(char letter, enum math_type type, unsigned width)
{
    static const char *const floating[] = {"float", "double", "half"};
    static const char *const integer[] = {"int", "long", "short"};
    const char *name = letter == 'f' ? floating[type] : integer[type];
    if (letter == 'i' || (letter == 'b' && width == 1))
        name = "int";
    const char *prefix = letter == 'u' ? "u" : "";
    return width == 1 ? poclu_format("%s%s", prefix, name)
                      : poclu_format("%s%s%u", prefix, name, width);
}

size_t math_lane_size(char letter, enum math_type type)
{
    return letter == 'i' || type == MATH_FLOAT ? 4 : type == MATH_DOUBLE ? 8 : 2;
}

const char *math_call(const struct math_function *function)
{
    static const char *const operators[][2] = {{"add", "x + y"},      {"subtract", "x - y"},
                                               {"multiply", "x * y"}, {"divide", "x / y"},
                                               {"recip", "1 / x"},    {"negate", "-x"}};
    for (size_t i = 0; i < POCLU_COUNT(operators); i++)
        if (strcmp(function->name, operators[i][0]) == 0)
            return operators[i][1];
    int length = 3 * (int)strlen(function->arguments) - 2;
    return poclu_format("%s(%.*s%s)", function->name, length, "x, y, z",
                        function->results[1] ? ", second" : "");
}
