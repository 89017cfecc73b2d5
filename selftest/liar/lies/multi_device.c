/* Lies about contexts with several devices. */
#include "lie.h"

/* Whether the queue's device is not the first of its context. */
static bool is_on_later_device(cl_command_queue queue)
{
    cl_device_id devices[64];
    cl_context context = HANDLE(cl_context, queue_fact(queue, CL_QUEUE_CONTEXT));
    return context &&
           real.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL) ==
               CL_SUCCESS &&
           devices[0] != HANDLE(cl_device_id, queue_fact(queue, CL_QUEUE_DEVICE));
}

/* A context has all of its devices. */
WRONG_ANSWER(context_counts_one_device, clGetContextInfo, CL_CONTEXT_NUM_DEVICES, cl_uint, 1)
/* So has a program. */
WRONG_ANSWER(program_counts_one_device, clGetProgramInfo, CL_PROGRAM_NUM_DEVICES, cl_uint, 1)
/* There is a binary's size for each device. */
AFTER(binary_sizes_of_first_device, clGetProgramInfo,
      param_name == CL_PROGRAM_BINARY_SIZES && param_value_size_ret &&
          *param_value_size_ret > sizeof(size_t),
      *param_value_size_ret = sizeof(size_t))
/* A build is for the devices that it names, and no others. */
BEFORE(build_first_device_only, clBuildProgram, device_list && num_devices > 1, num_devices = 1)
BEFORE(build_always_all_devices, clBuildProgram,
       device_list && num_devices && num_devices < program_fact(program, CL_PROGRAM_NUM_DEVICES),
       num_devices = 0, device_list = NULL)
/* Each device that was built for has a binary. */
AFTER(second_binary_size_zero, clGetProgramInfo,
      param_name == CL_PROGRAM_BINARY_SIZES && param_value &&
          param_value_size >= 2 * sizeof(size_t) &&
          program_fact(program, CL_PROGRAM_NUM_DEVICES) > 1,
      ((size_t *)param_value)[1] = 0)
/* Every device sees a buffer's latest contents, to the last byte. */
BEFORE(second_device_stale_byte, clEnqueueReadBuffer, is_on_later_device(command_queue) && size > 1,
       size--)
/* Migration to another device keeps the contents. */
AFTER(migration_to_second_spoils, clEnqueueMigrateMemObjects,
      !flags && is_on_later_device(command_queue), spoil(command_queue, mem_objects[0], 0))
/* A wait list orders commands across devices. */
BEFORE(second_device_does_not_wait, clEnqueueNDRangeKernel,
       event_wait_list && is_on_later_device(command_queue), num_events_in_wait_list = 0,
       event_wait_list = NULL)
/* A kernel of several devices needs to be told which one is meant. */
WRONG_CODE(group_info_guesses_device, clGetKernelWorkGroupInfo, !device, CL_INVALID_DEVICE,
           CL_SUCCESS)
