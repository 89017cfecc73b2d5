/* A module in the device's oldest SPIR-V and its address width, assembled without tools.
 *
 *   kernel void add(global uint *out, uint value) { out[id] = id + value + BIAS; }
 *   kernel void constants(global uint *out);  stores the specialization constants, in order
 *   kernel void arithmetic(global uint *out, uint x);  stores x OP 6, for each of il_operations
 *   kernel void fields(global uint *out, struct { uint a; ulong b; } s) { *out = s.a + s.b; }
 *
 * On a device with no 64-bit integers there is no `fields`, and SPEC_ULONG is not a constant. */
#ifndef MODULE_H
#define MODULE_H

#include "lib/query.h"

struct il_module {
    cl_uint *words;
    size_t size; /* in bytes */
};

/* What `constants` stores. SPEC_ULONG fills two places, low half first. */
enum { SPEC_BOOL, SPEC_UCHAR, SPEC_USHORT, SPEC_UINT, SPEC_FLOAT, SPEC_ULONG, SPEC_PLACES = 7 };
/* The ids are neither the places nor in their order. */
#define SPEC_ID(place) (100 - 7 * (cl_uint)(place))
extern const cl_uint il_defaults[SPEC_PLACES];

/* Each result is for x = IL_X. The names that start with F work on x as a signed float. */
#define IL_X (-1005u)
enum { IL_OPERATIONS = 16 };
extern const struct il_operation {
    const char *name;
    cl_uint opcode, result;
} il_operations[IL_OPERATIONS + 1];

/* N for the oldest SPIR-V 1.N that the device lists, or -1. */
int il_oldest_spirv(void);
/* The module declares the SPIR-V extension, if one is given. */
struct il_module il_assemble(cl_uint bias, const char *extension);

#endif
