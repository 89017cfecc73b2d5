constant int table[4] = {3, 5, 7, 11};

kernel void answer(global int *out)
{
    *out = ANSWER;
}

/* Each item stores what the item at the mirrored place of its group worked out. */
kernel void mirror(global int *out, local int *shared, int scale)
{
    size_t id = get_global_id(0), place = get_local_id(0);
    shared[place] = (int)id * scale + table[id % 4];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = shared[get_local_size(0) - 1 - place];
}
