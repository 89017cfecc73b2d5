/* The interpreter's memory. It knows which bytes have a value, and which accesses race. */
#ifndef MEMORY_H
#define MEMORY_H

#include "arithmetic.h"

/* An object, and the bounds of the array that it is an element of. This is also a pointer's value.
 */
struct place {
    unsigned variable;
    size_t offset, first, end;
};

/* An atomic access is named by its enum operation. */
enum { READING = OPERATIONS, WRITING };

struct memory {
    const struct sample *sample;
    struct survey survey;
    /* The work-item that is running, and how often each address space has been fenced. */
    unsigned group, item, fences[GENERIC];
    /* A private variable has a copy for each work-item of a group. An unused one has no storage. */
    struct storage {
        size_t size;
        unsigned char *bytes;
        bool *is_defined;
        struct history *by_items, *by_groups;
        struct place *pointers;
    } storage[MOST_VARIABLES];
};

/* Memory as it is at the launch. */
struct memory *memory_create(const struct sample *s);
void memory_destroy(struct memory *m);
void memory_start_group(struct memory *m, unsigned group);

/* Notes an access, and returns false if it races with an earlier one. */
bool memory_access(struct memory *m, struct place at, size_t size, unsigned how);
/* Returns false if a byte has no value. */
bool memory_load(const struct memory *m, struct place at, enum scalar scalar, cl_ulong *bits);
void memory_store(struct memory *m, struct place at, enum scalar scalar, cl_ulong bits);
/* Returns false if no byte has a value. Some may lack one, as padding does. */
bool memory_copy(struct memory *m, struct place to, struct place from, size_t size);
void memory_forget(struct memory *m, struct place at, size_t size);
/* Reads bytes in the device's order. */
cl_ulong memory_decode(const struct sample *s, const unsigned char *bytes, enum scalar scalar);

#endif
