/* Maps, unmaps and migrations. No data moves, so all that is left is to check and to count. */
#include "driver.h"

#define WRITING (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)

static struct mapping {
    struct mapping *next;
    cl_mem buffer;
    char *start;
    size_t size;
    bool writes;
} * mappings;

static bool conflict(const struct mapping *a, const struct mapping *b)
{
    return a->writes && b->writes && root_of(a->buffer) == root_of(b->buffer) &&
           a->start < b->start + b->size && b->start < a->start + a->size;
}

static cl_int add_mapping(struct mapping *mapping)
{
    lock();
    const struct mapping *other = mappings;
    while (other && !conflict(mapping, other))
        other = other->next;
    if (!other) {
        mapping->next = mappings;
        mappings = mapping;
    }
    unlock();
    if (other)
        free(mapping);
    return other ? CL_INVALID_OPERATION : CL_SUCCESS;
}

/* Takes out the buffer's latest mapping at this address; with NULL, at any address. */
static struct mapping *take_mapping(cl_mem buffer, const void *start)
{
    lock();
    struct mapping **link = &mappings;
    while (*link && ((*link)->buffer != buffer || (start && (*link)->start != start)))
        link = &(*link)->next;
    struct mapping *mapping = *link;
    if (mapping)
        *link = mapping->next;
    unlock();
    return mapping;
}

cl_uint count_mappings(cl_mem buffer)
{
    cl_uint count = 0;
    lock();
    for (const struct mapping *mapping = mappings; mapping; mapping = mapping->next)
        count += mapping->buffer == buffer;
    unlock();
    return count;
}

void forget_mappings(cl_mem buffer)
{
    for (struct mapping *mapping; (mapping = take_mapping(buffer, NULL));)
        free(mapping);
}

static cl_int start_mapping(cl_command_queue queue, cl_mem buffer, cl_map_flags flags,
                            size_t offset, size_t size)
{
    TRY(check_buffer(queue, buffer));
    TRY(check_range(buffer, offset, size));
    if (!size || (flags & ~(CL_MAP_READ | CL_MAP_WRITE) && flags != CL_MAP_WRITE_INVALIDATE_REGION))
        return CL_INVALID_VALUE;
    TRY(check_host_access(buffer, flags & CL_MAP_READ, flags & WRITING));

    struct mapping *mapping = malloc(sizeof *mapping);
    if (!mapping)
        return CL_OUT_OF_HOST_MEMORY;
    *mapping = (struct mapping){NULL, buffer, buffer->data + offset, size, flags & WRITING};
    return add_mapping(mapping);
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                         cl_map_flags flags, size_t offset, size_t size, cl_uint num_waits,
                         const cl_event *waits, cl_event *event, cl_int *errcode_ret)
{
    cl_int error = start_mapping(queue, buffer, flags, offset, size);
    if (error)
        return refused(error, errcode_ret);

    char *start = buffer->data + offset;
    struct command map = {CL_COMMAND_MAP_BUFFER, blocking, .objects = (void *[]){buffer}, 1};
    error = enqueue(queue, &map, num_waits, waits, event);
    if (error)
        free(take_mapping(buffer, start));
    return error ? refused(error, errcode_ret) : created(start, errcode_ret);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void *start,
                               cl_uint num_waits, const cl_event *waits, cl_event *event)
{
    TRY(check_buffer(queue, buffer));
    struct mapping *mapping = start ? take_mapping(buffer, start) : NULL;
    if (!mapping)
        return CL_INVALID_VALUE;

    struct command unmap = {CL_COMMAND_UNMAP_MEM_OBJECT, .objects = (void *[]){buffer}, 1};
    cl_int error = enqueue(queue, &unmap, num_waits, waits, event);
    if (error)
        add_mapping(mapping);
    else
        free(mapping);
    return error;
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem *buffers,
                                  cl_mem_migration_flags flags, cl_uint num_waits,
                                  const cl_event *waits, cl_event *event)
{
    if (!count || !buffers ||
        flags & ~(CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED))
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++)
        TRY(check_buffer(queue, buffers[i]));
    struct command migrate = {CL_COMMAND_MIGRATE_MEM_OBJECTS, .objects = (void *const *)buffers,
                              count};
    return enqueue(queue, &migrate, num_waits, waits, event);
}
