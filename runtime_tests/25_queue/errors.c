/* The calls on queues return the listed errors. Each case breaks one rule. */
#include "lib/hold.h"

#define OUT_OF_ORDER CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
#define UNKNOWN_FLAG (1 << 20)
#define FROM_LIST(...)                                                  \
    clCreateCommandQueueWithProperties(poclu_context(), poclu_device(), \
                                       (const cl_queue_properties[]){__VA_ARGS__, 0}, &poclu_err)

static cl_command_queue create(bool from_list, cl_context context, cl_device_id device,
                               cl_command_queue_properties flags)
{
    const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, flags, 0};
    return from_list ? clCreateCommandQueueWithProperties(context, device, list, &poclu_err)
                     : clCreateCommandQueue(context, device, flags, &poclu_err);
}

int main(void)
{
    cl_context context = poclu_context();
    cl_device_id device = poclu_device();

    bool has_device_queues =
        poclu_since(200) && poclu_device_number(CL_DEVICE_MAX_ON_DEVICE_QUEUES);
    /* Where a device has no queues of its own, what is wrong about one is also unsupported. */
    cl_int or_unsupported = has_device_queues ? CL_INVALID_VALUE : CL_INVALID_QUEUE_PROPERTIES;

    for (int list = 0; list < 2; list++) {
        const char *name = list ? "list" : "flags";
        int since = list ? 200 : 100;
        CASE_IF(poclu_since(since), "%s.null_context", name)
            CHECK_STATUS(create(list, NULL, device, 0), CL_INVALID_CONTEXT);
        CASE_IF(poclu_since(since), "%s.null_device", name)
            CHECK_STATUS(create(list, context, NULL, 0), CL_INVALID_DEVICE);
        CASE_IF(poclu_since(since), "%s.unknown_flag", name)
            CHECK_STATUS(create(list, context, device, UNKNOWN_FLAG), CL_INVALID_VALUE);
        CASE_IF(poclu_since(since), "%s.unknown_high_flag", name)
            CHECK_STATUS(create(list, context, device, (cl_ulong)1 << 45), CL_INVALID_VALUE);
        CASE_IF(poclu_since(since) &&
                    poclu_needs(!hold_has_out_of_order(), "a device without out-of-order queues"),
                "%s.unsupported", name)
            CHECK_STATUS(create(list, context, device, OUT_OF_ORDER), CL_INVALID_QUEUE_PROPERTIES);
    }
    CASE("flags.on_device")
        CHECK_STATUS(create(false, context, device, CL_QUEUE_ON_DEVICE | OUT_OF_ORDER),
                     CL_INVALID_VALUE, or_unsupported);
    CASE("flags.no_errcode")
        CHECK_POINTER(clCreateCommandQueue(context, NULL, 0, NULL), NULL,
                      "the result of a clCreateCommandQueue that must fail");
    CASE_IF(poclu_since(200), "list.unknown_property")
        CHECK_STATUS(FROM_LIST(NO_SUCH_QUERY, 1), CL_INVALID_VALUE);
    CASE_IF(poclu_since(200), "list.unknown_second_property")
        CHECK_STATUS(FROM_LIST(CL_QUEUE_PROPERTIES, 0, NO_SUCH_QUERY, 1), CL_INVALID_VALUE);
    CASE_IF(poclu_since(200), "list.size_of_host_queue")
        CHECK_STATUS(FROM_LIST(CL_QUEUE_SIZE, 16384), CL_INVALID_VALUE, or_unsupported);
    CASE_IF(poclu_since(200), "list.default_on_host")
        CHECK_STATUS(FROM_LIST(CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE_DEFAULT), CL_INVALID_VALUE,
                     or_unsupported);
    CASE_IF(poclu_since(200) && poclu_needs(!has_device_queues, "a device without device queues"),
            "list.unsupported_on_device")
        CHECK_STATUS(FROM_LIST(CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | OUT_OF_ORDER),
                     CL_INVALID_QUEUE_PROPERTIES);

    REJECTS("retain_null", CL_INVALID_COMMAND_QUEUE, clRetainCommandQueue(NULL));
    REJECTS("release_null", CL_INVALID_COMMAND_QUEUE, clReleaseCommandQueue(NULL));
    REJECTS("query_null", CL_INVALID_COMMAND_QUEUE, query_status(of_queue(NULL), CL_QUEUE_DEVICE));
    REJECTS("no_such_query", CL_INVALID_VALUE,
            query_status(of_queue(poclu_queue()), NO_SUCH_QUERY));
    CASE_IF(poclu_since(300), "size_of_host_queue")
        CHECK_STATUS(query_status(of_queue(poclu_queue()), CL_QUEUE_SIZE),
                     CL_INVALID_COMMAND_QUEUE);
    CASE("short_room")
        for (cl_uint query = CL_QUEUE_CONTEXT; query <= CL_QUEUE_PROPERTIES; query++)
            query_check_short_room(of_queue(poclu_queue()), query);
    return poclu_done();
}
