/* Buffers and sub-buffers. The device works directly on the host's memory. */
#include "driver.h"

#define KERNEL_ACCESS (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)
#define HOST_ACCESS (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)
#define STORAGE (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR)

typedef void(CL_CALLBACK *destructor_fn)(cl_mem, void *);

static size_t memory_in_use;

/* Counts a buffer over the application's memory too, as a device with memory of its own must. */
static bool reserve(size_t size)
{
    lock();
    bool fits = size <= EXAMPLE_MEMORY - memory_in_use;
    memory_in_use += fits ? size : 0;
    unlock();
    return fits;
}

static void give_back(size_t size)
{
    lock();
    memory_in_use -= size;
    unlock();
}

static void destroy_buffer(void *object)
{
    cl_mem buffer = object;
    for (struct callback *callback; (callback = take_callback(buffer, 0)); free(callback))
        ((destructor_fn)callback->function)(buffer, callback->user_data);
    forget_mappings(buffer);
    free(buffer->allocation);
    give_back(buffer->reserved);
    release(buffer->parent);
}

static cl_mem new_buffer(cl_context context, cl_mem_flags flags, char *data, size_t size)
{
    cl_mem buffer = new_object(sizeof *buffer, BUFFER, context, destroy_buffer);
    if (buffer) {
        buffer->flags = flags;
        buffer->data = data;
        buffer->size = size;
    }
    return buffer;
}

static bool provide_storage(cl_mem buffer, const void *host_ptr)
{
    if (!reserve(buffer->size))
        return false;
    buffer->reserved = buffer->size;
    if (buffer->flags & CL_MEM_USE_HOST_PTR)
        return true;
    buffer->allocation = malloc(buffer->size + ALIGNMENT);
    if (!buffer->allocation)
        return false;
    buffer->data = aligned(buffer->allocation);
    if (host_ptr)
        memcpy(buffer->data, host_ptr, buffer->size);
    return true;
}

static bool several(cl_mem_flags flags)
{
    return flags & (flags - 1);
}

static bool flags_are_valid(cl_mem_flags flags)
{
    return !(flags & ~(KERNEL_ACCESS | HOST_ACCESS | STORAGE)) && !several(flags & KERNEL_ACCESS) &&
           !several(flags & HOST_ACCESS) &&
           !(flags & CL_MEM_USE_HOST_PTR && several(flags & STORAGE));
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode_ret)
{
    if (!is(context, CONTEXT))
        return refused(CL_INVALID_CONTEXT, errcode_ret);
    if (!flags_are_valid(flags))
        return refused(CL_INVALID_VALUE, errcode_ret);
    if (size == 0 || size > MAX_BUFFER_SIZE)
        return refused(CL_INVALID_BUFFER_SIZE, errcode_ret);
    if (!host_ptr != !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)))
        return refused(CL_INVALID_HOST_PTR, errcode_ret);

    cl_mem buffer = new_buffer(context, flags, host_ptr, size);
    if (buffer && !provide_storage(buffer, host_ptr)) {
        release(buffer);
        return refused(CL_MEM_OBJECT_ALLOCATION_FAILURE, errcode_ret);
    }
    return created(buffer, errcode_ret);
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties,
                                    cl_mem_flags flags, size_t size, void *host_ptr,
                                    cl_int *errcode_ret)
{
    if (properties && *properties)
        return refused(CL_INVALID_PROPERTY, errcode_ret);
    cl_mem buffer = clCreateBuffer(context, flags, size, host_ptr, errcode_ret);
    if (buffer)
        buffer->has_properties = properties;
    return buffer;
}

/* A sub-buffer may not allow an access that its parent forbids. */
static bool widens_access(cl_mem_flags parent, cl_mem_flags flags)
{
    cl_mem_flags added = flags & ~parent;
    return (parent & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY) && added & KERNEL_ACCESS) ||
           (parent & HOST_ACCESS && added & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY));
}

cl_mem clCreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                         const void *info, cl_int *errcode_ret)
{
    const cl_buffer_region *region = info;
    if (!is(parent, BUFFER) || parent->parent)
        return refused(CL_INVALID_MEM_OBJECT, errcode_ret);
    if (!flags_are_valid(flags) || flags & STORAGE || widens_access(parent->flags, flags) ||
        type != CL_BUFFER_CREATE_TYPE_REGION || !region ||
        check_range(parent, region->origin, region->size))
        return refused(CL_INVALID_VALUE, errcode_ret);
    if (region->size == 0)
        return refused(CL_INVALID_BUFFER_SIZE, errcode_ret);
    if (region->origin % ALIGNMENT)
        return refused(CL_MISALIGNED_SUB_BUFFER_OFFSET, errcode_ret);

    cl_mem_flags inherited = STORAGE | (flags & KERNEL_ACCESS ? 0 : KERNEL_ACCESS) |
                             (flags & HOST_ACCESS ? 0 : HOST_ACCESS);
    cl_mem buffer = new_buffer(parent->object.context, flags | (parent->flags & inherited),
                               parent->data + region->origin, region->size);
    if (buffer)
        buffer->parent = retain(parent);
    return created(buffer, errcode_ret);
}

cl_int clSetMemObjectDestructorCallback(cl_mem buffer, destructor_fn destructor, void *user_data)
{
    if (!is(buffer, BUFFER))
        return CL_INVALID_MEM_OBJECT;
    return add_callback(buffer, (void (*)(void))destructor, user_data, 0);
}

cl_int clGetMemObjectInfo(cl_mem buffer, cl_mem_info name, size_t size, void *value,
                          size_t *size_ret)
{
    if (!is(buffer, BUFFER))
        return CL_INVALID_MEM_OBJECT;
    switch (name) {
    case CL_MEM_TYPE:
        return ANSWER(cl_mem_object_type, CL_MEM_OBJECT_BUFFER);
    case CL_MEM_FLAGS:
        return ANSWER(cl_mem_flags, buffer->flags);
    case CL_MEM_SIZE:
        return ANSWER(size_t, buffer->size);
    case CL_MEM_HOST_PTR:
        return ANSWER(void *, (buffer->flags & CL_MEM_USE_HOST_PTR) ? buffer->data : NULL);
    case CL_MEM_MAP_COUNT:
        return ANSWER(cl_uint, count_mappings(buffer));
    case CL_MEM_REFERENCE_COUNT:
        return ANSWER(cl_uint, references(buffer));
    case CL_MEM_CONTEXT:
        return ANSWER(cl_context, buffer->object.context);
    case CL_MEM_ASSOCIATED_MEMOBJECT:
        return ANSWER(cl_mem, buffer->parent);
    case CL_MEM_OFFSET:
        return ANSWER(size_t, buffer->parent ? buffer->data - buffer->parent->data : 0);
    case CL_MEM_USES_SVM_POINTER:
        return ANSWER(cl_bool, CL_FALSE);
    case CL_MEM_PROPERTIES:
        return buffer->has_properties ? ANSWER(cl_mem_properties, 0) : ANSWER_BYTES(NULL, 0);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int check_buffer(cl_command_queue queue, cl_mem buffer)
{
    if (!is(queue, QUEUE))
        return CL_INVALID_COMMAND_QUEUE;
    if (!is(buffer, BUFFER))
        return CL_INVALID_MEM_OBJECT;
    return buffer->object.context == queue->object.context ? CL_SUCCESS : CL_INVALID_CONTEXT;
}

cl_int check_range(cl_mem buffer, size_t offset, size_t size)
{
    return offset > buffer->size || size > buffer->size - offset ? CL_INVALID_VALUE : CL_SUCCESS;
}

cl_int check_host_access(cl_mem buffer, bool reads, bool writes)
{
    cl_mem_flags forbidding = (reads ? CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS : 0) |
                              (writes ? CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS : 0);
    return buffer->flags & forbidding ? CL_INVALID_OPERATION : CL_SUCCESS;
}
