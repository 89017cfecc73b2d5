#include "math_functions.h"

// clang-format off
#define ROW(name, family, results, arguments, full, embedded, half_full, half_embedded, traits) \
    {#name, MATH_##family, traits, results, arguments,                                          \
     {full, embedded}, {half_full, half_embedded}, NULL},
#define REDUCED_ROWS(name, arguments, traits)                                        \
    {"half_" #name, MATH_REDUCED, traits, "f", arguments, {8192, 8192}, {0}, #name}, \
    {"native_" #name, MATH_REDUCED, traits, "f", arguments, {MATH_ANY, MATH_ANY}, {0}, #name},
// clang-format on

const struct math_function math_functions[] = {MATH_FUNCTIONS(ROW, REDUCED_ROWS)};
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
