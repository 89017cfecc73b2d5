#include "folders.h"
#include "system.h"

#include <errno.h>

const char *folder_new(const char *name)
{
    const char *parent = getenv("TMPDIR") ? getenv("TMPDIR") : getenv("TEMP");
    REQUIRE(POCLU_HAS_FILES, "files on the host");
    for (unsigned number = 0;; number++) {
        char *folder = poclu_format("%s/%s-%lu-%u", parent && *parent ? parent : "/tmp", name,
                                    poclu_process_number(), number);
        if (poclu_make_folder(folder, true))
            return folder;
        if (errno != EEXIST)
            poclu_block("the host cannot make the folder %s; set TMPDIR to a writable one", folder);
    }
}

void folder_write(const char *folder, const char *name, const char *text)
{
    FILE *file = poclu_open(poclu_format("%s/%s", folder, name), "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        poclu_block("the host cannot write %s/%s", folder, name);
}

static void remove_from(const char *name, void *folder)
{
    folder_remove(poclu_format("%s/%s", (const char *)folder, name));
}

/* A link goes at the first try, so none is followed. */
void folder_remove(const char *folder)
{
    if (!poclu_remove(folder) && (errno == ENOTEMPTY || errno == EEXIST) &&
        poclu_list_folder(folder, remove_from, (void *)folder))
        poclu_remove(folder);
}

/* Beside the usual variables, a driver's own is one that has CACHE in its name and names a folder.
 */
void folder_use_for_caches(const char *folder)
{
    static const char *const usual[] = {"HOME", "XDG_CACHE_HOME", "TMPDIR"};
    for (size_t i = 0; i < POCLU_COUNT(usual); i++)
        poclu_set_variable(usual[i], folder);
    for (size_t i = 0; poclu_variables()[i]; i++) {
        const char *setting = poclu_variables()[i];
        const char *name = poclu_format("%.*s", (int)strcspn(setting, "="), setting);
        const char *value = getenv(name);
        if (strstr(name, "CACHE") && value && poclu_file_kind(value) == POCLU_FOLDER)
            poclu_set_variable(name, folder);
    }
}
