#include "folders.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>

extern char **environ;

const char *folder_new(const char *name)
{
    const char *parent = getenv("TMPDIR");
    char *folder = poclu_format("%s/%s-XXXXXX", parent && *parent ? parent : "/tmp", name);
    if (!mkdtemp(folder))
        poclu_block("the host cannot make the folder %s; set TMPDIR to a writable one", folder);
    return folder;
}

void folder_write(const char *folder, const char *name, const char *text)
{
    FILE *file = fopen(poclu_format("%s/%s", folder, name), "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        poclu_block("the host cannot write %s/%s", folder, name);
}

void folder_remove(const char *folder)
{
    struct stat status;
    DIR *entries = lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) ? opendir(folder) : NULL;
    for (struct dirent *entry; entries && (entry = readdir(entries));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            folder_remove(poclu_format("%s/%s", folder, entry->d_name));
    if (entries)
        closedir(entries);
    remove(folder);
}

/* Beside the usual variables, a driver's own is one that has CACHE in its name and names a folder.
 */
void folder_use_for_caches(const char *folder)
{
    static const char *const usual[] = {"HOME", "XDG_CACHE_HOME", "TMPDIR"};
    struct stat status;
    for (size_t i = 0; i < POCLU_COUNT(usual); i++)
        setenv(usual[i], folder, 1);
    for (size_t i = 0; environ[i]; i++) {
        const char *name = poclu_format("%.*s", (int)strcspn(environ[i], "="), environ[i]);
        const char *value = getenv(name);
        if (strstr(name, "CACHE") && value && stat(value, &status) == 0 && S_ISDIR(status.st_mode))
            setenv(name, folder, 1);
    }
}
