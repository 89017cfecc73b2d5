/* Every math kernel has these parameters. Each buffer is a row of regions of `region` bytes: `in`
 * has one for each argument, and `out` one for each result and width. */
#define PARAMETERS global const char *in, global char *out, uint region, uint width, uint function

#define IN(T, r) ((global const T *)(in + (r) * region))
#define OUT(T, r) ((global T *)(out + (r) * region))

/* Work-item i takes vector i. Vectors of three are packed. */
#define GET(T, V, r) IN(V, r)[i]
#define PUT(T, V, r, value) OUT(V, r)[i] = value
#define GET3(T, V, r) (V)(IN(T, r)[3 * i], IN(T, r)[3 * i + 1], IN(T, r)[3 * i + 2])
#define PUT3(T, V, r, value) \
    OUT(T, r)[3 * i] = (value).s0, OUT(T, r)[3 * i + 1] = (value).s1, OUT(T, r)[3 * i + 2] = (value).s2

/* On a CPU device, a kernel's body is a function. pocl compiles three copies of whatever it can
 * inline into a kernel, while Intel's compiler is far slower over functions that it has to keep. */
#if defined cl_intel_vec_len_hint && __OPENCL_C_VERSION__ >= 120
#define APART static __attribute__((always_inline))
#elif defined __clang__
#define APART __attribute__((noinline))
#else
#define APART
#endif
#define CALL(body) body(in, out, region, width, function, get_global_id(0))
