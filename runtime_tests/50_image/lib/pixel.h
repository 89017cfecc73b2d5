/* The pixel model: what the bytes of each image format mean, and how closely they must be met. */
#ifndef PIXEL_H
#define PIXEL_H

#include "poclu.h"

#define RGBA8 ((cl_image_format){CL_RGBA, CL_UNORM_INT8})

/* Red, green, blue and alpha, as a fill takes them and a kernel reads and writes them. */
union color {
    cl_float f[4];
    cl_int i[4];
    cl_uint u[4];
};

/* The member of union color, and the read_image and write_image, that go with a format. */
enum color_kind { COLOR_FLOAT, COLOR_INT, COLOR_UINT };
enum color_kind pixel_kind(cl_image_format format);

/* As in "RGBA.UNORM_INT8". */
const char *pixel_name(cl_image_format format);
/* 0 for a format that the model leaves out: an extension's, or one whose padding is unclear. */
size_t pixel_size(cl_image_format format);
bool pixel_is_srgb(cl_image_format format);
bool pixel_is_floating(cl_image_format format);

/* Pixels that all differ from their neighbours, with no value that a device may change on the way:
 * no NaN, no denormal, and not the second code for -1. Floats lie between -2 and 2. */
void *pixel_data(cl_image_format format, size_t count, unsigned variant);
/* Zeroes the bits of packed pixels that belong to no channel. */
void pixel_clear_padding(cl_image_format format, void *pixels, size_t count);
/* Gives the first channels the ends of their range, or infinities, NaN and denormals. */
void pixel_set_extremes(cl_image_format format, void *pixels);

/* The exact colour of a pixel, or with NULL the border colour. */
void pixel_decode(cl_image_format format, const void *pixel, double color[4]);
/* NULL if `got` is close enough to `want`, else what is wrong. */
const char *pixel_judge_read(cl_image_format format, union color got, const double want[4],
                             bool filtered);

/* Plain colours come out the same under any rounding. Only floats have the last three ranges. */
enum color_range { COLORS_PLAIN, COLORS_OUT_OF_RANGE, COLORS_ROUNDED, COLORS_INFINITE, COLORS_NAN };
/* The colours of a range repeat after so many. */
#define COLOR_COUNT 12
union color pixel_color(cl_image_format format, enum color_range range, size_t index);
/* NULL if the pixel is a legal conversion of the colour, else what is wrong. */
const char *pixel_judge_written(cl_image_format format, const void *pixel, union color color);

#endif
