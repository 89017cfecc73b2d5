/* Names for error codes and constants. */
#include "internal.h"

#define NAME(constant) {constant, #constant},

static const struct {
    int value;
    const char *name;
} names[] = {{CL_SUCCESS, "CL_SUCCESS"},
             {CL_PLATFORM_NOT_FOUND_KHR, "CL_PLATFORM_NOT_FOUND_KHR"},
#include "poclu_names.inc"
             POCLU_EACH_NAMED_CONSTANT(NAME)};

const char *poclu_name(cl_long value)
{
    /* Several, so that one message can hold more than one unknown value. */
    static POCLU_THREAD_LOCAL char numbers[4][24];
    static POCLU_THREAD_LOCAL unsigned next;

    for (size_t i = 0; i < POCLU_COUNT(names); i++)
        if (names[i].value == value)
            return names[i].name;
    char *number = numbers[next++ % 4];
    snprintf(number, sizeof numbers[0], value < 256 ? "%lld" : "%#llx", (long long)value);
    return number;
}
