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

const struct math_function *math_function_named(const char *name)
{
    for (size_t i = 0; i < math_function_count; i++)
        if (strcmp(math_functions[i].name, name) == 0)
            return &math_functions[i];
    return NULL;
}

bool math_exists_for(const struct math_function *function, number_type type)
{
    return type == FLOAT || function->family != MATH_REDUCED;
}

number_type math_lane_type(char letter, number_type type)
{
    return letter == 'f'   ? type
           : letter == 'i' ? INT
           : letter == 'u' ? number_unsigned(type)
                           : number_signed(type);
}

const char *math_call(const struct math_function *function)
{
    static const char *const operators[][2] = {{"add", "a + b"},      {"subtract", "a - b"},
                                               {"multiply", "a * b"}, {"divide", "a / b"},
                                               {"recip", "1 / a"},    {"negate", "-a"}};
    for (size_t i = 0; i < POCLU_COUNT(operators); i++)
        if (strcmp(function->name, operators[i][0]) == 0)
            return operators[i][1];
    int length = 3 * (int)strlen(function->arguments) - 2;
    return poclu_format("%s(%.*s%s)", function->name, length, "a, b, c",
                        function->results[1] ? ", second" : "");
}
