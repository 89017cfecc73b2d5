/* Queues and contexts that live side by side, or one after another, do not disturb each other. */
#include "lib/devices.h"

#define SIZE SIZED(333, 33)
#define MOST 17

/* Each queue writes a buffer of its own. They are released oldest first, with the rest in use. */
static void check_side_by_side(const cl_context *contexts, unsigned count)
{
    cl_command_queue queues[MOST];
    cl_mem buffers[MOST];

    for (unsigned i = 0; i < count; i++) {
        queues[i] = MADE(clCreateCommandQueue(contexts[i], poclu_device(),
                                              i % 2 * CL_QUEUE_PROFILING_ENABLE, &poclu_err));
        buffers[i] = buffer_in(contexts[i], poclu_alloc(SIZE), SIZE);
        CHECK_CL_ERROR(clEnqueueWriteBuffer(queues[i], buffers[i], CL_FALSE, 0, SIZE,
                                            poclu_pattern(SIZE, i), 0, NULL, NULL));
        for (unsigned j = 0; j < i; j++)
            CHECK(queues[i] != queues[j],
                  "two calls of clCreateCommandQueue returned the same queue");
    }
    for (unsigned i = 0; i < count; i++) {
        poclu_trying("queue %u", i);
        CHECK_QUERY_POINTER(of_queue(queues[i]), CL_QUEUE_CONTEXT, contexts[i]);
        CHECK_QUERY(cl_command_queue_properties, of_queue(queues[i]), CL_QUEUE_PROPERTIES,
                    i % 2 * CL_QUEUE_PROFILING_ENABLE);
        CHECK_BYTES(read_through(queues[i], buffers[i], SIZE), poclu_pattern(SIZE, i), SIZE);
        CHECK_CL_ERROR(clReleaseMemObject(buffers[i]));
        CHECK_CL_ERROR(clReleaseCommandQueue(queues[i]));
        CHECK_CL_ERROR(clReleaseContext(contexts[i]));
    }
}

int main(void)
{
    cl_context contexts[MOST];

    /* First in its process, so that no other context keeps the driver's state alive in between. */
    poclu_abandon_process();
    CASE("contexts_in_turn")
        for (int i = 0; i < 3; i++) {
            contexts[0] = context_for(poclu_device());
            check_side_by_side(contexts, 1);
        }
    CASE("contexts") {
        for (int i = 0; i < 3; i++)
            contexts[i] = context_for(poclu_device());
        CHECK(contexts[0] != contexts[1] && contexts[1] != contexts[2],
              "two calls of clCreateContext returned the same context");
        check_side_by_side(contexts, 3);
    }
    CASE("context_from_type") {
        const cl_context_properties list[] = {CL_CONTEXT_PLATFORM,
                                              (cl_context_properties)poclu_platform(), 0};
        cl_context context =
            MADE(clCreateContextFromType(list, device_type(), NULL, NULL, &poclu_err));
        size_t count;
        const cl_device_id *devices =
            query_array(of_context(context), CL_CONTEXT_DEVICES, sizeof *devices, &count);
        const void *data = poclu_pattern(SIZE, 0);
        cl_mem buffer = buffer_in(context, data, SIZE);
        for (size_t i = 0; i < count; i++)
            CHECK_BYTES(read_through(queue_for(context, devices[i]), buffer, SIZE), data, SIZE);
    }
    CASE("queues") {
        for (int i = 0; i < MOST; i++)
            CHECK_CL_ERROR(clRetainContext(contexts[i] = poclu_context()));
        check_side_by_side(contexts, MOST);
    }
    CASE("queues_in_turn") {
        const size_t queues = SIZED(260, 4);
        const cl_uchar *data = poclu_pattern(queues, 0);
        cl_mem buffer = poclu_poisoned_buffer(queues);
        for (size_t i = 0; i < queues; i++) {
            cl_command_queue queue = poclu_new_queue(0);
            CHECK_CL_ERROR(
                clEnqueueWriteBuffer(queue, buffer, CL_FALSE, i, 1, data + i, 0, NULL, NULL));
            CHECK_CL_ERROR(clFinish(queue));
            CHECK_CL_ERROR(clReleaseCommandQueue(queue));
        }
        CHECK_BUFFER(buffer, data, queues);
    }
    return poclu_done();
}
