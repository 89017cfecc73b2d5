/* The kernels that the tests of command-buffers record, and their results on the host. */
#ifndef RECORDED_H
#define RECORDED_H

#include "lib/command_buffers.h"
#include "lib/hold.h"
#include "lib/query.h"

#define ITEMS 8
#define DATA_SIZE (ITEMS * sizeof(cl_uint))

/* A buffer, and what it must hold. */
struct data {
    cl_mem buffer;
    cl_uint want[ITEMS];
};
struct data *data_new(void);
#define CHECK_DATA(data) \
    CHECK_ARRAY((cl_uint *)poclu_read((data)->buffer, DATA_SIZE), (data)->want, ITEMS)

/* scale(data, x) makes each element 3 * element + x. A NULL buffer leaves the arguments unset. */
cl_kernel scale_kernel(cl_mem buffer, cl_uint x);
void scale_set(cl_kernel kernel, cl_mem buffer, cl_uint x);
void scale_on_host(struct data *data, cl_uint x);
extern const size_t scale_global[1], scale_local[1];
/* Records a launch after the sync-point, which may be NULL, and returns its own. */
cl_sync_point_khr scale_record(cl_command_buffer_khr commands, cl_kernel kernel,
                               const cl_sync_point_khr *after);
/* A finalized command-buffer with one launch. */
cl_command_buffer_khr scale_commands(cl_command_queue queue, cl_bitfield flags, cl_mem buffer,
                                     cl_uint x);

/* describe(out, scratch) writes its range to a buffer of RANGE_SIZE bytes. */
#define RANGE_SIZE (10 * sizeof(cl_uint))
cl_kernel describe_kernel(cl_mem out);
/* Skips unless the kernel can have work-groups of this many items. */
void describe_require(cl_kernel kernel, size_t items);
void describe_check(cl_mem out, cl_uint dimensions, const struct poclu_range *range);

struct queried of_commands(cl_command_buffer_khr commands);

/* ---- cl_khr_command_buffer_mutable_dispatch, whose structures differ between headers ---- */

struct new_argument {
    cl_uint index;
    size_t size;
    const void *value;
};

struct dispatch_config {
    cl_mutable_command_khr command;
    cl_uint argument_count, svm_argument_count, exec_info_count, dimensions;
    const struct new_argument *arguments, *svm_arguments, *exec_infos;
    const size_t *offset, *global, *local;
};

/* Skips the program unless the device has the extension with today's structures. */
void mutable_require(void);
/* For CASE_IF: whether the device can update these fields. */
bool mutable_has(cl_bitfield fields);
cl_int mutable_update(cl_command_buffer_khr commands, struct dispatch_config config);

#endif
