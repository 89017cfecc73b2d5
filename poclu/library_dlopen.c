/* The libraries of system.h, loaded at run time. */
#define _GNU_SOURCE /* dladdr */
#include "system.h"
#include "config.h"

#include <dlfcn.h>
#include <string.h>

const char *const poclu_default_library = CLBRINGUP_ICD_LOADER;

void *poclu_library_open(const char *name, const char **why)
{
    /* Lazily, because an unfinished driver may refer to functions that nobody has written. */
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        *why = dlerror();
    return library;
}

static bool defined_in(void *library, void *symbol)
{
    Dl_info info;
    void *owner = dladdr(symbol, &info) ? dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (owner)
        dlclose(owner);
    return owner == library;
}

poclu_function poclu_library_symbol(void *library, const char *name)
{
    poclu_function function = NULL;
    void *symbol = dlsym(library, name);
    if (symbol && defined_in(library, symbol))
        memcpy(&function, &symbol, sizeof function);
    return function;
}
