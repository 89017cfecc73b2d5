/* Kernels read every format and every type of image, and the built-in queries describe them.
 * Specification: OpenCL_C.html#built-in-image-read-functions */
#include "lib/kernels.h"
#include "lib/transfer.h"

static void check_pixels(const struct image *image, struct box box, enum read_way way)
{
    if (image_has_way(image->type, way))
        image_check_reads(image, way, PLAIN_SAMPLING,
                          image_places_in(image, box, way == BY_FLOAT ? 0.5f : 0));
}

static void check_format(cl_image_format format, enum color_range range)
{
    /* Enough for nearly every value of a byte. */
    struct image image = image_plan(&image_types[TWO_D], format,
                                    (size_t[]){37, range == COLORS_PLAIN ? SIZED(7, 2) : 1, 1});

    if (range != COLORS_PLAIN) {
        if (pixel_is_floating(format) &&
            !(poclu_device_number(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_INF_NAN))
            return;
        pixel_set_extremes(format, image.model);
    }
    image_create(&image, CL_MEM_READ_ONLY);
    for (enum read_way way = BY_FLOAT; way <= NO_SAMPLER; way++)
        check_pixels(&image, image_whole(&image), way);
}

static void check_type(const struct image_type *type, enum read_way way)
{
    for (const cl_image_format *format = image_few_formats(type, CL_MEM_READ_ONLY);
         format->image_channel_order; format++) {
        struct image image = image_make(type, *format);
        check_pixels(&image, image_whole(&image), way);
    }
}

static void check_half(const struct image_type *type)
{
    poclu_covers("cl_khr_fp16");
    for (const cl_image_format *format = image_formats(type, CL_MEM_READ_ONLY);
         format->image_channel_order; format++) {
        if (!pixel_takes_half(*format))
            continue;
        struct image image = image_make(type, *format);
        image.by_half = true;
        for (enum read_way way = BY_FLOAT; way <= NO_SAMPLER; way++)
            check_pixels(&image, image_whole(&image), way);
    }
}

/* A kernel sees padded host memory, and then what each command has done since the last kernel. */
static void check_changes(const struct image_type *type)
{
    struct image image = image_plan(type, RGBA8, NULL);
    enum read_way way = type == &image_types[ONE_D_BUFFER] ? NO_SAMPLER : BY_INT;

    image_pad(&image);
    image_create(&image, CL_MEM_USE_HOST_PTR);
    check_pixels(&image, image_whole(&image), way);
    for (enum image_command command = IMAGE_WRITE; command < IMAGE_COMMAND_COUNT; command++)
        if (image_has_command(command) && (way == BY_INT || image_is_host_command(command))) {
            image_check_command(command, &image, image_inner(&image));
            check_pixels(&image, image_whole(&image), way);
        }
}

static void check_far_corners(const struct image_type *type)
{
    for (unsigned axis = 0; axis < type->axes; axis++) {
        size_t size[3] = {2, 2, 2}, limit = image_limit(type, axis);
        size[axis] = limit < 70001 ? limit : 70001;
        struct image image = image_plan(type, RGBA8, size);
        struct box end = image_whole(&image);

        if (image_host_size(&image) > poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) / 2)
            continue;
        image_create(&image, CL_MEM_READ_ONLY);
        end.origin[axis] = size[axis] - 3;
        end.region[axis] = 3;
        for (enum read_way way = BY_FLOAT; way <= NO_SAMPLER; way++)
            check_pixels(&image, end, way);
    }
}

int main(void)
{
    REQUIRE_IMAGES();
    const struct image_type *flat = &image_types[TWO_D];
    const cl_image_format *formats = image_formats(flat, CL_MEM_READ_ONLY);

    image_format_cases(formats, COLORS_OUT_OF_RANGE, check_format);
    for (const struct image_type *type = image_types; type->name; type++) {
        if (type != &image_types[ONE_D_BUFFER])
            CASE_IF(image_has(type), "sampler.%s", type->name) {
                check_type(type, BY_INT);
                check_type(type, BY_FLOAT);
            }
        CASE_IF(image_has_way(type, NO_SAMPLER), "no_sampler.%s", type->name)
            check_type(type, NO_SAMPLER);
        CASE_IF(image_has(type) && image_has_half(), "half.%s", type->name)
            check_half(type);
        CASE_IF(image_has(type), "changes.%s", type->name)
            check_changes(type);
        CASE_IF(FULL_SIZE && image_has(type), "far_corners.%s", type->name)
            check_far_corners(type);
        CASE_IF(image_has(type), "queries.%s", type->name)
            for (const cl_image_format *format =
                     type == flat ? formats : image_few_formats(type, CL_MEM_READ_ONLY);
                 format->image_channel_order; format++) {
                struct image image = image_make(type, *format);
                image_check_queries(image_reading_source, &image);
            }
    }
    return poclu_done();
}
