/* Running one function on several threads at once. A check may fail on any of them. */
#ifndef THREADS_H
#define THREADS_H

#include "lib/devices.h"

#define THREADS 4

/* Starts the threads together, and returns when all have. `self` counts from 0. */
void threads_run(void (*work)(unsigned self, void *shared), void *shared);
/* Returns once every thread has called it. */
void threads_meet(void);
/* Skips on OpenCL 1.0, which did not promise thread safety, and makes poclu's context and queue,
 * which the threads may then use. */
void threads_prepare(void);

#endif
