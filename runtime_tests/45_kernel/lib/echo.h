/* Kernels that store each argument that they get by value, for the host to compare. */
#ifndef ECHO_H
#define ECHO_H

#include "kernels.h"

/* Bytes gap_start to gap_end of a value are padding. A list of these ends with no type. */
struct echoed {
    const char *type;
    size_t size, gap_start, gap_end;
};

const char *echo_source(const char *name, const struct echoed *values);
/* Launches twice, with other values the second time. */
void echo_check(cl_program program, const char *name, const struct echoed *values);

#endif
