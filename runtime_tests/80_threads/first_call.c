/* The first calls of a process may come from several threads at once.
 * Specification: OpenCL_API.html#_multiple_host_threads */
#include "lib/threads.h"

#define MOST 64

struct list {
    cl_uint count;
    union {
        cl_platform_id platforms[MOST];
        cl_device_id devices[MOST];
    } of;
};

static void list_platforms(unsigned self, void *lists)
{
    struct list *list = (struct list *)lists + self;
    CHECK_CL_ERROR(clGetPlatformIDs(MOST, list->of.platforms, &list->count));
}

static cl_platform_id platform;

static void list_devices(unsigned self, void *lists)
{
    struct list *list = (struct list *)lists + self;
    CHECK_CL_ERROR(
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MOST, list->of.devices, &list->count));
}

static void check_all_see_the_same(void (*list)(unsigned, void *))
{
    struct list *lists = poclu_alloc((THREADS + 1) * sizeof *lists);
    threads_run(list, lists);
    list(THREADS, lists);
    for (unsigned i = 0; i < THREADS; i++)
        CHECK_BYTES(&lists[i], &lists[THREADS], sizeof *lists);
}

static void make_context(unsigned self, void *device)
{
    (void)self;
    queue_for(context_for(device), device);
}

int main(void)
{
    poclu_abandon_process();
    CASE("platforms")
        check_all_see_the_same(list_platforms);
    CASE("devices") {
        struct list all;
        list_platforms(0, &all);
        /* poclu_platform() lists the devices before the threads can, so it is the last resort. */
        platform = all.count == 1 ? all.of.platforms[0] : poclu_platform();
        check_all_see_the_same(list_devices);
    }
    CASE_IF(poclu_since(110), "contexts")
        threads_run(make_context, poclu_device());
    return poclu_done();
}
