/* Reads images of every type in every way. The format, the sampler and the way are all chosen at
 * run time, so that few kernels need compiling. `way` is the host's enum read_way. */
#define BY_FLOAT 0
#define BY_INT 1

#define READ_DEPTH(a, b, c) (uint4)as_uint(read_imagef(a, b, c))
#define FETCH_DEPTH(a, b) (uint4)as_uint(read_imagef(a, b))
#define READ_NOTHING(a, b, c) (uint4)0

#define READER(name, type, READ, FETCH, axes, size)                                     \
    DESCRIBER(name, read_only type, size)                                               \
    KERNEL void read_##name(read_only type image, sampler_t sampler, int way, int kind, \
                            global const float4 *places, global uint4 *colors)          \
    {                                                                                   \
        size_t i = get_global_id(0);                                                    \
        float4 at = places[i];                                                          \
        int4 pixel = convert_int4(at);                                                  \
        if (way == BY_FLOAT)                                                            \
            colors[i] = READ(image, sampler, at.axes);                                  \
        else if (way == BY_INT)                                                         \
            colors[i] = READ(image, sampler, pixel.axes);                               \
        else                                                                            \
            colors[i] = FETCH(image, pixel.axes);                                       \
    }

READER(2d, image2d_t, READ_COLOR, FETCH_COLOR, xy, SIZE_2D)
#ifdef HAS_3D
READER(3d, image3d_t, READ_COLOR, FETCH_COLOR, xyzw, SIZE_3D)
#endif
#if __OPENCL_C_VERSION__ >= 120
READER(1d, image1d_t, READ_COLOR, FETCH_COLOR, x, SIZE_1D)
READER(1d_buffer, image1d_buffer_t, READ_NOTHING, FETCH_COLOR, x, SIZE_1D)
READER(1d_array, image1d_array_t, READ_COLOR, FETCH_COLOR, xy, SIZE_1D_ARRAY)
READER(2d_array, image2d_array_t, READ_COLOR, FETCH_COLOR, xyzw, SIZE_2D_ARRAY)
#endif
#ifdef DEPTH_2D
READER(2d_depth, image2d_depth_t, READ_DEPTH, FETCH_DEPTH, xy, SIZE_2D)
#endif
#ifdef DEPTH_ARRAY
READER(2d_array_depth, image2d_array_depth_t, READ_DEPTH, FETCH_DEPTH, xyzw, SIZE_2D_ARRAY)
#endif
