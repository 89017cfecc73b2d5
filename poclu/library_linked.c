/* The libraries of system.h where there is no dlopen: the one driver is linked in. Its symbols are
 * weak, so an unfinished driver links, and its missing entry points are reported by name. */
#include "driver.h"

#define EACH_SYMBOL(X)                 \
    POCLU_EACH_ENTRY(X)                \
    X(clIcdGetPlatformIDsKHR)          \
    X(clIcdSetPlatformDispatchDataKHR) \
    X(clIcdGetFunctionAddressForPlatformKHR)

#define DECLARE(name) extern void linked_##name(void) __asm__(#name) __attribute__((weak));
EACH_SYMBOL(DECLARE)

#define ROW(name) {#name, linked_##name},
static struct {
    const char *name;
    poclu_function function;
} symbols[] = {EACH_SYMBOL(ROW)};

const char *const poclu_default_library = NULL;

void *poclu_library_open(const char *name, const char **why)
{
    *why = "this build has its driver linked in";
    return name ? NULL : symbols;
}

poclu_function poclu_library_symbol(void *library, const char *name)
{
    (void)library;
    for (size_t i = 0; i < POCLU_COUNT(symbols); i++)
        if (strcmp(symbols[i].name, name) == 0)
            return symbols[i].function;
    return NULL;
}

void *poclu_library_of(poclu_function function)
{
    return function ? symbols : NULL;
}
