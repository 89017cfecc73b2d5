/* Threads work at once, with a context each, a queue each, or one queue for all.
 * Specification: OpenCL_API.html#_multiple_host_threads */
#include "lib/threads.h"

#define SIZE 333
#define ROUNDS SIZED(100, 5)

static void move_data(unsigned self, cl_context context, cl_command_queue queue)
{
    cl_mem from = buffer_in(context, poclu_alloc(SIZE), SIZE);
    cl_mem to = buffer_in(context, poclu_alloc(SIZE), SIZE);
    for (unsigned round = 0; round < ROUNDS; round++) {
        const void *data = poclu_pattern(SIZE, round * THREADS + self);
        CHECK_CL_ERROR(clEnqueueWriteBuffer(queue, from, round % 2, 0, SIZE, data, 0, NULL, NULL));
        CHECK_CL_ERROR(clEnqueueCopyBuffer(queue, from, to, 0, 0, SIZE, 0, NULL, NULL));
        CHECK_BYTES(read_through(queue, to, SIZE), data, SIZE);
    }
}

static void with_own_context(unsigned self, void *device)
{
    cl_context context = context_for(device);
    move_data(self, context, queue_for(context, device));
}

static void with_own_queue(unsigned self, void *context)
{
    move_data(self, context, poclu_new_queue(0));
}

static void with_one_queue(unsigned self, void *queue)
{
    move_data(self, poclu_context(), queue);
}

int main(void)
{
    threads_prepare();
    CASE("own_context")
        threads_run(with_own_context, poclu_device());
    CASE("own_queue")
        threads_run(with_own_queue, poclu_context());
    CASE("one_queue")
        threads_run(with_one_queue, poclu_queue());
    return poclu_done();
}
