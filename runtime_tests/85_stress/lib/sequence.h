/*
 * Random programs, as plain arrays of steps.
 *
 * A generated sequence says only what to do. Linking adds all that makes its result defined: wait
 * lists, flushes, unmaps, and the completion of gates, which are user events that hold a command
 * back. So any part of a sequence is a valid program too.
 */
#ifndef SEQUENCE_H
#define SEQUENCE_H

#include "lib/shrink.h"

enum { QUEUES = 3, PIXEL = 4, LONGEST_GENERATED = 48 };
/* A gated map grows the most: a gate, the map, the opening, a wait and the unmap. */
enum { MOST_STEPS = 5 * LONGEST_GENERATED + QUEUES };
/* How far apart the objects' first contents start in the scene's data. */
enum { INITIAL_SHIFT = 601 };

enum feature {
    WITH_QUEUES = 1,
    WITH_OUT_OF_ORDER = 2, /* all queues but the first */
    WITH_GATES = 4,
    WITH_RECTANGLES = 8,
    WITH_SUB_BUFFERS = 16,
    WITH_IMAGES = 32,
    WITH_KERNEL = 64,
    WITH_COMMAND_BUFFERS = 128 /* each copy, fill and launch goes through one of its own */
};

/* Those before FIRST_SUB have storage of their own. */
enum object {
    BUFFER_A,
    BUFFER_B,
    BUFFER_C,
    IMAGE_A,
    IMAGE_B,
    IMAGE_3D,
    SUB_A1,
    SUB_A2,
    SUB_B,
    HOST,
    NOWHERE,
    FIRST_SUB = SUB_A1,
    OBJECTS = HOST
};

/* All that a sequence runs on, short of the OpenCL objects. */
struct scene {
    unsigned features;
    int version;
    struct shape {
        const char *name; /* NULL for an object that this scene lacks */
        enum object storage;
        size_t start;     /* within that storage */
        size_t extent[3]; /* bytes, rows and slices */
    } shapes[OBJECTS];
    size_t room; /* no object is larger, nor any step's host memory */
    const unsigned char *data;
};
struct scene sequence_scene(unsigned features);
bool sequence_is_image(enum object object);

enum action {
    DO_TRANSFER, /* a read, a write or a copy, as its two sides ask */
    DO_RECTANGLE,
    DO_FILL,
    DO_KERNEL,
    DO_MAP, /* from the object to HOST for reading, the other way for writing */
    DO_UNMAP,
    DO_MIGRATE,
    DO_MARKER,
    DO_BARRIER,
    /* The rest are calls on the host. */
    DO_MAKE_GATE,
    DO_OPEN_GATE,
    DO_WAIT,
    DO_FINISH
};

/* In bytes, even in an image. A pitch is as the call gives it, so it may be 0. */
struct side {
    enum object object;
    size_t origin[3], row_pitch, slice_pitch;
};

struct step {
    enum action action;
    unsigned queue;
    struct side from, to;
    size_t region[3];
    size_t detail;  /* a pattern's size, map or migration flags, or the kernel's key */
    size_t data_at; /* where in the scene's data the step's host memory starts from */
    bool blocking, gated;

    /* From linking. An unmap stands for the host's use of the mapping too. */
    unsigned partner; /* the map of an unmap, the gate to open, or the command to wait for */
    bool waits[MOST_STEPS], flush, needs_event;
};

struct sequence {
    unsigned features, length;
    struct step steps[MOST_STEPS];
};

extern const struct shrinkable shrinkable_sequence;

void sequence_generate(const struct scene *scene, struct sequence *made);
void sequence_link(const struct scene *scene, const struct sequence *generated,
                   struct sequence *linked);
/* Both leave scene->room bytes of host memory for each step, which is all that a program shows. */
void sequence_run(const struct scene *scene, const struct sequence *linked, unsigned char *hosts);
void sequence_model(const struct scene *scene, const struct sequence *linked, unsigned char *hosts);
const char *sequence_text(const struct scene *scene, const struct sequence *linked);

/* What the model and the run agree on. */
size_t sequence_memory_size(const struct scene *scene);
void sequence_prepare(const struct scene *scene, const struct sequence *linked,
                      unsigned char *hosts);
unsigned char *sequence_storage(const struct scene *scene, unsigned char *hosts,
                                enum object object);
void sequence_copy(unsigned char *to_bytes, struct side to, const unsigned char *from_bytes,
                   struct side from, const size_t *region);
/* The side of a step that is not the host's; of two such, the source. */
const struct side *sequence_object_side(const struct step *step);

#endif
