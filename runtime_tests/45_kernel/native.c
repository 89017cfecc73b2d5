/* A native kernel runs once, with a copy of its arguments in which buffers have become pointers. */
#include "lib/kernels.h"

#define SIZE 100

struct arguments {
    char before[3];
    void *sum; /* These two start as cl_mem. */
    int addend;
    void *in;
    unsigned char tail[301];
};

static poclu_counter calls;
static struct arguments seen;

static void CL_CALLBACK record(void *arguments)
{
    if (arguments)
        memcpy(&seen, arguments, sizeof seen);
    poclu_tick(&calls);
}

static void CL_CALLBACK add(void *arguments)
{
    const struct arguments *given = arguments;
    for (int i = 0; i < SIZE; i++)
        ((unsigned char *)given->sum)[i] = ((const unsigned char *)given->in)[i] + given->addend;
}

static void check_add(cl_mem sum, cl_mem in, const void *data)
{
    struct arguments arguments = {.sum = sum, .addend = 5, .in = in};
    const cl_mem buffers[] = {in, sum};
    const void *places[] = {&arguments.in, &arguments.sum};
    CHECK_CL_ERROR(clEnqueueNativeKernel(poclu_queue(), add, &arguments, sizeof arguments, 2,
                                         buffers, places, 0, NULL, NULL));
    CHECK_POINTER(arguments.in, in, "the memory object in the caller's args after the enqueue");
    CHECK_BUFFER(sum, kernel_sum(data, memset(poclu_alloc(SIZE), 5, SIZE), SIZE), SIZE);
}

static void check_call(void *arguments, size_t size, cl_event gate)
{
    unsigned before = poclu_ticks(&calls);
    cl_event event;
    CHECK_CL_ERROR(clEnqueueNativeKernel(poclu_queue(), record, arguments, size, 0, NULL, NULL,
                                         gate ? 1 : 0, gate ? &gate : NULL, AUTO(&event)));
    if (arguments)
        memset(arguments, 0, size);
    if (gate) {
        CHECK_CL_ERROR(clFlush(poclu_queue()));
        CHECK(poclu_ticks(&calls) == before,
              "the native kernel ran before the user event in its wait list was set");
        CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
    }
    poclu_wait(event);
    CHECK_EQUAL(poclu_ticks(&calls) - before, 1, "the number of calls of user_func");
    CHECK_QUERY(cl_command_type, of_event(event), CL_EVENT_COMMAND_TYPE, CL_COMMAND_NATIVE_KERNEL);
}

int main(void)
{
    REQUIRE(device_has_native_kernels(), "native kernels");
    const unsigned char *data = poclu_pattern(SIZE, 0);

    CASE("no_arguments")
        check_call(NULL, 0, NULL);
    CASE("arguments") {
        check_call(poclu_pattern(sizeof seen, 1), sizeof seen, NULL);
        CHECK_BYTES(&seen, poclu_pattern(sizeof seen, 1), sizeof seen);
    }
    CASE_IF(poclu_since(110), "arguments_are_copied") {
        check_call(poclu_pattern(sizeof seen, 2), sizeof seen, poclu_gate());
        CHECK_BYTES(&seen, poclu_pattern(sizeof seen, 2), sizeof seen);
    }
    CASE("buffers")
        check_add(poclu_poisoned_buffer(SIZE), poclu_buffer(data, SIZE), data);
    /* Repeated, so that a driver that miscounts the buffer's references cannot pass by chance. */
    CASE("one_buffer_twice")
        for (int i = 0; i < 100; i++) {
            cl_mem both = poclu_buffer(data, SIZE);
            check_add(both, both, data);
        }
    CASE("after_a_write") {
        cl_mem in = MADE(clCreateBuffer(poclu_context(), 0, SIZE, NULL, &poclu_err));
        CHECK_CL_ERROR(
            clEnqueueWriteBuffer(poclu_queue(), in, CL_FALSE, 0, SIZE, data, 0, NULL, NULL));
        check_add(poclu_poisoned_buffer(SIZE), in, data);
    }
    CASE("after_a_launch") {
        cl_mem in = poclu_buffer(data, SIZE);
        cl_kernel kernel = kernel_named("add");
        kernel_set_buffers(kernel, in, in, in);
        kernel_enqueue(kernel, SIZE);
        check_add(poclu_poisoned_buffer(SIZE), in, kernel_sum(data, data, SIZE));
    }
    return poclu_done();
}
