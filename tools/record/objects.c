/* The objects that the recorder has seen, by their handles. */
#include "recorder.h"

#include <pthread.h>
#include <search.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;
static struct object *regions;

void record_lock(void)
{
    pthread_mutex_lock(&lock);
}

void record_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

unsigned record_new_id(void)
{
    static unsigned next = FIRST_ID;
    return next++;
}

static int by_handle(const void *a, const void *b)
{
    const uintptr_t left = (uintptr_t)((const struct object *)a)->handle,
                    right = (uintptr_t)((const struct object *)b)->handle;
    return (left > right) - (left < right);
}

struct object *record_find(const void *handle)
{
    const struct object key = {.handle = handle};
    struct object **found = (struct object **)tfind(&key, &tree, by_handle);
    return found ? *found : NULL;
}

struct object *record_find_region(const void *address)
{
    struct object *region = regions;
    while (region && (uintptr_t)address - (uintptr_t)region->handle >= region->size)
        region = region->next_region;
    return region;
}

bool record_has_regions(void)
{
    return regions;
}

struct object *record_name(const void *handle, unsigned id)
{
    struct object *object = record_find(handle);
    if (!object) {
        object = record_must(calloc(1, sizeof *object));
        object->handle = handle;
        record_must(tsearch(object, &tree, by_handle));
    }
    object->id = id;
    snprintf(object->name, sizeof object->name, "$%u", id);
    return object;
}

void record_add_region(struct object *object, size_t size)
{
    if (!object->size) {
        object->next_region = regions;
        regions = object;
    }
    object->size = size ? size : 1;
}

void record_forget(struct object *object)
{
    for (struct object **link = &regions; object->size && *link; link = &(*link)->next_region)
        if (*link == object) {
            *link = object->next_region;
            break;
        }
    tdelete(object, &tree, by_handle);
    free(object->recipe);
    free(object);
}
