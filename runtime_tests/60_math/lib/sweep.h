/* Sends a case's inputs through the device in batches, and judges what comes back. */
#ifndef MATH_SWEEP_H
#define MATH_SWEEP_H

#include "inputs.h"
#include "kernels.h"

/* A short sweep uses the plainest calls and no threads. A long one uses all that is quick. */
void math_sweep(const struct math_inputs *inputs, const struct math_kernels *kernels, bool is_long);

#endif
