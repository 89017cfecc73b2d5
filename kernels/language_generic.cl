/* Cases for lang_check_facts: the generic address space, and variables at program scope. */

int add_through(int *p, int x)
{
    return *p += x;
}

CASE(generic_arguments, __opencl_c_generic_address_space)
{
    int own = n[1];
    global_ints[2] = n[10];
    local_ints[2] = n[100];
    EXPECT(add_through(&own, 1) + add_through(global_ints + 2, 2) + add_through(local_ints + 2, 3), 117);
    EXPECT(own + global_ints[n[2]] + local_ints[n[2]], 117);
}

CASE(generic_choice, __opencl_c_generic_address_space)
{
    int own[2], *any[] = {global_ints, local_ints, local_array, own};
    for (int i = 0; i < n[4]; i++)
        any[n[i]][1] = i + 1;
    EXPECT(global_ints[1] * 1000 + local_ints[1] * 100 + local_array[1] * 10 + own[1], 1234);
    EXPECT(((local int *)any[n[1]])[1] + ((global int *)any[n[0]])[1] + ((private int *)any[n[3]])[1], 7);
    EXPECT(any[n[1]] == local_ints && any[n[1]] != any[n[2]], 1);
    EXPECT(any[n[2]] + 5 - (int *)local_array, 5);
}

CASE(to_own_space, __opencl_c_generic_address_space)
{
    int own, *any[] = {global_ints + 1, local_ints + 1, &own};
    EXPECT(to_global(any[n[0]]) == global_ints + 1, 1);
    EXPECT(to_local(any[n[1]]) == local_ints + 1, 1);
    EXPECT(to_private(any[n[2]]) == &own, 1);
}

/* NULL, unless the device can cast the pointer, as one with a flat address space can. */
#define IS_NULL_OR_SAME(to, p) (!to(p) || *to(p) == *(p))

CASE(to_other_space, __opencl_c_generic_address_space)
{
    int own = n[3], *any[] = {global_ints, local_ints, &own};
    *global_ints = n[1];
    *local_ints = n[2];
    EXPECT(IS_NULL_OR_SAME(to_global, any[n[1]]) + IS_NULL_OR_SAME(to_global, any[n[2]]), 2);
    EXPECT(IS_NULL_OR_SAME(to_local, any[n[0]]) + IS_NULL_OR_SAME(to_local, any[n[2]]), 2);
    EXPECT(IS_NULL_OR_SAME(to_private, any[n[0]]) + IS_NULL_OR_SAME(to_private, any[n[1]]), 2);
}

CASE(generic_null, __opencl_c_generic_address_space)
{
    local int *none = n[0] ? local_ints : NULL;
    int *converted = none;
    EXPECT(converted == NULL, 1);
    EXPECT((global int *)(n[0] ? (int *)global_ints : NULL) == NULL, 1);
}

CASE(get_fence, __opencl_c_generic_address_space)
{
    int own, *any[] = {global_ints, local_ints, &own};
    cl_mem_fence_flags all = get_fence(any[n[0]]) | get_fence(any[n[1]]) | get_fence(any[n[2]]);
    EXPECT(all & ~(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE), 0);
}

CASE(generic_atomics, __opencl_c_generic_address_space)
{
    atomic_int *any[] = {(global atomic_int *)global_ints, (local atomic_int *)local_ints};
    int sum = 0;
    for (int i = 0; i < n[2]; i++) {
        atomic_init(any[n[i]], i + 1);
        sum += atomic_fetch_add_explicit(any[n[i]], 10, memory_order_relaxed,
            memory_scope_work_group);
    }
    EXPECT(sum, 3);
    EXPECT(global_ints[0] * 100 + local_ints[0], 1112);
}

global int zeroed[40];
int unqualified = 5;
global struct { char tag; float4 vector; } initialised[2] = {{1, (float4)(2)}, {-3, (float4)(4, 5,
    6, 7)}};

CASE(global_initialisers, __opencl_c_program_scope_global_variables)
{
    EXPECT(zeroed[n[0]] | zeroed[n[39]], 0);
    EXPECT(unqualified++, 5);
    EXPECT(initialised[n[1]].tag + (int)initialised[n[1]].vector.w, 4);
    EXPECT((uintptr_t)&initialised[n[1]].vector % 16, 0);
    zeroed[n[1]] = initialised[n[0]].tag++;
}

global int pointed_at[3] = {1, 2, 3};
global int *global pointer = &pointed_at[1];

CASE(global_pointers, __opencl_c_program_scope_global_variables)
{
    EXPECT(pointer[n[1]], 3);
    *pointer = n[9];
    EXPECT(pointed_at[n[1]], 9);
}

int next_ticket(void)
{
    static global int ticket = 40;
    return ++ticket;
}

CASE(static_variables, __opencl_c_program_scope_global_variables)
{
    EXPECT(next_ticket(), 41);
    EXPECT(next_ticket(), 42);
}
