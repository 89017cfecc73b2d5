/* Each work-item reports what one function gives for each dimension, as low and high words. */
#define ASK(d)                                                                                     \
    (which == 0   ? get_global_id(d)                                                               \
     : which == 1 ? get_global_size(d)                                                             \
     : which == 2 ? get_global_offset(d)                                                           \
     : which == 3 ? get_local_id(d)                                                                \
     : which == 4 ? get_local_size(d)                                                              \
     : which == 5 ? get_group_id(d)                                                                \
     : which == 6 ? get_num_groups(d)                                                              \
     : which == 7 ? get_work_dim()                                                                 \
                  : ASK_NEWER(d))
#if __OPENCL_C_VERSION__ >= 200
#define ASK_NEWER(d)                                                                               \
    (which == 8 ? get_enqueued_local_size(d) : which == 9 ?                                        \
        get_global_linear_id() : get_local_linear_id())
#else
#define ASK_NEWER(d) 0
#endif

/* A compiler treats a dimension that it knows apart from one that it does not. */
kernel void ask(global uint2 *out, uint4 sizes, uint4 offsets, uint4 dimensions, uint which)
{
    uint x = get_global_id(0) - offsets.x, y = get_global_id(1) - offsets.y;
    uint z = get_global_id(2) - offsets.z;
    if (x >= sizes.x || y >= sizes.y || z >= sizes.z)
        return;
    size_t answers[6] = {ASK(0), ASK(1), ASK(2), ASK(dimensions.x), ASK(dimensions.y),
        ASK(dimensions.z)};
    for (int i = 0; i < 6; i++)
        out[((z * sizes.y + y) * sizes.x + x) * 6 + i] = (uint2)((uint)answers[i],
            (uint)(answers[i] >> 16 >> 16));
}
