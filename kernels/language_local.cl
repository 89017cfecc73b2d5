/* Work-items pass data through local memory. Each reads what the next one in its group wrote. */
#define ID get_local_id(0)
#define NEXT ((get_local_id(0) + 1) % get_local_size(0))

/* Neighbours write single bytes of one word at once, and each variable follows an odd-sized one. */
kernel void mixed(global uint *out, global const uint *in, local uchar *bytes, local uint4 *vectors,
                  local ushort *shorts)
{
    local uchar own_bytes[17];
    local uint8 own_vectors[16];
    local uint single;
    local struct { uchar low; uint all; } pairs[16];
    uint x = in[get_global_id(0)];
    bytes[ID] = x;
    vectors[ID] = (uint4)(0, 0, 0, x * 3);
    shorts[ID] = x >> 8;
    own_bytes[ID] = x >> 24;
    own_vectors[ID] = x * 5;
    pairs[ID].low = x >> 16;
    pairs[ID].all = ~x;
    if (ID == 0)
        single = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    out += 9 * get_global_id(0);
    out[0] = bytes[NEXT];
    out[1] = vectors[NEXT].w;
    out[2] = shorts[NEXT];
    out[3] = own_bytes[NEXT];
    out[4] = own_vectors[NEXT].s7;
    out[5] = pairs[NEXT].low;
    out[6] = pairs[NEXT].all;
    out[7] = single;
    out[8] = (uintptr_t)&vectors[ID] % 16 + (uintptr_t)&own_vectors[ID] % 32 +
        (uintptr_t)&shorts[ID] % 2;
}

kernel void whole(global uint *out, local uint *words, uint count)
{
    uint group = get_group_id(0), sum = 0;
    for (uint i = ID; i < count; i += get_local_size(0))
        words[i] = i * 0x9e3779b1 + group;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = NEXT; i < count; i += get_local_size(0))
        sum = sum * 3 + words[i];
    out[get_global_id(0)] = sum;
}

kernel void transpose(global uint *out, global const uint *in)
{
    local uint tile[4][5];
    size_t x = get_local_id(0), y = get_local_id(1), at = get_global_id(1) * get_global_size(0) +
        get_global_id(0);
    tile[y][x] = in[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = tile[x][y];
}
