/* Work-group sizes for the written kernels. */
#ifndef COMPILER_GROUPS_H
#define COMPILER_GROUPS_H

#include "poclu.h"

/* The largest work-group of one dimension that the kernel may have. */
size_t largest_group(cl_kernel kernel);
/* The wanted size, halved until the kernel may have it. */
size_t group_of_at_most(cl_kernel kernel, size_t wanted);

#endif
