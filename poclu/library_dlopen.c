/* The libraries of system.h, loaded at run time. */
#define _GNU_SOURCE /* dladdr */
#include "driver.h"
#include "config.h"

#include <dlfcn.h>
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

static void *owner_of(void *address, const char **path)
{
    Dl_info info;
    if (!dladdr(address, &info))
        return NULL;
    void *owner = dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    if (owner)
        dlclose(owner);
    *path = info.dli_fname;
    return owner;
}

void *poclu_library_of(poclu_function function)
{
    const char *path;
    void *address;
    memcpy(&address, &function, sizeof address);
    return owner_of(address, &path);
}

/* A stub may leave everything to a library that it depends on. A loader does not count: a driver
 * that is linked to one would seem to have every entry point. */
poclu_function poclu_library_symbol(void *library, const char *name)
{
    const char *path = "";
    void *symbol = dlsym(library, name);
    if (!symbol || (owner_of(symbol, &path) != library && poclu_is_loader_name(path)))
        return NULL;
    return poclu_as_function(symbol);
}
