/* Each work-item writes a number, and each child adds up those that it may rely on. */
void sum(global int *total, global const int *numbers, int count)
{
    int value = 0;
    for (int i = 0; i < count; i++)
        value += numbers[i];
    *total = value;
}

kernel void wait_kernel(PARENT)
{
    int id = get_global_id(0), count = get_global_size(0);
    if (id == 0 || id == count - 1)
        ENQUEUE(WAIT_KERNEL, ONE, ^{ sum(&out[count + (id > 0)], out, count); });
    out[id] = id + 1;
}

kernel void wait_work_group(PARENT)
{
    int id = get_global_id(0), count = get_global_size(0);
    int group = get_group_id(0), size = get_local_size(0);
    if (get_local_id(0) == 0)
        ENQUEUE(WAIT_WORK_GROUP, ONE, ^{ sum(&out[count + group], &out[id], size); });
    out[id] = id + 1;
}

kernel void no_wait(PARENT)
{
    int id = get_global_id(0);
    ENQUEUE(NO_WAIT, ndrange_1D(id + 1), ^{ atomic_add(&out[id], get_global_id(0) + 1); });
}

/* In: offset, global size and local size, three numbers each. Out: the same as the child sees
 * them, its dimensions, the local size that was asked for, and a count for each work-item. */
kernel void ranges(PARENT, global const int *in, int dimensions, int parts)
{
    size_t o[3], g[3], l[3];
    void (^child)(void) = ^{
        atomic_inc(&out[13 + get_global_linear_id()]);
        for (int d = 0; d < 3 && get_global_linear_id() == 0; d++) {
            out[d] = get_global_id(d);
            out[3 + d] = get_global_size(d);
            out[6 + d] = get_local_size(d);
            out[9] = get_work_dim();
        }
    };
    bool fits = get_kernel_work_group_size(child) >= in[6] * in[7] * in[8];
    for (int d = 0; d < 3; d++) {
        o[d] = in[d];
        g[d] = in[3 + d];
        out[10 + d] = l[d] = fits ? in[6 + d] : 1;
    }

    ndrange_t range;
    switch (dimensions * 10 + parts) {
    case 11: range = ndrange_1D(g[0]); break;
    case 12: range = ndrange_1D(g[0], l[0]); break;
    case 13: range = ndrange_1D(o[0], g[0], l[0]); break;
    case 21: range = ndrange_2D(g); break;
    case 22: range = ndrange_2D(g, l); break;
    case 23: range = ndrange_2D(o, g, l); break;
    case 31: range = ndrange_3D(g); break;
    case 32: range = ndrange_3D(g, l); break;
    default: range = ndrange_3D(o, g, l); break;
    }
    ENQUEUE(WAIT_KERNEL, range, child);
}
