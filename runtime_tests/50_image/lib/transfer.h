/* Every command that moves a box of pixels into or out of an image, for rules that hold for all. */
#ifndef IMAGE_TRANSFER_H
#define IMAGE_TRANSFER_H

#include "model.h"

/* Those before IMAGE_WRITE leave the image as it is. */
enum image_command {
    IMAGE_READ,
    IMAGE_MAP_READ,
    IMAGE_TO_BUFFER,
    IMAGE_COPY_OUT,
    IMAGE_WRITE,
    IMAGE_MAP_WRITE,
    IMAGE_FROM_BUFFER,
    IMAGE_COPY_IN,
    IMAGE_FILL,
    IMAGE_COMMAND_COUNT
};
extern const char *const image_command_names[IMAGE_COMMAND_COUNT];
bool image_has_command(enum image_command command);
/* Reads, writes and maps: those that can block. */
bool image_is_host_command(enum image_command command);

struct transfer {
    enum image_command command;
    struct image *image;
    struct box box;

    /* The arguments, which a test may change before image_enqueue(). */
    cl_command_queue queue;
    cl_mem mem;
    size_t *origin, *region, row_pitch, slice_pitch;
    cl_event gate; /* with one, the command does not block */
    /* The other end: host memory, a buffer, an image of the box's size, or a color. */
    unsigned char *host;
    cl_mem other;
    union color *color;

    unsigned char *pixels; /* that the box holds afterwards */
    void *mapped;
};

struct transfer image_prepare(enum image_command command, struct image *image, struct box box);
cl_int image_enqueue(struct transfer *transfer);
/* Waits, checks what came out of the image, ends a mapping, and brings the model up to date. */
void image_complete(struct transfer *transfer);
/* All three, and then CHECK_IMAGE. */
void image_check_command(enum image_command command, struct image *image, struct box box);
/* The same for each command. Drivers often lack copies and fills for 1D buffer images alone; those
 * are left to cases of their own, so that they hide nothing else. */
void image_check_commands(struct image *image, struct box box);

/* Judges the first pixel of a box that was filled, and puts it all over the model's box. */
void image_model_fill(struct image *image, struct box box, union color color,
                      struct pixel_errors *errors);

#endif
