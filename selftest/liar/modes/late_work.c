/* late_work: no command starts before its own queue is flushed, by clFlush or implicitly. Each
 * waits for a user event, its queue's gate, which the flush completes. */
#include "facts.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct gate {
    cl_command_queue queue;
    cl_event event;
} gates[256];
/* Nothing is held while a thread blocks, or it could end up behind another thread's command. */
static unsigned blocked_threads;

static struct gate *find_gate(cl_command_queue queue)
{
    for (struct gate *gate = gates; gate < gates + POCLU_COUNT(gates); gate++)
        if (gate->queue == queue)
            return gate;
    return NULL;
}

/* Returns a reference to the queue's gate, or NULL if the command is not to be held. */
static cl_event closed_gate(cl_command_queue queue)
{
    cl_context context = HANDLE(cl_context, queue_fact(queue, CL_QUEUE_CONTEXT));
    cl_event event = NULL;
    pthread_mutex_lock(&lock);
    if (context && !blocked_threads) {
        struct gate *gate = find_gate(queue);
        if (!gate && (gate = find_gate(NULL)))
            *gate = (struct gate){queue, real.clCreateUserEvent(context, NULL)};
        if (gate && (event = gate->event))
            real.clRetainEvent(event);
    }
    pthread_mutex_unlock(&lock);
    return event;
}

static void open_gate(cl_command_queue queue)
{
    pthread_mutex_lock(&lock);
    struct gate *gate = find_gate(queue);
    cl_event event = gate ? gate->event : NULL;
    if (gate)
        *gate = (struct gate){NULL, NULL};
    pthread_mutex_unlock(&lock);
    if (event) {
        real.clSetUserEventStatus(event, CL_COMPLETE);
        real.clReleaseEvent(event);
    }
}

/* A valid wait list and one more event, in memory to be freed; NULL if the list is not valid. */
static cl_event *wait_list_with(cl_event extra, cl_uint count, const cl_event *list)
{
    cl_event *longer = !count == !list ? calloc((size_t)count + 1, sizeof extra) : NULL;
    if (longer && count)
        memcpy(longer, list, count * sizeof extra);
    if (longer)
        longer[count] = extra;
    return longer;
}

struct hold {
    bool blocks;
    cl_event gate, *list;
};

static struct hold begin(cl_command_queue queue, bool blocks, cl_uint *count, const cl_event **list)
{
    struct hold hold = {blocks, NULL, NULL};
    if (blocks) {
        __atomic_add_fetch(&blocked_threads, 1, __ATOMIC_SEQ_CST);
        open_gate(queue);
    } else if ((hold.gate = closed_gate(queue)) &&
               (hold.list = wait_list_with(hold.gate, *count, *list))) {
        *list = hold.list;
        ++*count;
    }
    return hold;
}

static void end(struct hold hold)
{
    if (hold.blocks)
        __atomic_sub_fetch(&blocked_threads, 1, __ATOMIC_SEQ_CST);
    if (hold.gate)
        real.clReleaseEvent(hold.gate);
    free(hold.list);
}

/* A marker or a barrier with no list waits for all earlier commands; a list would end that. */
static bool waits_for_all(enum poclu_id id, cl_uint count)
{
    return !count && (id == POCLU_ID_clEnqueueMarkerWithWaitList ||
                      id == POCLU_ID_clEnqueueBarrierWithWaitList);
}

#define HELD(entry, blocks)                                                           \
    HOOK(late_work, entry)                                                            \
    {                                                                                 \
        if (waits_for_all(POCLU_ID_##entry, num_events_in_wait_list))                 \
            return PASS_ON(entry);                                                    \
        struct hold hold =                                                            \
            begin(command_queue, blocks, &num_events_in_wait_list, &event_wait_list); \
        poclu_##entry##_result result = PASS_ON(entry);                               \
        end(hold);                                                                    \
        return result;                                                                \
    }

/* Each entry point that takes a wait list, and whether the call blocks. */
HELD(clEnqueueMapBuffer, blocking_map)
HELD(clEnqueueMapImage, blocking_map)
HELD(clEnqueueReadBuffer, blocking_read)
HELD(clEnqueueWriteBuffer, blocking_write)
HELD(clEnqueueReadBufferRect, blocking_read)
HELD(clEnqueueWriteBufferRect, blocking_write)
HELD(clEnqueueReadImage, blocking_read)
HELD(clEnqueueWriteImage, blocking_write)
HELD(clEnqueueSVMMemcpy, blocking_copy)
HELD(clEnqueueSVMMap, blocking_map)
HELD(clEnqueueCopyBuffer, false)
HELD(clEnqueueCopyBufferRect, false)
HELD(clEnqueueFillBuffer, false)
HELD(clEnqueueCopyImage, false)
HELD(clEnqueueCopyImageToBuffer, false)
HELD(clEnqueueCopyBufferToImage, false)
HELD(clEnqueueFillImage, false)
HELD(clEnqueueUnmapMemObject, false)
HELD(clEnqueueMigrateMemObjects, false)
HELD(clEnqueueNDRangeKernel, false)
HELD(clEnqueueTask, false)
HELD(clEnqueueNativeKernel, false)
HELD(clEnqueueMarkerWithWaitList, false)
HELD(clEnqueueBarrierWithWaitList, false)
HELD(clEnqueueSVMFree, false)
HELD(clEnqueueSVMMemFill, false)
HELD(clEnqueueSVMUnmap, false)
HELD(clEnqueueSVMMigrateMem, false)

#define FLUSHES(entry)                                             \
    HOOK(late_work, entry)                                         \
    {                                                              \
        struct hold hold = begin(command_queue, true, NULL, NULL); \
        cl_int status = PASS_ON(entry);                            \
        end(hold);                                                 \
        return status;                                             \
    }

FLUSHES(clFlush)
FLUSHES(clFinish)
FLUSHES(clReleaseCommandQueue)

HOOK(late_work, clWaitForEvents)
{
    for (cl_uint i = 0; event_list && i < num_events; i++)
        open_gate(HANDLE(cl_command_queue, event_fact(event_list[i], CL_EVENT_COMMAND_QUEUE)));
    return PASS_ON(clWaitForEvents);
}
