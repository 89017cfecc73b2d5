/* Each works within one work-group, whose size is a power of two. */

kernel void reduce(global uint *sums, global const uint *in, uint count, local uint *partial)
{
    uint id = get_local_id(0), sum = 0;
    for (uint i = get_global_id(0); i < count; i += get_global_size(0))
        sum += in[i];
    partial[id] = sum;
    for (uint stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < stride)
            partial[id] += partial[id + stride];
    }
    if (id == 0)
        sums[get_group_id(0)] = partial[0];
}

/* Hillis and Steele's. */
kernel void inclusive_scan(global uint *data, local uint *sums)
{
    uint id = get_local_id(0);
    sums[id] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint distance = 1; distance < get_local_size(0); distance *= 2) {
        uint before = id >= distance ? sums[id - distance] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[id] += before;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[get_global_id(0)] = sums[id];
}

/* Blelloch's: up a tree, and down again. */
kernel void exclusive_scan(global uint *data, local uint *tree)
{
    uint id = get_local_id(0), size = get_local_size(0), span = 1;
    tree[id] = data[get_global_id(0)];
    for (uint active = size / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < active)
            tree[span * (2 * id + 2) - 1] += tree[span * (2 * id + 1) - 1];
        span *= 2;
    }
    if (id == 0)
        tree[size - 1] = 0;
    for (uint active = 1; active < size; active *= 2) {
        span /= 2;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < active) {
            uint left = span * (2 * id + 1) - 1, right = left + span, old = tree[left];
            tree[left] = tree[right];
            tree[right] += old;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tree[id];
}

kernel void bitonic_sort(global uint *data, local uint *keys)
{
    uint id = get_local_id(0);
    keys[id] = data[get_global_id(0)];
    for (uint length = 2; length <= get_local_size(0); length *= 2) {
        for (uint distance = length / 2; distance > 0; distance /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            uint partner = id ^ distance;
            if (partner > id) {
                uint a = keys[id], b = keys[partner];
                if ((a > b) == ((id & length) == 0)) {
                    keys[id] = b;
                    keys[partner] = a;
                }
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = keys[id];
}

#ifdef CL_VERSION_1_1
kernel void histogram(global uint *totals, global const uint *in, uint count)
{
    local uint bins[32];
    for (uint bin = get_local_id(0); bin < 32; bin += get_local_size(0))
        bins[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_global_id(0); i < count; i += get_global_size(0))
        atomic_inc(&bins[in[i] % 32]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint bin = get_local_id(0); bin < 32; bin += get_local_size(0))
        if (bins[bin])
            atomic_add(&totals[bin], bins[bin]);
}
#endif
