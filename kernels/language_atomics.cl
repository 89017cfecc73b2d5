/* Long enough for the groups to run at the same time, so that an update that is not atomic is
 * lost. */
kernel void count(global uint *counters, uint rounds)
{
    for (uint i = 0; i < rounds; i++) {
        atomic_inc(&counters[0]);
        atomic_add(&counters[1], 3);
        atomic_dec(&counters[2]);
        atomic_sub(&counters[3], 5);
        for (uint seen = 0, old; (old = atomic_cmpxchg(&counters[4], seen, seen + 7)) != seen;)
            seen = old;
    }
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    read_mem_fence(CLK_LOCAL_MEM_FENCE);
    write_mem_fence(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
}

#if __OPENCL_C_VERSION__ >= 200
/* Whichever work-item finishes last must see the plain stores of all the others. */
kernel void publish(global uint *sum, global uint *data, global atomic_uint *finished)
{
    data[get_global_id(0)] = get_global_id(0) + 1;
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
    uint before = atomic_fetch_add_explicit(finished, 1, memory_order_relaxed, memory_scope_device);
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device);
    for (uint i = 0; before == get_global_size(0) - 1 && i <= before; i++)
        *sum += data[i];
}
#endif
