/* Lies about command queues. */
#include "lie.h"

/* Unknown property bits are CL_INVALID_VALUE. */
BEFORE(queue_unknown_bits_accepted, clCreateCommandQueue, properties > 15, properties &= 3)
/* No device is CL_INVALID_DEVICE. */
WRONG_ERRCODE(queue_device_code, clCreateCommandQueueWithProperties, true, CL_INVALID_DEVICE,
              CL_INVALID_VALUE)
/* No context is CL_INVALID_CONTEXT. */
WRONG_ERRCODE(queue_context_code, clCreateCommandQueue, true, CL_INVALID_CONTEXT, CL_INVALID_DEVICE)
/* A list of properties may be empty. */
RETURNS(queue_empty_properties_refused, clCreateCommandQueueWithProperties,
        properties && !properties[0], REFUSE(CL_INVALID_VALUE))
/* An unknown property is CL_INVALID_VALUE. */
BEFORE(queue_unknown_property_accepted, clCreateCommandQueueWithProperties,
       properties && properties[0] && properties[0] != CL_QUEUE_PROPERTIES &&
           properties[0] != CL_QUEUE_SIZE,
       properties = NULL)
/* Properties combine. */
BEFORE(queue_both_properties_lose_one, clCreateCommandQueue, properties == 3,
       properties = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
/* A list can ask for profiling. */
BEFORE(queue_list_loses_profiling, clCreateCommandQueueWithProperties,
       property(properties, CL_QUEUE_PROPERTIES) == CL_QUEUE_PROFILING_ENABLE, properties = NULL)
/* The properties are those that were asked for. */
WRONG_ANSWER(queue_hides_out_of_order, clGetCommandQueueInfo, CL_QUEUE_PROPERTIES, cl_bitfield,
             truth & ~CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
/* The list of properties comes back with its terminator. */
AFTER(queue_properties_unterminated, clGetCommandQueueInfo,
      param_name == CL_QUEUE_PROPERTIES_ARRAY && param_value_size_ret && *param_value_size_ret,
      *param_value_size_ret -= sizeof(cl_properties))
/* A host queue has no size. */
RETURNS(queue_size_of_host_queue, clGetCommandQueueInfo,
        command_queue && param_name == CL_QUEUE_SIZE, ANSWER(cl_uint, 0))
/* Too little room is CL_INVALID_VALUE. */
IGNORES_ROOM(queue_device_ignores_room, clGetCommandQueueInfo, CL_QUEUE_DEVICE)
/* Each retain counts. */
WRONG_ANSWER(queue_count_stops_at_two, clGetCommandQueueInfo, CL_QUEUE_REFERENCE_COUNT, cl_uint,
             truth > 2 ? 2 : truth)
/* No queue is CL_INVALID_COMMAND_QUEUE. */
WRONG_CODE(flush_null_accepted, clFlush, true, CL_INVALID_COMMAND_QUEUE, CL_SUCCESS)
/* No queue is CL_INVALID_COMMAND_QUEUE. */
WRONG_CODE(queue_retain_null_code, clRetainCommandQueue, true, CL_INVALID_COMMAND_QUEUE,
           CL_INVALID_VALUE)
/* clFinish waits in an out-of-order queue too. */
RETURNS(finish_skips_out_of_order, clFinish, is_out_of_order(command_queue),
        real.clFlush(command_queue))
/* clFinish waits for work that was flushed before. */
AFTER(finish_skips_flushed, clFlush, true, mark(command_queue))
RETURNS(finish_skips_flushed, clFinish, is_marked(command_queue),
        (unmark(command_queue), CL_SUCCESS))
/* A queue is in order unless it was asked not to be. */
BEFORE(queue_secretly_out_of_order, clCreateCommandQueue, properties == CL_QUEUE_PROFILING_ENABLE,
       properties |= CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
WRONG_ANSWER(queue_secretly_out_of_order, clGetCommandQueueInfo, CL_QUEUE_PROPERTIES, cl_bitfield,
             truth == 3 ? CL_QUEUE_PROFILING_ENABLE : truth)

/* Queues are independent of one another. */
HOOK(queue_second_is_first, clCreateCommandQueue)
{
    static cl_command_queue first;
    if (lying(first && HANDLE(cl_context, queue_fact(first, CL_QUEUE_CONTEXT)) == context &&
              HANDLE(cl_device_id, queue_fact(first, CL_QUEUE_DEVICE)) == device &&
              queue_fact(first, CL_QUEUE_PROPERTIES) == properties)) {
        real.clRetainCommandQueue(first);
        REFUSE(CL_SUCCESS);
        return first;
    }
    cl_command_queue queue = PASS_ON(clCreateCommandQueue);
    if (!first && queue)
        real.clRetainCommandQueue(first = queue);
    return queue;
}

/* A queue knows its context. */
WRONG_ANSWER(queue_no_context, clGetCommandQueueInfo, CL_QUEUE_CONTEXT, cl_context, NULL)
/* An empty queue can be flushed. */
RETURNS(first_flush_refused, clFlush, call == 1, CL_INVALID_COMMAND_QUEUE)
/* The device's timer has the time base of profiling. */
AFTER(device_timer_in_microseconds, clGetDeviceAndHostTimer, true, *device_timestamp /= 1000)
/* A property that was set is set. */
RETURNS(set_property_does_nothing, clSetCommandQueueProperty, command_queue, CL_SUCCESS)
/* The call of a feature that the device lacks is CL_INVALID_OPERATION. */
WRONG_ERRCODE(absent_pipe_code, clCreatePipe, true, CL_INVALID_OPERATION, CL_INVALID_VALUE)
