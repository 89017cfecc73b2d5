/* Device queues, and the kernels that enqueue to them. */
#ifndef PARENTS_H
#define PARENTS_H

#include "poclu.h"

#define ON_DEVICE (CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)

/* Skips the program on a device without device-side enqueue. */
void parents_require(void);
bool parents_can_replace_default(void);
bool parents_has_two_queues(void);
/* A device queue with these properties beside ON_DEVICE, and room for many children. */
cl_command_queue parents_queue(cl_command_queue_properties properties);
/* Builds the source after kernels/device_enqueue_prelude.cl. */
cl_kernel parents_kernel(const char *source, const char *name);

/* Runs a kernel whose only arguments are PARENT, and returns `out`, which starts as zeros. Checks
 * that its event ends as CL_COMPLETE, and that no enqueue was refused. */
cl_int *parents_run(cl_kernel kernel, size_t items, size_t group, size_t count);
/* The array holds 1, 2, 3 and so on. */
void parents_check_counting(const cl_int *out, int count);

#endif
