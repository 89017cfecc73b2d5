/* Kernels that take images and samplers among other arguments. */
kernel void copy(read_only image2d_t from, sampler_t sampler, int shift, write_only image2d_t to)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imageui(to, at, read_imageui(from, sampler, at + (int2)(shift, 0)));
}

/* An image with no qualifier is read_only. */
kernel void each_with_each(image2d_t a, sampler_t first, global uint4 *colors, image2d_t b,
                           sampler_t second)
{
    int2 outside = (int2)(-1, 1);
    colors[0] = read_imageui(a, first, outside);
    colors[1] = read_imageui(a, second, outside);
    colors[2] = read_imageui(b, first, outside);
    colors[3] = read_imageui(b, second, outside);
}
