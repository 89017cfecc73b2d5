/* The types of image, and which of them and of their formats the device has. */
#ifndef IMAGE_TYPES_H
#define IMAGE_TYPES_H

#include "pixel.h"

struct image_type {
    const char *name;
    cl_mem_object_type type;
    unsigned axes; /* how many numbers of an origin count; an array's index is the last */
    bool array, from_buffer;
};

enum { ONE_D, ONE_D_BUFFER, ONE_D_ARRAY, TWO_D, TWO_D_BUFFER, TWO_D_ARRAY, THREE_D };
/* In that order, and then one with no name. */
extern const struct image_type image_types[];
bool image_has(const struct image_type *type);
/* Whether kernels can write to it. */
bool image_can_write(const struct image_type *type);
/* Whether it has a slice pitch. */
bool image_has_slices(const struct image_type *type);
size_t image_limit(const struct image_type *type, unsigned axis);

#define ANY_ACCESS 0
/* The formats that the device lists. A list ends with order 0. */
cl_image_format *image_listed_formats(const struct image_type *type, cl_mem_flags access);
/* Of those, the ones that the pixel model knows. */
const cl_image_format *image_formats(const struct image_type *type, cl_mem_flags access);
/* Of those, one or two for each size of pixel and each kind of color. RGBA8 comes first. */
const cl_image_format *image_few_formats(const struct image_type *type, cl_mem_flags access);
bool image_lists(const cl_image_format *list, cl_image_format format);
/* The most that kernels may do with such an image, as a flag; 0 if it is not listed at all. */
cl_mem_flags image_access(const struct image_type *type, cl_image_format format);

/* A case for each format with the first two ranges of colors, and cases for the ranges after. */
void image_format_cases(const cl_image_format *formats, enum color_range last,
                        void (*check)(cl_image_format, enum color_range));

#endif
