/* The objects and the memory that a test holds: released for it, or reported as leaked. */
#include "internal.h"
#include "poclu_extensions.h"

#define HOST_MEMORY POCLU_POINTER
#define BUCKETS POCLU_ROOM(4096, 61)

struct object {
    struct object *same_bucket, *older, *newer;
    void *handle;
    enum poclu_kind kind;
    unsigned references; /* that the test holds, or poclu for it */
    unsigned scope;
    bool owned;     /* one of the references is poclu's to release */
    bool unsettled; /* a queue with commands that nobody waited for, or an unset user event */
    struct poclu_call_site origin;
};

/* Memory has a chain of its own: there is much of it, and most searches are for the others. */
static struct object *buckets[BUCKETS], *newest_object, *newest_memory;
static bool after_failure;

static struct object **link_to(const void *handle)
{
    struct object **link = &buckets[((uintptr_t)handle >> 4 ^ (uintptr_t)handle) % BUCKETS];
    while (*link && (*link)->handle != handle)
        link = &(*link)->same_bucket;
    return link;
}

static struct object **newest_of(enum poclu_kind kind)
{
    return kind == HOST_MEMORY ? &newest_memory : &newest_object;
}

static struct object *add_reference(const void *handle, enum poclu_kind kind,
                                    const struct poclu_call_site *origin)
{
    struct object **link = link_to(handle), **newest = newest_of(kind);
    if (!*link) {
        *link = malloc(sizeof **link);
        if (!*link) {
            poclu_unlock();
            poclu_out_of_memory(sizeof **link);
        }
        **link = (struct object){.older = *newest,
                                 .handle = (void *)handle,
                                 .kind = kind,
                                 .scope = poclu_scope(),
                                 .origin = *origin};
        if (*newest)
            (*newest)->newer = *link;
        *newest = *link;
    }
    (*link)->references++;
    return *link;
}

static void forget(struct object *object)
{
    *link_to(object->handle) = object->same_bucket;
    if (object->older)
        object->older->newer = object->newer;
    *(object->newer ? &object->newer->older : newest_of(object->kind)) = object->older;
    free(object);
}

static void drop_reference(const void *handle)
{
    struct object *object = *link_to(handle);
    if (object && --object->references == 0)
        forget(object);
}

/* clCreateSubDevices and clCreateKernelsInProgram end in: room, an array, where to count it. */
static void add_array(const struct poclu_call *call, enum poclu_kind kind)
{
    const union poclu_value *last = &call->args[poclu_entries[call->id].parameter_count - 1];
    void *const *handles = last[-1].pointer;
    const cl_uint *count = last->pointer;
    for (cl_uint i = 0; handles && count && i < *count && i < last[-2].number; i++)
        add_reference(handles[i], kind, &call->site);
}

static void set_unsettled(const void *handle, bool unsettled)
{
    struct object *object = *link_to(handle);
    if (object)
        object->unsettled = unsettled;
}

void poclu_track_release(const void *handle)
{
    poclu_lock();
    drop_reference(handle);
    poclu_unlock();
}

void poclu_track(const struct poclu_call *call)
{
    const struct poclu_entry *entry = &poclu_entries[call->id];
    bool made = call->made && entry->returns < POCLU_OBJECT_KINDS;

    if (call->status != CL_SUCCESS && !made)
        return;
    poclu_lock();
    if (made)
        add_reference(call->made, entry->returns, &call->site)->unsettled =
            call->id == POCLU_ID_clCreateUserEvent;
    if (call->new_event)
        add_reference(*call->new_event, POCLU_EVENT, &call->site)->owned = call->event_is_auto;

    if (entry->role == POCLU_RETAINS)
        add_reference(call->args[0].pointer, entry->parameters[0], &call->site);
    else if (entry->role == POCLU_ENQUEUES && !call->blocking)
        set_unsettled(call->args[0].pointer, true);
    else if (call->id == POCLU_ID_clFinish || call->id == POCLU_ID_clSetUserEventStatus)
        set_unsettled(call->args[0].pointer, false);
    else if (call->id == POCLU_ID_clCreateSubDevices)
        add_array(call, POCLU_DEVICE);
    else if (call->id == POCLU_ID_clCreateKernelsInProgram)
        add_array(call, POCLU_KERNEL);
    /* Released drivers go on using sub-devices that they have freed, and crash much later. */
    if (call->id == POCLU_ID_clCreateSubDevices)
        poclu_settings.hands_over = false;
    poclu_unlock();
}

void poclu_own(void *handle)
{
    poclu_lock();
    struct object *object = *link_to(handle);
    if (object)
        object->owned = true;
    poclu_unlock();
}

void poclu_own_memory(void *memory)
{
    poclu_lock();
    add_reference(memory, HOST_MEMORY, &poclu_thread.here)->owned = true;
    poclu_unlock();
}

void poclu_keep_in(unsigned scope, void *handle)
{
    poclu_lock();
    struct object *object = *link_to(handle);
    if (object) {
        object->owned = true;
        object->scope = scope;
    }
    poclu_unlock();
}

void *poclu_keep(void *handle)
{
    poclu_keep_in(0, handle);
    return handle;
}

static bool is_gate(const struct object *object, unsigned scope)
{
    return object->kind == POCLU_EVENT && object->unsettled && object->scope == scope;
}

static bool is_busy_queue(const struct object *object, unsigned scope)
{
    (void)scope;
    return object->kind == POCLU_QUEUE && object->unsettled;
}

static bool is_owned_object(const struct object *object, unsigned scope)
{
    return object->owned && object->scope == scope;
}

static bool is_leaked(const struct object *object, unsigned scope)
{
    return object->scope == scope;
}

/* Gives a copy, since a callback may release the object as soon as the lock is gone. */
static bool find_newest(bool (*wanted)(const struct object *, unsigned), unsigned scope,
                        struct object *copy)
{
    poclu_lock();
    struct object *object = newest_object;
    while (object && !wanted(object, scope))
        object = object->older;
    if (object) {
        *copy = *object;
        object->unsettled = false;
        object->owned &= wanted != is_owned_object;
    }
    poclu_unlock();
    return object != NULL;
}

static void check_clean_up(cl_int status)
{
    if (!after_failure)
        CHECK_CL_ERROR(status);
}

/* A driver that lacks a call fails the tests of that call, not every case that makes an object. */
#define CLEAN_UP(function, ...)                                                                 \
    (poclu_can_call(POCLU_ID_##function, object.handle) ? check_clean_up(function(__VA_ARGS__)) \
                                                        : (void)0)

static void settle(unsigned scope)
{
    struct object object;
    while (find_newest(is_gate, scope, &object))
        CLEAN_UP(clSetUserEventStatus, object.handle, CL_COMPLETE);
    while (find_newest(is_busy_queue, scope, &object))
        CLEAN_UP(clFinish, object.handle);
}

#define RELEASE(kind, function)                                   \
    case kind:                                                    \
        if (!poclu_can_call(POCLU_ID_##function, object->handle)) \
            break;                                                \
        check_clean_up(function(object->handle));                 \
        return

static void release(const struct object *object)
{
    switch (object->kind) {
        RELEASE(POCLU_DEVICE, clReleaseDevice);
        RELEASE(POCLU_CONTEXT, clReleaseContext);
        RELEASE(POCLU_QUEUE, clReleaseCommandQueue);
        RELEASE(POCLU_MEM, clReleaseMemObject);
        RELEASE(POCLU_SAMPLER, clReleaseSampler);
        RELEASE(POCLU_PROGRAM, clReleaseProgram);
        RELEASE(POCLU_KERNEL, clReleaseKernel);
        RELEASE(POCLU_EVENT, clReleaseEvent);
    case POCLU_COMMAND_BUFFER:
        check_clean_up(clReleaseCommandBufferKHR(object->handle));
        return;
    case POCLU_SEMAPHORE:
        check_clean_up(clReleaseSemaphoreKHR(object->handle));
        return;
    default:
        break;
    }
    poclu_track_release(object->handle);
}

static void forget_scope(struct object **newest, unsigned scope)
{
    poclu_lock();
    for (struct object *object = *newest, *older; object; object = older) {
        older = object->older;
        if (object->scope != scope)
            continue;
        /* After a failure, what the test leaked or a ruined context may still be using memory. */
        if (object->kind == HOST_MEMORY && after_failure) {
            object->scope = POCLU_PROCESS_SCOPE;
            continue;
        }
        void *memory = object->kind == HOST_MEMORY ? object->handle : NULL;
        forget(object);
        poclu_aligned_free(memory);
    }
    poclu_unlock();
}

void poclu_release_scope(unsigned scope)
{
    struct object object;
    settle(scope);
    while (find_newest(is_owned_object, scope, &object))
        release(&object);
    if (!after_failure && find_newest(is_leaked, scope, &object))
        poclu_fail_at(object.origin.file, object.origin.line,
                      "the test never releases what it got from %s",
                      poclu_entries[object.origin.id].name);
    forget_scope(&newest_object, scope);
    /* Memory goes last: a buffer may have been using it. */
    forget_scope(&newest_memory, scope);
}

/* Where the process goes on after a case that did not reach its end. */
void poclu_drop_scope(unsigned scope)
{
    after_failure = true;
    poclu_release_scope(scope);
    after_failure = false;
}

void poclu_drop_objects(bool context_works)
{
    const unsigned scopes[] = {poclu_scope(), 0, POCLU_PROCESS_SCOPE};
    for (size_t i = 0; i < POCLU_COUNT(scopes) && context_works; i++)
        poclu_drop_scope(scopes[i]);
    poclu_lock();
    for (size_t i = 0; i < BUCKETS; i++)
        for (struct object *object = buckets[i], *next; object; object = next) {
            next = object->same_bucket;
            /* A context that does not work may still be using it. */
            if (object->kind == HOST_MEMORY)
                object->scope = POCLU_PROCESS_SCOPE;
            else
                forget(object);
        }
    poclu_unlock();
}
