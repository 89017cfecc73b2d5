/* Lies about sub-devices. */
#include "lie.h"

#define SUB_DEVICE_SAYS(name, query, type, wrong) \
    WRONG_ANSWER(name, clGetDeviceInfo, query, type, is_sub_device(device) ? (wrong) : truth)
#define PARENT_OF(device) HANDLE(cl_device_id, device_fact(device, CL_DEVICE_PARENT_DEVICE))

/* A sub-device has the compute units that it was given. */
SUB_DEVICE_SAYS(sub_device_all_units, CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint,
                device_fact(PARENT_OF(device), param_name))
/* A sub-device names its parent. */
SUB_DEVICE_SAYS(sub_device_no_parent, CL_DEVICE_PARENT_DEVICE, cl_device_id, NULL)
/* Each retain counts. */
SUB_DEVICE_SAYS(sub_device_count_stays_one, CL_DEVICE_REFERENCE_COUNT, cl_uint, 1)
/* A sub-device reports how it was made. */
WRONG_ANSWER(sub_device_always_equally, clGetDeviceInfo, CL_DEVICE_PARTITION_TYPE, intptr_t,
             truth == CL_DEVICE_PARTITION_BY_COUNTS ? CL_DEVICE_PARTITION_EQUALLY : truth)
/* The count can be asked for alone. */
AFTER(partition_count_alone_one, clCreateSubDevices, !out_devices && num_devices_ret,
      *num_devices_ret = 1)
/* Too little room is CL_INVALID_VALUE. */
WRONG_CODE(partition_room_code, clCreateSubDevices, out_devices && num_devices, CL_INVALID_VALUE,
           CL_DEVICE_PARTITION_FAILED)
/* Too many compute units are CL_INVALID_DEVICE_PARTITION_COUNT. */
WRONG_CODE(partition_count_code, clCreateSubDevices, true, CL_INVALID_DEVICE_PARTITION_COUNT,
           CL_INVALID_OPERATION)
/* A queue is on the sub-device that it was made for. */
WRONG_ANSWER(sub_device_queue_on_parent, clGetCommandQueueInfo, CL_QUEUE_DEVICE, cl_device_id,
             is_sub_device(truth) ? PARENT_OF(truth) : truth)
/* So is a context. */
WRONG_ANSWER(sub_device_context_on_parent, clGetContextInfo, CL_CONTEXT_DEVICES, cl_device_id,
             is_sub_device(truth) ? PARENT_OF(truth) : truth)
/* A sub-device runs the whole of a launch. */
BEFORE(sub_device_runs_its_share, clEnqueueNDRangeKernel,
       work_dim == 1 && at(global_work_size, 0) > 1 &&
           is_sub_device(HANDLE(cl_device_id, queue_fact(command_queue, CL_QUEUE_DEVICE))),
       SET_WORK(global_work_size, 0, global_work_size[0] / 2), local_work_size = NULL)

/* Releasing a sub-device counts. */
RETURNS(sub_device_release_ignored, clReleaseDevice, is_sub_device(device), CL_SUCCESS)
