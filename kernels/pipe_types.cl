typedef struct { char bytes[3]; } three;
typedef struct { int a; short b; char c, d; uint e; } mixed;
typedef struct { int words[256]; } largest;

#define PACKETS_OF(T)                                                             \
    kernel void put_##T(write_only pipe T p, global const T *values, uint count)  \
    {                                                                             \
        for (uint i = 0; i < count; i++)                                          \
            write_pipe(p, &values[i]);                                            \
    }                                                                             \
    kernel void get_##T(read_only pipe T p, global T *values, uint count)         \
    {                                                                             \
        for (uint i = 0; i < count; i++)                                          \
            read_pipe(p, &values[i]);                                             \
    }

PACKETS_OF(char) PACKETS_OF(ushort) PACKETS_OF(int) PACKETS_OF(float)
PACKETS_OF(uchar2) PACKETS_OF(short4) PACKETS_OF(float4) PACKETS_OF(uint16)
PACKETS_OF(three) PACKETS_OF(mixed) PACKETS_OF(largest)
#if !defined __EMBEDDED_PROFILE__ || defined cles_khr_int64 || defined __opencl_c_int64
PACKETS_OF(long)
#endif

#define FOUR(X, p) X(p##0), X(p##1), X(p##2), X(p##3)
#define SIXTEEN(X) FOUR(X, a), FOUR(X, b), FOUR(X, c), FOUR(X, d)
#define PARAMETER(p) write_only pipe int p
#define PUT(p) write_pipe(p, &value), value++

kernel void put_sixteen(SIXTEEN(PARAMETER))
{
    int value = 0;
    SIXTEEN(PUT);
}
