/* Each group moves `count` words of its own from in to out, through 2 * count local ones. */
#define ARGUMENTS global uint *out, global const uint *in, local uint *tile, uint count
#define OWN(buffer) (buffer + get_group_id(0) * count)

kernel void there_and_back(ARGUMENTS)
{
    prefetch(OWN(in), (size_t)count);
    event_t event = async_work_group_copy(tile, OWN(in), count, 0);
    wait_group_events(1, &event);
    barrier(CLK_LOCAL_MEM_FENCE);
    event = async_work_group_copy(OWN(out), tile, count, 0);
    wait_group_events(1, &event);
}

/* Two copies share the first event, and the third has the second. */
kernel void several_events(ARGUMENTS)
{
    uint third = count / 3;
    event_t events[2];
    events[0] = async_work_group_copy(tile, OWN(in), third, 0);
    events[0] = async_work_group_copy(tile + third, OWN(in) + third, third, events[0]);
    events[1] = async_work_group_copy(tile + 2 * third, OWN(in) + 2 * third, count - 2 * third, 0);
    wait_group_events(2, events);
    for (uint i = get_local_id(0); i < count; i += get_local_size(0))
        OWN(out)[count - 1 - i] = tile[count - 1 - i];
}

kernel void in_loop(ARGUMENTS)
{
    for (uint done = 0, step = 1; done < count; done += step, step *= 3) {
        step = min(step, count - done);
        event_t event = async_work_group_copy(tile, OWN(in) + done, step, 0);
        wait_group_events(1, &event);
        for (uint i = get_local_id(0); i < step; i += get_local_size(0))
            tile[count + i] = tile[i];
        barrier(CLK_LOCAL_MEM_FENCE);
        event = async_work_group_copy(OWN(out) + done, tile + count, step, 0);
        wait_group_events(1, &event);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

kernel void interleaved(ARGUMENTS)
{
    for (uint first = 0; first < 3; first++) {
        uint share = (count - first + 2) / 3;
        event_t event = async_work_group_strided_copy(tile, OWN(in) + first, share, 3, 0);
        wait_group_events(1, &event);
        barrier(CLK_LOCAL_MEM_FENCE);
        event = async_work_group_strided_copy(OWN(out) + first, tile, share, 3, 0);
        wait_group_events(1, &event);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
