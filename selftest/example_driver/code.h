/* What the driver and a program's code know of each other. */
#ifndef EXAMPLE_CODE_H
#define EXAMPLE_CODE_H

#include <stddef.h>

/* A binary names its processor, so that the driver can refuse code for another. */
#if defined __x86_64__
#define PROCESSOR "x86_64"
#elif defined __aarch64__
#define PROCESSOR "aarch64"
#elif defined __arm__
#define PROCESSOR "arm"
#elif defined __riscv
#define PROCESSOR "riscv"
#else
#define PROCESSOR "other"
#endif

enum address_space { VALUE, GLOBAL, CONSTANT, LOCAL };

struct parameter {
    unsigned address_space, size;
};

/* Each work-group is one work-item. */
struct work_item {
    size_t dimensions, offset[3], size[3], group[3];
};

struct kernel_code {
    const char *name;
    const struct parameter *parameters;
    unsigned num_parameters, local_size, required_size[3];
    struct work_item *work_item;        /* what the work-item functions answer from */
    void (*run)(const char *arguments); /* one work-item; the arguments have no padding */
};

/* The code starts with the offset of this function, in 32 bits. It describes each kernel, unless
 * the array is NULL, and returns their number. */
typedef unsigned list_kernels_fn(struct kernel_code *kernels);

#endif
