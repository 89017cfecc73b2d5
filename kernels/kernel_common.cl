typedef struct {
    int a, b, c;
} triple;

int not_a_kernel(int x)
{
    return x;
}

kernel void nothing(void) {}

kernel void store(global int *out, int index, int value)
{
    out[index] = not_a_kernel(value);
}

/* The order of the launches shows in the result. */
kernel void accumulate(global uint *total, uint value)
{
    *total = *total * 31 + value;
}

kernel void add(global uchar *sum, global const uchar *a, global const uchar *b)
{
    size_t i = get_global_id(0);
    sum[i] = a[i] + b[i];
}

kernel void add_constants(global uchar *sum, constant uchar *a, constant uchar *b)
{
    size_t i = get_global_id(0);
    sum[i] = a[i] + b[i];
}

kernel void sample(global int *out, constant int *in, int step)
{
    out[get_global_id(0)] = in[(get_global_id(0) + 1) * step - 1];
}

kernel void read_unless_null(global int *out, global int *a, constant int *b, global int *unused)
{
    out[0] = a ? *a : -1;
    out[1] = b ? *b : -1;
}

kernel void each_kind(global int *out, constant int *table, volatile local int *scratch, int scalar,
                      int3 vector, triple record)
{
    *scratch = *table;
    out[0] = *scratch;
    out[1] = scalar;
    out[2] = vector.z;
    out[3] = record.c;
}

/* Counts its items, and says what range they are in. */
kernel void describe_range(global uint *out)
{
    out[0] += 1;
    out[1] = get_work_dim();
    out[2] = get_global_size(0) * get_global_size(1) * get_global_size(2);
    out[3] = get_local_size(0) * get_local_size(1) * get_local_size(2);
    out[4] = get_global_id(0) + get_global_id(1) + get_global_id(2);
}

kernel void high_ids(global uint *out)
{
    for (uint d = 0; d < 3; d++)
        out[d] = get_global_id(d) >> 16 >> 16;
}

kernel void widen(global int *out, char a, uchar b, short c, ushort d)
{
    out[0] = a;
    out[1] = b;
    out[2] = c;
    out[3] = d;
}

#define FILL(array, count, first)                                   \
    for (uint i = get_local_id(0); i < count; i += get_local_size(0)) \
    array[i] = (uchar)(first + i + i / 251 + 3 * get_group_id(0))
#define COUNT_WRONG(array, count, first) \
    for (uint i = 0; i < count; i++)     \
    wrong += array[i] != (uchar)(first + i + i / 251 + 3 * get_group_id(0))

/* A group fills four areas of local memory. Each item then counts the bytes that are wrong. */
kernel void four_areas(global int *out, volatile local uchar *a, uint a_size,
                       volatile local uchar *b, volatile local uchar *c, uint2 sizes)
{
    volatile local uchar own[100];
    int wrong = 0;
    FILL(a, a_size, 10);
    FILL(own, 100, 70);
    FILL(b, sizes.x, 130);
    FILL(c, sizes.y, 190);
    barrier(CLK_LOCAL_MEM_FENCE);
    COUNT_WRONG(a, a_size, 10);
    COUNT_WRONG(own, 100, 70);
    COUNT_WRONG(b, sizes.x, 130);
    COUNT_WRONG(c, sizes.y, 190);
    out[get_global_id(0)] = wrong;
}

/* The volatile keeps the compiler from assuming the answer. */
#define MISALIGNMENT(pointer) (address = (size_t)pointer, (int)(address % sizeof *pointer))

kernel void misalignments(global int *out, local char *a, local int16 *b, local char *c,
                          local int *d, global int16 *e, constant int16 *f)
{
    volatile size_t address;
    *a = *c = 1;
    out[0] = MISALIGNMENT(b);
    out[1] = MISALIGNMENT(d);
    out[2] = MISALIGNMENT(e);
    out[3] = MISALIGNMENT(f);
}
