/* The table of entry points, and its binding to a driver. */
#ifndef POCLU_DRIVER_H
#define POCLU_DRIVER_H

#include "poclu_support.h"
#include "system.h"

/* Headers of some years lack these. */
#ifndef cl_khr_command_buffer
typedef struct _cl_command_buffer_khr *cl_command_buffer_khr;
typedef struct _cl_mutable_command_khr *cl_mutable_command_khr;
typedef cl_uint cl_sync_point_khr;
#endif
#ifndef cl_khr_semaphore
typedef struct _cl_semaphore_khr *cl_semaphore_khr;
#endif

#include "poclu_ids.h"

#define POCLU_ID(name) POCLU_ID_##name,
enum poclu_id { POCLU_EACH_ENTRY(POCLU_ID) POCLU_EACH_EXTENSION_ENTRY(POCLU_ID) POCLU_ENTRY_COUNT };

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
    POCLU_COMMAND_BUFFER,
    POCLU_SEMAPHORE,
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
    const char *parameter_names; /* separated by spaces; empty with little memory */
    short slot, version;
    unsigned char role, returns, parameter_count, parameters[16];
    const char *extension; /* NULL for a core function */
    cl_version revision;   /* of the extension, if older ones have another prototype */
};

extern const struct poclu_entry poclu_entries[POCLU_ENTRY_COUNT];

struct poclu_driver {
    poclu_function entry[POCLU_ENTRY_COUNT];  /* for the platform; NULL for what it lacks */
    poclu_function loader[POCLU_ENTRY_COUNT]; /* all NULL unless calls go through a loader */
    enum { POCLU_BY_LOADER, POCLU_BY_ICD, POCLU_BY_EXPORTS } route;
    void *library;
    cl_platform_id platform;
    bool has_tables; /* calls go by the dispatch table of their first object */
    int version;
    poclu_function icd2_lookup;
};

/* Loads a driver, or the ICD loader for NULL. Returns NULL, or why it could not. */
const char *poclu_driver_open(struct poclu_driver *driver, const char *library);
/* Chooses the platform, and reads its dispatch table to know which entry points it really has. */
void poclu_driver_adopt(struct poclu_driver *driver, cl_platform_id platform);
/* What to call for this first argument, which may be NULL. NULL if the driver lacks it. */
poclu_function poclu_driver_function(const struct poclu_driver *driver, enum poclu_id id,
                                     const void *object);
#define POCLU_DRIVER_HAS(function, object) \
    (poclu_driver_function(&poclu_driver, POCLU_ID_##function, object) != NULL)
poclu_function poclu_as_function(void *address);

/* ---- Extension functions: the ids from POCLU_CORE_COUNT on ---- */

/* POCLU_ENTRY_COUNT if the table has no such function. */
enum poclu_id poclu_extension_named(const char *name);
/* The revision of an extension that the device reports; 0 if it reports none. */
cl_version poclu_driver_revision(const struct poclu_driver *driver, cl_device_id device,
                                 const char *extension);
/* Whether the device's revision has another prototype than the table. */
bool poclu_is_older(const struct poclu_driver *driver, cl_device_id device, enum poclu_id id);
/* A function with the table's prototype, or NULL. */
poclu_function poclu_driver_extension(struct poclu_driver *driver, cl_device_id device,
                                      enum poclu_id id);
/* For a test: whether the device under test has this revision of the extension, or a later one. */
bool poclu_has_revision(const char *extension, int major, int minor, int patch);

/* ---- cl_khr_icd ---- */

/* Whether the library hands out a clIcdGetPlatformIDsKHR of its own. A wrapper does not. */
bool poclu_offers_icd(const struct poclu_driver *driver);
/* Whether the driver is made to stand behind a loader. This may call the driver. */
bool poclu_relies_on_loader(const struct poclu_driver *driver);
/* For a platform that has cl_khr_icd: the library that a loader loads for it, or NULL. */
void *poclu_icd_library(const struct poclu_driver *driver);
/* From the library's clGetExtensionFunctionAddress; the second takes an export too. */
poclu_function poclu_icd_look_up(void *library, const char *name);
poclu_function poclu_icd_function(void *library, const char *name);
/* NULL if the object's first field cannot be a pointer to a table. */
const poclu_function *poclu_dispatch_table(const void *object);
/* The driver's own function for this object, with no loader in between. */
poclu_function poclu_table_function(const struct poclu_driver *driver, enum poclu_id id,
                                    const void *object);
bool poclu_has_icd2_tag(const void *object, enum poclu_id id);

/* The version in a text that starts with this prefix, as in 120; 0 if there is none. */
int poclu_parse_version(const char *text, const char *prefix);
bool poclu_has_word(const char *list, const char *word);

#endif
