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
/* Whether read_imageh and write_imageh are defined for it. */
bool pixel_takes_half(cl_image_format format);

/* Pixels that all differ from their neighbors, with no value that a device may change on the way:
 * no NaN, no denormal, and not the second code for -1. Floats lie between -2 and 2. */
void *pixel_data(cl_image_format format, size_t count, unsigned variant);
/* Zeroes the bits of packed pixels that belong to no channel. */
void pixel_clear_padding(cl_image_format format, void *pixels, size_t count);
/* Gives the first channels the ends of their range, or infinities, NaN and denormals. */
void pixel_set_extremes(cl_image_format format, void *pixels);

/* The exact color of a pixel, or with NULL the border color. */
void pixel_decode(cl_image_format format, const void *pixel, double color[4]);

/* The differences that the judges below have found. It starts as zeros. */
struct pixel_errors {
    unsigned wrong, imprecise; /* a bit for each component of a color */
    const char *first;
};
/* If there are any, fails the case, which goes on. The symptom names the components, how far off
 * they are, and the circumstance, as in "wrong alpha" and " at the border". */
void pixel_report(const struct pixel_errors *errors, const char *circumstance);

/* The ways to a color, which differ in their precision. */
enum conversion { BY_KERNEL, BY_HALF, BY_FILTER, BY_FILL };
/* The judges return whether the value is allowed. */
bool pixel_judge_read(cl_image_format format, union color got, const double want[4],
                      enum conversion how, struct pixel_errors *errors);

/* Plain colors come out the same under any rounding. Only floats have the last three ranges. */
enum color_range { COLORS_PLAIN, COLORS_OUT_OF_RANGE, COLORS_ROUNDED, COLORS_INFINITE, COLORS_NAN };
/* The colors of a range repeat after so many. */
#define COLOR_COUNT 12
union color pixel_color(cl_image_format format, enum color_range range, size_t index);
/* The color, cut to values that a half holds exactly and that are not denormal. */
union color pixel_as_half(union color color);
bool pixel_judge_written(cl_image_format format, const void *pixel, union color color,
                         enum conversion how, struct pixel_errors *errors);

#endif
