/* Work-groups are square, and the range is rounded up to whole groups. */

kernel void transpose(global float *out, global const float *in, int width, int height,
                      local float *tile)
{
    int side = get_local_size(0), x = get_local_id(0), y = get_local_id(1);
    int left = get_group_id(0) * side, top = get_group_id(1) * side;
    if (left + x < width && top + y < height)
        tile[y * (side + 1) + x] = in[(top + y) * width + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (top + x < height && left + y < width)
        out[(left + y) * height + top + x] = tile[x * (side + 1) + y];
}

/* The product of a and b, which has `depth` rows. */
kernel void multiply(global float *out, global const float *a, global const float *b, int width,
                     int height, int depth, local float *a_tile, local float *b_tile)
{
    int side = get_local_size(0), x = get_local_id(0), y = get_local_id(1);
    int column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int start = 0; start < depth; start += side) {
        a_tile[y * side + x] = row < height && start + x < depth ? a[row * depth + start + x] : 0;
        b_tile[y * side + x] =
            column < width && start + y < depth ? b[(start + y) * width + column] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < side; k++)
            sum += a_tile[y * side + k] * b_tile[k * side + x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < height && column < width)
        out[row * width + column] = sum;
}

/* The Laplacian of five points. Outside the grid all is 0. */
kernel void stencil(global float *out, global const float *in, int width, int height,
                    local float *tile)
{
    int side = get_local_size(0), pitch = side + 2;
    int left = get_group_id(0) * side - 1, top = get_group_id(1) * side - 1;
    for (int y = get_local_id(1); y < pitch; y += side) {
        for (int x = get_local_id(0); x < pitch; x += side) {
            bool inside = left + x >= 0 && left + x < width && top + y >= 0 && top + y < height;
            tile[y * pitch + x] = inside ? in[(top + y) * width + left + x] : 0;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) >= width || get_global_id(1) >= height)
        return;
    local const float *centre = &tile[(get_local_id(1) + 1) * pitch + get_local_id(0) + 1];
    out[get_global_id(1) * width + get_global_id(0)] =
        centre[-1] + centre[1] + centre[-pitch] + centre[pitch] - 4 * centre[0];
}
