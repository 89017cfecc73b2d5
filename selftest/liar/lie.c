/* What lies share. */
#include "lie.h"

#include <pthread.h>

static void note_told(void)
{
    liar_note("told");
}

/* Other threads wait for the note, since the first to be lied to may end the process. */
void note_lie(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, note_told);
}

size_t at(const size_t *sizes, size_t index)
{
    return sizes ? sizes[index] : 0;
}

const size_t *changed(size_t *copy, const size_t *sizes, size_t count, size_t index, size_t value)
{
    if (!sizes || count > 3)
        return sizes;
    memcpy(copy, sizes, count * sizeof *sizes);
    copy[index] = value;
    return copy;
}

cl_ulong property(const cl_properties *list, cl_properties name)
{
    while (list && *list && *list != name)
        list += 2;
    return list && *list ? list[1] : 0;
}

bool has_flag(cl_mem mem, cl_mem_flags flag)
{
    return mem_fact(mem, CL_MEM_FLAGS) & flag;
}

bool is_sub_buffer(cl_mem mem)
{
    return mem_fact(mem, CL_MEM_TYPE) == CL_MEM_OBJECT_BUFFER &&
           mem_fact(mem, CL_MEM_ASSOCIATED_MEMOBJECT);
}

bool is_out_of_order(cl_command_queue queue)
{
    return queue_fact(queue, CL_QUEUE_PROPERTIES) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

bool is_sub_device(cl_device_id device)
{
    return device_fact(device, CL_DEVICE_PARENT_DEVICE);
}

bool is_user_event(cl_event event)
{
    return event_fact(event, CL_EVENT_COMMAND_TYPE) == CL_COMMAND_USER;
}

bool any_pending(cl_uint count, const cl_event *events)
{
    for (cl_uint i = 0; events && i < count; i++)
        if (event_status(events[i]) > CL_COMPLETE)
            return true;
    return false;
}

static pthread_t main_thread;

__attribute__((constructor)) static void note_main_thread(void)
{
    main_thread = pthread_self();
}

bool is_main_thread(void)
{
    return pthread_equal(pthread_self(), main_thread);
}

void spoil(cl_command_queue queue, cl_mem buffer, size_t offset)
{
    if (offset < mem_fact(buffer, CL_MEM_SIZE))
        real.clEnqueueFillBuffer(queue, buffer, "\x3c", 1, offset, 1, 0, NULL, NULL);
}

void replace(char *text, const char *old, const char *with)
{
    char *found = strstr(text, old);
    if (!found)
        return;
    memmove(found + strlen(with), found + strlen(old), strlen(found + strlen(old)) + 1);
    while (*with)
        *found++ = *with++;
}

char *replaced(const char *text, const char *old, const char *with)
{
    static POCLU_THREAD_LOCAL char *copy;
    size_t size = strlen(text) + strlen(with) + 1;
    free(copy);
    if (!(copy = malloc(size)))
        abort();
    snprintf(copy, size, "%s", text);
    replace(copy, old, with);
    return copy;
}

/* A later mark may push out an earlier one, which only makes a lie rarer. */
static const void **slot_of(const void *object)
{
    static const void *marks[4093];
    return &marks[(uintptr_t)object % POCLU_COUNT(marks)];
}

void mark(const void *object)
{
    __atomic_store_n(slot_of(object), object, __ATOMIC_RELAXED);
}

bool is_marked(const void *object)
{
    return object && __atomic_load_n(slot_of(object), __ATOMIC_RELAXED) == object;
}

void unmark(const void *object)
{
    if (is_marked(object))
        __atomic_store_n(slot_of(object), NULL, __ATOMIC_RELAXED);
}
