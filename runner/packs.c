/* Checks a kernel pack before a run, and writes the index of one after. */
#include "runner.h"
#include "pack.h"

#include <errno.h>

static void check_files(const char *folder, char *lines)
{
    for (char *line = strtok(lines, "\n"); line; line = strtok(NULL, "\n")) {
        const char *space = strrchr(line, ' '), *name = space ? space + 1 : line;
        char actual[PACK_PATH_SIZE];
        size_t size;
        char *data = poclu_pack_read(folder, name, &size);
        if (!data)
            die("the pack is not whole: cannot read %s/%s: %s", folder, name, strerror(errno));
        poclu_pack_line(actual, sizeof actual, name, data, size);
        free(data);
        if (strncmp(actual, line, strlen(line)) != 0)
            die("the pack is not whole: %s/%s is cut short or changed", folder, name);
    }
}

static void check_index(const char *folder, char *text, struct pack_index *index)
{
    const char *complaint = poclu_pack_parse(index, text);
    if (complaint)
        die("cannot use %s/%s: %s", folder, PACK_INDEX, complaint);
    /* Some drivers crash on what was made for another, so they never get to see it. */
    if (index->address_bits != strtoul(identity.field[FIELD_ADDRESS_BITS], NULL, 10))
        die("the pack %s is for %u address bits, and the device has %s", folder,
            index->address_bits, identity.field[FIELD_ADDRESS_BITS]);
    if (index->platform[0] && strcmp(index->platform, identity.field[FIELD_PLATFORM]) != 0)
        die("the pack %s was recorded on '%s', not on '%s'. If the two share their binaries, "
            "delete the platform line of its index",
            folder, index->platform, identity.field[FIELD_PLATFORM]);
}

static void check_for_reading(const char *folder)
{
    struct pack_index index;
    size_t size;
    char *text = poclu_pack_read(folder, PACK_INDEX, &size);
    if (!text)
        die("%s is not a kernel pack: cannot read its %s: %s", folder, PACK_INDEX, strerror(errno));
    check_index(folder, text, &index);
    if (index.spirv && !strstr(identity.field[FIELD_IL], "SPIR-V"))
        die("the pack %s holds SPIR-V, which the device does not take", folder);
    if (!strstr(index.files, ".bin\n"))
        die("the pack %s holds no compiled program; 'make pack' compiles recorded sources", folder);
    check_files(folder, index.files);
    poclu_settings.kernels_are_spirv = index.spirv;
    free(text);
}

/* A second run adds to a pack, if that was recorded in the same way. */
static void check_for_writing(const char *folder)
{
    struct pack_index index;
    size_t size;
    if (!poclu_make_folder(folder, false) && errno != EEXIST)
        die("cannot make %s: %s", folder, strerror(errno));
    char *text = poclu_pack_read(folder, PACK_INDEX, &size);
    if (!text && errno != ENOENT)
        die("cannot record into %s: %s", folder, strerror(errno));
    if (!text)
        return;
    check_index(folder, text, &index);
    if (index.spirv)
        die("the pack %s holds SPIR-V, and binaries cannot join it", folder);
    free(text);
}

void packs_begin(void)
{
    if ((poclu_settings.kernels || poclu_settings.record_kernels) &&
        !identity.field[FIELD_ADDRESS_BITS][0])
        die("a kernel pack needs a driver that answers queries; this is: %s", identity.banner);
    if (poclu_settings.kernels)
        check_for_reading(poclu_settings.kernels);
    if (POCLU_HAS_FILES && poclu_settings.record_kernels)
        check_for_writing(poclu_settings.record_kernels);
}

struct names {
    char (*name)[sizeof "0123456789abcdef.bin"];
    size_t count;
};

static void add_if_compiled(const char *name, void *found)
{
    struct names *names = found;
    const char *ending = name + strspn(name, "0123456789abcdef");
    if (ending != name + 16 || (strcmp(ending, ".bin") != 0 && strcmp(ending, ".log") != 0))
        return;
    names->name = must(realloc(names->name, (names->count + 1) * sizeof *names->name));
    strcpy(names->name[names->count++], name);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(a, b);
}

void packs_end(void)
{
    const char *folder = poclu_settings.record_kernels;
    struct names found = {0};
    char *index = NULL, line[PACK_PATH_SIZE];
    if (!POCLU_HAS_FILES || !folder)
        return;

    text_add(&index, "%s%d\nkind: binary\naddress bits: %s\nplatform: %s\n", PACK_TITLE,
             PACK_VERSION, identity.field[FIELD_ADDRESS_BITS], identity.field[FIELD_PLATFORM]);
    if (!poclu_list_folder(folder, add_if_compiled, &found))
        die("cannot read %s: %s", folder, strerror(errno));
    if (found.count)
        qsort(found.name, found.count, sizeof *found.name, by_name);
    for (size_t i = 0; i < found.count; i++) {
        size_t size;
        char *data = poclu_pack_read(folder, found.name[i], &size);
        if (!data)
            die("cannot read %s/%s: %s", folder, found.name[i], strerror(errno));
        poclu_pack_line(line, sizeof line, found.name[i], data, size);
        text_add(&index, "%s", line);
        free(data);
    }
    free(found.name);
    text_add(&index, "end\n");
    if (!poclu_pack_write(folder, PACK_INDEX, index, strlen(index)))
        die("cannot write %s/%s: %s", folder, PACK_INDEX, strerror(errno));
    free(index);
}
