/* Goes before the sources that image_kernel() builds: extensions, colors and the queries. */
#if (defined(DEPTH_2D) || defined(DEPTH_ARRAY)) && __OPENCL_C_VERSION__ < 200
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif
#if defined(HAS_3D_WRITES) && defined(cl_khr_3d_image_writes)
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif

#ifndef KERNEL
#define KERNEL kernel
#endif

/* A color as a uint4, by the built-in that goes with `kind`, the host's enum color_kind. */
#ifdef BY_HALF
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define READ_COLOR(a, b, c) as_uint4(convert_float4(read_imageh(a, b, c)))
#define FETCH_COLOR(a, b) as_uint4(convert_float4(read_imageh(a, b)))
#define WRITE_COLOR(image, at, color) write_imageh(image, at, convert_half4(as_float4(color)))
#else
#define READ_COLOR(a, b, c)                                    \
    (kind == 0 ? as_uint4(read_imagef(a, b, c))                \
               : kind == 1 ? as_uint4(read_imagei(a, b, c)) : read_imageui(a, b, c))
#if __OPENCL_C_VERSION__ >= 120
#define FETCH_COLOR(a, b)                                      \
    (kind == 0 ? as_uint4(read_imagef(a, b))                   \
               : kind == 1 ? as_uint4(read_imagei(a, b)) : read_imageui(a, b))
#else
#define FETCH_COLOR(a, b) (uint4)0
#endif
#define WRITE_COLOR(image, at, color)              \
    if (kind == 0)                                 \
        write_imagef(image, at, as_float4(color)); \
    else if (kind == 1)                            \
        write_imagei(image, at, as_int4(color));   \
    else                                           \
        write_imageui(image, at, color)
#endif

/* The CLK_ constants in the order of their CL_ twins, whose values they need not have. */
constant int orders[] = {
    CLK_R, CLK_A, CLK_RG, CLK_RA, CLK_RGB, CLK_RGBA, CLK_BGRA, CLK_ARGB, CLK_INTENSITY,
    CLK_LUMINANCE,
#if __OPENCL_C_VERSION__ >= 200
    CLK_Rx, CLK_RGx, CLK_RGBx, CLK_DEPTH, -1, CLK_sRGB, CLK_sRGBx, CLK_sRGBA, CLK_sBGRA, CLK_ABGR,
#endif
};
constant int data_types[] = {
    CLK_SNORM_INT8, CLK_SNORM_INT16, CLK_UNORM_INT8, CLK_UNORM_INT16, CLK_UNORM_SHORT_565,
    CLK_UNORM_SHORT_555, CLK_UNORM_INT_101010, CLK_SIGNED_INT8, CLK_SIGNED_INT16, CLK_SIGNED_INT32,
    CLK_UNSIGNED_INT8, CLK_UNSIGNED_INT16, CLK_UNSIGNED_INT32, CLK_HALF_FLOAT, CLK_FLOAT};

/* The length of the list if the value is not in it. */
uint position(int value, constant int *list, uint length)
{
    uint i = 0;
    while (i < length && list[i] != value)
        i++;
    return i;
}

/* Each gives the size by the single queries, and then by get_image_dim where there is one. */
#define WIDTH get_image_width(image)
#define HEIGHT get_image_height(image)
#define LAYERS (int)get_image_array_size(image)
#define SIZE_1D (int8)(WIDTH, 1, 1, 0, WIDTH, 1, 1, 0)
#define SIZE_1D_ARRAY (int8)(WIDTH, LAYERS, 1, 0, WIDTH, LAYERS, 1, 0)
#define SIZE_2D (int8)(WIDTH, HEIGHT, 1, 0, get_image_dim(image), 1, 0)
#define SIZE_2D_ARRAY (int8)(WIDTH, HEIGHT, LAYERS, 0, get_image_dim(image), LAYERS, 0)
#define SIZE_3D (int8)(WIDTH, HEIGHT, get_image_depth(image), 0, get_image_dim(image))

/* Apart from the reads and writes, and in a program of their own, so that a missing query hides
 * none of them, even where a binary is made of all kernels at once. */
#ifndef QUERIES
#define DESCRIBER(name, type, size)
#else
#define DESCRIBER(name, type, size)                                                             \
    KERNEL void describe_##name(type image, global uint4 *out)                                  \
    {                                                                                           \
        uint known_orders = sizeof orders / sizeof(int);                                        \
        uint known_types = sizeof data_types / sizeof(int);                                     \
        out[0] = as_uint4((size).lo);                                                           \
        out[1] = as_uint4((size).hi);                                                           \
        out[2] = (uint4)(position(get_image_channel_order(image), orders, known_orders),        \
                         position(get_image_channel_data_type(image), data_types, known_types), \
                         known_orders, known_types);                                            \
    }
#endif
