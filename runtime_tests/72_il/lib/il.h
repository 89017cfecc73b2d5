/* Programs made from the module of module.h. */
#ifndef IL_H
#define IL_H

#include "module.h"

bool il_takes_spirv(void);
/* Skips unless clCreateProgramWithIL takes SPIR-V and the device can build it. */
void il_require(void);
cl_program il_program(cl_uint bias);
/* Builds the program and returns it. */
cl_program il_built(cl_program program);
void il_check_add(cl_program program, cl_uint bias);

#endif
