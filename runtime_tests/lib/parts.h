/* Kernels from a source that several cases share, so that one of them cannot fail the others. */
#ifndef PARTS_H
#define PARTS_H

#include "poclu.h"

/* The kernel from the whole source. If that does not build, it comes from the source without the
 * functions that it does not need. A function has its braces on lines of their own. */
cl_kernel parts_kernel(const char *source, const char *options, const char *name);

#endif
