/* Comes before each source of this stage. A parent's first arguments are PARENT. */
#define PARENT global int *out, global int *refusals
#define TRY(call) if ((call) != CLK_SUCCESS) atomic_inc(refusals)
#define ENQUEUE(flag, ...) TRY(enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_##flag, __VA_ARGS__))
#define ONE ndrange_1D(1)
