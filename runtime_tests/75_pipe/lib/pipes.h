/* Pipes of consecutive numbers, filled and emptied by one work-item. */
#ifndef PIPES_H
#define PIPES_H

#include "poclu.h"

/* Skips the program on a device without pipes. */
void pipes_require(void);
cl_mem pipes_new(cl_uint packet_size, cl_uint packets);
/* From kernels/pipe_packets.cl. */
cl_kernel pipes_kernel(const char *name);

/* Tries to write `count` numbers from `first` on. The first `fitting` succeed and the rest fail. */
void pipes_write(cl_mem pipe, cl_uint first, cl_uint count, cl_uint fitting);
/* Tries to read `count` packets. The first `present` succeed and the rest fail. */
cl_uint *pipes_read(cl_mem pipe, cl_uint count, cl_uint present);
/* The pipe holds just these numbers, in order, and is empty afterwards. */
void pipes_check_holds(cl_mem pipe, cl_uint first, cl_uint count);
/* The numbers below `count` are all there, in unbroken runs that may come in any order. */
void pipes_check_runs(const cl_uint *values, cl_uint count, cl_uint run);

#endif
