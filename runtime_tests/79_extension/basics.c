/* Every function of an extension that the device advertises has an address.
 * Specification: OpenCL_API.html#getting-opencl-api-extension-function-pointers */
#include "lib/command_buffers.h"

static bool is_promised(const struct poclu_entry *entry)
{
    /* These two came later, and only for a device that has SVM. */
    if (strstr(entry->name, "SVM"))
        return poclu_since(200) && recording_since(4);
    return true;
}

int main(void)
{
    for (enum poclu_id id = POCLU_CORE_COUNT; id < POCLU_ENTRY_COUNT; id++) {
        const char *extension = poclu_entries[id].extension;
        if (id > POCLU_CORE_COUNT && strcmp(extension, poclu_entries[id - 1].extension) == 0)
            continue;
        CASE_IF(poclu_since(120) && poclu_has(extension), "%s", extension)
            for (const struct poclu_entry *entry = &poclu_entries[id];
                 entry < poclu_entries + POCLU_ENTRY_COUNT; entry++)
                if (strcmp(entry->extension, extension) == 0 && is_promised(entry))
                    CHECK(clGetExtensionFunctionAddressForPlatform(poclu_platform(), entry->name),
                          "%s has no address", entry->name);
    }
    return poclu_done();
}
