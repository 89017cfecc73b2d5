/* Runs each command inside the call that makes it ready: its own clEnqueue*, or the
 * clSetUserEventStatus that it had to wait for. */
#include "driver.h"

struct pending {
    struct pending *next;
    cl_event event;
    void (*run)(const void *arguments);
    void *arguments;
    cl_uint num_waits, num_retained;
    void *retained[]; /* the wait list, then the command's objects */
};

static cl_command_queue busy_queues; /* those that have pending commands */
static bool is_running;

/* CL_QUEUED while an event in the wait list has not ended; then CL_COMPLETE or an error. */
static cl_int wait_list_status(const struct pending *pending)
{
    cl_int status = CL_COMPLETE;
    for (cl_uint i = 0; i < pending->num_waits; i++) {
        cl_event event = pending->retained[i];
        if (event->status > CL_COMPLETE)
            return CL_QUEUED;
        if (event->status < CL_COMPLETE)
            status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    }
    return status;
}

static bool waits_for_all_earlier(const struct pending *pending)
{
    cl_command_type type = pending->event->type;
    return !pending->num_waits && (type == CL_COMMAND_MARKER || type == CL_COMMAND_BARRIER);
}

static struct pending *take_from(cl_command_queue queue)
{
    struct pending *before = NULL, *pending = queue->first;
    while (wait_list_status(pending) == CL_QUEUED || (before && waits_for_all_earlier(pending))) {
        if (!(queue->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) ||
            pending->event->type == CL_COMMAND_BARRIER || !pending->next)
            return NULL;
        before = pending;
        pending = pending->next;
    }
    *(before ? &before->next : &queue->first) = pending->next;
    if (queue->last == pending)
        queue->last = before;
    return pending;
}

static struct pending *take_ready_command(void)
{
    for (cl_command_queue *link = &busy_queues; *link; link = &(*link)->next_busy) {
        struct pending *pending = take_from(*link);
        if (!pending)
            continue;
        if (!(*link)->first)
            *link = (*link)->next_busy;
        return pending;
    }
    return NULL;
}

static void execute(struct pending *pending)
{
    cl_int status = wait_list_status(pending);
    if (status == CL_COMPLETE) {
        advance_event(pending->event, CL_SUBMITTED);
        advance_event(pending->event, CL_RUNNING);
        if (pending->run)
            pending->run(pending->arguments);
    }
    advance_event(pending->event, status);
    for (cl_uint i = 0; i < pending->num_retained; i++)
        release(pending->retained[i]);
    release(pending->event);
    free(pending->arguments);
    free(pending);
}

/* One command runs at a time. If a callback or another thread makes one ready meanwhile, the loop
 * that is already running finds it. */
void run_ready_commands(void)
{
    lock();
    for (struct pending *pending; !is_running && (pending = take_ready_command());) {
        is_running = true;
        unlock();
        execute(pending);
        lock();
        is_running = false;
    }
    unlock();
}

static struct pending *new_pending(cl_command_queue queue, const struct command *command,
                                   cl_uint num_waits, const cl_event *waits)
{
    cl_uint num_retained = num_waits + command->num_objects;
    struct pending *pending = malloc(sizeof *pending + num_retained * sizeof(void *));
    void *arguments = command->run ? malloc(command->arguments_size) : NULL;
    cl_event event = new_event(queue->object.context, queue, command->type);
    if (!pending || !event || (command->run && !arguments)) {
        free(pending);
        free(arguments);
        release(event);
        return NULL;
    }
    if (arguments)
        memcpy(arguments, command->arguments, command->arguments_size);
    *pending = (struct pending){NULL, event, command->run, arguments, num_waits, num_retained};
    for (cl_uint i = 0; i < num_retained; i++)
        pending->retained[i] = retain(i < num_waits ? waits[i] : command->objects[i - num_waits]);
    return pending;
}

static void append(cl_command_queue queue, struct pending *pending)
{
    lock();
    if (queue->first) {
        queue->last->next = pending;
    } else {
        queue->first = pending;
        queue->next_busy = busy_queues;
        busy_queues = queue;
    }
    queue->last = pending;
    unlock();
}

cl_int enqueue(cl_command_queue queue, const struct command *command, cl_uint num_waits,
               const cl_event *waits, cl_event *event)
{
    if (!is(queue, QUEUE))
        return CL_INVALID_COMMAND_QUEUE;
    if (!num_waits != !waits)
        return CL_INVALID_EVENT_WAIT_LIST;
    TRY(check_events(queue->object.context, num_waits, waits, CL_INVALID_EVENT_WAIT_LIST));
    struct pending *pending = new_pending(queue, command, num_waits, waits);
    if (!pending)
        return CL_OUT_OF_HOST_MEMORY;

    cl_event own = retain(pending->event);
    append(queue, pending);
    run_ready_commands();
    cl_int error = command->blocking ? wait_for(own) : CL_SUCCESS;
    if (event && !error)
        *event = own;
    else
        release(own);
    return error;
}
