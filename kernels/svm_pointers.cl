kernel void add(global uchar *sum, global const uchar *x, uchar y)
{
    sum[get_global_id(0)] = x[get_global_id(0)] + y;
}

kernel void add_constant(global uchar *sum, constant uchar *x, uchar y)
{
    sum[get_global_id(0)] = x[get_global_id(0)] + y;
}

/* Each link is in an allocation of its own. */
struct link {
    global struct link *next;
    global struct link *previous;
};

/* Follows the pointers that the host stored, and stores pointers for the host to follow. */
kernel void link_back(global struct link *link)
{
    for (; link->next; link = link->next)
        link->next->previous = link;
}

kernel void with_local(global uchar *out, local uchar *scratch)
{
    *scratch = 1;
    *out = *scratch;
}

#if __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_atomic_scope_all_devices)
kernel void count(global atomic_uint *counter, uint times)
{
    for (uint i = 0; i < times; i++)
        atomic_fetch_add_explicit(counter, 1, memory_order_relaxed, memory_scope_all_svm_devices);
}
#endif
