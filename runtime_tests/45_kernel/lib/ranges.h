/* Launches that are compared with the host's model of a range. In these, as in LAUNCH(), a range
 * has as many dimensions as .global has sizes, and with no .local the driver chooses. */
#ifndef RANGES_H
#define RANGES_H

#include "kernels.h"

/* The kernel `record` of kernels/kernel_ranges.cl. Only -D OPENCL_C_2 allows uneven groups. */
struct recorder {
    cl_kernel kernel;
    bool opencl_c_2;
};
struct recorder range_recorder(void);
struct recorder range_recorder_2(const char *more_options);
/* `record`, with these attributes in its declaration. */
struct recorder range_recorder_with(const char *attributes);

/* With --small, a range of the same shape with fewer work-items. */
struct poclu_range range_sized(const struct poclu_range *range);
/* Makes the groups one item wide wherever the kernel or the device cannot take them. */
struct poclu_range range_fitted(cl_kernel kernel, const struct poclu_range *range);
/* Every item runs once, and all its work-item functions are right. Returns the local size used. */
const size_t *range_check(struct recorder recorder, const struct poclu_range *range);
/* Every item runs once, and its ids agree. This takes only a byte for each item. */
void range_check_large(const struct poclu_range *range);

#endif
