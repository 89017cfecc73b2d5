/* A context holds two devices, each with its queues, and what one writes the other reads. */
#include "lib/pair.h"

#define SIZE 100

static void check_holds_both(cl_context context, const struct pair *two)
{
    size_t count;
    const cl_device_id *got =
        query_array(of_context(context), CL_CONTEXT_DEVICES, sizeof *got, &count);
    devices_check_same(got, count, two->device, 2);
    if (pair_since(110))
        CHECK_QUERY(cl_uint, of_context(context), CL_CONTEXT_NUM_DEVICES, 2);
}

static void context_devices(const struct pair *two)
{
    check_holds_both(two->context, two);
    query_check_short_room(of_context(two->context), CL_CONTEXT_DEVICES);
}

static void queue_devices(const struct pair *two)
{
    for (int i = 0; i < 2; i++) {
        CHECK_QUERY_POINTER(of_queue(two->queue[i]), CL_QUEUE_DEVICE, two->device[i]);
        if (!pair_since(200))
            continue;
        cl_command_queue queue = MADE(
            clCreateCommandQueueWithProperties(two->context, two->device[i], NULL, &poclu_err));
        CHECK_QUERY_POINTER(of_queue(queue), CL_QUEUE_DEVICE, two->device[i]);
    }
}

static void write_then_read(const struct pair *two)
{
    const void *data = poclu_pattern(SIZE, 0);
    cl_mem buffer = buffer_in(two->context, poclu_alloc(SIZE), SIZE);
    CHECK_CL_ERROR(
        clEnqueueWriteBuffer(two->queue[0], buffer, CL_FALSE, 0, SIZE, data, 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(two->queue[0]));
    CHECK_BYTES(read_through(two->queue[1], buffer, SIZE), data, SIZE);
}

static void duplicates_ignored(const struct pair *two)
{
    const cl_device_id list[] = {two->device[1], two->device[1], two->device[0], two->device[1]};
    check_holds_both(MADE(clCreateContext(NULL, 4, list, NULL, NULL, &poclu_err)), two);
}

static void queue_outside_context(const struct pair *two)
{
    cl_context of_one = context_for(two->device[0]);
    CHECK_STATUS(clCreateCommandQueue(of_one, two->device[1], 0, &poclu_err), CL_INVALID_DEVICE);
    if (pair_since(200))
        CHECK_STATUS(clCreateCommandQueueWithProperties(of_one, two->device[1], NULL, &poclu_err),
                     CL_INVALID_DEVICE);
}

int main(void)
{
    PAIR_CASES(context_devices);
    PAIR_CASES(queue_devices);
    PAIR_CASES(write_then_read);
    PAIR_CASES(duplicates_ignored);
    PAIR_CASES(queue_outside_context);
    return poclu_done();
}
