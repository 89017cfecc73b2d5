/* The sampler model: places to read at, and the color that each should give. */
#ifndef IMAGE_SAMPLING_H
#define IMAGE_SAMPLING_H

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
/* An image whose neighboring pixels are far apart in value, so that filters show. */
struct image image_make_rough(const struct image_type *type, cl_image_format format,
                              const size_t *size);
/* Fails the case, which goes on, if the sampling should not have given these colors. */
void image_check_colors(const struct image *image, struct sampling sampling, struct places places,
                        const union color *got);

#endif
