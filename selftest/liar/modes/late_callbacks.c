/* late_callbacks: callbacks keep their order, but come 20 ms late and from a thread of ours. */
#include "facts.h"

#include <pthread.h>

#define DELAY_US 20000

struct call {
    struct call *next;
    poclu_event_fn on_event;
    poclu_mem_fn on_mem;
    poclu_context_fn on_context;
    poclu_program_fn on_program;
    void *object, *user_data;
    cl_int status;
    bool holds_program;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct call *due, **last = &due;
static bool delivering;

static void deliver(struct call *call)
{
    if (call->on_event) {
        call->on_event(call->object, call->status, call->user_data);
        real.clReleaseEvent(call->object);
    } else if (call->on_mem) {
        call->on_mem(call->object, call->user_data);
    } else if (call->on_context) {
        call->on_context(call->object, call->user_data);
    } else {
        call->on_program(call->object, call->user_data);
    }
    if (call->holds_program)
        real.clReleaseProgram(call->object);
    free(call);
}

static void *deliver_all(void *unused)
{
    for (;;) {
        pthread_mutex_lock(&lock);
        struct call *batch = due;
        due = NULL;
        last = &due;
        delivering = batch;
        pthread_mutex_unlock(&lock);
        if (!batch)
            return NULL;
        liar_sleep(DELAY_US);
        for (struct call *next; batch; batch = next) {
            next = batch->next;
            deliver(batch);
        }
    }
}

static void postpone(void *object, struct call *call)
{
    pthread_t thread;
    call->object = object;
    pthread_mutex_lock(&lock);
    *last = call;
    last = &call->next;
    if (!delivering && (delivering = pthread_create(&thread, NULL, deliver_all, NULL) == 0))
        pthread_detach(thread);
    pthread_mutex_unlock(&lock);
}

static struct call *new_call(struct call call)
{
    struct call *copy = malloc(sizeof call);
    if (!copy)
        abort();
    *copy = call;
    return copy;
}

static void CL_CALLBACK postpone_event(cl_event event, cl_int status, void *call)
{
    ((struct call *)call)->status = status;
    postpone(event, call);
}

static void CL_CALLBACK postpone_mem(cl_mem mem, void *call)
{
    postpone(mem, call);
}

static void CL_CALLBACK postpone_context(cl_context context, void *call)
{
    postpone(context, call);
}

static void CL_CALLBACK postpone_program(cl_program program, void *call)
{
    ((struct call *)call)->holds_program &= program != NULL;
    if (((struct call *)call)->holds_program)
        real.clRetainProgram(program);
    postpone(program, call);
}

#define POSTPONED(entry, stand_in, ...)                                               \
    HOOK(late_callbacks, entry)                                                       \
    {                                                                                 \
        if (pfn_notify) {                                                             \
            user_data = new_call((struct call){.user_data = user_data, __VA_ARGS__}); \
            pfn_notify = stand_in;                                                    \
        }                                                                             \
        return PASS_ON(entry);                                                        \
    }

POSTPONED(clSetMemObjectDestructorCallback, postpone_mem, .on_mem = pfn_notify)
POSTPONED(clSetContextDestructorCallback, postpone_context, .on_context = pfn_notify)
POSTPONED(clSetProgramReleaseCallback, postpone_program, .on_program = pfn_notify)
POSTPONED(clBuildProgram, postpone_program, .on_program = pfn_notify, .holds_program = true)
POSTPONED(clCompileProgram, postpone_program, .on_program = pfn_notify, .holds_program = true)
POSTPONED(clLinkProgram, postpone_program, .on_program = pfn_notify, .holds_program = true)

/* An event must outlive its callbacks. */
HOOK(late_callbacks, clSetEventCallback)
{
    if (!event || !pfn_notify)
        return PASS_ON(clSetEventCallback);
    user_data = new_call((struct call){.user_data = user_data, .on_event = pfn_notify});
    pfn_notify = postpone_event;
    real.clRetainEvent(event);
    cl_int status = PASS_ON(clSetEventCallback);
    if (status != CL_SUCCESS) {
        real.clReleaseEvent(event);
        free(user_data);
    }
    return status;
}
