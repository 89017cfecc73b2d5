#include "kernels.h"
#include "image_common.cl.h"
#include "image_read.cl.h"

const char *const image_reading_source = image_read_cl;

/* Kernels for depth images are built only for those, so that a compiler without them can go on. */
static const char *build_options(const struct image *image)
{
    const struct image_type *deep = &image_types[THREE_D];
    const char *depth = image->type->array ? " -DDEPTH_ARRAY" : " -DDEPTH_2D";

    return poclu_format("%s%s%s%s%s%s", poclu_c_option(), image->by_half ? " -DBY_HALF" : "",
                        image->format.image_channel_order == CL_DEPTH ? depth : "",
                        image_has(deep) ? " -DHAS_3D" : "",
                        image_can_write(deep) ? " -DHAS_3D_WRITES" : "",
                        image_can_write(&image_types[TWO_D_ARRAY]) ? " -DHAS_ARRAY_WRITES" : "");
}

cl_kernel image_kernel(const char *source, const char *verb, const struct image *image)
{
    const char *type = image->type == &image_types[TWO_D_BUFFER] ? "2d" : image->type->name;
    bool depth = image->format.image_channel_order == CL_DEPTH;
    const char *name = poclu_format("%s_%s%s", verb, type, depth ? "_depth" : "");
    const char *all =
        poclu_format("%s%s%s", strcmp(verb, "describe") == 0 ? "#define QUERIES\n" : "",
                     image_common_cl, source);

    if (depth)
        poclu_covers("cl_khr_depth_images");
    if (image->type == &image_types[TWO_D_BUFFER])
        poclu_covers("cl_khr_image2d_from_buffer");
    if (poclu_try_build(all, build_options(image)) || poclu_c_version() < 120)
        return poclu_kernel(poclu_build(all, build_options(image)), name);
    /* One missing built-in must not fail every type. So all kernels become functions that nobody
     * calls, and this one's name ends its function early and starts a kernel. */
    const char *alone = poclu_format("#define KERNEL static\n"
                                     "#define %s unused(void) {} kernel void %s\n%s",
                                     name, name, all);
    return poclu_kernel(poclu_build(alone, build_options(image)), name);
}

bool image_has_half(void)
{
    return poclu_has("cl_khr_fp16") && poclu_needs(poclu_c_version() >= 120, "OpenCL C 1.2");
}

bool image_has_way(const struct image_type *type, enum read_way way)
{
    if (way == NO_SAMPLER)
        return image_has(type) && poclu_needs(poclu_c_version() >= 120, "OpenCL C 1.2");
    return image_has(type) && type != &image_types[ONE_D_BUFFER];
}

void image_check_reads(const struct image *image, enum read_way way, struct sampling sampling,
                       struct places places)
{
    static const char *const ways[] = {"float coordinates", "int coordinates", "no sampler"};
    cl_int way_number = way, kind = pixel_kind(image->format);
    cl_sampler sampler = image_sampler(sampling);
    union color *got = poclu_alloc(places.count * sizeof *got);

    poclu_trying("%s %s %zux%zux%zu, %s, %s, %s%s", image->type->name, pixel_name(image->format),
                 image->size[0], image->size[1], image->size[2], ways[way],
                 poclu_name(sampling.addressing), poclu_name(sampling.filter),
                 sampling.normalized ? ", normalized" : "");
    LAUNCH(image_kernel(image_read_cl, "read", image), ITEMS(places.count), ARG_VALUE(image->mem),
           ARG_VALUE(sampler), ARG_VALUE(way_number), ARG_VALUE(kind),
           ARG_IN(places.at, places.count), ARG_OUT(got, places.count));
    image_check_colors(image, sampling, places, got);
}

void image_check_queries(const char *source, const struct image *image)
{
    union color got[3];
    poclu_trying("%s %s", image->type->name, pixel_name(image->format));
    LAUNCH(image_kernel(source, "describe", image), ITEMS(1), ARG_VALUE(image->mem),
           ARG_OUT(got, 3));

    const cl_uint size[] = {(cl_uint)image->size[0], (cl_uint)image->size[1],
                            (cl_uint)image->size[2], 0};
    const cl_uint *single_queries = got[0].u, *get_image_dim = got[1].u;
    cl_uint order = CL_R + got[2].u[0], first_unknown_order = CL_R + got[2].u[2];
    cl_uint data_type = CL_SNORM_INT8 + got[2].u[1],
            first_unknown_type = CL_SNORM_INT8 + got[2].u[3];

    for (unsigned axis = 0; axis < 4; axis++) {
        CHECK_EQUAL(single_queries[axis], size[axis],
                    axis == 0                                             ? "get_image_width"
                    : image->type->array && axis == image->type->axes - 1 ? "get_image_array_size"
                    : axis == 1                                           ? "get_image_height"
                                                                          : "get_image_depth");
        CHECK_EQUAL(get_image_dim[axis], size[axis], "a component of get_image_dim");
    }
    if (order != first_unknown_order || image->format.image_channel_order < order)
        CHECK_EQUAL(order, image->format.image_channel_order, "get_image_channel_order");
    if (data_type != first_unknown_type || image->format.image_channel_data_type < data_type)
        CHECK_EQUAL(data_type, image->format.image_channel_data_type,
                    "get_image_channel_data_type");
}
