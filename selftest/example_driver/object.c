/* What all handles share: a kind, a reference count, callbacks, and the form of a query. */
#include "driver.h"

bool is(const void *handle, enum kind kind)
{
    return handle && ((const struct object *)handle)->kind == kind;
}

void *new_object(size_t size, enum kind kind, cl_context context, void (*destroy)(void *))
{
    struct object *object = calloc(1, size);
    if (object)
        *object = (struct object){kind, 1, retain(context), destroy, NULL};
    return object;
}

void *retain(void *handle)
{
    struct object *object = handle;
    lock();
    if (object)
        object->references++;
    unlock();
    return handle;
}

void release(void *handle)
{
    struct object *object = handle;
    lock();
    bool was_last = object && --object->references == 0;
    unlock();
    if (!was_last)
        return;
    if (object->destroy)
        object->destroy(object);
    release(object->context);
    free(object);
}

cl_uint references(const void *handle)
{
    lock();
    cl_uint count = ((const struct object *)handle)->references;
    unlock();
    return count;
}

#define RETAIN_AND_RELEASE(Name, type, kind, error) \
    cl_int clRetain##Name(type handle)              \
    {                                               \
        if (!is(handle, kind))                      \
            return error;                           \
        retain(handle);                             \
        return CL_SUCCESS;                          \
    }                                               \
    cl_int clRelease##Name(type handle)             \
    {                                               \
        if (!is(handle, kind))                      \
            return error;                           \
        release(handle);                            \
        return CL_SUCCESS;                          \
    }

RETAIN_AND_RELEASE(Context, cl_context, CONTEXT, CL_INVALID_CONTEXT)
RETAIN_AND_RELEASE(CommandQueue, cl_command_queue, QUEUE, CL_INVALID_COMMAND_QUEUE)
RETAIN_AND_RELEASE(MemObject, cl_mem, BUFFER, CL_INVALID_MEM_OBJECT)
RETAIN_AND_RELEASE(Event, cl_event, EVENT, CL_INVALID_EVENT)
RETAIN_AND_RELEASE(Program, cl_program, PROGRAM, CL_INVALID_PROGRAM)
RETAIN_AND_RELEASE(Kernel, cl_kernel, KERNEL, CL_INVALID_KERNEL)

cl_int add_callback(void *handle, void (*function)(void), void *user_data, cl_int status)
{
    struct object *object = handle;
    if (!function)
        return CL_INVALID_VALUE;
    struct callback *callback = malloc(sizeof *callback);
    if (!callback)
        return CL_OUT_OF_HOST_MEMORY;
    lock();
    *callback = (struct callback){object->callbacks, function, user_data, status};
    object->callbacks = callback;
    unlock();
    return CL_SUCCESS;
}

/* Takes out the latest callback that is due at this status. The caller frees it. */
struct callback *take_callback(void *handle, cl_int status)
{
    lock();
    struct callback **link = &((struct object *)handle)->callbacks;
    while (*link && (*link)->status < status)
        link = &(*link)->next;
    struct callback *callback = *link;
    if (callback)
        *link = callback->next;
    unlock();
    return callback;
}

void *created(void *handle, cl_int *errcode_ret)
{
    if (errcode_ret)
        *errcode_ret = handle ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    return handle;
}

void *refused(cl_int error, cl_int *errcode_ret)
{
    if (errcode_ret)
        *errcode_ret = error;
    return NULL;
}

cl_int answer(const void *data, size_t data_size, size_t size, void *value, size_t *size_ret)
{
    if (value && size < data_size)
        return CL_INVALID_VALUE;
    if (value && data)
        memcpy(value, data, data_size);
    if (size_ret)
        *size_ret = data_size;
    return CL_SUCCESS;
}
