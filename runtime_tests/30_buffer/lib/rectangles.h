/* The three rectangular transfers as one call, since their rules are the same. */
#ifndef RECTANGLES_H
#define RECTANGLES_H

#include "poclu.h"

enum rect_command { RECT_READ, RECT_WRITE, RECT_COPY, RECT_COMMANDS };
extern const char *const rect_command_names[RECT_COMMANDS];

struct rect_side {
    void *memory; /* a cl_mem, or for the host's side a pointer */
    const size_t *origin;
    size_t row_pitch, slice_pitch;
};

/* A read or a write blocks unless there is a gate to wait for. */
cl_int rect_enqueue(cl_command_queue queue, enum rect_command command, struct rect_side from,
                    struct rect_side to, const size_t *region, cl_event gate);
/* The same transfer between two pieces of host memory. */
void rect_model(const void *from_bytes, struct rect_side from, void *to_bytes, struct rect_side to,
                const size_t *region);
/* One past the last byte that the region covers on this side. */
size_t rect_end(struct rect_side side, const size_t *region);

#endif
