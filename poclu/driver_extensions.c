/* Finds a driver's extension functions, and gives those of an older revision today's prototype. */
#include "driver.h"

#define CALL(name, object) \
    ((poclu_##name##_fn)poclu_driver_function(driver, POCLU_ID_##name, object))

#define EXTENSION(id) ((id)-POCLU_CORE_COUNT)
static poclu_function without_properties[EXTENSION(POCLU_ENTRY_COUNT)];

#define ADAPTER(name)                                                         \
    static cl_int CL_API_CALL adapted_##name(POCLU_PARAMETERS_##name)         \
    {                                                                         \
        typedef cl_int(CL_API_CALL *older_fn)(POCLU_OLDER_PARAMETERS_##name); \
        (void)properties;                                                     \
        return ((older_fn)without_properties[EXTENSION(POCLU_ID_##name)])(    \
            POCLU_OLDER_ARGUMENTS_##name);                                    \
    }
POCLU_EACH_REVISED_ENTRY(ADAPTER)

cl_version poclu_driver_revision(const struct poclu_driver *driver, cl_device_id device,
                                 const char *extension)
{
    const cl_device_info query = CL_DEVICE_EXTENSIONS_WITH_VERSION;
    poclu_clGetDeviceInfo_fn ask = CALL(clGetDeviceInfo, device);
    cl_version revision = 0;
    size_t size = 0;

    if (!ask || ask(device, query, 0, NULL, &size) != CL_SUCCESS || !size)
        return 0;
    cl_name_version *list = calloc(1, size);
    if (list && ask(device, query, size, list, NULL) == CL_SUCCESS)
        for (size_t i = 0; i < size / sizeof *list; i++)
            if (strncmp(list[i].name, extension, sizeof list[i].name) == 0)
                revision = list[i].version;
    free(list);
    return revision;
}

bool poclu_is_older(const struct poclu_driver *driver, cl_device_id device, enum poclu_id id)
{
    const struct poclu_entry *entry = &poclu_entries[id];
    return entry->revision &&
           poclu_driver_revision(driver, device, entry->extension) < entry->revision;
}

enum poclu_id poclu_extension_named(const char *name)
{
    enum poclu_id id = POCLU_CORE_COUNT;
    while (id < POCLU_ENTRY_COUNT && (!name || strcmp(poclu_entries[id].name, name) != 0))
        id++;
    return id;
}

static poclu_function look_up(const struct poclu_driver *driver, enum poclu_id id)
{
    const struct poclu_entry *entry = &poclu_entries[id];
    cl_platform_id platform = driver->platform;
    void *address = NULL;

    if (CALL(clGetExtensionFunctionAddressForPlatform, platform))
        address = CALL(clGetExtensionFunctionAddressForPlatform, platform)(platform, entry->name);
    else if (CALL(clGetExtensionFunctionAddress, NULL))
        address = CALL(clGetExtensionFunctionAddress, NULL)(entry->name);
    /* Loaders find those that have a slot by themselves. Its table must be long enough. */
    if (!address && entry->slot >= 0 && driver->has_tables && driver->version >= 200)
        return poclu_table_function(driver, id, platform);
    return poclu_as_function(address);
}

poclu_function poclu_driver_extension(struct poclu_driver *driver, cl_device_id device,
                                      enum poclu_id id)
{
#define ADAPTED(name) [EXTENSION(POCLU_ID_##name)] = (poclu_function)adapted_##name,
    static const poclu_function adapters[EXTENSION(POCLU_ENTRY_COUNT)] = {
        POCLU_EACH_REVISED_ENTRY(ADAPTED)};

    poclu_function function = __atomic_load_n(&driver->entry[id], __ATOMIC_ACQUIRE);
    if (function)
        return function;
    function = look_up(driver, id);
    if (function && poclu_is_older(driver, device, id)) {
        __atomic_store_n(&without_properties[EXTENSION(id)], function, __ATOMIC_RELEASE);
        function = adapters[EXTENSION(id)];
    }
    __atomic_store_n(&driver->entry[id], function, __ATOMIC_RELEASE);
    return function;
}
