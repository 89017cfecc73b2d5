/* The calls that create, finalize and enqueue a command-buffer return the listed errors.
 * Specification: OpenCL_API.html#cl_khr_command_buffer */
#include "lib/devices.h"
#include "lib/recorded.h"

#define CREATE_WITH(...) \
    clCreateCommandBufferKHR(1, &queue, (cl_properties[]){__VA_ARGS__, 0}, &poclu_err)

static cl_command_buffer_khr finalized(cl_command_queue queue)
{
    cl_command_buffer_khr commands = recording_new(queue, 0);
    CHECK_CL_ERROR(clCommandFillBufferKHR(commands, NULL, NULL, poclu_poisoned_buffer(8), "x", 1, 0,
                                          8, NO_SYNC));
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    return commands;
}

static cl_int enqueue_on(cl_uint count, cl_command_queue *queues)
{
    return clEnqueueCommandBufferKHR(count, queues, finalized(poclu_queue()), 0, NULL, NULL);
}

static cl_int enqueue_after(cl_uint count, const cl_event *events)
{
    return clEnqueueCommandBufferKHR(0, NULL, finalized(poclu_queue()), count, events, NULL);
}

int main(void)
{
    recording_require();
    cl_command_queue queue = poclu_queue(), no_queue = NULL;
    const cl_properties flags = CL_COMMAND_BUFFER_FLAGS_KHR;

    REJECTS("create.no_queues", CL_INVALID_VALUE,
            clCreateCommandBufferKHR(0, &queue, NULL, &poclu_err));
    REJECTS("create.null_list", CL_INVALID_VALUE,
            clCreateCommandBufferKHR(1, NULL, NULL, &poclu_err));
    REJECTS("create.null_queue", CL_INVALID_COMMAND_QUEUE,
            clCreateCommandBufferKHR(1, &no_queue, NULL, &poclu_err));
    REJECTS_IF(poclu_needs(!poclu_has("cl_khr_command_buffer_multi_device"),
                           "a device with one queue for each command-buffer"),
               "create.two_queues", CL_INVALID_VALUE,
               clCreateCommandBufferKHR(2, (cl_command_queue[]){queue, poclu_new_queue(0)}, NULL,
                                        &poclu_err));
    CASE("create.unknown_property")
        CHECK_STATUS(CREATE_WITH(NO_SUCH_QUERY, 1), CL_INVALID_VALUE, CL_INVALID_PROPERTY);
    REJECTS("create.unknown_flag", CL_INVALID_VALUE, CREATE_WITH(flags, 1 << 20));
    REJECTS("create.property_twice", CL_INVALID_VALUE, CREATE_WITH(flags, 0, flags, 0));
    REJECTS("retain.null", CL_INVALID_COMMAND_BUFFER_KHR, clRetainCommandBufferKHR(NULL));
    REJECTS("release.null", CL_INVALID_COMMAND_BUFFER_KHR, clReleaseCommandBufferKHR(NULL));
    REJECTS("finalize.null", CL_INVALID_COMMAND_BUFFER_KHR, clFinalizeCommandBufferKHR(NULL));
    REJECTS_IF(recording_since(1), "finalize.twice", CL_INVALID_OPERATION,
               clFinalizeCommandBufferKHR(finalized(queue)));

    REJECTS("enqueue.null", CL_INVALID_COMMAND_BUFFER_KHR,
            clEnqueueCommandBufferKHR(0, NULL, NULL, 0, NULL, NULL));
    REJECTS("enqueue.not_finalized", CL_INVALID_OPERATION,
            clEnqueueCommandBufferKHR(0, NULL, recording_new(queue, 0), 0, NULL, NULL));
    REJECTS("enqueue.null_queues", CL_INVALID_VALUE, enqueue_on(1, NULL));
    REJECTS("enqueue.zero_queues", CL_INVALID_VALUE, enqueue_on(0, &queue));
    REJECTS("enqueue.two_queues", CL_INVALID_VALUE,
            enqueue_on(2, (cl_command_queue[]){queue, poclu_new_queue(0)}));
    REJECTS("enqueue.null_queue", CL_INVALID_COMMAND_QUEUE, enqueue_on(1, &no_queue));
    /* Before 0.9.7 such a queue was also not compatible. */
    CASE("enqueue.foreign_queue")
        CHECK_STATUS(
            enqueue_on(1, (cl_command_queue[]){queue_for(poclu_other_context(), poclu_device())}),
            CL_INVALID_CONTEXT,
            recording_since(7) ? CL_INVALID_CONTEXT : CL_INCOMPATIBLE_COMMAND_QUEUE_KHR);
    REJECTS_IF(poclu_needs(!recording_since(7), "a revision before 0.9.7"),
               "enqueue.other_properties", CL_INCOMPATIBLE_COMMAND_QUEUE_KHR,
               enqueue_on(1, (cl_command_queue[]){poclu_new_queue(CL_QUEUE_PROFILING_ENABLE)}));
    REJECTS("enqueue.null_wait_list", CL_INVALID_EVENT_WAIT_LIST, enqueue_after(1, NULL));
    REJECTS("enqueue.zero_events", CL_INVALID_EVENT_WAIT_LIST,
            enqueue_after(0, (cl_event[]){hold_finished(queue)}));
    REJECTS("enqueue.null_event", CL_INVALID_EVENT_WAIT_LIST,
            enqueue_after(2, (cl_event[]){hold_finished(queue), NULL}));
    REJECTS("enqueue.foreign_event", CL_INVALID_CONTEXT,
            enqueue_after(1, (cl_event[]){hold_foreign_event()}));
    CASE_IF(poclu_needs(!recording_since(8), "a revision before 0.9.8"), "enqueue.pending") {
        cl_command_buffer_khr commands = finalized(queue);
        cl_event gate = poclu_gate();
        CHECK_CL_ERROR(clEnqueueCommandBufferKHR(0, NULL, commands, 1, &gate, NULL));
        CHECK_STATUS(clEnqueueCommandBufferKHR(0, NULL, commands, 0, NULL, NULL),
                     CL_INVALID_OPERATION);
        OPEN_GATE(gate);
        CHECK_CL_ERROR(clFinish(queue));
    }
    return poclu_done();
}
