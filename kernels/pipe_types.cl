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

#ifdef ONLY_TYPE
#define EXPANDED(T) PACKETS_OF(T)
EXPANDED(ONLY_TYPE)
#else
PACKETS_OF(char) PACKETS_OF(ushort) PACKETS_OF(int) PACKETS_OF(float)
PACKETS_OF(uchar2) PACKETS_OF(short4) PACKETS_OF(float4) PACKETS_OF(uint16)
PACKETS_OF(three) PACKETS_OF(mixed) PACKETS_OF(largest)
#if !defined __EMBEDDED_PROFILE__ || defined cles_khr_int64 || defined __opencl_c_int64
PACKETS_OF(long)
#endif
#endif
