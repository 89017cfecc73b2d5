/* Lines that a hook puts in front of a program's source, and that its caller never sees. */
#ifndef LIAR_PREAMBLE_H
#define LIAR_PREAMBLE_H

#include "facts.h"

/* The strings of clCreateProgramWithSource as one, to be freed; NULL if they are not valid. */
char *joined_source(cl_uint count, const char **strings, const size_t *lengths);
/* The real driver's CL_PROGRAM_SOURCE, to be freed; NULL if there is none. */
char *source_of(cl_program program);
/* clCreateProgramWithSource with lines in front, and a clGetProgramInfo that hides them. */
cl_program create_with_preamble(const char *preamble, POCLU_PARAMETERS_clCreateProgramWithSource);
cl_int hide_preamble(POCLU_PARAMETERS_clGetProgramInfo);

#endif
