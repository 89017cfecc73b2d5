kernel void add(global uint *out, global const uint *in, uint x)
{
    out[get_global_id(0)] = in[get_global_id(0)] + x;
}

/* Reaches memory that is no argument. */
kernel void follow(global uint *out, ulong address)
{
    global uint *far = (global uint *)(uintptr_t)address;
    out[0] = far[0];
    far[1] = ~far[0];
}

kernel void show(global ulong *out, global const uint *pointer)
{
    out[0] = (uintptr_t)pointer;
}
