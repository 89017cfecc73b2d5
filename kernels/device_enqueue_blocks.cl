/* Each kernel runs as one work-item, and leaves 1, 2, 3... in `out`. */
typedef struct { char small; int2 pair; } record;

kernel void captures(PARENT)
{
    char one = 1;
    short two = 2;
    float three = 3;
    int4 vector = (int4)(0, 4, 0, 5);
    record fields = {6, (int2)(0, 7)};
    global int *inside = out + 7;
    ENQUEUE(NO_WAIT, ONE, ^{
        out[0] = one, out[1] = two, out[2] = three, out[3] = vector.y, out[4] = vector.w;
        out[5] = fields.small, out[6] = fields.pair.y, *inside = 8;
    });
}

kernel void captures_in_loop(PARENT)
{
    for (int i = 0; i < 8; i++)
        ENQUEUE(WAIT_KERNEL, ONE, ^{ out[i] = i + 1; });
}

kernel void block_variable(PARENT)
{
    int value = 1;
    void (^add)(void) = ^{ atomic_add(&out[get_global_id(0)], value); };
    value = 100;
    for (int items = 1; items <= 4; items++)
        ENQUEUE(NO_WAIT, ndrange_1D(4 - items, items, 1), add);
}

kernel void number(global int *out)
{
    out[get_global_id(0)] = get_global_id(0) + 1;
}

kernel void calls_kernel(PARENT)
{
    ENQUEUE(NO_WAIT, ndrange_1D(8), ^{ number(out); });
}

/* Each generation goes on from what the one before it wrote. */
kernel void nested(PARENT)
{
    out[0] = 1;
    ENQUEUE(WAIT_KERNEL, ONE, ^{
        out[1] = out[0] + 1;
        ENQUEUE(WAIT_KERNEL, ONE, ^{
            out[2] = out[1] + 1;
            ENQUEUE(WAIT_KERNEL, ONE, ^{ out[3] = out[2] + 1; });
        });
    });
}

void descend(PARENT, int depth)
{
    out[depth] = depth ? out[depth - 1] + 1 : 1;
    if (depth < 7)
        ENQUEUE(WAIT_KERNEL, ONE, ^{ descend(out, refusals, depth + 1); });
}

kernel void enqueues_itself(PARENT)
{
    descend(out, refusals, 0);
}

/* Each work-item takes from both arrays what another one put there. */
void exchange(global int *out, local int *numbers, local char *ones)
{
    int id = get_local_id(0), mirror = get_local_size(0) - 1 - id;
    numbers[mirror] = get_global_id(0);
    ones[id] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    int place = numbers[id];
    out[place] = get_global_id(0) - id + mirror + ones[mirror];
}

kernel void local_arguments(PARENT)
{
    void (^child)(local void *, local void *) = ^(local void *ones, local void *numbers) {
        exchange(out, (local int *)numbers, (local char *)ones);
    };
    uint size = get_kernel_work_group_size(child) < 4 ? 1 : 4;
    ENQUEUE(NO_WAIT, ndrange_1D(8, size), child, 4 * size, 4 * size);
}

kernel void local_argument_and_events(PARENT)
{
    clk_event_t first;
    ENQUEUE(NO_WAIT, ONE, 0, NULL, &first, ^(local void *room) {
        local int *numbers = room;
        for (int i = 0; i < 100; i++)
            numbers[i] = i;
        out[0] = numbers[99] - numbers[98];
    }, 400u);
    ENQUEUE(NO_WAIT, ONE, 1, &first, NULL, ^(local void *room) {
        *(local int *)room = out[0];
        out[1] = *(local int *)room + 1;
    }, 4u);
    release_event(first);
}

kernel void block_queries(PARENT)
{
    void (^plain)(void) = ^{ out[0] = 0; };
    void (^with_local)(local void *) = ^(local void *room) { out[0] = *(local int *)room; };
    out[0] = get_kernel_work_group_size(plain);
    out[1] = get_kernel_work_group_size(with_local);
    out[2] = get_kernel_preferred_work_group_size_multiple(plain);
    out[3] = get_kernel_preferred_work_group_size_multiple(with_local);
}

/* The size that the query gives can be launched, as far as the first dimension allows. */
kernel void largest_group(PARENT, uint limit)
{
    void (^child)(void) = ^{ atomic_add(&out[1], get_num_groups(0)); };
    uint size = min(get_kernel_work_group_size(child), limit);
    out[0] = size;
    ENQUEUE(WAIT_KERNEL, ndrange_1D(size, size), child);
}
