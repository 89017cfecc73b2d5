/* Kernel packs: the programs of a run, compiled ahead for a device that has no compiler.
 * docs/boards.md describes the format. */
#ifndef POCLU_PACK_H
#define POCLU_PACK_H

#include "record.h"

#define PACK_TITLE "clbringup kernel pack "
#define PACK_VERSION 1
#define PACK_INDEX "index"
#define PACK_PATH_SIZE POCLU_ROOM(4096, 256)

struct pack_index {
    bool spirv;
    unsigned address_bits;
    char platform[512]; /* that recorded it, or "" */
    char *files;        /* a line for each, as cksum prints it */
};

/* Returns NULL, or what is wrong. It cuts up the text, which index->files then points into. */
const char *poclu_pack_parse(struct pack_index *index, char *text);
/* The line for a file with these contents, as POSIX cksum prints it. */
void poclu_pack_line(char *line, size_t room, const char *name, const void *data, size_t size);
/* NULL, with errno set, when it cannot be read. */
char *poclu_pack_read(const char *folder, const char *name, size_t *size);
/* Replaces the file in one step. False, with errno set, when it cannot. */
bool poclu_pack_write(const char *folder, const char *name, const void *data, size_t size);

#endif
