/* The objects that most tests start from, made with the dullest calls that will do. */
#include "internal.h"

/* A context is the most expensive thing to make, and holds what a driver's compiler has loaded. */
static cl_context lasting_context(void)
{
    cl_device_id device = poclu_device();
    cl_context made = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &poclu_err));
    poclu_keep_in(POCLU_PROCESS_SCOPE, made);
    return made;
}

cl_context poclu_context(void)
{
    if (!poclu_kept.context) {
        poclu_making_fixture = true;
        poclu_kept.context = lasting_context();
        poclu_making_fixture = false;
    }
    return poclu_kept.context;
}

cl_context poclu_other_context(void)
{
    if (!poclu_kept.other_context)
        poclu_kept.other_context = lasting_context();
    return poclu_kept.other_context;
}

/* A new driver may have written only one of the two ways to make a queue. */
cl_command_queue poclu_create_queue(cl_context in, cl_device_id device,
                                    cl_command_queue_properties properties, cl_int *status)
{
    const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, properties, 0};
    if (!POCLU_DRIVER_HAS(clCreateCommandQueue, in) &&
        POCLU_DRIVER_HAS(clCreateCommandQueueWithProperties, in))
        return clCreateCommandQueueWithProperties(in, device, properties ? list : NULL, status);
    return clCreateCommandQueue(in, device, properties, status);
}

cl_command_queue poclu_new_queue(cl_command_queue_properties properties)
{
    POCLU_SETUP_BEGIN();
    cl_command_queue made =
        MADE(poclu_create_queue(poclu_context(), poclu_device(), properties, &poclu_err));
    POCLU_SETUP_END();
    return made;
}

cl_command_queue poclu_queue(void)
{
    if (!poclu_kept.queue) {
        poclu_context();
        poclu_making_fixture = true;
        poclu_kept.queue = poclu_keep(poclu_new_queue(0));
        poclu_making_fixture = false;
    }
    return poclu_kept.queue;
}

/* By copy and not by a write, so that it works while the queue is held behind a gate. */
cl_mem poclu_buffer(const void *data, size_t size)
{
    POCLU_SETUP_BEGIN();
    cl_mem buffer = MADE(clCreateBuffer(poclu_context(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                        size, (void *)data, &poclu_err));
    POCLU_SETUP_END();
    return buffer;
}

cl_mem poclu_poisoned_buffer(size_t size)
{
    return poclu_buffer(poclu_alloc(size), size);
}

void *poclu_read(cl_mem buffer, size_t size)
{
    void *data = poclu_alloc(size);
    CHECK_CL_ERROR(
        clEnqueueReadBuffer(poclu_queue(), buffer, CL_TRUE, 0, size, data, 0, NULL, NULL));
    return data;
}
