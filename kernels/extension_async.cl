/* The local memory starts as a copy of its global twin, and ends up there again. */
#define SIZE 960
#define LINES(to, from) \
    async_work_group_copy_2D2D(to, shape[0], from, shape[1], shape[2], shape[3], shape[4], shape[5], \
                               shape[7], 0)
#define PLANES(to, from) \
    async_work_group_copy_3D3D(to, shape[0], from, shape[1], shape[2], shape[3], shape[4], planes, \
                               shape[5], shape[6], shape[7], shape[8], 0)

#ifdef EXTENDED
kernel void copy(global uchar *far, global uchar *twin, global const uint *shape, uint planes, uint inward)
{
    local uchar near[SIZE];
    for (size_t i = get_local_id(0); i < SIZE; i += get_local_size(0))
        near[i] = twin[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t done;
    if (inward && planes)
        done = PLANES((local void *)near, (const global void *)far);
    else if (inward)
        done = LINES((local void *)near, (const global void *)far);
    else if (planes)
        done = PLANES((global void *)far, (const local void *)near);
    else
        done = LINES((global void *)far, (const local void *)near);
    wait_group_events(1, &done);
    for (size_t i = get_local_id(0); i < SIZE; i += get_local_size(0))
        twin[i] = near[i];
}
#else
/* Each copy reads what the one before it wrote, with only a fence between them. */
kernel void relay(global uchar *out, global uchar *middle, global const uchar *in)
{
    local uchar first[SIZE / 2], second[SIZE / 2];
    event_t done = async_work_group_copy(first, in, SIZE / 2, 0);
    async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE);
    async_work_group_copy(middle, first, SIZE / 2, done);
    async_work_group_copy_fence(CLK_GLOBAL_MEM_FENCE);
    async_work_group_copy(second, middle, SIZE / 2, done);
    async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    async_work_group_copy(out, second, SIZE / 2, done);
    wait_group_events(1, &done);
}
#endif
