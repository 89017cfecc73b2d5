/* Programs from SPIR-V, and the two modules that the tests of the API calls use. */
#ifndef IL_H
#define IL_H

#include "assembler.h"
#include "lib/query.h"
#include "poclu_extensions.h"

/* N in the newest SPIR-V 1.N that the tests know. */
#define IL_NEWEST 6
/* Does the device list SPIR-V 1.`minor`? */
bool il_has_version(int minor);
bool il_takes_spirv(void);
/* Skips unless the device can build SPIR-V, from clCreateProgramWithIL or cl_khr_il_program. */
void il_require(void);

/* For the device's address width. IL_OLDEST is the oldest version that it lists. */
#define IL_OLDEST (-1)
struct il_module *il_module(const char *text, int minor);
cl_program il_program(const struct il_module *module);
/* Builds the program and returns it. */
cl_program il_built(cl_program program);

/* kernel void add(global uint *out, uint value) { out[id] = id + value + bias; }
 * `more` is text to add to the module. */
struct il_module *il_add_module(cl_uint bias, const char *more);
void il_check_add(cl_program program, cl_uint bias);

/* kernel void constants(global uint *out) stores specialization constants in these places.
 * SPEC_ULONG fills two, low half first, and is there only on a device with 64-bit integers. */
enum { SPEC_BOOL, SPEC_UCHAR, SPEC_USHORT, SPEC_UINT, SPEC_FLOAT, SPEC_ULONG, SPEC_PLACES = 7 };
/* The ids are neither the places nor in their order. */
#define SPEC_ID(place) (100 - 7 * (cl_uint)(place))
extern const cl_uint il_defaults[SPEC_PLACES];
cl_program il_constants_program(void);

#endif
