#include "types.h"

const struct image_type image_types[] = {
    {"1d", CL_MEM_OBJECT_IMAGE1D, 1, false, false},
    {"1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, false, true},
    {"1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, true, false},
    {"2d", CL_MEM_OBJECT_IMAGE2D, 2, false, false},
    {"2d_buffer", CL_MEM_OBJECT_IMAGE2D, 2, false, true},
    {"2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY, 3, true, false},
    {"3d", CL_MEM_OBJECT_IMAGE3D, 3, false, false},
    {0},
};

bool image_has(const struct image_type *type)
{
    if (type == &image_types[TWO_D_BUFFER])
        return poclu_needs(
            poclu_has("cl_khr_image2d_from_buffer") || poclu_version() / 100 == 2 ||
                (poclu_since(300) && poclu_device_number(CL_DEVICE_IMAGE_PITCH_ALIGNMENT)),
            "2D images from buffers");
    if (type == &image_types[THREE_D])
        return poclu_needs(!poclu_embedded() || image_limit(type, 0), "3D images");
    return type == &image_types[TWO_D] || poclu_since(120);
}

bool image_can_write(const struct image_type *type)
{
    if (type == &image_types[THREE_D])
        return poclu_has("__opencl_c_3d_image_writes") || poclu_has("cl_khr_3d_image_writes");
    if (type == &image_types[TWO_D_ARRAY] && poclu_embedded())
        return poclu_has("cles_khr_2d_image_array_writes");
    return image_has(type);
}

bool image_has_slices(const struct image_type *type)
{
    return type->array || type->axes == 3;
}

size_t image_limit(const struct image_type *type, unsigned axis)
{
    static const cl_device_info flat[] = {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT,
                                          0},
                                deep[] = {CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT,
                                          CL_DEVICE_IMAGE3D_MAX_DEPTH};
    if (type->array && axis == type->axes - 1)
        return poclu_device_number(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE);
    if (type == &image_types[ONE_D_BUFFER])
        return poclu_device_number(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE);
    return poclu_device_number((type == &image_types[THREE_D] ? deep : flat)[axis]);
}

bool image_lists(const cl_image_format *list, cl_image_format format)
{
    while (list->image_channel_order && memcmp(list, &format, sizeof format) != 0)
        list++;
    return list->image_channel_order;
}

static bool is_usable(const struct image_type *type, cl_image_format format)
{
    /* The list for 2D images does not say which of them can lie in a buffer. */
    if (type == &image_types[TWO_D_BUFFER] && format.image_channel_order >= CL_DEPTH)
        return false;
    /* Before 2.0, a device may list depth formats only for the sake of OpenGL. */
    return pixel_size(format) && (format.image_channel_order != CL_DEPTH || poclu_since(200) ||
                                  poclu_has("cl_khr_depth_images"));
}

cl_image_format *image_listed_formats(const struct image_type *type, cl_mem_flags access)
{
    enum { ROOM = 512 };
    const cl_mem_flags any[] = {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, 0}, one[] = {access, 0};
    cl_image_format listed[ROOM], *all = poclu_alloc((2 * ROOM + 1) * sizeof *all), *end = all;

    end->image_channel_order = 0;
    for (const cl_mem_flags *flags = access ? one : any; *flags; flags++) {
        cl_uint count = 0;
        CHECK_CL_ERROR(
            clGetSupportedImageFormats(poclu_context(), *flags, type->type, ROOM, listed, &count));
        for (cl_uint i = 0; i < count && i < ROOM; i++)
            if (!image_lists(all, listed[i])) {
                *end++ = listed[i];
                end->image_channel_order = 0;
            }
    }
    return all;
}

const cl_image_format *image_formats(const struct image_type *type, cl_mem_flags access)
{
    cl_image_format *all = image_listed_formats(type, access), *end = all;

    for (const cl_image_format *format = all; format->image_channel_order; format++)
        if (is_usable(type, *format))
            *end++ = *format;
    end->image_channel_order = 0;
    return all;
}

const cl_image_format *image_few_formats(const struct image_type *type, cl_mem_flags access)
{
    static const cl_image_format wanted[] = {
        {CL_RGBA, CL_UNORM_INT8}, {CL_RGBA, CL_SIGNED_INT16}, {CL_RGBA, CL_UNSIGNED_INT32},
        {CL_RGBA, CL_FLOAT},      {CL_R, CL_UNORM_INT8},      {CL_R, CL_UNORM_INT16},
        {CL_DEPTH, CL_FLOAT}};
    const cl_image_format *all = image_formats(type, access);
    cl_image_format *few = poclu_alloc(sizeof wanted + sizeof *few), *end = few;

    for (size_t i = 0; i < POCLU_COUNT(wanted); i++)
        if (image_lists(all, wanted[i]) &&
            (!poclu_small() || wanted[i].image_channel_data_type != CL_UNSIGNED_INT32))
            *end++ = wanted[i];
    end->image_channel_order = 0;
    CHECK(image_lists(few, RGBA8), "the device does not list %s for %s images", pixel_name(RGBA8),
          type->name);
    return few;
}

cl_mem_flags image_access(const struct image_type *type, cl_image_format format)
{
    static const cl_mem_flags flags[] = {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};
    for (size_t i = 0; i < POCLU_COUNT(flags); i++)
        if (image_lists(image_formats(type, flags[i]), format))
            return flags[i];
    return 0;
}

void image_format_cases(const cl_image_format *formats, enum color_range last,
                        void (*check)(cl_image_format, enum color_range))
{
    static const char *const ranges[] = {"plain", "out_of_range", "rounded", "infinite", "nan"};
    bool has_inf_nan = poclu_device_number(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_INF_NAN;

    for (const cl_image_format *format = formats; format->image_channel_order; format++) {
        CASE("%s", pixel_name(*format)) {
            check(*format, COLORS_PLAIN);
            check(*format, COLORS_OUT_OF_RANGE);
        }
        /* RGBA stands for the other orders, except those with a conversion of their own. */
        bool own_way =
            format->image_channel_order == CL_RGB || format->image_channel_order == CL_sRGBA;
        if (pixel_kind(*format) == COLOR_FLOAT &&
            (format->image_channel_order == CL_RGBA || own_way))
            for (enum color_range range = COLORS_ROUNDED; range <= last && range <= COLORS_NAN;
                 range++)
                CASE_IF(range == COLORS_ROUNDED || poclu_needs(has_inf_nan, "CL_FP_INF_NAN"),
                        "%s.%s", pixel_name(*format), ranges[range])
                    check(*format, range);
    }
}
