#define FILL(array, count, first)                                   \
    for (uint i = get_local_id(0); i < count; i += get_local_size(0)) \
    array[i] = (uchar)(first + i + i / 251 + 3 * get_group_id(0))
#define COUNT_WRONG(array, count, first) \
    for (uint i = 0; i < count; i++)     \
    wrong += array[i] != (uchar)(first + i + i / 251 + 3 * get_group_id(0))

/* A group fills four areas of local memory. Each item then counts the bytes that are wrong. */
kernel void four_areas(global int *out, volatile local uchar *a, uint a_size,
                       volatile local uchar *b, volatile local uchar *c, uint2 sizes)
{
    volatile local uchar own[100];
    int wrong = 0;
    FILL(a, a_size, 10);
    FILL(own, 100, 70);
    FILL(b, sizes.x, 130);
    FILL(c, sizes.y, 190);
    barrier(CLK_LOCAL_MEM_FENCE);
    COUNT_WRONG(a, a_size, 10);
    COUNT_WRONG(own, 100, 70);
    COUNT_WRONG(b, sizes.x, 130);
    COUNT_WRONG(c, sizes.y, 190);
    out[get_global_id(0)] = wrong;
}
