/* Cases for lang_check_facts: the four named address spaces. */

constant int primes[] = {2, 3, 5, 7, 11};
constant float4 corners[2] = {(float4)(1, 2, 3, 4), (float4)(5, 6, 7, 8)};
constant char greeting[] = "hello";

int sum_of(constant int *values, int count)
{
    int sum = 0;
    while (count--)
        sum += *values++;
    return sum;
}

CASE(constant_variables)
{
    EXPECT(primes[n[4]], 11);
    EXPECT((int)corners[n[1]].z, 7);
    EXPECT(greeting[n[1]], 101);
    EXPECT(sum_of(n[1] ? primes : constant_n, n[5]), 28);
    EXPECT(sum_of(n[0] ? primes : constant_n, n[64]), 2016);
}

constant struct {
    char tag;
    short values[3];
    uchar3 colour;
} entries[] = {{1, {2, 3, 4}, (uchar3)(5, 6, 7)}, {-8, {9}, (uchar3)(10)}};

CASE(constant_structs)
{
    EXPECT(entries[n[0]].values[n[2]] + entries[n[0]].colour.z, 11);
    EXPECT(entries[n[1]].tag + entries[n[1]].values[n[1]], -8);
}

void gather(__global int *g, __local int *l, __constant int *c, __private int *p)
{
    *g += *l;
    *l += *c;
    *p += *g;
}

CASE(pointer_arguments)
{
    private int own = n[100];
    global_ints[3] = n[1];
    local_array[3] = n[20];
    gather(global_ints + n[3], local_array + n[3], constant_n + n[3], &own);
    EXPECT(global_ints[3], 21);
    EXPECT(local_array[3], 23);
    EXPECT(own, 121);
}

CASE(spaces_are_apart)
{
    int own[64], sum = 0;
    for (int i = 0; i < n[64]; i++) {
        global_ints[i] = 1;
        local_ints[i] = 100;
        local_array[i] = 10000;
        own[i] = 1000000;
    }
    for (int i = 0; i < 64; i++)
        sum += global_ints[n[i]] + local_ints[n[i]] + local_array[n[i]] + own[n[i]];
    EXPECT(sum, 64646464);
}

CASE(choice_of_local_pointer)
{
    local int *both[2] = {local_ints, local_array};
    both[n[0]][5] = 1;
    both[n[1]][5] = 2;
    (n[1] ? local_array : local_ints)[5] += 10;
    EXPECT(local_ints[5] * 100 + local_array[5], 112);
}

CASE(null_pointers)
{
    local int *l = n[0] ? local_ints : 0;
    global int *g = n[0] ? global_ints : 0;
    int own, *p = n[1] ? &own : 0;
    EXPECT(!l + !g, 2);
    EXPECT(local_ints + n[0] != l && local_array + n[0] != l && p != 0, 1);
}

CASE(stores_to_lanes)
{
    global int4 *g = (global int4 *)global_ints;
    g[0] = g[1] = n[1];
    g[n[0]].yw = (int2)(n[2], n[3]);
    g[n[1]].z += n[4];
    EXPECT(g[0].x * 1000 + g[0].y * 100 + g[0].z * 10 + g[0].w, 1213);
    EXPECT(g[1].x * 1000 + g[1].y * 100 + g[1].z * 10 + g[1].w, 1151);
}
