/* Two devices in one context, each with a queue. */
#ifndef PAIR_H
#define PAIR_H

#include "lib/devices.h"

struct pair {
    cl_device_id device[2];
    cl_context context;
    cl_command_queue queue[2];
};

/* Makes two cases of a function: roots.NAME with another device of the platform, and halves.NAME
 * with two sub-devices. Each is skipped where there is no such pair. */
#define PAIR_CASES(function) PAIR_CASES_IF(true, function)
#define PAIR_CASES_IF(supported, function) \
    pair_cases(#function, function, (supported) ? NULL : poclu_unmet_need(#supported))
void pair_cases(const char *name, void (*function)(const struct pair *), const char *skip_reason);

/* Are both devices of this OpenCL version or a later one? */
bool pair_since(int version);
/* Do both devices answer this query with CL_TRUE? */
bool pair_has(cl_device_info query);
/* A sub-buffer that starts after `start` blocks, and has `count` of them. */
cl_mem pair_sub_buffer(const struct pair *two, cl_mem buffer, size_t start, size_t count);
/* In bytes: a multiple of the alignment that each device needs. */
size_t pair_block(const struct pair *two);

#endif
