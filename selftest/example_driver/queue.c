/* Command-queues, and the commands that only order other commands. */
#include "driver.h"

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties flags, cl_int *errcode_ret)
{
    if (!is(context, CONTEXT))
        return refused(CL_INVALID_CONTEXT, errcode_ret);
    if (device != &the_device)
        return refused(CL_INVALID_DEVICE, errcode_ret);
    if (flags & ~QUEUE_FLAGS)
        return refused(CL_INVALID_VALUE, errcode_ret);

    cl_command_queue queue = new_object(sizeof *queue, QUEUE, context, NULL);
    if (queue)
        queue->flags = flags;
    return created(queue, errcode_ret);
}

/* A well-formed request for a device queue is valid, but not supported. */
static cl_int read_properties(const cl_queue_properties *p, cl_command_queue_properties *flags)
{
    const cl_bitfield on_device = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    int num_flags = 0, num_sizes = 0;
    for (; p && *p; p += 2) {
        if (*p == CL_QUEUE_PROPERTIES && !num_flags++)
            *flags = p[1];
        else if (*p != CL_QUEUE_SIZE || num_sizes++)
            return CL_INVALID_VALUE;
    }
    if ((*flags & ~(CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE_DEFAULT)) == on_device)
        return CL_INVALID_QUEUE_PROPERTIES;
    return num_sizes ? CL_INVALID_VALUE : CL_SUCCESS;
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties *properties,
                                                    cl_int *errcode_ret)
{
    cl_command_queue_properties flags = 0;
    cl_int error = read_properties(properties, &flags);
    if (error)
        return refused(error, errcode_ret);

    cl_command_queue queue = clCreateCommandQueue(context, device, flags, errcode_ret);
    if (queue && properties) {
        queue->properties_size = *properties ? sizeof queue->properties : sizeof *properties;
        memcpy(queue->properties, properties, queue->properties_size);
    }
    return queue;
}

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t size,
                             void *value, size_t *size_ret)
{
    if (!is(queue, QUEUE))
        return CL_INVALID_COMMAND_QUEUE;
    switch (name) {
    case CL_QUEUE_CONTEXT:
        return ANSWER(cl_context, queue->object.context);
    case CL_QUEUE_DEVICE:
        return ANSWER(cl_device_id, &the_device);
    case CL_QUEUE_REFERENCE_COUNT:
        return ANSWER(cl_uint, references(queue));
    case CL_QUEUE_PROPERTIES:
        return ANSWER(cl_command_queue_properties, queue->flags);
    case CL_QUEUE_PROPERTIES_ARRAY:
        return ANSWER_BYTES(queue->properties, queue->properties_size);
    case CL_QUEUE_DEVICE_DEFAULT:
        return ANSWER(cl_command_queue, NULL);
    case CL_QUEUE_SIZE:
        return CL_INVALID_COMMAND_QUEUE; /* it is no device queue */
    default:
        return CL_INVALID_VALUE;
    }
}

/* Each command is submitted as soon as it is ready, so none waits for a flush. */
cl_int clFlush(cl_command_queue queue)
{
    return is(queue, QUEUE) ? CL_SUCCESS : CL_INVALID_COMMAND_QUEUE;
}

cl_int clFinish(cl_command_queue queue)
{
    struct command marker = {.type = CL_COMMAND_MARKER, .blocking = CL_TRUE};
    return enqueue(queue, &marker, 0, NULL, NULL);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint num_waits, const cl_event *waits,
                                   cl_event *event)
{
    return enqueue(queue, &(struct command){.type = CL_COMMAND_MARKER}, num_waits, waits, event);
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint num_waits,
                                    const cl_event *waits, cl_event *event)
{
    return enqueue(queue, &(struct command){.type = CL_COMMAND_BARRIER}, num_waits, waits, event);
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event *event)
{
    if (is(queue, QUEUE) && !event)
        return CL_INVALID_VALUE;
    return clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
}

cl_int clEnqueueBarrier(cl_command_queue queue)
{
    return clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL);
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event *events)
{
    if (is(queue, QUEUE) && (!count || !events))
        return CL_INVALID_VALUE;
    cl_int error = clEnqueueBarrierWithWaitList(queue, count, events, NULL);
    return error == CL_INVALID_EVENT_WAIT_LIST ? CL_INVALID_EVENT : error;
}
