/* Each kernel has a work-item for each pixel of one level of a mipmapped image. */
#pragma OPENCL EXTENSION cl_khr_mipmap_image : enable

kernel void count_levels(read_only image2d_t image, global int *count)
{
    *count = get_image_num_mip_levels(image);
}

kernel void read_level(read_only image2d_t image, sampler_t sampler, float lod, global uchar4 *pixels)
{
    int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0);
    float2 at = (float2)((x + 0.5f) / width, (y + 0.5f) / get_global_size(1));
    pixels[y * width + x] = convert_uchar4(read_imageui(image, sampler, at, lod));
}

#ifdef cl_khr_mipmap_image_writes
#pragma OPENCL EXTENSION cl_khr_mipmap_image_writes : enable

kernel void write_level(write_only image2d_t image, int lod, global const uchar4 *pixels)
{
    int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0);
    write_imageui(image, (int2)(x, y), lod, convert_uint4(pixels[y * width + x]));
}
#endif
