/* Reads whole files, pipes too. */
#include "internal.h"

#include <errno.h>

char *poclu_read_binfile(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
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

char *poclu_read_file(const char *path)
{
    size_t size;
    return poclu_read_binfile(path, &size);
}
