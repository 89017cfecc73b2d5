/* Binary semaphores made of markers, for one thread that enqueues each signal before its wait. */
#include "facts.h"

enum { MOST = 256, LONGEST = 16 };

struct _cl_semaphore_khr {
    cl_context context;
    cl_uint references;
    bool is_exportable;
    cl_properties properties[LONGEST];
    size_t length;
    cl_event own_signal, *signal; /* an imported semaphore uses the exported one's */
};

/* Never reused. A semaphore's index serves as its file descriptor. */
static struct _cl_semaphore_khr semaphores[MOST];
static size_t made;
static struct {
    cl_event event;
    cl_command_type type;
} commands[4 * MOST];
static size_t enqueued;

STAND_IN(clCreateSemaphoreWithPropertiesKHR)
{
    if (!context || made == MOST)
        return REFUSE(context ? CL_OUT_OF_HOST_MEMORY : CL_INVALID_CONTEXT);
    struct _cl_semaphore_khr *it = &semaphores[made];
    const cl_properties *at = sema_props;
    bool has_type = false;
    *it =
        (struct _cl_semaphore_khr){.context = context, .references = 1, .signal = &it->own_signal};
    for (; at && *at && at - sema_props < LONGEST - 4; at += 2) {
        if (*at == CL_SEMAPHORE_TYPE_KHR && at[1] == CL_SEMAPHORE_TYPE_BINARY_KHR && !has_type)
            has_type = true;
        else if (*at == CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR && at[1] < made)
            it->signal = semaphores[at[1]].signal;
        else if (*at == CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR && !at[1])
            return REFUSE(CL_INVALID_DEVICE);
        else if (*at == CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR ||
                 *at == CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR)
            it->is_exportable |= *at++ == CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR;
        else
            return REFUSE(CL_INVALID_PROPERTY);
    }
    if (!has_type)
        return REFUSE(CL_INVALID_VALUE);
    it->length = (size_t)(at - sema_props) + 1;
    memcpy(it->properties, sema_props, it->length * sizeof *at);
    REFUSE(CL_SUCCESS);
    return &semaphores[made++];
}

static cl_int enqueue(cl_command_type type, POCLU_PARAMETERS_clEnqueueWaitSemaphoresKHR)
{
    cl_event list[2 * LONGEST], done;
    cl_uint waits = num_events_in_wait_list;
    if (!command_queue)
        return CL_INVALID_COMMAND_QUEUE;
    if (!num_sema_objects || num_sema_objects > LONGEST)
        return CL_INVALID_VALUE;
    if (!waits != !event_wait_list || waits > LONGEST || (waits && !event_wait_list[0]))
        return CL_INVALID_EVENT_WAIT_LIST;
    for (cl_uint i = 0; i < waits; i++)
        list[i] = event_wait_list[i];
    for (cl_uint i = 0; i < num_sema_objects; i++) {
        if (!sema_objects[i])
            return CL_INVALID_SEMAPHORE_KHR;
        if (sema_objects[i]->context !=
                HANDLE(cl_context, queue_fact(command_queue, CL_QUEUE_CONTEXT)) ||
            (num_events_in_wait_list &&
             sema_objects[i]->context != HANDLE(cl_context, event_fact(list[0], CL_EVENT_CONTEXT))))
            return CL_INVALID_CONTEXT;
        if (type == CL_COMMAND_SEMAPHORE_WAIT_KHR && *sema_objects[i]->signal)
            list[waits++] = *sema_objects[i]->signal;
    }
    cl_int status =
        enqueued < POCLU_COUNT(commands)
            ? beneath.clEnqueueMarkerWithWaitList(command_queue, waits, waits ? list : NULL, &done)
            : CL_OUT_OF_HOST_MEMORY;
    if (status != CL_SUCCESS)
        return status;
    /* Our reference stays, so that the handle never comes to mean another event. */
    commands[enqueued].event = done;
    commands[enqueued++].type = type;
    for (cl_uint i = 0; i < num_sema_objects; i++)
        *sema_objects[i]->signal = type == CL_COMMAND_SEMAPHORE_SIGNAL_KHR ? done : NULL;
    return event ? beneath.clRetainEvent(*event = done) : CL_SUCCESS;
}

STAND_IN(clEnqueueWaitSemaphoresKHR)
{
    return enqueue(CL_COMMAND_SEMAPHORE_WAIT_KHR, POCLU_ARGUMENTS_clEnqueueWaitSemaphoresKHR);
}

STAND_IN(clEnqueueSignalSemaphoresKHR)
{
    return enqueue(CL_COMMAND_SEMAPHORE_SIGNAL_KHR, POCLU_ARGUMENTS_clEnqueueSignalSemaphoresKHR);
}

STAND_IN(clGetEventInfo)
{
    for (size_t i = 0; param_name == CL_EVENT_COMMAND_TYPE && i < enqueued; i++)
        if (commands[i].event == event)
            return ANSWER(cl_command_type, commands[i].type);
    return beneath.clGetEventInfo(POCLU_ARGUMENTS_clGetEventInfo);
}

STAND_IN(clRetainSemaphoreKHR)
{
    return sema_object ? sema_object->references++, CL_SUCCESS : CL_INVALID_SEMAPHORE_KHR;
}

STAND_IN(clReleaseSemaphoreKHR)
{
    return sema_object ? sema_object->references--, CL_SUCCESS : CL_INVALID_SEMAPHORE_KHR;
}

STAND_IN(clGetSemaphoreInfoKHR)
{
    const struct _cl_semaphore_khr *it = sema_object;
    if (!it)
        return CL_INVALID_SEMAPHORE_KHR;
    switch (param_name) {
    case CL_SEMAPHORE_CONTEXT_KHR:
        return ANSWER(cl_context, it->context);
    case CL_SEMAPHORE_REFERENCE_COUNT_KHR:
        return ANSWER(cl_uint, it->references);
    case CL_SEMAPHORE_PROPERTIES_KHR:
        return ANSWER_BYTES(it->properties, it->length * sizeof *it->properties);
    case CL_SEMAPHORE_TYPE_KHR:
        return ANSWER(cl_uint, CL_SEMAPHORE_TYPE_BINARY_KHR);
    case CL_SEMAPHORE_PAYLOAD_KHR:
        return ANSWER(cl_ulong, *it->signal && event_status(*it->signal) == CL_COMPLETE);
    case CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR:
        return beneath.clGetContextInfo(it->context, CL_CONTEXT_DEVICES, ANSWER_PLACE);
    case CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR:
        return ANSWER_BYTES(&(cl_uint){CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR},
                            it->is_exportable * sizeof(cl_uint));
    case CL_SEMAPHORE_EXPORTABLE_KHR:
        return ANSWER(cl_bool, it->is_exportable);
    default:
        return CL_INVALID_VALUE;
    }
}

STAND_IN(clGetSemaphoreHandleForTypeKHR)
{
    if (!sema_object || !device)
        return sema_object ? CL_INVALID_DEVICE : CL_INVALID_SEMAPHORE_KHR;
    if (!sema_object->is_exportable || handle_type != CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR)
        return CL_INVALID_VALUE;
    return answer_query(&(int){(int)(sema_object - semaphores)}, sizeof(int), handle_size,
                        handle_ptr, handle_size_ret);
}
