/*
 * The recorder turns OpenCL calls into a journal, from which write_*.c make C. Calls come from the
 * loader's layer (layer.c) or from a test of the kit (kit.c).
 *
 * A line of the journal is "@KIND ID TYPE STEM SIZE TEXT", divided by tabs. In C text, $ID stands
 * for the variable of that line, which is named after its stem.
 *   variable        SIZE elements of a type, or one if SIZE is 0
 *   bytes, text     host data in hex. With none, SIZE bytes whose values were not recorded
 *   stored          SIZE bytes at offset TEXT of the data file
 *   call            an OpenCL call, whose result has that type and stem
 *   done            the status that the call returned
 *   want            the statuses that a check allows it, divided by spaces
 *   statement       any other C; with a type, an expression that the variable is set to
 *   check           a statement that compares what a call wrote
 *   passed          the last want or check held
 *   sample          this check has passed, and stands for a whole sweep
 *   approximate     the host may have changed memory that this call uses, unseen
 *   inexact         this call, or with ID 0 the recording, cannot be written as C
 *   case, end, drop around a kept launch
 *   note            something that the user must be told
 */
#ifndef RECORDER_H
#define RECORDER_H

#include "driver.h"

#include <stdio.h>

/* The variables that every file has. */
enum { ID_ERR = 1, ID_PLATFORM, ID_DEVICE, ID_CONTEXT, ID_QUEUE, FIRST_ID };

/* ---- text.c ---- */

struct text {
    char *data; /* NULL while it is empty */
    size_t size, room;
};

void *record_must(void *allocated);
/* These two are for what is done at every call of an application, where printf is too slow. */
void record_append(struct text *text, const char *string);
void record_append_number(struct text *text, const char *before, cl_ulong number);
void record_add(struct text *text, const char *format, ...) POCLU_PRINTF(2);
/* As a C string literal that holds no '$' and no trigraph. */
void record_add_string(struct text *text, const char *string, size_t length);
void record_add_line(struct text *text, const char *kind, unsigned id, const char *type,
                     const char *stem, size_t size, const char *rest);
void record_add_hex_line(struct text *text, const char *kind, unsigned id, const char *stem,
                         const void *data, size_t size);
/* These give "" for an empty text. The second leaves it empty, and its result to the caller. */
const char *record_string(const struct text *text);
char *record_take(struct text *text);
/* A whole file, with a NUL after it, or NULL. */
char *record_read_file(const char *path);
cl_ulong record_hash(cl_ulong hash, const void *data, size_t size);
const char *record_constant(cl_long value);

/* ---- objects.c: callers hold the lock ---- */

struct object {
    const void *handle;
    unsigned id;
    char name[32];     /* in C text, as "$12" or "$12[1]" */
    size_t size;       /* of SVM or a mapping, which pointers may point into */
    size_t pixel_size; /* of an image */
    bool is_1d_array;
    struct object *next_region;
    /* The layer's own. */
    char *recipe; /* the lines that make the object again */
    struct facts *facts;
    unsigned references;
};

void record_lock(void);
void record_unlock(void);
unsigned record_new_id(void);
struct object *record_find(const void *handle);
struct object *record_find_region(const void *address);
bool record_has_regions(void);
/* The entry for a handle, named after this ID. One that was there keeps its other fields. */
struct object *record_name(const void *handle, unsigned id);
void record_add_region(struct object *object, size_t size);
void record_forget(struct object *object);

/* ---- describe.c ---- */

#define MOST_PARAMETERS 15

struct function {
    enum poclu_id id;
    const char *name, *result;
    unsigned slot;
    struct parameter {
        const char *type, *name;
        const struct rule *rule; /* found on first use */
    } parameters[MOST_PARAMETERS];
};

struct call {
    struct function *entry;
    cl_ulong args[MOST_PARAMETERS], result;
    unsigned id;
    cl_int status;
    struct text code;    /* the call as C */
    struct text lines;   /* for the journal */
    struct text recipes; /* of the objects that it names */
    /* For a parameter that the call writes through: the variable that stands for it. */
    struct {
        unsigned id;
        size_t size;
    } outputs[MOST_PARAMETERS];
    struct recent_call *recent;
};

#define ADDRESS(number) ((void *)(uintptr_t)(number))

/* The argument for the parameter of that name, or 0. */
cl_ulong record_arg(const struct call *call, const char *name);
bool record_is(const struct call *call, const char *pattern);
bool record_blocks(const struct call *call);
void record_describe(struct call *call);
/* Sets the status, and names the objects that the call has made. */
void record_describe_result(struct call *call);
void record_free_call(struct call *call);
void record_mark(struct call *call, const char *kind);

/* ---- extents.c ---- */

size_t record_pixel_size(const cl_image_format *format);
/* The shape of the image that a call makes, and the region that covers all of an image. */
cl_image_desc record_image_shape(const struct call *call);
void record_image_region(const cl_image_desc *shape, size_t region[3]);
/* How many bytes of host memory the call may touch through this parameter. */
size_t record_extent(const struct call *call, const char *parameter);

/* ---- What layer.c and kit.c each define ---- */

/* An application's launches are run alone: on one device and queue, with no events or callbacks. */
extern const bool record_runs_alone;
void record_begin(struct call *call);
void record_end(struct call *call);
/* Defines a variable for host memory that a call reads or writes. `is_code` marks a program. */
unsigned record_host_data(struct call *call, const char *stem, const void *data, size_t size,
                          bool is_code);
unsigned record_source(struct call *call, const char *source, size_t length);

#endif
