/* The libraries of system.h, loaded at run time. */
#define _GNU_SOURCE /* dladdr */
#include "system.h"
#include "config.h"

#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

const char *const poclu_default_library = CLBRINGUP_ICD_LOADER;

void *poclu_library_open(const char *name, const char **why)
{
    /* Lazily, because an unfinished driver may refer to functions that nobody has written. */
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (library)
        return library;
    *why = dlerror();
    /* glibc passes over a library for another machine, and then reports that it found none. */
    size_t length = strlen(name);
    if (strchr(name, '/') && access(name, R_OK) == 0 && strncmp(*why, name, length) == 0 &&
        (strstr(*why, "No such file") || strstr(*why, "ELF class")))
        *why = "it is built for another architecture";
    return NULL;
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
