/* Devices, contexts and queues other than the ones that poclu provides. */
#ifndef DEVICES_H
#define DEVICES_H

#include "lib/query.h"

/* The platform's OpenCL version, as in 120 or 300. */
int platform_version(void);
/* The platform's devices of these types. There may be none. */
cl_device_id *devices_of_type(cl_device_type type, cl_uint *count);
bool devices_include(const cl_device_id *devices, size_t count, cl_device_id device);
/* Checks that two lists hold the same devices, in any order. `want` has no duplicates. */
void devices_check_same(const cl_device_id *got, size_t got_count, const cl_device_id *want,
                        size_t want_count);
/* CL_DEVICE_TYPE of the device under test, without the CL_DEVICE_TYPE_DEFAULT that it may hold. */
cl_device_type device_type(void);
/* The first type of CPU, GPU and accelerator of which the platform has no device, else 0. */
cl_device_type devices_missing_type(void);

/* What the device under test reports. Each gives CASE_IF the words for its skip. */
bool device_is_not_custom(void);
bool device_has_compiler(void);
bool device_has_native_kernels(void);
bool device_has_sub_groups(void);
bool device_has_timers(void);
bool device_has_queue_properties(cl_command_queue_properties properties);
/* The query for this feature gives 0. */
bool device_lacks(cl_device_info query, const char *feature);
bool device_lacks_svm(void);
bool device_lacks_il(void);

/* Does the device say that this scheme can partition it into two or more sub-devices? */
bool device_splits(cl_device_id device, cl_device_partition_property scheme);
/* They last for the program, unless the test releases them. A driver that deletes one while its
 * last command is finishing then fails the cases about that, and not any case at random. */
cl_device_id *device_split(cl_device_id parent, const cl_device_partition_property *how,
                           cl_uint *count);
/* Two sub-devices or more of the device under test, by any scheme that counts compute units. */
bool device_has_halves(void);
const cl_device_partition_property *device_halving(void);
cl_device_id *device_halves(void);

/* The size of the device's largest type, which bounds alignments and fill patterns. */
size_t device_largest_type(void);

cl_context context_for(cl_device_id device);
cl_command_queue queue_for(cl_context context, cl_device_id device);
cl_mem buffer_in(cl_context context, const void *data, size_t size);
/* A copy of the start of the buffer, by a blocking read on this queue. */
void *read_through(cl_command_queue queue, cl_mem buffer, size_t size);

/* One kernel, add(sum, x, y), for work on any queue: sum[i] = x[i] + y + EXTRA, in cl_uints.
 * EXTRA is 0 unless the build options define it. */
extern const char add_source[];
/* Skips if there is no compiler, since recorded binaries serve only poclu's context. */
cl_program add_program(cl_context context);
cl_kernel add_kernel(cl_context context);
void add_enqueue(cl_command_queue queue, cl_kernel kernel, cl_mem sum, cl_mem x, cl_uint y,
                 size_t count);
/* Runs it on new buffers, and checks the result. */
void add_check(cl_command_queue queue, cl_kernel kernel, cl_uint y, cl_uint extra);

#endif
