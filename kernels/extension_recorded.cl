/* The order of several launches shows in the result. */
kernel void scale(global uint *data, uint x)
{
    data[get_global_id(0)] = data[get_global_id(0)] * 3 + x;
}

/* The last work-item writes the range that it sees. */
kernel void describe(global uint *out, local uint *scratch)
{
    for (uint d = 0; d < 3; d++)
        if (get_global_id(d) != get_global_offset(d) + get_global_size(d) - 1)
            return;
    scratch[3] = get_work_dim();
    out[0] = scratch[3];
    for (uint d = 0; d < 3; d++) {
        out[1 + d] = get_global_offset(d);
        out[4 + d] = get_global_size(d);
        out[7 + d] = get_local_size(d);
    }
}
