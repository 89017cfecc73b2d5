/* Each work-item swaps its color with a pixel of a read_write image. */
#define SWAPPER(name, type, axes)                                                \
    KERNEL void name(read_write type image, int kind, global const int4 *places, \
                     global uint4 *colors)                                       \
    {                                                                            \
        size_t i = get_global_id(0);                                             \
        uint4 old = FETCH_COLOR(image, places[i].axes);                          \
        WRITE_COLOR(image, places[i].axes, colors[i]);                           \
        colors[i] = old;                                                         \
    }

SWAPPER(swap_1d, image1d_t, x)
SWAPPER(swap_1d_buffer, image1d_buffer_t, x)
SWAPPER(swap_1d_array, image1d_array_t, xy)
SWAPPER(swap_2d, image2d_t, xy)
#ifdef HAS_ARRAY_WRITES
SWAPPER(swap_2d_array, image2d_array_t, xyzw)
#endif
#ifdef HAS_3D_WRITES
SWAPPER(swap_3d, image3d_t, xyzw)
#endif
