/* Lies about queues on the device. */
#include "source_lie.h"

#define IS_ON_DEVICE(queue) (queue_fact(queue, CL_QUEUE_PROPERTIES) & CL_QUEUE_ON_DEVICE)

/* A device queue reports its size and its properties. */
WRONG_ANSWER(device_queue_size_zero, clGetCommandQueueInfo, CL_QUEUE_SIZE, cl_uint, 0)
WRONG_ANSWER(device_queue_hides_default, clGetCommandQueueInfo, CL_QUEUE_PROPERTIES, cl_bitfield,
             truth & ~CL_QUEUE_ON_DEVICE_DEFAULT)
/* Every queue knows the default one. */
WRONG_ANSWER(host_queue_knows_no_default, clGetCommandQueueInfo, CL_QUEUE_DEVICE_DEFAULT,
             cl_command_queue, IS_ON_DEVICE(command_queue) ? truth : NULL)
/* The default queue can be replaced. */
RETURNS(default_queue_stays, clSetDefaultDeviceCommandQueue,
        context && device && IS_ON_DEVICE(command_queue), CL_SUCCESS)
/* The host cannot use a device queue. */
RETURNS(device_queue_finish_accepted, clFinish, IS_ON_DEVICE(command_queue), CL_SUCCESS)
/* A device queue is out of order. */
BEFORE(device_queue_in_order_accepted, clCreateCommandQueueWithProperties,
       property(properties, CL_QUEUE_PROPERTIES) == CL_QUEUE_ON_DEVICE,
       cl_queue_properties fixed[] = {CL_QUEUE_PROPERTIES,
                                      CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
                                      0};
       properties = fixed)
/* A child runs over the range that it was given. */
REDEFINES(child_range_loses_offset, "ndrange_1D",
          "(...) ({ ndrange_t liar_r = liar_real(__VA_ARGS__); liar_r.globalWorkOffset[0] = 0; "
          "liar_r; })")
/* Any work-item may enqueue. */
REDEFINES(child_only_from_first_item, "enqueue_kernel",
          "(...) (get_global_id(0) == get_global_offset(0) ? liar_real(__VA_ARGS__) : CLK_SUCCESS)")
/* An event that was made on the device is valid. */
REDEFINES(device_event_invalid, "is_valid_event", "(e) false")
/* A child that was accepted runs. */
REDEFINES(child_never_runs, "enqueue_kernel", "(...) CLK_SUCCESS")
