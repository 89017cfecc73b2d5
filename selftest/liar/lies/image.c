/* Lies about images and samplers, on the host and in kernels. */
#include "source_lie.h"

#define IMAGE_SAYS(name, query, wrong) WRONG_ANSWER(name, clGetImageInfo, query, size_t, wrong)
#define IS(image, type) (mem_fact(image, CL_MEM_TYPE) == CL_MEM_OBJECT_##type)
#define DESCRIBES(type) (image_desc && image_desc->image_type == CL_MEM_OBJECT_##type)
#define DESCRIBE(field, value)        \
    cl_image_desc copy = *image_desc; \
    copy.field = (value);             \
    image_desc = &copy
#define PIXEL_SIZE(image) image_fact(image, CL_IMAGE_ELEMENT_SIZE)

static cl_image_format format_of(cl_mem image)
{
    cl_image_format format = {0, 0};
    if (image)
        real.clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    return format;
}

/* The host's rows and slices may be padded. */
BEFORE(image_create_row_pitch_ignored, clCreateImage,
       DESCRIBES(IMAGE2D) && host_ptr && image_desc->image_row_pitch, DESCRIBE(image_row_pitch, 0))
BEFORE(image_create_slice_pitch_ignored, clCreateImage,
       DESCRIBES(IMAGE2D_ARRAY) && host_ptr && image_desc->image_slice_pitch,
       DESCRIBE(image_slice_pitch, 0))
BEFORE(image_old_2d_pitch_ignored, clCreateImage2D, host_ptr && image_row_pitch,
       image_row_pitch = 0)
/* The calls of 1.1 make the image that they are asked for. */
BEFORE(image_old_3d_depth_short, clCreateImage3D, image_depth > 2, image_depth--)
/* Flags count when properties are given too. */
BEFORE(image_properties_lose_copy, clCreateImageWithProperties, flags & CL_MEM_COPY_HOST_PTR,
       flags &= ~CL_MEM_COPY_HOST_PTR, host_ptr = NULL)
/* Each mistake has its own code. */
WRONG_ERRCODE(image_size_code, clCreateImage, DESCRIBES(IMAGE3D), CL_INVALID_IMAGE_SIZE,
              CL_INVALID_VALUE)
WRONG_ERRCODE(image_format_code, clCreateImage, true, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
              CL_INVALID_VALUE)
WRONG_ERRCODE(image_descriptor_code, clCreateImage, true, CL_INVALID_IMAGE_DESCRIPTOR,
              CL_INVALID_OPERATION)
/* An image may be as wide as the device says. */
RETURNS(image_wide_refused, clCreateImage, DESCRIBES(IMAGE2D) && image_desc->image_width > 4096,
        REFUSE(CL_INVALID_IMAGE_SIZE))
/* Every listed format can be made. */
RETURNS(image_listed_format_refused, clCreateImage,
        DESCRIBES(IMAGE1D_ARRAY) && image_format &&
            image_format->image_channel_data_type == CL_SIGNED_INT16,
        REFUSE(CL_IMAGE_FORMAT_NOT_SUPPORTED))
/* The count of formats is that of all, not of the room. */
AFTER(formats_count_is_room, clGetSupportedImageFormats,
      image_formats && num_image_formats && num_entries < *num_image_formats,
      *num_image_formats = num_entries)
/* The required formats are there for every type of image. */
AFTER(formats_few_for_arrays, clGetSupportedImageFormats,
      image_type == CL_MEM_OBJECT_IMAGE2D_ARRAY && num_image_formats && *num_image_formats > 5,
      *num_image_formats = 5)
/* A dimension that an image lacks is 0. */
IMAGE_SAYS(image_2d_depth_one, CL_IMAGE_DEPTH, truth ? truth : 1)
IMAGE_SAYS(image_1d_array_height, CL_IMAGE_HEIGHT,
           IS(image, IMAGE1D_ARRAY) ? image_fact(image, CL_IMAGE_ARRAY_SIZE) : truth)
/* An element's size is that of all its channels. */
IMAGE_SAYS(image_half_element_wide, CL_IMAGE_ELEMENT_SIZE,
           format_of(image).image_channel_data_type == CL_HALF_FLOAT ? 2 * truth : truth)
/* An image names the buffer that it was made from. */
WRONG_ANSWER(image_forgets_buffer, clGetImageInfo, CL_IMAGE_BUFFER, cl_mem, NULL)
/* A buffer is no image. */
WRONG_CODE(image_info_of_buffer_code, clGetImageInfo, image, CL_INVALID_MEM_OBJECT,
           CL_INVALID_VALUE)

/* A transfer uses every part of its origin, region and pitches. */
BEFORE(read_image_slice_ignored, clEnqueueReadImage, IS(image, IMAGE3D) && at(origin, 2),
       SET(origin, 2, 0))
BEFORE(read_image_slice_pitch_ignored, clEnqueueReadImage, at(region, 2) > 1 && slice_pitch,
       slice_pitch = 0)
BEFORE(read_image_async_pitch_ignored, clEnqueueReadImage, !blocking_read && row_pitch,
       row_pitch = 0)
BEFORE(write_image_layer_ignored, clEnqueueWriteImage, IS(image, IMAGE1D_ARRAY) && at(origin, 1),
       SET(origin, 1, 0))
BEFORE(write_image_2_byte_pixels_short, clEnqueueWriteImage,
       PIXEL_SIZE(image) == 2 && at(origin, 0) % 2, SET(origin, 0, origin[0] - 1))
BEFORE(write_buffer_image_origin_ignored, clEnqueueWriteImage,
       IS(image, IMAGE1D_BUFFER) && at(origin, 0), SET(origin, 0, 0))
BEFORE(copy_image_across_types_slice, clEnqueueCopyImage,
       IS(src_image, IMAGE2D) && at(dst_origin, 2), SET(dst_origin, 2, 0))
BEFORE(copy_image_last_layer_lost, clEnqueueCopyImage,
       IS(dst_image, IMAGE2D_ARRAY) && at(region, 2) > 1, SET(region, 2, region[2] - 1))
BEFORE(image_to_buffer_offset_ignored, clEnqueueCopyImageToBuffer, dst_offset && at(region, 2) > 1,
       dst_offset = 0)
BEFORE(buffer_to_image_row_ignored, clEnqueueCopyBufferToImage, src_offset && at(dst_origin, 1),
       SET(dst_origin, 1, 0))
BEFORE(fill_image_one_slice, clEnqueueFillImage, at(region, 2) > 1 && at(origin, 2),
       SET(region, 2, 1))
BEFORE(map_image_row_ignored, clEnqueueMapImage, at(origin, 1) && (map_flags & CL_MAP_WRITE),
       SET(origin, 1, 0))
/* A mapping reports its pitches, and 0 for slices that it lacks. */
FINALLY(map_image_2d_slice_pitch, clEnqueueMapImage,
        result && image_slice_pitch && IS(image, IMAGE2D),
        *image_slice_pitch = *image_row_pitch * region[1])
FINALLY(map_image_pitch_of_region, clEnqueueMapImage,
        result && region[0] < image_fact(image, CL_IMAGE_WIDTH),
        *image_row_pitch = region[0] * PIXEL_SIZE(image))
/* Each mistake in a transfer is refused. */
WRONG_CODE(copy_image_mismatch_accepted, clEnqueueCopyImage,
           PIXEL_SIZE(src_image) == PIXEL_SIZE(dst_image), CL_IMAGE_FORMAT_MISMATCH, CL_SUCCESS)
WRONG_CODE(copy_image_overlap_accepted, clEnqueueCopyImage, true, CL_MEM_COPY_OVERLAP, CL_SUCCESS)
WRONG_CODE(read_image_2d_depth_accepted, clEnqueueReadImage,
           IS(image, IMAGE2D) && (at(origin, 2) || at(region, 2) > 1), CL_INVALID_VALUE, CL_SUCCESS)
WRONG_CODE(write_image_read_only_accepted, clEnqueueWriteImage, true, CL_INVALID_OPERATION,
           CL_SUCCESS)
WRONG_CODE(image_to_small_buffer_accepted, clEnqueueCopyImageToBuffer, dst_offset, CL_INVALID_VALUE,
           CL_SUCCESS)
/* Commands on images wait for their lists. */
WAITS_FOR(write_image_waits_for_first, clEnqueueWriteImage, 1)
WAITS_FOR(copy_image_waits_for_none, clEnqueueCopyImage, 0)
WAITS_FOR(fill_image_waits_for_first, clEnqueueFillImage, 1)
WAITS_FOR(map_image_waits_for_none, clEnqueueMapImage, 0)
/* They have types of their own. */
WRONG_TYPE(image_to_buffer_typed_reverse, CL_COMMAND_COPY_IMAGE_TO_BUFFER,
           CL_COMMAND_COPY_BUFFER_TO_IMAGE)
WRONG_TYPE(map_image_typed_buffer, CL_COMMAND_MAP_IMAGE, CL_COMMAND_MAP_BUFFER)

#define FILLS(name, field, value, type, ...)                                         \
    BEFORE(name, clEnqueueFillImage, fill_color && format_of(image).field == (value), \
           type color[4];                                                            \
           memcpy(color, fill_color, sizeof color); __VA_ARGS__; fill_color = color)

/* A fill converts its color to the image's format and order. */
FILLS(fill_image_bgra_unswapped, image_channel_order, CL_BGRA, cl_uint, cl_uint red = color[0];
      color[0] = color[2]; color[2] = red)
FILLS(fill_image_unorm_by_254, image_channel_data_type, CL_UNORM_INT8, float,
      for (int i = 0; i < 4; i++) color[i] *= 254 / 255.0f)
FILLS(fill_image_int16_as_int8, image_channel_data_type, CL_SIGNED_INT16, cl_int,
      for (int i = 0; i < 4; i++) color[i] %= 128)

/* Makes a sampler with another mode, and reports the one that was asked for. */
#define SAMPLER_SWAPS(name, parameter, query, right, wrong) \
    HOOK(name, clCreateSampler)                             \
    {                                                       \
        if (!lying((parameter) == (right)))                 \
            return PASS_ON(clCreateSampler);                \
        (parameter) = (wrong);                              \
        cl_sampler sampler = PASS_ON(clCreateSampler);      \
        mark(sampler);                                      \
        return sampler;                                     \
    }                                                       \
    WRONG_ANSWER(name, clGetSamplerInfo, query, cl_uint,    \
                 is_marked(sampler) && truth == (wrong) ? (right) : truth)

/* A sampler addresses and filters as it was told to. */
SAMPLER_SWAPS(sampler_mirror_repeats, addressing_mode, CL_SAMPLER_ADDRESSING_MODE,
              CL_ADDRESS_MIRRORED_REPEAT, CL_ADDRESS_REPEAT)
SAMPLER_SWAPS(sampler_border_is_edge, addressing_mode, CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_CLAMP,
              CL_ADDRESS_CLAMP_TO_EDGE)
SAMPLER_SWAPS(sampler_linear_is_nearest, filter_mode, CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR,
              CL_FILTER_NEAREST)
/* Coordinates are normalized unless a property says otherwise. */
RETURNS(sampler_default_unnormalized, clCreateSamplerWithProperties,
        !sampler_properties || !sampler_properties[0],
        real.clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, errcode_ret))
/* An unknown mode is CL_INVALID_VALUE. */
BEFORE(sampler_bad_filter_accepted, clCreateSampler,
       filter_mode != CL_FILTER_NEAREST && filter_mode != CL_FILTER_LINEAR,
       filter_mode = CL_FILTER_NEAREST)
/* Each retain counts. */
WRONG_ANSWER(sampler_count_stays_one, clGetSamplerInfo, CL_SAMPLER_REFERENCE_COUNT, cl_uint, 1)
/* A sampler in the source addresses as it says. */
PREPENDS(inline_sampler_repeat_clamps, "CLK_ADDRESS_REPEAT",
         "#undef CLK_ADDRESS_REPEAT\n#define CLK_ADDRESS_REPEAT CLK_ADDRESS_CLAMP_TO_EDGE")

/* A kernel's read gives the pixel's value, converted as its type says. */
REDEFINES(read_imagef_unorm_by_256, "read_imagef",
          "(i, ...) (liar_real(i, __VA_ARGS__) * (get_image_channel_data_type(i) == "
          "CLK_UNORM_INT16 ? 65535 / 65536.0f : 1))")
REDEFINES(read_imagei_8_unsigned, "read_imagei",
          "(i, ...) (liar_real(i, __VA_ARGS__) & (get_image_channel_data_type(i) == "
          "CLK_SIGNED_INT8 ? 255 : -1))")
REDEFINES(read_imageui_alpha_lost, "read_imageui",
          "(i, ...) (liar_real(i, __VA_ARGS__) & (uint4)(~0u, ~0u, ~0u, "
          "get_image_channel_data_type(i) == CLK_UNSIGNED_INT32 ? 0xffffff : ~0u))")
/* A kernel's write saturates, and rounds to the nearest. */
REDEFINES(write_imageui_wraps, "write_imageui",
          "(i, ...) liar_real(i, __VA_ARGS__ & (get_image_channel_data_type(i) == "
          "CLK_UNSIGNED_INT8 ? 255u : ~0u))")
REDEFINES(write_imagef_truncates, "write_imagef",
          "(i, ...) liar_real(i, __VA_ARGS__ - (get_image_channel_data_type(i) == CLK_UNORM_INT8 ? "
          "0.49f / 255 : 0))")
/* The same holds for colors of half. Needs fp16. */
REDEFINES(read_imageh_of_7_bits, "read_imageh", "(...) (rint(liar_real(__VA_ARGS__) * 128.0h) / 128.0h)")
REDEFINES(write_imageh_swaps_red_and_blue, "write_imageh", "(i, at, color) liar_real(i, at, (color).zyxw)")
/* A kernel sees the image's own size. */
REDEFINES(image_array_size_short, "get_image_array_size", "(i) (liar_real(i) - 1)")

/* No sampler is CL_INVALID_SAMPLER. */
WRONG_CODE(sampler_release_null_accepted, clReleaseSampler, true, CL_INVALID_SAMPLER, CL_SUCCESS)
/* A read reaches its last row. */
BEFORE(read_image_last_row_lost, clEnqueueReadImage, at(region, 1) > 1,
       SET(region, 1, region[1] - 1))
/* A mapping needs a place for its row pitch. */
WRONG_ERRCODE(map_image_no_pitch_code, clEnqueueMapImage, !image_row_pitch, CL_INVALID_VALUE,
              CL_MAP_FAILURE)
/* An image is no buffer. */
WRONG_CODE(copy_of_image_as_buffer_accepted, clEnqueueCopyBuffer, IS(src_buffer, IMAGE2D),
           CL_INVALID_MEM_OBJECT, CL_SUCCESS)
