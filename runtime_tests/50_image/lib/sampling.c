#include "sampling.h"
#include <math.h>

cl_sampler image_sampler(struct sampling it)
{
    return MADE(
        clCreateSampler(poclu_context(), it.normalized, it.addressing, it.filter, &poclu_err));
}

static struct places new_places(size_t count)
{
    size_t size = count * sizeof(cl_float4);
    return (struct places){memset(poclu_alloc(size), 0, size), count};
}

static unsigned sampled_axes(const struct image *image)
{
    return image->type->axes - image->type->array;
}

struct places image_places_in(const struct image *image, struct box box, float fraction)
{
    struct places places = new_places(image_pixels(box.region));
    for (size_t i = 0; i < places.count; i++)
        for (size_t axis = 0, rest = i; axis < 3; rest /= box.region[axis++])
            places.at[i].s[axis] = (float)(box.origin[axis] + rest % box.region[axis]) +
                                   (axis < sampled_axes(image) ? fraction : 0);
    return places;
}

struct places image_places_around(const struct image *image, struct sampling sampling)
{
    /* So many times the size, plus so many pixels. */
    static const float spots[][2] = {{-2, -1.25f}, {-1, 0.75f}, {0, -1.25f}, {0, -0.75f},
                                     {0, -0.25f},  {0, 0.25f},  {0, 0.75f},  {0, 2.25f},
                                     {1, -1.25f},  {1, -0.75f}, {1, -0.25f}, {1, 0.25f},
                                     {1, 0.75f},   {2, -1.25f}, {2, 0.25f},  {3, 1.75f}};
    const size_t count = POCLU_COUNT(spots);
    struct places places = new_places(sampled_axes(image) == 1 ? 2 * count : count * count);

    for (size_t i = 0; i < places.count; i++) {
        const size_t picks[] = {i % count, i / count, (5 * i + 3 * (i / count)) % count};
        for (unsigned axis = 0; axis < 3 && axis < sampled_axes(image); axis++) {
            float size = (float)image->size[axis];
            float at = spots[picks[axis]][0] * size + spots[picks[axis]][1];
            if (sampling.addressing == CL_ADDRESS_NONE)
                at = 0.75f + (float)(picks[axis] * 7 % (2 * image->size[axis] - 2)) / 2;
            places.at[i].s[axis] = sampling.normalized ? at / size : at;
        }
        if (image->type->array)
            places.at[i].s[sampled_axes(image)] = (float)(i % image->size[sampled_axes(image)]);
    }
    return places;
}

struct image image_make_rough(const struct image_type *type, cl_image_format format,
                              const size_t *size)
{
    struct image image = image_plan(type, format, size);
    size_t count = image_pixels(image.size);
    const unsigned char *smooth = pixel_data(format, 256, 0);

    for (size_t i = 0; i < count; i++)
        memcpy(image.model + i * image.pixel_size,
               smooth + (i * (i + 1) / 2 * 37 + i * 100) % 256 * image.pixel_size,
               image.pixel_size);
    image_create(&image, CL_MEM_READ_ONLY);
    return image;
}

/* The pixel that a whole coordinate names, or -1 for the border. */
static long address(long at, long size, cl_addressing_mode mode)
{
    long wrapped = (at % (2 * size) + 2 * size) % (2 * size);
    if (mode == CL_ADDRESS_REPEAT)
        return wrapped % size;
    if (mode == CL_ADDRESS_MIRRORED_REPEAT)
        return wrapped < size ? wrapped : 2 * size - 1 - wrapped;
    if (mode == CL_ADDRESS_CLAMP)
        return at < 0 || at >= size ? -1 : at;
    return at < 0 ? 0 : at >= size ? size - 1 : at;
}

/* Adds up the 1, 2, 4 or 8 pixels around the place, each with its weight. Returns whether the
 * border color is among them. */
static bool sample(const struct image *image, struct sampling how, cl_float4 place, double sum[4])
{
    bool linear = how.filter == CL_FILTER_LINEAR, any_border = false;
    unsigned axes = sampled_axes(image);

    for (unsigned corner = 0; corner < (linear ? 1u << axes : 1); corner++) {
        size_t at[3] = {0};
        double weight = 1, color[4];
        bool border = false;

        for (unsigned axis = 0; axis < axes; axis++) {
            long size = (long)image->size[axis], far = corner >> axis & 1;
            double u = place.s[axis] * (how.normalized ? (double)size : 1) - (linear ? 0.5 : 0);
            long pixel = address((long)floor(u) + far, size, how.addressing);
            weight *= !linear ? 1 : far ? u - floor(u) : 1 - (u - floor(u));
            border |= pixel < 0;
            at[axis] = (size_t)pixel;
        }
        if (image->type->array)
            at[axes] = (size_t)address(lrintf(place.s[axes]), (long)image->size[axes],
                                       CL_ADDRESS_CLAMP_TO_EDGE);
        pixel_decode(image->format, border ? NULL : image_model_at(image, at), color);
        for (unsigned c = 0; c < 4; c++)
            sum[c] = (corner ? sum[c] : 0) + weight * color[c];
        any_border |= border;
    }
    return any_border;
}

void image_check_colors(const struct image *image, struct sampling sampling, struct places places,
                        const union color *got)
{
    enum conversion how = sampling.filter == CL_FILTER_LINEAR ? BY_FILTER
                          : image->by_half                    ? BY_HALF
                                                              : BY_KERNEL;
    struct pixel_errors inside = {0}, at_border = {0};

    for (size_t i = 0; i < places.count; i++) {
        const cl_float *at = places.at[i].s;
        double want[4];
        struct pixel_errors *errors =
            sample(image, sampling, places.at[i], want) ? &at_border : &inside;
        bool is_first = !errors->first;
        if (!pixel_judge_read(image->format, got[i], want, how, errors) && is_first)
            errors->first =
                poclu_format("%s, at %.8g, %.8g, %.8g", errors->first, at[0], at[1], at[2]);
    }
    pixel_report(&inside, "");
    pixel_report(&at_border, " at the border");
}
