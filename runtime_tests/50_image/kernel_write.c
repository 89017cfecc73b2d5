/* Kernels write every format and every type of image, converting as the specification says.
 * Specification: OpenCL_C.html#built-in-image-write-functions */
#include "lib/kernels.h"
#include "lib/transfer.h"
#include "image_swap.cl.h"
#include "image_write.cl.h"

static const char fence_source[] =
    "kernel void halve_twice(read_write image2d_t image)\n"
    "{\n"
    "    int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
    "    write_imageui(image, at, read_imageui(image, at) / 2);\n"
    "    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel,\n"
    "                           memory_scope_work_item);\n"
    "    write_imageui(image, at, read_imageui(image, at) / 2);\n"
    "}\n";

/* The shift for each row keeps rows from looking alike. */
static union color color_at(const struct image *image, struct box box, enum color_range range,
                            size_t i)
{
    union color color = pixel_color(image->format, range, i + i / box.region[0] * 2);
    return image->by_half ? pixel_as_half(color) : color;
}

/* Gives each pixel of the box a color, and returns the array of colors as the kernel left it. */
static union color *check_writes(cl_kernel kernel, struct image *image, struct box box,
                                 enum color_range range)
{
    struct places places = image_places_in(image, box, 0);
    cl_int4 *pixels = poclu_alloc(places.count * sizeof *pixels);
    union color *colors = poclu_alloc(places.count * sizeof *colors);
    cl_int kind = pixel_kind(image->format);

    for (size_t i = 0; i < places.count; i++) {
        for (unsigned axis = 0; axis < 4; axis++)
            pixels[i].s[axis] = (cl_int)places.at[i].s[axis];
        colors[i] = color_at(image, box, range, i);
    }
    image_trying(image, box, "kernel");
    LAUNCH(kernel, ITEMS(places.count), ARG_VALUE(image->mem), ARG_VALUE(kind),
           ARG_IN(pixels, places.count), ARG_INOUT(colors, places.count));

    const unsigned char *got = image_read(image);
    struct pixel_errors errors = {0};
    for (size_t i = 0; i < places.count; i++) {
        unsigned char *model =
            image_model_at(image, (size_t[]){pixels[i].s[0], pixels[i].s[1], pixels[i].s[2]});
        memcpy(model, got + (model - image->model), image->pixel_size);
        bool is_first = !errors.first;
        if (!pixel_judge_written(image->format, model, color_at(image, box, range, i), BY_KERNEL,
                                 &errors) &&
            is_first)
            errors.first = poclu_format("%s, at %d, %d, %d", errors.first, pixels[i].s[0],
                                        pixels[i].s[1], pixels[i].s[2]);
    }
    /* First, so that wrong colors do not hide a write to other pixels. */
    CHECK_BYTES(got, image->model, image_pixels(image->size) * image->pixel_size);
    pixel_report(&errors, range == COLORS_OUT_OF_RANGE ? " from a color out of range" : "");
    return colors;
}

static cl_kernel writer(const struct image *image)
{
    return image_kernel(image_write_cl, "write", image);
}

static void check_format(cl_image_format format, enum color_range range)
{
    struct image image = image_plan(&image_types[TWO_D], format, NULL);

    if (pixel_is_srgb(format)) {
        REQUIRE(poclu_has("cl_khr_srgb_image_writes"), "cl_khr_srgb_image_writes");
        poclu_covers("cl_khr_srgb_image_writes");
    }
    image_create(&image, CL_MEM_WRITE_ONLY);
    check_writes(writer(&image), &image, image_inner(&image), range);
}

static void check_type(const struct image_type *type)
{
    if (type == &image_types[THREE_D])
        poclu_covers("cl_khr_3d_image_writes");
    for (const cl_image_format *format = image_few_formats(type, CL_MEM_WRITE_ONLY);
         format->image_channel_order; format++) {
        if (format->image_channel_order == CL_DEPTH && !type->array)
            continue; /* it has a case as a format */
        struct image image = image_plan(type, *format, NULL);
        image_create(&image, CL_MEM_WRITE_ONLY);
        check_writes(writer(&image), &image, image_inner(&image), COLORS_PLAIN);
        check_writes(writer(&image), &image, image_whole(&image), COLORS_PLAIN);
    }
}

static void check_half(const struct image_type *type)
{
    poclu_covers("cl_khr_fp16");
    for (const cl_image_format *format = image_formats(type, CL_MEM_WRITE_ONLY);
         format->image_channel_order; format++) {
        if (!pixel_takes_half(*format))
            continue;
        struct image image = image_plan(type, *format, NULL);
        image.by_half = true;
        image_create(&image, CL_MEM_WRITE_ONLY);
        for (enum color_range range = COLORS_PLAIN; range <= COLORS_ROUNDED; range++)
            check_writes(writer(&image), &image, image_inner(&image), range);
    }
}

/* The writes land in padded host memory, and every command sees them. */
static void check_host_memory(const struct image_type *type)
{
    struct image image = image_plan(type, RGBA8, NULL);

    image_pad(&image);
    image_create(&image, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR);
    check_writes(writer(&image), &image, image_inner(&image), COLORS_PLAIN);
    if (type == &image_types[ONE_D_BUFFER])
        CHECK_BUFFER(image.buffer, image.model, image_host_size(&image));
    image_check_commands(&image, image_whole(&image));
}

static void check_read_write(const struct image_type *type)
{
    const cl_image_format *listed = image_formats(type, CL_MEM_KERNEL_READ_AND_WRITE);

    for (const cl_image_format *format = image_few_formats(type, CL_MEM_READ_WRITE);
         format->image_channel_order; format++) {
        if (!image_lists(listed, *format) || format->image_channel_order == CL_DEPTH)
            continue;
        struct image image = image_make(type, *format), before = image_plan(type, *format, NULL);
        struct box box = image_inner(&image);
        union color *old =
            check_writes(image_kernel(image_swap_cl, "swap", &image), &image, box, COLORS_PLAIN);
        image_check_colors(&before, PLAIN_SAMPLING, image_places_in(&image, box, 0), old);
    }
}

int main(void)
{
    REQUIRE_IMAGES();

    image_format_cases(image_formats(&image_types[TWO_D], CL_MEM_WRITE_ONLY), COLORS_NAN,
                       check_format);
    for (const struct image_type *type = image_types; type->name; type++) {
        CASE_IF(image_can_write(type), "type.%s", type->name)
            check_type(type);
        CASE_IF(image_can_write(type) && image_has_half(), "half.%s", type->name)
            check_half(type);
        CASE_IF(image_can_write(type), "host_memory.%s", type->name)
            check_host_memory(type);
        CASE_IF(image_can_write(type), "queries.%s", type->name) {
            struct image image = image_make(type, (cl_image_format){CL_RGBA, CL_SIGNED_INT16});
            image_check_queries(image_write_cl, &image);
        }
        CASE_IF(image_can_write(type) && poclu_has("__opencl_c_read_write_images"), "read_write.%s",
                type->name)
            check_read_write(type);
    }
    CASE_IF(poclu_has("__opencl_c_read_write_images") &&
                poclu_needs(!poclu_embedded(), "the full profile"),
            "read_own_write") {
        struct image image =
            image_make(&image_types[TWO_D], (cl_image_format){CL_RGBA, CL_UNSIGNED_INT8});
        LAUNCH(poclu_kernel(poclu_build(fence_source, poclu_c_option()), "halve_twice"),
               RANGE(.global = {image.size[0], image.size[1]}, .local = {1, 1}),
               ARG_VALUE(image.mem));
        for (size_t i = 0; i < image_host_size(&image); i++)
            image.model[i] /= 4;
        CHECK_IMAGE(&image);
    }
    return poclu_done();
}
