/* Recorded commands keep the order of their queue, sync-points and barriers, and enqueues of one
 * command-buffer keep theirs.
 * Specification: OpenCL_API.html#cl_khr_command_buffer */
#include "lib/recorded.h"

#define OUT_OF_ORDER CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
#define LINKS 40

enum link { BY_QUEUE, BY_SYNC_POINT, BY_LONG_LIST, BY_BARRIER, BY_BARRIER_LIST, BY_BARRIER_POINT };

/* Launches alternate with copies to and from a second buffer. Each needs the one before. */
static void record_chain(cl_command_buffer_khr commands, struct data *data, enum link link,
                         cl_uint length)
{
    cl_sync_point_khr *points = poclu_alloc(length * sizeof *points), barrier;
    cl_mem spare = poclu_poisoned_buffer(DATA_SIZE);
    cl_kernel kernel = scale_kernel(spare, 11);

    for (cl_uint i = 0; i < length; i++) {
        cl_uint waits = link == BY_LONG_LIST ? i : link == BY_SYNC_POINT && i;
        const cl_sync_point_khr *list = waits ? &points[i - waits] : NULL;
        if (i && link >= BY_BARRIER)
            CHECK_CL_ERROR(clCommandBarrierWithWaitListKHR(
                commands, NULL, NULL, link != BY_BARRIER,
                link != BY_BARRIER ? &points[i - 1] : NULL, &barrier, NULL));
        if (i && link == BY_BARRIER_POINT)
            waits = 1, list = &barrier;
        if (i % 3 == 1)
            CHECK_CL_ERROR(clCommandNDRangeKernelKHR(commands, NULL, NULL, kernel, 1, NULL,
                                                     scale_global, scale_local, waits, list,
                                                     &points[i], NULL));
        else
            CHECK_CL_ERROR(clCommandCopyBufferKHR(
                commands, NULL, NULL, i % 3 ? spare : data->buffer, i % 3 ? data->buffer : spare, 0,
                0, DATA_SIZE, waits, list, &points[i], NULL));
        for (cl_uint other = 0; other < i; other++)
            CHECK(points[other] != points[i], "two commands have the same sync-point");
    }
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
}

static void check_chain(cl_command_queue_properties properties, enum link link, cl_uint links)
{
    struct data *data = data_new();
    cl_command_queue queue = poclu_new_queue(properties);
    cl_command_buffer_khr commands = recording_new(queue, 0);
    record_chain(commands, data, link, 3 * links);
    for (int run = 0; run < 2; run++) {
        /* Behind a user event all commands become ready at once, and its event covers them all. */
        cl_event gate = poclu_gate(), done;
        CHECK_CL_ERROR(clEnqueueCommandBufferKHR(0, NULL, commands, 1, &gate, AUTO(&done)));
        CHECK_HELD(done);
        CHECK_DATA(data);
        OPEN_GATE(gate);
        poclu_wait(done);
        for (cl_uint i = 0; i < links; i++)
            scale_on_host(data, 11);
        CHECK_DATA(data);
        CHECK_CL_ERROR(clFinish(queue));
    }
}

static void check_enqueued_while_pending(cl_bitfield flags)
{
    struct data *data = data_new();
    cl_command_queue queue = poclu_new_queue(0);
    cl_command_buffer_khr commands = scale_commands(queue, flags, data->buffer, 4);
    cl_event gate = poclu_gate(), done[4];
    for (cl_uint i = 0; i < 4; i++) {
        CHECK_CL_ERROR(
            clEnqueueCommandBufferKHR(0, NULL, commands, !i, i ? NULL : &gate, AUTO(&done[i])));
        scale_on_host(data, 4);
    }
    CHECK_HELD(done[3]);
    OPEN_GATE(gate);
    poclu_wait(done[3]);
    CHECK_DATA(data);
}

/* It runs on the queue that is given, in that queue's order, and not on the one that it was made
 * for. */
static void check_other_queue(cl_command_queue_properties properties)
{
    struct data *data = data_new();
    cl_command_queue own = poclu_new_queue(0), other = poclu_new_queue(properties);
    cl_command_buffer_khr commands = scale_commands(own, 0, data->buffer, 6);
    cl_event gate = poclu_gate(), done;
    hold_any_command(other, gate);
    CHECK_CL_ERROR(clEnqueueCommandBufferKHR(1, &other, commands, 0, NULL, AUTO(&done)));
    CHECK_HELD(done);
    CHECK_DATA(data);
    CHECK_POINTER(QUERY_POINTER(of_event(done), CL_EVENT_COMMAND_QUEUE), other,
                  "CL_EVENT_COMMAND_QUEUE");
    OPEN_GATE(gate);
    CHECK_CL_ERROR(clFinish(other));
    scale_on_host(data, 6);
    CHECK_DATA(data);
    recording_run(commands, own);
    scale_on_host(data, 6);
    CHECK_DATA(data);
}

int main(void)
{
    static const char *const links[] = {"queue",   "sync_point",   "long_list",
                                        "barrier", "barrier_list", "barrier_point"};
    recording_require();

    for (enum link link = BY_QUEUE; link <= BY_BARRIER_POINT; link++)
        CASE("in_order.%s", links[link])
            check_chain(0, link, LINKS);
    for (enum link link = BY_SYNC_POINT; link <= BY_BARRIER_POINT; link++)
        CASE_IF(recording_allows(OUT_OF_ORDER), "out_of_order.%s", links[link])
            check_chain(OUT_OF_ORDER, link, LINKS);
    CASE("many_commands")
        check_chain(0, BY_QUEUE, 350);
    CASE_IF(recording_since(8), "enqueued_while_pending")
        check_enqueued_while_pending(0);
    CASE_IF(recording_has_capability(CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR,
                                     "simultaneous use"),
            "simultaneous_use")
        check_enqueued_while_pending(CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR);
    CASE("other_queue")
        check_other_queue(0);
    CASE_IF(recording_since(7), "other_queue_with_profiling")
        check_other_queue(CL_QUEUE_PROFILING_ENABLE);
    return poclu_done();
}
