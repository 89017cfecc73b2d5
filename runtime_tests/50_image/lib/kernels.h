/* Reads and writes images in kernels, and compares what happens with the model. */
#ifndef IMAGE_KERNELS_H
#define IMAGE_KERNELS_H

#include "model.h"

struct sampling {
    cl_bool normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
};
#define PLAIN_SAMPLING ((struct sampling){CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST})
cl_sampler image_sampler(struct sampling sampling);

/* Coordinates as a kernel gets them, with an array's index on its last axis. */
struct places {
    cl_float4 *at;
    size_t count;
};
/* Each pixel of the box, plus `fraction` of a pixel. */
struct places image_places_in(const struct image *image, struct box box, float fraction);
/* Inside, around and far from the image, as far as the sampling allows. They keep a quarter of a
 * pixel from each boundary, since the specification gives most coordinates no precision. */
struct places image_places_around(const struct image *image, struct sampling sampling);
/* An image whose neighbouring pixels are far apart in value, so that filters show. */
struct image image_make_rough(const struct image_type *type, cl_image_format format,
                              const size_t *size);
/* Fails the case, which goes on, at the first colour that the sampling should not have given. */
void image_check_colors(const struct image *image, struct sampling sampling, struct places places,
                        const union color *got);

extern const char *const image_reading_source;
/* The kernel `verb`_`type` from one of the image_*.cl sources. */
cl_kernel image_kernel(const char *source, const char *verb, const struct image *image);
/* One work-item to a group, so that a driver which compiles for each group size does so once. */
#define ITEMS(count) RANGE(.global = {count}, .local = {1})

enum read_way { BY_FLOAT, BY_INT, NO_SAMPLER };
bool image_has_way(const struct image_type *type, enum read_way way);
void image_check_reads(const struct image *image, enum read_way way, struct sampling sampling,
                       struct places places);
/* The query built-ins of a source's describe kernel tell the truth. */
void image_check_queries(const char *source, const struct image *image);

#endif
