/* Finds a driver's entry points: through the ICD loader, in dispatch tables, or as exports. */
#include "driver.h"

#include <ctype.h>

const struct poclu_entry poclu_entries[POCLU_ENTRY_COUNT] = {
#include "poclu_table.inc"
};

#define ENTRY(driver, name) ((poclu_##name##_fn)(driver)->entry[POCLU_ID_##name])

typedef void *(CL_API_CALL *icd2_lookup_fn)(cl_platform_id, const char *);
typedef cl_int(CL_API_CALL *icd2_set_data_fn)(cl_platform_id, void *);

int poclu_parse_version(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    const unsigned char *number = (const unsigned char *)text + length;
    if (strncmp(text, prefix, length) != 0 || !isdigit(number[0]) || number[1] != '.' ||
        !isdigit(number[2]))
        return 0;
    return (number[0] - '0') * 100 + (number[2] - '0') * 10;
}

bool poclu_has_word(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

poclu_function poclu_as_function(void *address)
{
    poclu_function function;
    memcpy(&function, &address, sizeof function);
    return function;
}

poclu_function poclu_icd_look_up(void *library, const char *name)
{
    poclu_function lookup = poclu_library_symbol(library, "clGetExtensionFunctionAddress");
    return lookup ? poclu_as_function(((poclu_clGetExtensionFunctionAddress_fn)lookup)(name))
                  : NULL;
}

poclu_function poclu_icd_function(void *library, const char *name)
{
    poclu_function function = poclu_library_symbol(library, name);
    return function ? function : poclu_icd_look_up(library, name);
}

const poclu_function *poclu_dispatch_table(const void *object)
{
    const poclu_function *table = *(const poclu_function *const *)object;
    return (uintptr_t)table >= 4096 && (uintptr_t)table % sizeof *table == 0 ? table : NULL;
}

bool poclu_has_icd2_tag(const void *object, enum poclu_id id)
{
    const poclu_function *table = poclu_dispatch_table(object);
    return table && (intptr_t)table[poclu_entries[id].slot] ==
                        (intptr_t)(sizeof(intptr_t) == 4 ? 0x434C3331 : 0x4F50454E434C3331);
}

void *poclu_icd_library(const struct poclu_driver *driver)
{
    if (driver->route == POCLU_BY_ICD)
        return driver->library;
    const poclu_function *table = poclu_dispatch_table(driver->platform);
    poclu_function query = table ? table[poclu_entries[POCLU_ID_clGetPlatformInfo].slot] : NULL;
    void *library = poclu_library_of(query ? query : poclu_as_function((void *)table));
    return library && poclu_library_symbol(library, "clGetExtensionFunctionAddress") ? library
                                                                                     : NULL;
}

static const char *platform_text(const struct poclu_driver *driver, poclu_function query,
                                 cl_platform_info name, char *text, size_t size)
{
    memset(text, 0, size);
    if (query)
        ((poclu_clGetPlatformInfo_fn)query)(driver->platform, name, size - 1, text, NULL);
    return text;
}

static bool advertises_icd(const struct poclu_driver *driver)
{
    enum { SIZE = POCLU_ROOM(16384, 2048) };
    char *text = malloc(SIZE);
    bool advertises =
        text && poclu_has_word(platform_text(driver, driver->entry[POCLU_ID_clGetPlatformInfo],
                                             CL_PLATFORM_EXTENSIONS, text, SIZE),
                               "cl_khr_icd");
    free(text);
    return advertises;
}

bool poclu_offers_icd(const struct poclu_driver *driver)
{
    poclu_function lookup = poclu_library_symbol(driver->library, "clGetExtensionFunctionAddress");
    poclu_function list = poclu_icd_look_up(driver->library, "clIcdGetPlatformIDsKHR");
    return list && poclu_library_of(list) == poclu_library_of(lookup);
}

bool poclu_relies_on_loader(const struct poclu_driver *driver)
{
    if (driver->route != POCLU_BY_EXPORTS)
        return driver->route == POCLU_BY_ICD || !driver->platform || driver->has_tables;
    return driver->platform && advertises_icd(driver) && poclu_offers_icd(driver);
}

/* These name no object, so a loader answers them and the driver's slots go unused. */
static bool belongs_to_loader(enum poclu_id id)
{
    return id == POCLU_ID_clGetPlatformIDs || id == POCLU_ID_clUnloadCompiler ||
           id == POCLU_ID_clGetExtensionFunctionAddress;
}

poclu_function poclu_table_function(const struct poclu_driver *driver, enum poclu_id id,
                                    const void *object)
{
    const struct poclu_entry *entry = &poclu_entries[id];
    const poclu_function *table = poclu_dispatch_table(object);
    icd2_lookup_fn lookup = (icd2_lookup_fn)driver->icd2_lookup;

    /* A table may end where the platform's version does. */
    if (!table || entry->version > driver->version)
        return NULL;
    return lookup ? poclu_as_function(lookup(driver->platform, entry->name)) : table[entry->slot];
}

/* A loader would jump to a NULL slot, may be older than the driver, and hides a failed look-up
 * behind functions of its own. */
static poclu_function dispatched(const struct poclu_driver *driver, enum poclu_id id,
                                 const void *object)
{
    poclu_function own = poclu_table_function(driver, id, object);
    bool by_loader = driver->loader[id] && id != POCLU_ID_clGetExtensionFunctionAddressForPlatform;
    return own && by_loader ? driver->loader[id] : own;
}

poclu_function poclu_driver_function(const struct poclu_driver *driver, enum poclu_id id,
                                     const void *object)
{
    if (!driver->has_tables || !object || id >= POCLU_CORE_COUNT ||
        (driver->icd2_lookup && poclu_dispatch_table(object)))
        return driver->entry[id];
    return dispatched(driver, id, object);
}

/* From here on a test sees what it would see with --driver, and not the loader's other drivers. */
static void take_loader_calls(struct poclu_driver *driver, void *icd)
{
    poclu_function list_platforms = poclu_icd_function(icd, "clIcdGetPlatformIDsKHR");
    if (list_platforms)
        driver->entry[POCLU_ID_clGetPlatformIDs] = list_platforms;
    driver->entry[POCLU_ID_clGetExtensionFunctionAddress] =
        poclu_library_symbol(icd, "clGetExtensionFunctionAddress");
}

static void start_icd2(struct poclu_driver *driver, void *icd)
{
    static char dispatch_data; /* only its address matters */
    driver->icd2_lookup = poclu_icd_function(icd, "clIcdGetFunctionAddressForPlatformKHR");
    poclu_function set_data = poclu_icd_function(icd, "clIcdSetPlatformDispatchDataKHR");
    if (set_data && driver->route == POCLU_BY_ICD)
        ((icd2_set_data_fn)set_data)(driver->platform, &dispatch_data);
}

void poclu_driver_adopt(struct poclu_driver *driver, cl_platform_id platform)
{
    char text[1024];

    driver->platform = platform;
    /* Some boards install a plain driver under the loader's name. */
    driver->has_tables =
        driver->route == POCLU_BY_ICD || (driver->route == POCLU_BY_LOADER &&
                                          advertises_icd(driver) && poclu_dispatch_table(platform));
    if (!driver->has_tables)
        return;

    void *icd = poclu_icd_library(driver);
    driver->icd2_lookup = NULL;
    if (icd)
        take_loader_calls(driver, icd);
    if (icd && poclu_has_icd2_tag(platform, POCLU_ID_clGetPlatformIDs))
        start_icd2(driver, icd);

    driver->version = 100;
    poclu_function query = dispatched(driver, POCLU_ID_clGetPlatformInfo, platform);
    int version = poclu_parse_version(
        platform_text(driver, query, CL_PLATFORM_VERSION, text, sizeof text), "OpenCL ");
    driver->version = version ? version : 100;
    for (enum poclu_id id = 0; id < POCLU_CORE_COUNT; id++)
        if (!belongs_to_loader(id))
            driver->entry[id] = dispatched(driver, id, platform);
}

static cl_int CL_API_CALL unload_nothing(void)
{
    return CL_SUCCESS;
}

static void open_icd(struct poclu_driver *driver)
{
    cl_platform_id platform = NULL;
    driver->route = POCLU_BY_ICD;
    driver->entry[POCLU_ID_clUnloadCompiler] = (poclu_function)unload_nothing;
    take_loader_calls(driver, driver->library);
    if (ENTRY(driver, clGetPlatformIDs)(1, &platform, NULL) == CL_SUCCESS && platform)
        poclu_driver_adopt(driver, platform);
}

const char *poclu_driver_open(struct poclu_driver *driver, const char *library)
{
    const char *why = NULL, *name = library ? library : poclu_default_library;
    driver->library = poclu_library_open(name, &why);
    if (!driver->library)
        return why;

    bool lists_platforms = poclu_library_symbol(driver->library, "clGetPlatformIDs");
    if ((!lists_platforms || !poclu_library_symbol(driver->library, "clGetDeviceIDs") ||
         poclu_library_symbol(driver->library, "clIcdGetPlatformIDsKHR")) &&
        poclu_icd_function(driver->library, "clIcdGetPlatformIDsKHR")) {
        open_icd(driver);
        return NULL;
    }
    if (!lists_platforms)
        return "it has neither clGetPlatformIDs nor clIcdGetPlatformIDsKHR";

    bool is_loader = name && (!library || poclu_is_loader_name(library));
    driver->route = is_loader ? POCLU_BY_LOADER : POCLU_BY_EXPORTS;
    for (enum poclu_id id = 0; id < POCLU_CORE_COUNT; id++)
        driver->entry[id] = poclu_library_symbol(driver->library, poclu_entries[id].name);
    if (is_loader)
        memcpy(driver->loader, driver->entry, sizeof driver->loader);
    return NULL;
}
