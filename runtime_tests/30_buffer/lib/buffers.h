/* Buffers of every kind, each with a model of the bytes that it should hold. */
#ifndef BUFFERS_H
#define BUFFERS_H

#include "lib/devices.h"
#include "lib/hold.h"

/* Drivers store these differently, so each may take a path of its own through a command. */
struct buffer_kind {
    const char *name;
    cl_mem_flags flags;
    size_t host_misalignment;
    bool is_sub_buffer;
};
/* The first is the plain kind, and the last has no name. */
extern const struct buffer_kind buffer_kinds[];

struct modelled {
    cl_mem mem;
    unsigned char *want; /* the test does to this what it asks the driver to do to mem */
    unsigned char *host; /* the host pointer that mem uses, or NULL */
    cl_mem whole;        /* the parent of a sub-buffer, else mem */
    size_t margin;       /* the parent's bytes on each side of a sub-buffer */
    size_t size;
    unsigned char *scratch;
};
struct modelled buffer_of_kind(const struct buffer_kind *kind, size_t size, unsigned variant);
struct modelled buffer_plain(size_t size, unsigned variant);
/* Reads on poclu_queue(), and checks the bytes around a sub-buffer or a host pointer too. */
void buffer_check(const struct modelled *buffer);

/* Ranges that start and end on both sides of each usual alignment, within SPAN_ROOM bytes:
 * for (struct span s = {0}; buffer_next_span(&s);) */
#define SPAN_ROOM ((size_t)SIZED(8197, 133))
struct span {
    size_t offset, size;
    size_t other_offset; /* where the same size fits too, for the other side of a transfer */
    unsigned number, first_edge, last_edge;
};
bool buffer_next_span(struct span *span);

/* CL_DEVICE_MEM_BASE_ADDR_ALIGN, in bytes. */
size_t buffer_alignment(void);
cl_mem buffer_new(cl_mem_flags flags, size_t size, void *host);
/* The caller checks this one, and finds the status in poclu_err. */
cl_mem buffer_try_sub(cl_mem parent, cl_mem_flags flags, size_t origin, size_t size);
cl_mem buffer_sub(cl_mem parent, size_t origin, size_t size);
void *buffer_map(cl_mem buffer, cl_map_flags flags, size_t offset, size_t size);
void buffer_unmap(cl_mem buffer, void *mapped);
/* The run may use two buffers of this size. Gives CASE_IF the words for its skip. */
bool buffer_can_have(size_t size);
/* The most bytes for a blocking read or write: 4 MB, 256 KB with little memory, 1 KB if --small. */
size_t buffer_long_transfer(void);
/* Holds poclu_queue() up for a moment. End that with hold_was_opened(). */
struct opener *buffer_stall_queue(void);
void buffer_repeat(void *to, size_t size, const void *pattern, size_t pattern_size);

/* A user event for a command that is out of bounds to wait for, or NULL before OpenCL 1.1. If the
 * driver accepts the command, the case then fails before the access can do any harm. */
cl_event buffer_guard(void);
void buffer_end_guard(cl_event guard);
#define BEHIND(guard) (guard) != NULL, (guard) ? &(guard) : NULL

/* Wrong arguments of 4096 bytes: a buffer of another context, and an image. */
cl_mem buffer_of_other_context(void);
cl_mem buffer_image_instead(void);
/* Bits that no version or extension gives a meaning in any set of memory flags. */
#define UNKNOWN_FLAG ((cl_bitfield)1 << 15)
#define UNKNOWN_HIGH_FLAG ((cl_bitfield)1 << 62)

#endif
