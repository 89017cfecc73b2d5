/* Finds a driver's entry points: through the ICD loader, in a dispatch table, or as exports. */
#include "driver.h"

#include <ctype.h>

const struct poclu_entry poclu_entries[POCLU_ENTRY_COUNT] = {
#include "poclu_table.inc"
};

#define ICD2_TAG ((intptr_t)(sizeof(intptr_t) == 4 ? 0x434C3331 : 0x4F50454E434C3331))
#define ENTRY(driver, name) ((poclu_##name##_fn)(driver)->entry[POCLU_ID_##name])

typedef void *(CL_API_CALL *icd2_lookup_fn)(cl_platform_id, const char *);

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

static poclu_function as_function(void *address)
{
    poclu_function function;
    memcpy(&function, &address, sizeof function);
    return function;
}

/* An ICD may export the functions that a loader needs, or hand them out on request. */
static poclu_function icd_function(const struct poclu_driver *driver, const char *name)
{
    poclu_function function = poclu_library_symbol(driver->library, name);
    poclu_function lookup = poclu_library_symbol(driver->library, "clGetExtensionFunctionAddress");
    if (!function && lookup)
        function = as_function(((poclu_clGetExtensionFunctionAddress_fn)lookup)(name));
    return function;
}

static bool is_icd2(cl_platform_id platform)
{
    return (*(intptr_t **)platform)[0] == ICD2_TAG;
}

static poclu_function dispatched(cl_platform_id platform, icd2_lookup_fn icd2, enum poclu_id id)
{
    if (is_icd2(platform))
        return icd2 ? as_function(icd2(platform, poclu_entries[id].name)) : NULL;
    return (*(poclu_function **)platform)[poclu_entries[id].slot];
}

static const char *platform_text(poclu_function query, cl_platform_id platform,
                                 cl_platform_info name)
{
    static char text[16384];
    memset(text, 0, sizeof text);
    if (query)
        ((poclu_clGetPlatformInfo_fn)query)(platform, name, sizeof text - 1, text, NULL);
    return text;
}

static cl_int CL_API_CALL unload_nothing(void)
{
    return CL_SUCCESS;
}

/* These name no object, so under ICD a loader answers them and the driver's slots go unused. */
static bool belongs_to_loader(enum poclu_id id)
{
    return id == POCLU_ID_clGetPlatformIDs || id == POCLU_ID_clUnloadCompiler ||
           id == POCLU_ID_clGetExtensionFunctionAddress;
}

void poclu_driver_adopt(struct poclu_driver *driver, cl_platform_id platform)
{
    poclu_function query = driver->entry[POCLU_ID_clGetPlatformInfo];
    icd2_lookup_fn icd2 = NULL;

    if (driver->route == POCLU_BY_EXPORTS)
        return;
    if (driver->route == POCLU_BY_ICD) {
        icd2 = (icd2_lookup_fn)icd_function(driver, "clIcdGetFunctionAddressForPlatformKHR");
        query = dispatched(platform, icd2, POCLU_ID_clGetPlatformInfo);
    } else if (!poclu_has_word(platform_text(query, platform, CL_PLATFORM_EXTENSIONS),
                               "cl_khr_icd") ||
               is_icd2(platform)) {
        return; /* no table to read: some boards install a plain driver under the loader's name */
    }

    /* The table may end where the platform's version does. */
    int version =
        poclu_parse_version(platform_text(query, platform, CL_PLATFORM_VERSION), "OpenCL ");
    for (enum poclu_id id = 0; id < POCLU_ENTRY_COUNT; id++) {
        if (belongs_to_loader(id))
            continue;
        bool promised = poclu_entries[id].version <= (version ? version : 100);
        poclu_function function = promised ? dispatched(platform, icd2, id) : NULL;
        /* A loader would jump to a NULL slot, and may be older than the driver. */
        if (driver->route == POCLU_BY_ICD || !function ||
            (!driver->entry[id] && poclu_entries[id].version >= 300))
            driver->entry[id] = function;
    }
}

static void open_icd(struct poclu_driver *driver, poclu_function list_platforms)
{
    cl_platform_id platform = NULL;
    driver->route = POCLU_BY_ICD;
    driver->entry[POCLU_ID_clGetPlatformIDs] = list_platforms;
    driver->entry[POCLU_ID_clUnloadCompiler] = (poclu_function)unload_nothing;
    driver->entry[POCLU_ID_clGetExtensionFunctionAddress] =
        icd_function(driver, "clGetExtensionFunctionAddress");
    if (ENTRY(driver, clGetPlatformIDs)(1, &platform, NULL) == CL_SUCCESS && platform)
        poclu_driver_adopt(driver, platform);
}

const char *poclu_driver_open(struct poclu_driver *driver, const char *library)
{
    const char *why = NULL;
    driver->library = poclu_library_open(library ? library : poclu_default_library, &why);
    if (!driver->library)
        return why;

    bool lists_platforms = poclu_library_symbol(driver->library, "clGetPlatformIDs");
    if (!lists_platforms || !poclu_library_symbol(driver->library, "clGetDeviceIDs") ||
        poclu_library_symbol(driver->library, "clIcdGetPlatformIDsKHR")) {
        poclu_function list_platforms = icd_function(driver, "clIcdGetPlatformIDsKHR");
        if (list_platforms) {
            open_icd(driver, list_platforms);
            return NULL;
        }
    }
    if (!lists_platforms)
        return "it has neither clGetPlatformIDs nor clIcdGetPlatformIDsKHR";

    driver->route = library || !poclu_default_library ? POCLU_BY_EXPORTS : POCLU_BY_LOADER;
    for (enum poclu_id id = 0; id < POCLU_ENTRY_COUNT; id++)
        driver->entry[id] = poclu_library_symbol(driver->library, poclu_entries[id].name);
    return NULL;
}
