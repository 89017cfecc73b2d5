/* The host passes the range that it asked for, so that no work-item function is taken on trust. */

/* The item's place in the range, or the number of items if it lies outside. */
uint place(uint4 size, uint4 offset)
{
    uint x = (uint)get_global_id(0) - offset.x;
    uint y = (uint)get_global_id(1) - offset.y;
    uint z = (uint)get_global_id(2) - offset.z;
    bool inside = x < size.x && y < size.y && z < size.z;
    return inside ? (z * size.y + y) * size.x + x : size.x * size.y * size.z;
}

#define HIGH(value) (uint)((value) >> 16 >> 16)
#define RECORD_DIMENSION(d)               \
    *next++ = get_global_id(d);           \
    *next++ = get_local_id(d);            \
    *next++ = get_group_id(d);            \
    *next++ = get_global_size(d);         \
    *next++ = get_local_size(d);          \
    *next++ = get_num_groups(d);          \
    *next++ = get_global_offset(d);       \
    *next++ = HIGH(get_global_id(d));     \
    *next++ = HIGH(get_global_offset(d)); \
    *next++ = ENQUEUED_LOCAL_SIZE(d)

#ifdef OPENCL_C_2
#define ENQUEUED_LOCAL_SIZE(d) get_enqueued_local_size(d)
#else
#define ENQUEUED_LOCAL_SIZE(d) get_local_size(d)
#endif

#ifndef ATTRIBUTES
#define ATTRIBUTES
#endif

/* Fills a struct item of the host's. */
kernel ATTRIBUTES void record(global uint *items, uint4 size, uint4 offset)
{
    global uint *next = items + 34 * place(size, offset);
    next[0] += 1;
    next[1] = get_work_dim();
#ifdef OPENCL_C_2
    next[2] = get_global_linear_id();
    next[3] = get_local_linear_id();
#endif
    next += 4;
    RECORD_DIMENSION(0);
    RECORD_DIMENSION(1);
    RECORD_DIMENSION(2);
}

#define AGREES(d, size)                                                                     \
    (get_global_id(d) ==                                                                    \
         get_group_id(d) * get_local_size(d) + get_local_id(d) + get_global_offset(d) &&    \
     get_global_size(d) == size && get_num_groups(d) * get_local_size(d) == size)

/* For ranges too large to record: adds 1 for a visit, or 16 if the item's ids disagree. */
kernel void visit(global uchar *visits, uint4 size, uint4 offset)
{
    bool agree = AGREES(0, size.x) && AGREES(1, size.y) && AGREES(2, size.z);
    visits[place(size, offset)] += agree ? 1 : 16;
}
