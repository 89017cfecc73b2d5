/* Each work-item swaps its colour with a pixel of a read_write image. `kind` is enum color_kind. */
#define FETCH(at)                                                          \
    (kind == 0 ? as_uint4(read_imagef(image, at))                          \
               : kind == 1 ? as_uint4(read_imagei(image, at)) : read_imageui(image, at))
#define WRITE(at, color)                           \
    if (kind == 0)                                 \
        write_imagef(image, at, as_float4(color)); \
    else if (kind == 1)                            \
        write_imagei(image, at, as_int4(color));   \
    else                                           \
        write_imageui(image, at, color)

#define SWAPPER(name, type, axes)                                                \
    KERNEL void name(read_write type image, int kind, global const int4 *places, \
                     global uint4 *colors)                                       \
    {                                                                            \
        size_t i = get_global_id(0);                                             \
        uint4 old = FETCH(places[i].axes);                                       \
        WRITE(places[i].axes, colors[i]);                                        \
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
