/* The table of entry points, and its binding to a driver. */
#ifndef POCLU_DRIVER_H
#define POCLU_DRIVER_H

#include "poclu_support.h"
#include "poclu_ids.h"
#include "system.h"

#define POCLU_ID(name) POCLU_ID_##name,
enum poclu_id { POCLU_EACH_ENTRY(POCLU_ID) POCLU_ENTRY_COUNT };

/* What a parameter or a result is. The kinds of object come first. */
enum poclu_kind {
    POCLU_PLATFORM,
    POCLU_DEVICE,
    POCLU_CONTEXT,
    POCLU_QUEUE,
    POCLU_MEM,
    POCLU_SAMPLER,
    POCLU_PROGRAM,
    POCLU_KERNEL,
    POCLU_EVENT,
    POCLU_OBJECT_KINDS,
    POCLU_POINTER = POCLU_OBJECT_KINDS,
    POCLU_STRING,
    POCLU_ERRCODE,
    POCLU_NEW_EVENT,
    POCLU_EVENT_LIST,
    POCLU_TRIPLE,
    POCLU_WORK_SIZES,
    POCLU_IMAGE_FORMAT,
    POCLU_IMAGE_DESC,
    POCLU_CALLBACK,
    POCLU_BLOCKING,
    POCLU_CONSTANT,
    POCLU_FLAGS,
    POCLU_SIGNED,
    POCLU_NUMBER,
    POCLU_NOTHING
};

enum poclu_role { POCLU_PLAIN, POCLU_RETAINS, POCLU_RELEASES, POCLU_ENQUEUES, POCLU_COMPILES };

struct poclu_entry {
    const char *name;
    const char *parameter_names; /* separated by spaces */
    short slot, version;
    unsigned char role, returns, parameter_count, parameters[14];
};

extern const struct poclu_entry poclu_entries[POCLU_ENTRY_COUNT];

struct poclu_driver {
    poclu_function entry[POCLU_ENTRY_COUNT]; /* NULL for what the driver lacks */
    enum { POCLU_BY_LOADER, POCLU_BY_ICD, POCLU_BY_EXPORTS } route;
    void *library;
};

/* Loads a driver, or the ICD loader for NULL. Returns NULL, or why it could not. */
const char *poclu_driver_open(struct poclu_driver *driver, const char *library);
/* Reads the platform's dispatch table, to know which entry points it really has. */
void poclu_driver_adopt(struct poclu_driver *driver, cl_platform_id platform);
/* The version in a text that starts with this prefix, as in 120; 0 if there is none. */
int poclu_parse_version(const char *text, const char *prefix);
bool poclu_has_word(const char *list, const char *word);

#endif
