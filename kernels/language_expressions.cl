/* Cases for lang_check_facts: the rules of C that OpenCL C keeps, and those that it adds. */

CASE(promotion)
{
    uchar a = n[200], b = n[100];
    ushort s = -n[1];
    char c = -n[100];
    EXPECT(a + b, 300);
    EXPECT(b - a < 0, 1);
    EXPECT(~a, -201);
    EXPECT(a << n[12], 819200);
    EXPECT(s + n[1], 65536);
    EXPECT(c * c, 10000);
    EXPECT(sizeof(a + b), 4);
    EXPECT(sizeof((uchar4)(a) + (uchar4)(b)), 4);
}

CASE(usual_conversions)
{
    int minus = -n[1];
    uint one = n[1];
    EXPECT(minus < one, 0);
    EXPECT(minus / (one + one), 0x7fffffff);
    EXPECT((short)minus < (ushort)one, 1);
    EXPECT((n[1] ? minus : one) > 0, 1);
    EXPECT((int)(n[7] / n[2] * 2.0f), 6);
    EXPECT((int)(n[7] * 0.5f * n[2]), 7);
    EXPECT(sizeof(n[1] + 1.0f), 4);
}

CASE(usual_conversions_long, __opencl_c_int64)
{
    long minus = -n[1];
    uint big = -n[1];
    EXPECT(minus < big, 1);
    EXPECT((big + (long)n[1]) >> 32, 1);
    EXPECT((long)(big + n[1]) >> 32, 0);
    EXPECT((ulong)-n[2] >> 32, 0xffffffff);
    EXPECT(n[1] << (long)n[33], 2);
    EXPECT(((long)n[1] << (char)n[33]) >> 32, 2);
    EXPECT(0x123456789abcdef0L * n[1] >> 32, 0x12345678);
    EXPECT(sizeof(4294967296) + sizeof(1L) + sizeof(1UL), 24);
}

CASE(usual_conversions_double, __opencl_c_fp64)
{
    EXPECT(sizeof(1.0), 8);
    EXPECT((int)((n[1] * 1.0f + 0x1p-40 - 1) * 0x1p41), 2);
    EXPECT((int)(n[1] * 16777217 + 0.0), 16777217);
    EXPECT(n[1] * 0.1f == n[1] * 0.1, 0);
}

uchar low_byte(uchar x)
{
    return x;
}

short widened(char x)
{
    return x;
}

CASE(implicit_conversions)
{
    uchar wrapped = n[255] + n[3];
    int truncated = n[11] * -0.25f;
    float4 spread = n[3];
    EXPECT(wrapped, 2);
    EXPECT(truncated, -2);
    EXPECT((int)(spread.x + spread.w), 6);
    EXPECT(low_byte(n[200] * 2), 144);
    EXPECT(widened(-n[5]), -5);
    EXPECT((int)((float2)(1.5f, 2.5f) * n[2]).y, 5);
    EXPECT(wrapped += 300, 46);
    EXPECT(truncated *= 2.5f, -5);
}

CASE(bool)
{
    bool big = n[16] * n[16], small = n[1] * 0.25f, none = n[0];
    EXPECT(big, 1);
    EXPECT(small, 1);
    EXPECT(none, 0);
    EXPECT(big + small + true + false, 3);
    EXPECT((bool)n, 1);
}

CASE(bool_to_vector)
{
    EXPECT(((int4)(bool)n[2]).z, -1);
    EXPECT(((uchar2)(bool)n[0]).y, 0);
}

CASE(literals)
{
    EXPECT(017 + 0x1F + 'a' + n[0], 143);
    EXPECT('\377' + n[0], -1);
    EXPECT(0xffffffff > n[0], 1);
    EXPECT(-1 < 1u * n[1], 0);
    EXPECT(as_uint(0.1f * n[1]), 0x3dcccccd);
    EXPECT(as_uint(0x1.8p-3f * n[1]), 0x3e400000);
    EXPECT(as_uint(-1e10f * n[1]), 0xd01502f9);
    EXPECT(as_uint(-0.0f), 0x80000000);
}

CASE(strings)
{
    EXPECT("ab" "c\n"[n[3]], 10);
    EXPECT("abc"[n[3]], 0);
    EXPECT(sizeof "four", 5);
}

/* Compilers turn these into multiplications and shifts. */
CASE(division_by_constants)
{
    int minus = -n[101], least = -0x7fffffff - n[1];
    uint most = -n[1];
    EXPECT(minus / 2, -50);
    EXPECT(minus % 8, -5);
    EXPECT(minus / 7, -14);
    EXPECT(minus % 7, -3);
    EXPECT(minus / -4, 25);
    EXPECT(least / 3, -715827882);
    EXPECT(least / -2, 0x40000000);
    EXPECT(most / 7, 613566756);
    EXPECT(most % 10, 5);
    EXPECT(most / 0x80000001u, 1);
    EXPECT(((short4)(minus) / (short4)(1, 2, 3, -5)).w, 20);
    EXPECT(((uchar8)(n[255]) % (uchar)7).s5, 3);
}

CASE(long_division_by_constants, __opencl_c_int64)
{
    long minus = -1000000000007L * n[1];
    ulong most = -(long)n[1];
    EXPECT(minus / 1000, -1000000000);
    EXPECT(minus % 1000, -7);
    EXPECT(minus / 0x100000000L, -232);
    EXPECT(most / 7 >> 32, 0x24924924);
    EXPECT(most % 1000003, 350686);
}

CASE(shifts_by_constants)
{
    int minus = -n[64];
    EXPECT(n[3] << 33, 6);
    EXPECT(minus >> 34, -16);
    EXPECT((uint)minus >> 31, 1);
    EXPECT(n[3] << 32, 3);
    EXPECT(((uchar4)(n[3]) << 9).y, 6);
    EXPECT(((short2)(minus) >> 18).x, -16);
}

/* The quotient is unspecified, but the kernel must go on. */
CASE(division_does_not_trap)
{
    int least = -0x7fffffff - n[1];
    global_ints[0] = n[7] / n[0];
    global_ints[1] = (uint)n[7] % (uint)n[0];
    global_ints[2] = least / -n[1];
    global_ints[3] = ((int4)(n[7]) / (int4)(n[1], n[0], n[2], n[3])).y;
    EXPECT(n[5], 5);
}

CASE(short_circuit)
{
    int count = 0;
    EXPECT(n[0] && ++count, 0);
    EXPECT(n[2] || ++count, 1);
    EXPECT(n[1] ? n[4] : ++count, 4);
    EXPECT(sizeof(++count), 4);
    EXPECT(count, 0);
    EXPECT(n[2] && (count += 4), 1);
    EXPECT((count++, count * 2), 10);
}

CASE(vectors_do_not_short_circuit)
{
    int2 count = n[0];
    EXPECT(((int2)(n[0]) && (count += 1)).x, 0);
    EXPECT(((int2)(n[1]) || (count += 1)).y, -1);
    EXPECT(count.x, 2);
}

enum colour { RED, GREEN = 5, BLUE, BLACK = -2 };

CASE(enums)
{
    enum colour chosen = n[1] ? BLUE : RED;
    EXPECT(chosen, 6);
    EXPECT(BLACK * n[2], -4);
}

CASE(arrays)
{
    int grid[3][4] = {{n[1], n[2]}, {n[3]}, [2][3] = n[9]};
    uchar zeroed[37] = {0};
    float4 vectors[3] = {(float4)(n[1]), (float4)(1, 2, 3, n[4])};
    EXPECT(grid[n[0]][n[1]], 2);
    EXPECT(grid[n[1]][n[1]], 0);
    EXPECT(grid[n[2]][n[3]], 9);
    zeroed[n[35]] = 7;
    EXPECT(zeroed[n[34]] + zeroed[n[36]] + zeroed[35], 7);
    EXPECT((int)(vectors[n[1]].w + vectors[n[2]].x), 4);
    EXPECT(((int[]){4, 5, n[6]})[n[2]], 6);
    EXPECT(sizeof grid, 48);
}

CASE(large_private_array)
{
    ushort squares[300];
    for (int i = 0; i < n[150] * 2; i++)
        squares[i * 7 % 300] = i * i;
    EXPECT(squares[n[7]] + squares[n[14]], 5);
    EXPECT(squares[n[200] + 93], 23865);
}

CASE(pointers)
{
    global const int *p = n + n[10];
    int x = n[1], y = n[2], *either[2] = {&x, &y}, **chosen = &either[n[1]];
    EXPECT(p[-n[3]], 7);
    EXPECT(n - p, -10);
    EXPECT(p > n && p - 10 == n, 1);
    EXPECT(*p++, 10);
    EXPECT(*(global const int *)((uintptr_t)p + 8), 13);
    EXPECT(((global const int2 *)n)[n[3]].y, 7);
    **chosen += 40;
    EXPECT(x * 100 + y, 142);
}

CASE(aliasing)
{
    global int *p = global_ints + n[2], *q = global_ints + n[4] / 2;
    *p = 1;
    *q = 0x02020202;
    EXPECT(*p, 0x02020202);
    for (int i = 0; i < 4; i++)
        ((global uchar *)q)[i] = n[3];
    EXPECT(*p, 0x03030303);
    volatile int kept = n[1];
    kept += kept;
    EXPECT(kept, 2);
}

float4 many(char a, float4 b, short c, uchar3 d, float e, int16 f, uint g, float2 h, ushort i)
{
    return b + (float4)(a + c, d.z + e, f.sf + f.s7 + (int)g, h.y + i);
}

CASE(calls)
{
    int16 wide = (int16)((int8)(n[1]), (int8)(n[20]));
    float4 sum = many(-n[1], (float4)(n[100]), -n[2], (uchar3)(0, 0, n[200]), n[3], wide, n[4],
                      (float2)(0, n[5]), -n[1]);
    EXPECT((int)sum.x, 97);
    EXPECT((int)sum.y, 303);
    EXPECT((int)sum.z, 125);
    EXPECT((int)sum.w, 65640);
}

kernel void callee(global int *out, int x)
{
    *out = x + get_global_size(0);
}

CASE(kernel_calls_kernel)
{
    callee(global_ints, n[8]);
    EXPECT(global_ints[n[0]], 9);
}

static int internal(int x)
{
    return x + 1;
}

static inline int inlined(int x)
{
    return 2 * internal(x);
}

CASE(static_functions, 1.2)
{
    EXPECT(inlined(n[4]), 10);
}

/* Some drivers leave fma to a host library that they then fail to load. */
CASE(fma_links)
{
    float x = 1 + n[1] * 0x1p-12f;
    EXPECT(as_uint(fma(x, x, -1 - n[1] * 0x1p-11f)), 0x33800000);
}
