/* A queue from either function has the properties that it was given, and executes commands. */
#include "lib/devices.h"

#define SIZE 100
#define LIST(...) \
    (const cl_queue_properties[]){__VA_ARGS__}, POCLU_COUNT(((cl_queue_properties[]){__VA_ARGS__}))

static void check_queue(cl_command_queue queue, cl_command_queue_properties flags)
{
    const void *data = poclu_pattern(SIZE, 0);
    CHECK_QUERY_POINTER(of_queue(queue), CL_QUEUE_CONTEXT, poclu_context());
    CHECK_QUERY_POINTER(of_queue(queue), CL_QUEUE_DEVICE, poclu_device());
    CHECK_QUERY(cl_uint, of_queue(queue), CL_QUEUE_REFERENCE_COUNT, 1);
    CHECK_QUERY(cl_command_queue_properties, of_queue(queue), CL_QUEUE_PROPERTIES, flags);
    CHECK_BYTES(read_through(queue, poclu_buffer(data, SIZE), SIZE), data, SIZE);
}

/* Overwrites the list afterwards, since the queue must have made a copy. */
static cl_command_queue from_list(const cl_queue_properties *list, size_t count)
{
    size_t size = count * sizeof *list;
    cl_queue_properties *given = list ? memcpy(poclu_alloc(size), list, size) : NULL;
    cl_command_queue queue = MADE(
        clCreateCommandQueueWithProperties(poclu_context(), poclu_device(), given, &poclu_err));
    if (given)
        memset(given, POCLU_POISON, size);
    return queue;
}

static void check_array(cl_command_queue queue, const cl_queue_properties *want, size_t want_count)
{
    size_t count;
    const cl_queue_properties *got =
        query_array(of_queue(queue), CL_QUEUE_PROPERTIES_ARRAY, sizeof *got, &count);
    CHECK_EQUAL(count, want_count, "the number of entries in CL_QUEUE_PROPERTIES_ARRAY");
    if (count)
        CHECK_ARRAY(got, want, count);
}

static void check_list(cl_command_queue_properties flags, const cl_queue_properties *list,
                       size_t count)
{
    cl_command_queue queue = from_list(list, count);
    check_queue(queue, flags);
    if (poclu_version() >= 300)
        check_array(queue, list, count);
}

int main(void)
{
    static const char *const names[] = {"plain", "out_of_order", "profiling", "both"};
    const cl_command_queue_properties profiling = CL_QUEUE_PROFILING_ENABLE;
    cl_context context = poclu_context();
    cl_device_id device = poclu_device();

    for (cl_command_queue_properties flags = 0; flags < POCLU_COUNT(names); flags++) {

        CASE_IF(device_has_queue_properties(flags), "flags.%s", names[flags])
            check_queue(MADE(clCreateCommandQueue(context, device, flags, &poclu_err)), flags);
        CASE_IF(device_has_queue_properties(flags) && poclu_since(200), "list.%s", names[flags])
            check_queue(from_list(LIST(CL_QUEUE_PROPERTIES, flags, 0)), flags);
        CASE_IF(device_has_queue_properties(flags) && poclu_since(300), "flags.%s.array",
                names[flags])
            check_array(MADE(clCreateCommandQueue(context, device, flags, &poclu_err)), NULL, 0);
        CASE_IF(device_has_queue_properties(flags) && poclu_since(300), "list.%s.array",
                names[flags])
            check_array(from_list(LIST(CL_QUEUE_PROPERTIES, flags, 0)),
                        LIST(CL_QUEUE_PROPERTIES, flags, 0));
    }
    CASE_IF(poclu_since(200), "list.null")
        check_list(0, NULL, 0);
    CASE_IF(poclu_since(200), "list.empty")
        check_queue(from_list(LIST(0)), 0);
    CASE_IF(poclu_since(300), "list.empty.array")
        check_array(from_list(LIST(0)), LIST(0));
    CASE_IF(poclu_since(200) && poclu_has("cl_khr_priority_hints"), "list.priority") {
        poclu_covers("cl_khr_priority_hints");
        for (cl_uint hint = CL_QUEUE_PRIORITY_HIGH_KHR; hint <= CL_QUEUE_PRIORITY_LOW_KHR;
             hint *= 2)
            check_list(profiling,
                       LIST(CL_QUEUE_PRIORITY_KHR, hint, CL_QUEUE_PROPERTIES, profiling, 0));
    }
    CASE_IF(poclu_since(200) && poclu_has("cl_khr_throttle_hints"), "list.throttle") {
        poclu_covers("cl_khr_throttle_hints");
        for (cl_uint hint = CL_QUEUE_THROTTLE_HIGH_KHR; hint <= CL_QUEUE_THROTTLE_LOW_KHR;
             hint *= 2)
            check_list(profiling,
                       LIST(CL_QUEUE_PROPERTIES, profiling, CL_QUEUE_THROTTLE_KHR, hint, 0));
    }
    CASE("flags.no_errcode")
        check_queue(MADE(clCreateCommandQueue(context, device, 0, NULL)), 0);
    CASE_IF(poclu_since(200), "list.no_errcode")
        check_queue(MADE(clCreateCommandQueueWithProperties(context, device, NULL, NULL)), 0);
    CASE_IF(poclu_since(300), "list.array.short_room")
        query_check_short_room(of_queue(from_list(LIST(CL_QUEUE_PROPERTIES, profiling, 0))),
                               CL_QUEUE_PROPERTIES_ARRAY);
    return poclu_done();
}
