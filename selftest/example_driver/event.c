/* Events: their status, callbacks and times. A status only ever falls, to CL_COMPLETE or below. */
#include "driver.h"

typedef void(CL_CALLBACK *event_fn)(cl_event, cl_int, void *);

static void destroy_event(void *object)
{
    cl_event event = object;
    /* Only a user event that was never set still has callbacks. */
    for (struct callback *callback; (callback = take_callback(event, CL_COMPLETE));)
        free(callback);
    release(event->queue);
}

cl_event new_event(cl_context context, cl_command_queue queue, cl_command_type type)
{
    cl_event event = new_object(sizeof *event, EVENT, context, destroy_event);
    if (event) {
        event->queue = retain(queue);
        event->type = type;
        event->status = queue ? CL_QUEUED : CL_SUBMITTED;
        event->times[CL_QUEUED] = nanoseconds();
    }
    return event;
}

static cl_int status_of(cl_event event)
{
    lock();
    cl_int status = event->status;
    unlock();
    return status;
}

static void call_due_callbacks(cl_event event)
{
    cl_int status = status_of(event);
    for (struct callback *callback; (callback = take_callback(event, status)); free(callback))
        ((event_fn)callback->function)(event, status < 0 ? status : callback->status,
                                       callback->user_data);
}

/* Returns false if the event had already ended. */
bool advance_event(cl_event event, cl_int status)
{
    lock();
    bool advances = event->status > CL_COMPLETE;
    if (advances) {
        event->status = status;
        event->times[status < 0 ? CL_COMPLETE : status] = nanoseconds();
        wake_all();
    }
    unlock();
    call_due_callbacks(event);
    return advances;
}

cl_int wait_for(cl_event event)
{
    lock();
    while (event->status > CL_COMPLETE)
        sleep_until_woken();
    unlock();
    return event->status < 0 ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_SUCCESS;
}

cl_int check_events(cl_context context, cl_uint count, const cl_event *events, cl_int if_invalid)
{
    for (cl_uint i = 0; i < count; i++) {
        if (!is(events[i], EVENT))
            return if_invalid;
        if (events[i]->object.context != context)
            return CL_INVALID_CONTEXT;
    }
    return CL_SUCCESS;
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    if (!count || !events)
        return CL_INVALID_VALUE;
    if (!is(events[0], EVENT))
        return CL_INVALID_EVENT;
    TRY(check_events(events[0]->object.context, count, events, CL_INVALID_EVENT));

    cl_int error = CL_SUCCESS;
    for (cl_uint i = 0; i < count; i++)
        if (wait_for(events[i]))
            error = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    return error;
}

cl_event clCreateUserEvent(cl_context context, cl_int *errcode_ret)
{
    if (!is(context, CONTEXT))
        return refused(CL_INVALID_CONTEXT, errcode_ret);
    return created(new_event(context, NULL, CL_COMMAND_USER), errcode_ret);
}

cl_int clSetUserEventStatus(cl_event event, cl_int status)
{
    if (!is(event, EVENT) || event->queue)
        return CL_INVALID_EVENT;
    if (status > CL_COMPLETE)
        return CL_INVALID_VALUE;
    retain(event); /* a thread that this wakes may release it */
    bool was_unset = advance_event(event, status);
    release(event);
    run_ready_commands();
    return was_unset ? CL_SUCCESS : CL_INVALID_OPERATION;
}

cl_int clSetEventCallback(cl_event event, cl_int status, event_fn function, void *user_data)
{
    if (!is(event, EVENT))
        return CL_INVALID_EVENT;
    if (status != CL_SUBMITTED && status != CL_RUNNING && status != CL_COMPLETE)
        return CL_INVALID_VALUE;
    retain(event); /* the callback may release it, on another thread */
    cl_int error = add_callback(event, (void (*)(void))function, user_data, status);
    call_due_callbacks(event);
    release(event);
    return error;
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t size, void *value,
                      size_t *size_ret)
{
    if (!is(event, EVENT))
        return CL_INVALID_EVENT;
    switch (name) {
    case CL_EVENT_COMMAND_QUEUE:
        return ANSWER(cl_command_queue, event->queue);
    case CL_EVENT_CONTEXT:
        return ANSWER(cl_context, event->object.context);
    case CL_EVENT_COMMAND_TYPE:
        return ANSWER(cl_command_type, event->type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
        return ANSWER(cl_int, status_of(event));
    case CL_EVENT_REFERENCE_COUNT:
        return ANSWER(cl_uint, references(event));
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t size, void *value,
                               size_t *size_ret)
{
    if (!is(event, EVENT))
        return CL_INVALID_EVENT;
    if (!event->queue || !(event->queue->flags & CL_QUEUE_PROFILING_ENABLE) ||
        status_of(event) != CL_COMPLETE)
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    switch (name) {
    case CL_PROFILING_COMMAND_QUEUED:
        return ANSWER(cl_ulong, event->times[CL_QUEUED]);
    case CL_PROFILING_COMMAND_SUBMIT:
        return ANSWER(cl_ulong, event->times[CL_SUBMITTED]);
    case CL_PROFILING_COMMAND_START:
        return ANSWER(cl_ulong, event->times[CL_RUNNING]);
    case CL_PROFILING_COMMAND_END:
    case CL_PROFILING_COMMAND_COMPLETE:
        return ANSWER(cl_ulong, event->times[CL_COMPLETE]);
    default:
        return CL_INVALID_VALUE;
    }
}
