/* The kernels that several tests share (see kernels.c), and short ways to launch them without
 * waiting. */
#ifndef KERNELS_H
#define KERNELS_H

#include "lib/devices.h"

cl_program kernel_program(const char *name);
cl_kernel kernel_named(const char *name);
#define SET_ARG(kernel, index, variable) \
    CHECK_CL_ERROR(clSetKernelArg(kernel, index, sizeof(variable), &(variable)))
/* Sets the first three arguments. */
void kernel_set_buffers(cl_kernel kernel, cl_mem first, cl_mem second, cl_mem third);
/* A new `store` kernel with its arguments set: out[index] = value. */
cl_kernel kernel_storing(cl_mem out, cl_int index, cl_int value);
/* Sets the arguments of `each_kind` but one, or all for -1. It then stores first, first + 1... */
void kernel_set_each_kind(cl_kernel kernel, cl_mem out, cl_int first, int but);
#define EACH_KIND_ARGS 6
#define EACH_KIND_SIZE (4 * sizeof(cl_int))
void kernel_check_each_kind(cl_mem out, cl_int first);

/* On poclu_queue(), in groups of one. */
void kernel_enqueue(cl_kernel kernel, size_t items);
/* What `add` and `add_constants` make of their inputs. */
unsigned char *kernel_sum(const void *a, const void *b, size_t size);

size_t kernel_group_limit(cl_kernel kernel);
/* CL_DEVICE_MAX_WORK_ITEM_SIZES */
size_t kernel_item_limit(cl_uint dimension);
/* The largest value of the device's size_t that the host's can hold. */
size_t kernel_size_max(void);
cl_command_queue kernel_foreign_queue(void);

static inline size_t smaller(cl_ulong a, cl_ulong b)
{
    return (size_t)(a < b ? a : b);
}

#endif
