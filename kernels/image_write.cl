/* Writes images of every type. */
#define WRITE_DEPTH(image, at, color) write_imagef(image, at, as_float(color.x))

#define WRITER(name, type, WRITE, axes, size)                                            \
    DESCRIBER(name, write_only type, size)                                               \
    KERNEL void write_##name(write_only type image, int kind, global const int4 *places, \
                             global uint4 *colors)                                       \
    {                                                                                    \
        size_t i = get_global_id(0);                                                     \
        WRITE(image, places[i].axes, colors[i]);                                         \
    }

WRITER(2d, image2d_t, WRITE_COLOR, xy, SIZE_2D)
#ifdef HAS_3D_WRITES
WRITER(3d, image3d_t, WRITE_COLOR, xyzw, SIZE_3D)
#endif
#if __OPENCL_C_VERSION__ >= 120
WRITER(1d, image1d_t, WRITE_COLOR, x, SIZE_1D)
WRITER(1d_buffer, image1d_buffer_t, WRITE_COLOR, x, SIZE_1D)
WRITER(1d_array, image1d_array_t, WRITE_COLOR, xy, SIZE_1D_ARRAY)
#ifdef HAS_ARRAY_WRITES
WRITER(2d_array, image2d_array_t, WRITE_COLOR, xyzw, SIZE_2D_ARRAY)
#endif
#endif
#ifdef DEPTH_2D
WRITER(2d_depth, image2d_depth_t, WRITE_DEPTH, xy, SIZE_2D)
#endif
#ifdef DEPTH_ARRAY
WRITER(2d_array_depth, image2d_array_depth_t, WRITE_DEPTH, xyzw, SIZE_2D_ARRAY)
#endif
