/* Lies that corrupt the language or its built-in functions, by changing the source on its way to
 * the compiler, which must be Clang. CL_PROGRAM_SOURCE still gives what the caller wrote. */
#ifndef LIAR_SOURCE_LIE_H
#define LIAR_SOURCE_LIE_H

#include "lie.h"

struct source_lie {
    const char *word;                  /* only a source that mentions this is changed */
    const char *lines;                 /* to put in front */
    const char *macro;                 /* what follows the word in a #define of it */
    const char *replacement;           /* for each occurrence of the word */
    const char *type, *result, *wrong; /* see BUILTIN */
    int arguments;
};

cl_program create_corrupted(const struct source_lie *lie,
                            POCLU_PARAMETERS_clCreateProgramWithSource);
cl_int hide_corruption(const struct source_lie *lie, POCLU_PARAMETERS_clGetProgramInfo);

#define SOURCE_LIE(name, ...)                                                        \
    static const struct source_lie name = {.word = __VA_ARGS__};                     \
    HOOK(name, clCreateProgramWithSource)                                            \
    {                                                                                \
        return create_corrupted(&(name), POCLU_ARGUMENTS_clCreateProgramWithSource); \
    }                                                                                \
    HOOK(name, clGetProgramInfo)                                                     \
    {                                                                                \
        return hide_corruption(&(name), POCLU_ARGUMENTS_clGetProgramInfo);           \
    }

#define PREPENDS(name, word, text) SOURCE_LIE(name, word, .lines = (text))
#define REPLACES(name, word, text) SOURCE_LIE(name, word, .replacement = (text))
/* In the macro's text, liar_real is the function that it hides. */
#define REDEFINES(name, word, text) SOURCE_LIE(name, word, .macro = (text))

/* Where a function's first argument is of this type, or a vector of it, each lane of its result
 * becomes the expression. That may use the arguments x, y and z (n if the second is an int), the
 * true result r, lane and width, and these:
 *   between(x, low, high)  whether low <= |x| < high
 *   ulps(r, count)         a normal r moved away from 0 by that many steps; any other r as it is */
#define BUILTIN_TO(name, word, count, from, to, expression)                    \
    SOURCE_LIE(name, word, .arguments = (count), .type = #from, .result = #to, \
               .wrong = (expression))
#define BUILTIN(name, word, count, type, expression) \
    BUILTIN_TO(name, word, count, type, type, expression)

#endif
