/* The files of a kernel pack. */
#include "internal.h"
#include "pack.h"

#include <errno.h>

static cl_uint crc_step(cl_uint crc, unsigned char byte)
{
    crc ^= (cl_uint)byte << 24;
    for (int bit = 0; bit < 8; bit++)
        crc = crc << 1 ^ (crc >> 31 ? 0x04c11db7 : 0);
    return crc;
}

void poclu_pack_line(char *line, size_t room, const char *name, const void *data, size_t size)
{
    cl_uint crc = 0, table[256];
    for (unsigned byte = 0; byte < 256; byte++)
        table[byte] = crc_step(0, (unsigned char)byte);
    for (size_t i = 0; i < size; i++)
        crc = crc << 8 ^ table[crc >> 24 ^ ((const unsigned char *)data)[i]];
    for (size_t rest = size; rest; rest >>= 8)
        crc = crc_step(crc, (unsigned char)rest);
    snprintf(line, room, "%lu %zu %s\n", (unsigned long)(cl_uint)~crc, size, name);
}

/* Drops carriage returns and blank lines, and the last line's end. */
static void tidy(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++)
        if (*from != '\r' && (*from != '\n' || (to > text && to[-1] != '\n')))
            *to++ = *from;
    to -= to > text && to[-1] == '\n';
    *to = 0;
}

/* Takes the line that starts with this key, if it is the next. */
static const char *take_line(char **text, const char *key)
{
    char *line = *text, *end = strchr(line, '\n');
    if (!end || strncmp(line, key, strlen(key)) != 0)
        return NULL;
    *end = 0;
    *text = end + 1;
    return line + strlen(key);
}

const char *poclu_pack_parse(struct pack_index *index, char *text)
{
    tidy(text);
    const char *version = take_line(&text, PACK_TITLE);
    if (!version)
        return "it is not the index of a kernel pack";
    if (strtol(version, NULL, 10) != PACK_VERSION)
        return "its format is not version 1, the only one that this clbringup reads";

    const char *kind = take_line(&text, "kind: "), *bits = take_line(&text, "address bits: ");
    const char *platform = take_line(&text, "platform: ");
    char *last = strrchr(text, '\n');
    last = last ? last + 1 : text;
    if (strcmp(last, "end") != 0)
        return "it is cut short";
    if (!kind || (strcmp(kind, "binary") != 0 && strcmp(kind, "spir-v") != 0))
        return "its kind is neither binary nor spir-v";
    if (!bits || (strcmp(bits, "32") != 0 && strcmp(bits, "64") != 0))
        return "its address bits are neither 32 nor 64";

    *last = 0;
    *index = (struct pack_index){kind[0] == 's', bits[0] == '3' ? 32 : 64, "", text};
    snprintf(index->platform, sizeof index->platform, "%s", platform ? platform : "");
    return NULL;
}

char *poclu_pack_read(const char *folder, const char *name, size_t *size)
{
    char path[PACK_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return poclu_read_binfile(path, size);
}

bool poclu_pack_write(const char *folder, const char *name, const void *data, size_t size)
{
    char path[PACK_PATH_SIZE], temporary[PACK_PATH_SIZE + 32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    /* Two processes may record one program at the same moment. */
    snprintf(temporary, sizeof temporary, "%s.%lu.tmp", path, poclu_process_number());
    FILE *file = poclu_open(temporary, "wb");
    if (!file)
        return false;
    bool written = fwrite(data, 1, size, file) == size;
    if (fclose(file) == 0 && written && poclu_replace_file(temporary, path))
        return true;
    int cause = errno;
    poclu_remove(temporary);
    errno = cause;
    return false;
}
