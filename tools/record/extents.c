/* How much host memory a call reads or writes. */
#include "recorder.h"

size_t record_pixel_size(const cl_image_format *format)
{
    const cl_channel_order order = format->image_channel_order;
    size_t channels = 4;
    if (order == CL_R || order == CL_A || order == CL_INTENSITY || order == CL_LUMINANCE ||
        order == CL_DEPTH)
        channels = 1;
    else if (order == CL_RG || order == CL_RA || order == CL_Rx)
        channels = 2;
    else if (order == CL_RGB || order == CL_sRGB || order == CL_RGx)
        channels = 3;

    switch (format->image_channel_data_type) {
    case CL_UNORM_SHORT_565:
    case CL_UNORM_SHORT_555:
        return 2;
    case CL_UNORM_INT_101010:
    case CL_UNORM_INT_101010_2:
        return 4;
    case CL_SNORM_INT8:
    case CL_UNORM_INT8:
    case CL_SIGNED_INT8:
    case CL_UNSIGNED_INT8:
        return channels;
    case CL_SIGNED_INT32:
    case CL_UNSIGNED_INT32:
    case CL_FLOAT:
        return 4 * channels;
    default:
        return 2 * channels;
    }
}

cl_image_desc record_image_shape(const struct call *call)
{
    const cl_image_desc *given = ADDRESS(record_arg(call, "image_desc"));
    if (given)
        return *given;
    return (cl_image_desc){.image_type = record_is(call, "*3D") ? CL_MEM_OBJECT_IMAGE3D
                                                                : CL_MEM_OBJECT_IMAGE2D,
                           .image_width = record_arg(call, "image_width"),
                           .image_height = record_arg(call, "image_height"),
                           .image_depth = record_arg(call, "image_depth"),
                           .image_row_pitch = record_arg(call, "image_row_pitch"),
                           .image_slice_pitch = record_arg(call, "image_slice_pitch")};
}

void record_image_region(const cl_image_desc *shape, size_t region[3])
{
    const cl_mem_object_type type = shape->image_type;
    const bool is_1d = type == CL_MEM_OBJECT_IMAGE1D || type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
    region[0] = shape->image_width;
    region[1] = type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? shape->image_array_size
                : is_1d                             ? 1
                                                    : shape->image_height;
    region[2] = type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? shape->image_array_size
                : type == CL_MEM_OBJECT_IMAGE3D     ? shape->image_depth
                                                    : 1;
}

static size_t pixels_extent(const size_t region[3], size_t pixel_size, size_t row, size_t slice,
                            bool is_1d_array)
{
    row = is_1d_array && slice ? slice : row ? row : region[0] * pixel_size;
    return region[2] > 1 && slice ? slice * region[2] : row * region[1] * region[2];
}

static size_t rectangle_extent(const struct call *call, const size_t region[3])
{
    const size_t *origin = ADDRESS(record_arg(call, "host_origin"));
    size_t row = record_arg(call, "host_row_pitch"), slice = record_arg(call, "host_slice_pitch");
    row = row ? row : region[0];
    slice = slice ? slice : row * region[1];
    return !origin ? 0
                   : (origin[2] + region[2] - 1) * slice + (origin[1] + region[1] - 1) * row +
                         origin[0] + region[0];
}

static size_t transfer_extent(const struct call *call)
{
    const cl_image_format *format = ADDRESS(record_arg(call, "image_format"));
    const size_t *region = ADDRESS(record_arg(call, "region"));
    const struct object *image = record_find(ADDRESS(record_arg(call, "image")));

    if (format) {
        const cl_image_desc shape = record_image_shape(call);
        size_t whole[3];
        record_image_region(&shape, whole);
        return pixels_extent(whole, record_pixel_size(format), shape.image_row_pitch,
                             shape.image_slice_pitch,
                             shape.image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY);
    }
    if (region && record_is(call, "*Rect"))
        return rectangle_extent(call, region);
    if (region && image)
        return pixels_extent(region, image->pixel_size,
                             record_arg(call, "row_pitch") | record_arg(call, "input_row_pitch"),
                             record_arg(call, "slice_pitch") |
                                 record_arg(call, "input_slice_pitch"),
                             image->is_1d_array);
    return record_arg(call, "size");
}

size_t record_extent(const struct call *call, const char *parameter)
{
    static const char *const sized_by[][2] = {
        {"pattern", "pattern_size"},         {"arg_value", "arg_size"},
        {"spec_value", "spec_size"},         {"input_value", "input_value_size"},
        {"param_value", "param_value_size"}, {"il", "length"}};

    for (size_t i = 0; i < POCLU_COUNT(sized_by); i++)
        if (strcmp(parameter, sized_by[i][0]) == 0)
            return record_arg(call, sized_by[i][1]);
    return strcmp(parameter, "fill_color") == 0 ? sizeof(cl_uint4) : transfer_extent(call);
}
