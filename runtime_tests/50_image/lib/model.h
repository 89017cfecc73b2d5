/* Images of every type, each with a copy on the host of what it should hold. */
#ifndef IMAGE_MODEL_H
#define IMAGE_MODEL_H

#include "types.h"
#include "lib/small.h"

#define REQUIRE_IMAGES() REQUIRE(poclu_has("__opencl_c_images"), "images")
/* No version and no registered extension gives this bit a meaning. */
#define UNKNOWN_MEM_FLAG ((cl_mem_flags)1 << 60)

/* The origin and the region of a command. */
struct box {
    size_t origin[3], region[3];
};

struct image {
    const struct image_type *type;
    cl_image_format format;
    size_t size[3], pixel_size; /* the size as a region gives it */
    unsigned char *model;       /* with no padding */
    unsigned variant;           /* of the newest data that it was given */
    /* Of the host memory or the buffer that it is made from. 0 leaves them to the driver. */
    size_t row_pitch, slice_pitch;
    unsigned char *host;
    cl_mem mem, buffer;
    size_t level; /* of a mipmapped `mem`, whose other levels have models of their own */
    bool by_half; /* kernels use read_imageh and write_imageh */
};

/* All but the OpenCL objects. A NULL size gives odd ones; axes that the type lacks become 1. */
struct image image_plan(const struct image_type *type, cl_image_format format, const size_t *size);
/* Gives a planned image padding after each row, and after each slice of several rows. */
void image_pad(struct image *image);
cl_image_desc image_describe(const struct image *image);
/* The model, laid out by the image's pitches with poison between. */
unsigned char *image_host_copy(const struct image *image);
size_t image_host_size(const struct image *image);
/* Creates a planned image with the model's pixels. Without an access flag it has image_access(),
 * and without CL_MEM_USE_HOST_PTR it has CL_MEM_COPY_HOST_PTR. A buffer under it takes the flags.
 */
void image_create(struct image *image, cl_mem_flags flags);
struct image image_make(const struct image_type *type, cl_image_format format);

enum creator { BY_IMAGE, BY_PROPERTIES, BY_2D_OR_3D, CREATOR_COUNT };
extern const char *const image_creator_names[CREATOR_COUNT];
enum creator image_usual_creator(void);
bool image_has_creator(enum creator creator, const struct image_type *type);
/* clCreateImage, or the same request through another call. */
cl_mem image_create_by(enum creator creator, cl_context context, cl_mem_flags flags,
                       const cl_image_format *format, const cl_image_desc *desc, void *host,
                       cl_int *status);

struct box image_whole(const struct image *image);
/* A box that touches no edge of an image of the usual size. */
struct box image_inner(const struct image *image);
/* The box's origin as a command takes it, with the mip level after the last axis. */
size_t *image_origin(const struct image *image, struct box box);
size_t image_pixels(const size_t region[3]);
/* Names the image and the box in any failure that follows. */
void image_trying(const struct image *image, struct box box, const char *what);

/* Where a box lies in memory: the bytes from one row, and from one slice, to the next. */
struct layout {
    size_t step[3];
};
/* The pitches are those of the API: 0 means no padding, and a 1D array's rows are slices. */
struct layout image_layout(const struct image *image, const size_t region[3], size_t row_pitch,
                           size_t slice_pitch);
size_t image_offset(struct layout layout, const size_t at[3]);
unsigned char *image_model_at(const struct image *image, const size_t at[3]);
/* These copy a box of the model to and from memory with those pitches. */
void image_get(const struct image *image, struct box box, void *to, size_t row_pitch,
               size_t slice_pitch);
void image_put(struct image *image, struct box box, const void *from, size_t row_pitch,
               size_t slice_pitch);
/* Pixels that differ from all that the image was given before. */
void *image_new_data(struct image *image, size_t count);

/* The whole image, by a blocking read. */
unsigned char *image_read(const struct image *image);
/* The image holds what its model does. */
#define CHECK_IMAGE(image)                         \
    CHECK_BYTES(image_read(image), (image)->model, \
                image_pixels((image)->size) * (image)->pixel_size)

/* An image like this one, in another context. */
cl_mem image_foreign(const struct image *image);

#endif
