/* With cl_khr_command_buffer_multi_device, a command-buffer spans queues and devices, and can be
 * remapped to others.
 * Specification: OpenCL_API.html#cl_khr_command_buffer */
#include "lib/devices.h"
#include "lib/recorded.h"

static bool platform_has(cl_bitfield capability, const char *what)
{
    return poclu_needs(QUERY(cl_bitfield, of_platform(poclu_platform()),
                             CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR) &
                           capability,
                       what);
}
#define CAN_REMAP platform_has(CL_COMMAND_BUFFER_PLATFORM_REMAP_QUEUES_KHR, "remapping")
#define HAS_QUEUES                                                            \
    recording_has_capability(CL_COMMAND_BUFFER_CAPABILITY_MULTIPLE_QUEUE_KHR, \
                             "several queues in a command-buffer")

enum { HOPS = 20, SIZE = 4096 };

/* The data hops through a row of buffers, with each copy on the other queue than the last. */
static void check_two_queues(cl_context context, cl_device_id first, cl_device_id second,
                             bool remaps)
{
    cl_command_queue queues[] = {queue_for(context, first), queue_for(context, second)};
    cl_command_buffer_khr commands = MADE(clCreateCommandBufferKHR(2, queues, NULL, &poclu_err));
    const void *want = poclu_pattern(SIZE, 1);
    cl_mem buffer = buffer_in(context, want, SIZE);
    cl_sync_point_khr points[HOPS];
    cl_event done;
    size_t count;

    for (cl_uint i = 0; i < HOPS; i++) {
        cl_mem next = buffer_in(context, poclu_alloc(SIZE), SIZE);
        CHECK_CL_ERROR(clCommandCopyBufferKHR(commands, queues[i % 2], NULL, buffer, next, 0, 0,
                                              SIZE, i > 0, i ? &points[i - 1] : NULL, &points[i],
                                              NULL));
        buffer = next;
    }
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    if (remaps) {
        queues[0] = queue_for(context, second), queues[1] = queue_for(context, first);
        commands =
            MADE(clRemapCommandBufferKHR(commands, CL_FALSE, 2, queues, 0, NULL, NULL, &poclu_err));
    }
    CHECK_CL_ERROR(clEnqueueCommandBufferKHR(0, NULL, commands, 0, NULL, AUTO(&done)));
    poclu_wait(done);
    CHECK_BYTES(read_through(queue_for(context, first), buffer, SIZE), want, SIZE);
    const cl_command_queue *listed =
        query_array(of_commands(commands), CL_COMMAND_BUFFER_QUEUES_KHR, sizeof *listed, &count);
    CHECK_EQUAL(count, 2, "the number of queues");
    CHECK_ARRAY(listed, queues, 2);
    CHECK_POINTER(QUERY_POINTER(of_event(done), CL_EVENT_COMMAND_QUEUE), NULL,
                  "the queue of an event that spans queues");
}

static void check_two_devices(bool remaps)
{
    cl_uint count;
    const cl_device_id *devices = devices_of_type(CL_DEVICE_TYPE_ALL, &count);
    cl_device_id pair[] = {poclu_device(), NULL};
    for (cl_uint i = 0; i < count; i++)
        if (devices[i] != pair[0] &&
            poclu_has_word(query_text(of_device(devices[i]), CL_DEVICE_EXTENSIONS),
                           "cl_khr_command_buffer_multi_device"))
            pair[1] = devices[i];
    REQUIRE(pair[1], "a second device with cl_khr_command_buffer_multi_device");
    check_two_queues(MADE(clCreateContext(NULL, 2, pair, NULL, NULL, &poclu_err)), pair[0], pair[1],
                     remaps);
}

/* The copy is deep: it runs on its own queue, and outlives the original. */
static void check_remapped(cl_bool automatic, bool finalized)
{
    struct data *data = data_new();
    cl_command_queue other = poclu_new_queue(0);
    cl_command_buffer_khr commands = recording_new(poclu_queue(), 0);
    scale_record(commands, scale_kernel(data->buffer, 3), NULL);
    if (finalized)
        CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    cl_command_buffer_khr copy =
        MADE(clRemapCommandBufferKHR(commands, automatic, 1, &other, 0, NULL, NULL, &poclu_err));
    CHECK_CL_ERROR(clReleaseCommandBufferKHR(commands));
    scale_on_host(data, 3);
    if (!finalized) {
        scale_record(copy, scale_kernel(data->buffer, 4), NULL);
        scale_on_host(data, 4);
        CHECK_CL_ERROR(clFinalizeCommandBufferKHR(copy));
    }
    CHECK_POINTER(QUERY_POINTER(of_commands(copy), CL_COMMAND_BUFFER_QUEUES_KHR), other,
                  "the queue of the copy");
    recording_run(copy, other);
    CHECK_DATA(data);
}

static cl_command_buffer_khr remap(cl_uint count, const cl_command_queue *queues, cl_uint handles)
{
    return clRemapCommandBufferKHR(recording_new(poclu_queue(), 0), CL_FALSE, count, queues,
                                   handles, NULL, NULL, &poclu_err);
}

int main(void)
{
    REQUIRE(poclu_has("cl_khr_command_buffer_multi_device"), "cl_khr_command_buffer_multi_device");
    recording_require();
    poclu_covers("cl_khr_command_buffer_multi_device");
    cl_device_id device = poclu_device();
    cl_command_queue queue = poclu_queue();

    CASE("sync_devices") {
        size_t count;
        query_array(of_device(device), CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR, sizeof device,
                    &count);
        CHECK_EQUAL(
            QUERY(cl_uint, of_device(device), CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR), count,
            "the number of devices");
    }
    CASE("named_queue") {
        cl_command_buffer_khr commands = recording_new(queue, 0);
        cl_mem buffer = poclu_poisoned_buffer(4);
        CHECK_CL_ERROR(
            clCommandFillBufferKHR(commands, queue, NULL, buffer, "x", 1, 0, 4, NO_SYNC));
        CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
        recording_run(commands, queue);
        CHECK_BUFFER(buffer, "xxxx", 4);
    }
    for (int remaps = 0; remaps < 2; remaps++) {
        CASE_IF(HAS_QUEUES && (!remaps || CAN_REMAP), "%stwo_queues", remaps ? "remap." : "")
            check_two_queues(poclu_context(), device, device, remaps);
        CASE_IF(platform_has(CL_COMMAND_BUFFER_PLATFORM_UNIVERSAL_SYNC_KHR, "universal sync") &&
                    (!remaps || CAN_REMAP),
                "%stwo_devices", remaps ? "remap." : "")
            check_two_devices(remaps);
    }
    CASE_IF(CAN_REMAP, "remap.finalized")
        check_remapped(CL_FALSE, true);
    CASE_IF(CAN_REMAP, "remap.recording")
        check_remapped(CL_FALSE, false);
    CASE_IF(CAN_REMAP &&
                platform_has(CL_COMMAND_BUFFER_PLATFORM_AUTOMATIC_REMAP_KHR, "automatic remapping"),
            "remap.automatic")
        check_remapped(CL_TRUE, true);

    CASE_IF(HAS_QUEUES, "two_queues.none_named") {
        cl_command_buffer_khr commands = MADE(clCreateCommandBufferKHR(
            2, (cl_command_queue[]){queue, poclu_new_queue(0)}, NULL, &poclu_err));
        CHECK_STATUS(clCommandBarrierWithWaitListKHR(commands, NULL, NULL, NO_SYNC),
                     CL_INVALID_COMMAND_QUEUE);
    }
    REJECTS_IF(HAS_QUEUES, "two_queues.two_contexts", CL_INVALID_CONTEXT,
               clCreateCommandBufferKHR(
                   2, (cl_command_queue[]){queue, queue_for(poclu_other_context(), device)}, NULL,
                   &poclu_err));
    REJECTS_IF(CAN_REMAP, "remap.null", CL_INVALID_COMMAND_BUFFER_KHR,
               clRemapCommandBufferKHR(NULL, CL_FALSE, 1, &queue, 0, NULL, NULL, &poclu_err));
    REJECTS_IF(CAN_REMAP, "remap.no_queues", CL_INVALID_VALUE, remap(0, &queue, 0));
    REJECTS_IF(CAN_REMAP, "remap.null_list", CL_INVALID_VALUE, remap(1, NULL, 0));
    REJECTS_IF(CAN_REMAP, "remap.more_queues", CL_INVALID_VALUE,
               remap(2, (cl_command_queue[]){queue, poclu_new_queue(0)}, 0));
    REJECTS_IF(CAN_REMAP, "remap.null_handles", CL_INVALID_VALUE, remap(1, &queue, 1));
    REJECTS_IF(CAN_REMAP, "remap.null_queue", CL_INVALID_COMMAND_QUEUE,
               remap(1, (cl_command_queue[]){NULL}, 0));
    REJECTS_IF(CAN_REMAP, "remap.foreign_queue", CL_INVALID_CONTEXT,
               remap(1, (cl_command_queue[]){queue_for(poclu_other_context(), device)}, 0));
    return poclu_done();
}
