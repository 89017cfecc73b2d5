/* The kernels that call a function at each width. kernels/math_lanes.cl has their parameters. */
#ifndef MATH_KERNELS_H
#define MATH_KERNELS_H

#include "rules.h"

/* For math_cases() and packs: no limit to one family. */
#define MATH_EVERY_FAMILY (-1)

struct math_kernels {
    cl_kernel by_width[MATH_WIDTHS];
    size_t group_size; /* 0 leaves it to the driver */
};

/* The program that a family shares for one type. The first case that needs it builds it. */
struct math_pack {
    int family;
    bool tried;
    cl_program whole;
};

bool math_is_in_pack(const struct math_function *function, int family, enum math_type type,
                     enum math_form form);
/* Quick to compile: from one program for the family, with one work-item to a group. */
struct math_kernels math_packed_kernels(const struct math_rules *rules, struct math_pack *pack);
/* Quick to run: a kernel for each width, which the driver may vectorise. */
struct math_kernels math_own_kernels(const struct math_rules *rules);
/* How many regions the kernels' `out` needs, and how many of the first hold results. */
size_t math_result_regions(const struct math_rules *rules);
size_t math_out_regions(const struct math_rules *rules);

#endif
