/* The calls of cl_khr_semaphore return the listed errors. Each case breaks one rule.
 * Specification: OpenCL_API.html#cl_khr_semaphore */
#include "lib/semaphores.h"

/* A wait gets a signaled semaphore, so that it cannot hang a driver that accepts the call. */
static cl_int enqueue(bool signals, cl_command_queue queue, cl_uint count, bool is_valid,
                      cl_uint waits, const cl_event *wait_list)
{
    cl_semaphore_khr semaphore = is_valid ? semaphore_new() : NULL;
    if (signals)
        return clEnqueueSignalSemaphoresKHR(queue, count, &semaphore, NULL, waits, wait_list, NULL);
    if (is_valid)
        CHECK_CL_ERROR(
            clEnqueueSignalSemaphoresKHR(poclu_queue(), 1, &semaphore, NULL, 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(poclu_queue()));
    return clEnqueueWaitSemaphoresKHR(queue, count, &semaphore, NULL, waits, wait_list, NULL);
}

static void check_command(const char *name, bool signals)
{
    cl_command_queue queue = poclu_queue();
#define REFUSES(what, error, ...) \
    CASE("%s.%s", name, what)     \
    CHECK_STATUS(enqueue(signals, __VA_ARGS__), error)
    REFUSES("null_queue", CL_INVALID_COMMAND_QUEUE, NULL, 1, true, 0, NULL);
    REFUSES("no_semaphores", CL_INVALID_VALUE, queue, 0, true, 0, NULL);
    REFUSES("null_semaphore", CL_INVALID_SEMAPHORE_KHR, queue, 1, false, 0, NULL);
    REFUSES("foreign_queue", CL_INVALID_CONTEXT, queue_for(poclu_other_context(), poclu_device()),
            1, true, 0, NULL);
    REFUSES("foreign_event", CL_INVALID_CONTEXT, queue, 1, true, 1,
            (cl_event[]){hold_foreign_event()});
    REFUSES("null_wait_list", CL_INVALID_EVENT_WAIT_LIST, queue, 1, true, 1, NULL);
    REFUSES("zero_events", CL_INVALID_EVENT_WAIT_LIST, queue, 1, true, 0,
            (cl_event[]){hold_finished(queue)});
    REFUSES("null_event", CL_INVALID_EVENT_WAIT_LIST, queue, 1, true, 1, (cl_event[]){NULL});
}

int main(void)
{
    semaphore_require();
    REJECTS("create.null_context", CL_INVALID_CONTEXT,
            clCreateSemaphoreWithPropertiesKHR(NULL, (cl_properties[]){BINARY, 0}, &poclu_err));
    REJECTS("create.null_properties", CL_INVALID_VALUE,
            clCreateSemaphoreWithPropertiesKHR(poclu_context(), NULL, &poclu_err));
    REJECTS("create.no_type", CL_INVALID_VALUE, CREATE_SEMAPHORE(0));
    REJECTS("create.unknown_type", CL_INVALID_PROPERTY,
            CREATE_SEMAPHORE(CL_SEMAPHORE_TYPE_KHR, NO_SUCH_QUERY));
    REJECTS("create.unknown_property", CL_INVALID_PROPERTY,
            CREATE_SEMAPHORE(BINARY, NO_SUCH_QUERY, 1));
    REJECTS("create.type_twice", CL_INVALID_PROPERTY, CREATE_SEMAPHORE(BINARY, BINARY));
    REJECTS_IF(poclu_has_revision("cl_khr_semaphore", 1, 0, 0), "create.no_device",
               CL_INVALID_DEVICE,
               CREATE_SEMAPHORE(BINARY, CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR,
                                CL_SEMAPHORE_DEVICE_HANDLE_LIST_END_KHR));
    check_command("signal", true);
    check_command("wait", false);
    REJECTS("retain.null", CL_INVALID_SEMAPHORE_KHR, clRetainSemaphoreKHR(NULL));
    REJECTS("release.null", CL_INVALID_SEMAPHORE_KHR, clReleaseSemaphoreKHR(NULL));
    REJECTS("query.null", CL_INVALID_SEMAPHORE_KHR,
            query_status(of_semaphore(NULL), CL_SEMAPHORE_TYPE_KHR));
    REJECTS("query.unknown", CL_INVALID_VALUE,
            query_status(of_semaphore(semaphore_new()), NO_SUCH_QUERY));
    CASE("query.size_too_small")
        for (cl_uint query = CL_SEMAPHORE_CONTEXT_KHR; query <= CL_SEMAPHORE_TYPE_KHR; query++)
            query_check_short_room(of_semaphore(semaphore_new()), query);
    return poclu_done();
}
