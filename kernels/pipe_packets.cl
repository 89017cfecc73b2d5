/* One work-item moves `count` packets, and records each call's result. */
kernel void write_some(write_only pipe uint p, global const uint *values, global int *results,
                       uint count)
{
    for (uint i = 0; i < count; i++)
        results[i] = write_pipe(p, &values[i]);
}

kernel void read_some(read_only pipe uint p, global uint *values, global int *results, uint count)
{
    for (uint i = 0; i < count; i++) {
        uint value;
        results[i] = read_pipe(p, &value);
        if (results[i] == 0)
            values[i] = value;
    }
}

/* Each work-item moves one. */
kernel void write_each(write_only pipe uint p, global int *results)
{
    uint value = get_global_id(0);
    results[value] = write_pipe(p, &value);
}

kernel void read_each(pipe uint p, global uint *values, global int *results)
{
    results[get_global_id(0)] = read_pipe(p, &values[get_global_id(0)]);
}

bool pass_on(read_only pipe uint from, write_only pipe uint to, local uint *value)
{
    return read_pipe(from, value) == 0 && write_pipe(to, value) == 0;
}

kernel void relay(read_only pipe uint from, write_only pipe uint to)
{
    local uint value;
    while (pass_on(from, to, &value))
        ;
}

kernel void count_at_reader(read_only pipe uint p, global uint *counts)
{
    counts[0] = get_pipe_num_packets(p);
    counts[1] = get_pipe_max_packets(p);
}

kernel void count_at_writer(write_only pipe uint p, global uint *counts)
{
    counts[0] = get_pipe_num_packets(p);
    counts[1] = get_pipe_max_packets(p);
}
