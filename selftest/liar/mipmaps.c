/* mipmaps: adds cl_khr_mipmap_image and its writes, which no driver at hand has, far enough for
 * image/mipmaps. The levels of an image lie one after the other in the layers of a 2D array.
 * mipmap_lod_ignored: a lie to add to it, by which kernels write to the base level. */
#include "preamble.h"

static struct mipmapped {
    cl_mem image;
    cl_image_desc desc;
    unsigned axes;
    size_t depth;
} images[64];
static unsigned image_count;

static const struct mipmapped *find(cl_mem image)
{
    for (unsigned i = 0; image && i < image_count; i++)
        if (images[i].image == image)
            return &images[i];
    return NULL;
}

HOOK(mipmaps, clGetDeviceInfo)
{
    static const char *const nothing[] = {NULL};
    if (param_name != CL_DEVICE_EXTENSIONS)
        return PASS_ON(clGetDeviceInfo);
    return answer_names(device, param_name, nothing,
                        "cl_khr_mipmap_image cl_khr_mipmap_image_writes", ANSWER_PLACE);
}

HOOK(mipmaps, clCreateImage)
{
    struct mipmapped it = {NULL, *image_desc, 3, 1};
    cl_image_desc array = {CL_MEM_OBJECT_IMAGE2D_ARRAY, .image_width = it.desc.image_width,
                           .image_height = it.desc.image_height};

    if (it.desc.image_type == CL_MEM_OBJECT_IMAGE1D)
        it.axes = 1, array.image_height = 1;
    else if (it.desc.image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        it.axes = 2, array.image_height = it.desc.image_array_size;
    else if (it.desc.image_type == CL_MEM_OBJECT_IMAGE2D)
        it.axes = 2;
    else
        it.depth = it.desc.image_type == CL_MEM_OBJECT_IMAGE3D ? it.desc.image_depth
                                                               : it.desc.image_array_size;
    array.image_array_size = it.depth * it.desc.num_mip_levels;
    if (it.desc.num_mip_levels < 2 || image_count == POCLU_COUNT(images))
        return PASS_ON(clCreateImage);
    image_desc = &array;
    it.image = PASS_ON(clCreateImage);
    /* It is never deleted, so that no other image gets its handle. */
    real.clRetainMemObject(it.image);
    images[image_count++] = it;
    return it.image;
}

HOOK(mipmaps, clGetImageInfo)
{
    if (find(image) && param_name == CL_IMAGE_NUM_MIP_LEVELS)
        return ANSWER(cl_uint, find(image)->desc.num_mip_levels);
    return PASS_ON(clGetImageInfo);
}

/* Turns the origin into the array's, in `copy`. False if the image has no such level. */
static bool to_layer(cl_mem image, const size_t **origin, size_t copy[3])
{
    const struct mipmapped *it = find(image);
    if (!it)
        return true;
    size_t level = (*origin)[it->axes];
    memcpy(copy, *origin, it->axes * sizeof *copy);
    copy[2] += level * it->depth;
    *origin = copy;
    return level < it->desc.num_mip_levels;
}

#define TO_LAYER(image, origin) to_layer(image, &(origin), (size_t[3]){0})
#define ON_LEVELS(entry, valid)                                 \
    HOOK(mipmaps, entry)                                        \
    {                                                           \
        return (valid) ? PASS_ON(entry) : CL_INVALID_MIP_LEVEL; \
    }

ON_LEVELS(clEnqueueReadImage, TO_LAYER(image, origin))
ON_LEVELS(clEnqueueWriteImage, TO_LAYER(image, origin))
ON_LEVELS(clEnqueueFillImage, TO_LAYER(image, origin))
ON_LEVELS(clEnqueueCopyImageToBuffer, TO_LAYER(src_image, src_origin))
ON_LEVELS(clEnqueueCopyBufferToImage, TO_LAYER(dst_image, dst_origin))
ON_LEVELS(clEnqueueCopyImage, TO_LAYER(src_image, src_origin) && TO_LAYER(dst_image, dst_origin))

HOOK(mipmaps, clEnqueueMapImage)
{
    size_t copy[3] = {0};
    if (!to_layer(image, &origin, copy))
        return REFUSE(CL_INVALID_MIP_LEVEL);
    void *mapped = PASS_ON(clEnqueueMapImage);
    if (mapped && find(image) && find(image)->desc.image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        *image_slice_pitch = *image_row_pitch;
    return mapped;
}

HOOK(mipmaps, clCreateProgramWithSource)
{
    static const char lines[] =
        "#define cl_khr_mipmap_image_writes 1\n"
        "uint4 read_lod(read_only image2d_array_t image, float2 at, float lod)\n"
        "{\n"
        "    int level = min((int)lod, (int)get_image_array_size(image) - 1);\n"
        "    int2 pixel = convert_int2(at * convert_float2(get_image_dim(image) >> level));\n"
        "    return read_imageui(image, (int4)(pixel, level, 0));\n"
        "}\n"
        "void write_lod(write_only image2d_array_t image, int2 at, int lod, uint4 color)\n"
        "{\n"
        "    write_imageui(image, (int4)(at, lod, 0), color);\n"
        "}\n"
        "#undef read_imageui\n"
        "#undef write_imageui\n"
        "#define read_imageui(image, sampler, at, lod) read_lod(image, at, lod)\n"
        "#define write_imageui write_lod\n"
        "#define get_image_num_mip_levels get_image_array_size\n"
        "#define image2d_t image2d_array_t";
    return create_with_preamble(lines, POCLU_ARGUMENTS_clCreateProgramWithSource);
}

HOOK(mipmap_lod_ignored, clSetKernelArg)
{
    static const cl_int base_level = 0;
    if (arg_index == 1 && arg_size == sizeof base_level)
        arg_value = &base_level;
    return PASS_ON(clSetKernelArg);
}
