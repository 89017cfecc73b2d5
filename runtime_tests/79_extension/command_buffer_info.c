/* The queries of a command-buffer, and the device's about command-buffers, tell the truth.
 * Specification: OpenCL_API.html#cl_khr_command_buffer */
#include "lib/recorded.h"

/* CL_COMMAND_BUFFER_STATE_PENDING_KHR, which revision 0.9.8 removed. */
#define OLD_STATE_PENDING 2

static void check_state(cl_command_buffer_khr commands, cl_uint want)
{
    CHECK_EQUAL(QUERY(cl_uint, of_commands(commands), CL_COMMAND_BUFFER_STATE_KHR), want,
                "CL_COMMAND_BUFFER_STATE_KHR");
}

static void check_references(cl_command_buffer_khr commands, cl_uint want)
{
    CHECK_EQUAL(QUERY(cl_uint, of_commands(commands), CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR), want,
                "the reference count");
}

static void check_properties(const cl_properties *given, size_t length)
{
    cl_command_queue queue = poclu_queue();
    cl_command_buffer_khr commands = MADE(clCreateCommandBufferKHR(1, &queue, given, &poclu_err));
    size_t count;
    const cl_properties *got = query_array(
        of_commands(commands), CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR, sizeof *got, &count);
    if (!given) {
        CHECK(count == 0 || (count == 1 && !got[0]),
              "there are properties, though none were given");
        return;
    }
    CHECK_EQUAL(count, length, "the length of the list");
    CHECK_ARRAY(got, given, length);
    query_check_short_room(of_commands(commands), CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR);
}

int main(void)
{
    recording_require();
    struct queried device = of_device(poclu_device());
    cl_command_queue queue = poclu_queue();

    CASE("device") {
        QUERY(cl_bitfield, device, CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR);
        QUERY(cl_bitfield, device, CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR);
    }
    CASE_IF(recording_since(6), "supported_queue_properties")
        CHECK(QUERY(cl_bitfield, device, CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR) &
                  CL_QUEUE_PROFILING_ENABLE,
              "the supported queue properties lack CL_QUEUE_PROFILING_ENABLE");
    CASE("queues") {
        struct queried commands = of_commands(recording_new(queue, 0));
        CHECK_EQUAL(QUERY(cl_uint, commands, CL_COMMAND_BUFFER_NUM_QUEUES_KHR), 1,
                    "the number of queues");
        CHECK_POINTER(QUERY_POINTER(commands, CL_COMMAND_BUFFER_QUEUES_KHR), queue, "the queue");
    }
    CASE_IF(recording_since(2), "context")
        CHECK_POINTER(
            QUERY_POINTER(of_commands(recording_new(queue, 0)), CL_COMMAND_BUFFER_CONTEXT_KHR),
            poclu_context(), "the context");
    CASE("reference_count") {
        cl_command_buffer_khr commands = recording_new(queue, 0);
        check_references(commands, 1);
        CHECK_CL_ERROR(clRetainCommandBufferKHR(commands));
        check_references(commands, 2);
        CHECK_CL_ERROR(clReleaseCommandBufferKHR(commands));
        check_references(commands, 1);
    }
    CASE("state") {
        cl_command_buffer_khr commands = recording_new(poclu_new_queue(0), 0);
        cl_event gate = poclu_gate(), done;
        CHECK_CL_ERROR(clCommandFillBufferKHR(commands, NULL, NULL, poclu_poisoned_buffer(8), "x",
                                              1, 0, 8, NO_SYNC));
        check_state(commands, CL_COMMAND_BUFFER_STATE_RECORDING_KHR);
        CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
        check_state(commands, CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR);
        CHECK_CL_ERROR(clEnqueueCommandBufferKHR(0, NULL, commands, 1, &gate, AUTO(&done)));
        check_state(commands, recording_since(8) ? CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR
                                                 : OLD_STATE_PENDING);
        OPEN_GATE(gate);
        CHECK_CL_ERROR(clFinish(QUERY_POINTER(of_event(done), CL_EVENT_COMMAND_QUEUE)));
        check_state(commands, CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR);
    }
    CASE("properties.null")
        check_properties(NULL, 0);
    CASE("properties.empty")
        check_properties((cl_properties[]){0}, 1);
    CASE("properties.no_flags")
        check_properties((cl_properties[]){CL_COMMAND_BUFFER_FLAGS_KHR, 0, 0}, 3);
    CASE_IF(recording_has_capability(CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR,
                                     "simultaneous use"),
            "properties.flags")
        check_properties((cl_properties[]){CL_COMMAND_BUFFER_FLAGS_KHR,
                                           CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR, 0},
                         3);
    for (cl_uint query = CL_COMMAND_BUFFER_QUEUES_KHR; query <= CL_COMMAND_BUFFER_STATE_KHR;
         query++)
        CASE("size_too_small.%s", poclu_name(query))
            query_check_short_room(of_commands(recording_new(queue, 0)), query);
    REJECTS("unknown_query", CL_INVALID_VALUE,
            query_status(of_commands(recording_new(queue, 0)), NO_SUCH_QUERY));
    REJECTS("null", CL_INVALID_COMMAND_BUFFER_KHR,
            query_status(of_commands(NULL), CL_COMMAND_BUFFER_STATE_KHR));
    return poclu_done();
}
