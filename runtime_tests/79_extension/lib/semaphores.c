#include "semaphores.h"

void semaphore_require(void)
{
    size_t size = 1;
    REQUIRE(poclu_has("cl_khr_semaphore"), "cl_khr_semaphore");
    /* A query that fails does not say that the device has none. A case reports it. */
    cl_int status = clGetDeviceInfo(poclu_device(), CL_DEVICE_SEMAPHORE_TYPES_KHR, 0, NULL, &size);
    REQUIRE(status != CL_SUCCESS || size, "a type in CL_DEVICE_SEMAPHORE_TYPES_KHR");
    poclu_covers("cl_khr_semaphore");
}

cl_semaphore_khr semaphore_new(void)
{
    return MADE(CREATE_SEMAPHORE(BINARY));
}

static cl_int get_info(const struct queried *it, cl_uint query, size_t size, void *value,
                       size_t *size_ret)
{
    return clGetSemaphoreInfoKHR(it->object, query, size, value, size_ret);
}

struct queried of_semaphore(cl_semaphore_khr semaphore)
{
    return (struct queried){.get = get_info, .object = semaphore};
}

bool answer_includes(struct queried subject, cl_uint query, cl_uint value)
{
    size_t count;
    const cl_uint *list = query_array(subject, query, sizeof *list, &count);
    while (count && list[count - 1] != value)
        count--;
    return count;
}

/* The calls on semaphores may block, so another thread sets the user event. */
void semaphore_check_orders(cl_semaphore_khr signaled, cl_semaphore_khr awaited)
{
    enum { SIZE = 4096 };
    cl_command_queue writer = poclu_new_queue(0), reader = poclu_new_queue(0);
    cl_mem buffer = poclu_poisoned_buffer(SIZE);

    for (unsigned round = 0; round < 4; round++) {
        void *want = poclu_pattern(SIZE, round), *got = poclu_alloc(SIZE);
        cl_event gate = poclu_gate();
        struct opener *opener = hold_open_later(gate, CL_COMPLETE);
        poclu_trying("round %u", round);
        CHECK_CL_ERROR(
            clEnqueueWriteBuffer(writer, buffer, CL_FALSE, 0, SIZE, want, 1, &gate, NULL));
        CHECK_CL_ERROR(clEnqueueSignalSemaphoresKHR(writer, 1, &signaled, NULL, 0, NULL, NULL));
        CHECK_CL_ERROR(clFlush(writer));
        CHECK_CL_ERROR(clEnqueueWaitSemaphoresKHR(reader, 1, &awaited, NULL, 0, NULL, NULL));
        CHECK_CL_ERROR(clEnqueueReadBuffer(reader, buffer, CL_TRUE, 0, SIZE, got, 0, NULL, NULL));
        CHECK(hold_was_opened(opener), "a wait ended before the semaphore was signaled");
        CHECK_BYTES(got, want, SIZE);
        CHECK_CL_ERROR(clFinish(writer));
    }
}
