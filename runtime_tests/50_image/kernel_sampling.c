/* Samplers address and filter as the specification's formulas say, in and around every image.
 * Specification: OpenCL_C.html#image-addressing-and-filtering */
#include "lib/kernels.h"
#include <math.h>

static bool can_filter(cl_image_format format)
{
    return pixel_kind(format) == COLOR_FLOAT && !(pixel_is_floating(format) && poclu_embedded());
}

/* Borders of other orders have cases of their own. */
static void check_mode(const struct image_type *type, struct sampling sampling)
{
    const size_t narrow[] = {1, 4, 2};
    /* One case has all the unnormalized modes. */
    bool one_format = poclu_small() && !sampling.normalized;
    struct image image;

    for (const cl_image_format *format = image_few_formats(type, CL_MEM_READ_ONLY);
         format->image_channel_order == CL_RGBA; format++)
        if (sampling.filter == CL_FILTER_NEAREST || can_filter(*format)) {
            image = image_make_rough(type, *format, NULL);
            image_check_reads(&image, BY_FLOAT, sampling, image_places_around(&image, sampling));
            if (one_format)
                break;
        }
    if (sampling.addressing != CL_ADDRESS_NONE) {
        image = image_make_rough(type, RGBA8, narrow);
        image_check_reads(&image, BY_FLOAT, sampling, image_places_around(&image, sampling));
    }
}

static void check_modes(const struct image_type *type, cl_filter_mode filter)
{
    static const char *const names[] = {"none", "clamp_to_edge", "clamp", "repeat",
                                        "mirrored_repeat"};
    const char *suffix =
        poclu_format("%s.%s", filter == CL_FILTER_LINEAR ? "linear" : "nearest", type->name);

    CASE_IF(image_has(type), "unnormalized.%s", suffix)
        for (cl_addressing_mode mode = CL_ADDRESS_NONE; mode <= CL_ADDRESS_CLAMP; mode++)
            check_mode(type, (struct sampling){CL_FALSE, mode, filter});
    for (cl_addressing_mode mode = CL_ADDRESS_NONE; mode <= CL_ADDRESS_MIRRORED_REPEAT; mode++)
        CASE_IF(image_has(type) && (mode <= CL_ADDRESS_REPEAT || poclu_since(110)), "%s.%s",
                names[mode - CL_ADDRESS_NONE], suffix)
            check_mode(type, (struct sampling){CL_TRUE, mode, filter});
}

/* Nearest pixels by unnormalized coordinates are exact, up to the very boundary. */
static void check_exact(const struct image_type *type, enum read_way way)
{
    struct image image = image_make_rough(type, RGBA8, NULL);

    for (cl_addressing_mode mode = CL_ADDRESS_NONE; mode <= CL_ADDRESS_CLAMP; mode++) {
        struct sampling sampling = {CL_FALSE, mode, CL_FILTER_NEAREST};
        struct places places = image_places_around(&image, sampling);

        for (size_t i = 0; i < places.count; i++)
            for (unsigned axis = 0; axis < type->axes - type->array; axis++) {
                cl_float *at = &places.at[i].s[axis], whole = floorf(*at);
                *at = way == BY_FLOAT && *at - whole > 0.5f ? whole + 1 - 0x1p-12f : whole;
            }
        image_check_reads(&image, way, sampling, places);
    }
}

/* The index is rounded and clamped whatever the sampler, and layers are never blended. */
static void check_layers(const struct image_type *type, enum read_way way, const float indices[6])
{
    struct image image = image_make_rough(type, RGBA8, NULL);
    struct box row = {{2}, {6, 1, 1}};
    struct places places = image_places_in(&image, row, way == BY_FLOAT ? 0.75f : 0);

    for (size_t i = 0; i < places.count; i++)
        places.at[i].s[type->axes - 1] = indices[i];
    image_check_reads(&image, way, (struct sampling){CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST},
                      places);
    if (way == BY_FLOAT)
        image_check_reads(&image, way,
                          (struct sampling){CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR},
                          places);
}

static void check_order(cl_channel_order order, cl_addressing_mode mode, cl_filter_mode filter)
{
    for (const cl_image_format *format = image_formats(&image_types[TWO_D], CL_MEM_READ_ONLY);
         format->image_channel_order; format++)
        if (format->image_channel_order == order &&
            (filter == CL_FILTER_NEAREST || can_filter(*format))) {
            struct image image = image_make_rough(&image_types[TWO_D], *format, NULL);
            struct sampling sampling = {CL_FALSE, mode, filter};
            struct places places = image_places_around(&image, sampling);

            /* One row of the places, which runs through the image. */
            places.at += 7 * 16;
            places.count = 16;
            image_check_reads(&image, BY_FLOAT, sampling, places);
        }
}

int main(void)
{
    REQUIRE_IMAGES();
    static const float between[] = {0.25f, 0.75f, 1.4f, 1.6f, 3.7f, -0.3f},
                       ties[] = {0.5f, 1.5f, 2.5f, 3.5f, -0.5f, 4.5f},
                       outside[] = {-1, -7, 5, 7, 8, 1000};
    const cl_image_format *formats = image_formats(&image_types[TWO_D], CL_MEM_READ_ONLY);

    for (const struct image_type *type = image_types; type->name; type++) {
        if (type->from_buffer)
            continue;
        for (cl_filter_mode filter = CL_FILTER_NEAREST; filter <= CL_FILTER_LINEAR; filter++)
            check_modes(type, filter);
        CASE_IF(image_has(type), "int_coordinates.%s", type->name)
            check_exact(type, BY_INT);
        CASE_IF(image_has(type), "pixel_boundaries.%s", type->name)
            check_exact(type, BY_FLOAT);
        if (!type->array)
            continue;
        CASE_IF(image_has(type), "layer_rounds.%s", type->name)
            check_layers(type, BY_FLOAT, between);
        CASE_IF(image_has(type), "layer_ties_to_even.%s", type->name)
            check_layers(type, BY_FLOAT, ties);
        CASE_IF(image_has(type), "layer_is_clamped.%s", type->name) {
            check_layers(type, BY_INT, outside);
            check_layers(type, BY_FLOAT, outside);
        }
    }
    for (cl_channel_order order = CL_R; order <= CL_ABGR; order++) {
        const cl_image_format *format = formats;
        while (format->image_channel_order && format->image_channel_order != order)
            format++;
        if (!format->image_channel_order)
            continue;
        CASE("border.%s", poclu_name(order) + strlen("CL_"))
            check_order(order, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
        CASE("filtered.%s", poclu_name(order) + strlen("CL_")) {
            check_order(order, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR);
            check_order(order, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR);
        }
    }
    return poclu_done();
}
