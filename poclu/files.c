/* Reads whole files: those that are built in, and else the system's, pipes too. */
#include "internal.h"

#include <errno.h>

static const struct built_in {
    const char *path;
    size_t size;
    const char *data;
} built_in[] = {
#include "built_in_files.inc"
    {0}};

static char *read_from_system(const char *path, size_t *size)
{
    FILE *file = poclu_open(path, "rb");
    char *data = NULL;
    size_t used = 0;
    if (!file)
        return NULL;

    bool whole = false;
    for (size_t room = 4096; !whole && !ferror(file); room *= 2) {
        char *grown = realloc(data, room + 1);
        if (!grown)
            break;
        data = grown;
        used += fread(data + used, 1, room - used, file);
        whole = feof(file);
    }
    int cause = errno;
    fclose(file);
    if (!whole) {
        free(data);
        errno = cause;
        return NULL;
    }
    data[used] = 0;
    *size = used;
    return data;
}

char *poclu_read_binfile(const char *path, size_t *size)
{
    const struct built_in *file = built_in;
    while (file->path && strcmp(file->path, path) != 0)
        file++;
    if (!file->path)
        return read_from_system(path, size);
    char *copy = malloc(file->size + 1);
    *size = file->size;
    return copy ? memcpy(copy, file->data, file->size + 1) : NULL;
}

char *poclu_read_file(const char *path)
{
    size_t size;
    return poclu_read_binfile(path, &size);
}
