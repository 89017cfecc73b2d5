/* The device's timer and the profiling of commands share one time base. */
#include "lib/devices.h"

#define SIZE 256

static cl_ulong device_time(void)
{
    cl_ulong on_device = 0, on_host;
    CHECK_CL_ERROR(clGetDeviceAndHostTimer(poclu_device(), &on_device, &on_host));
    return on_device;
}

int main(void)
{
    REQUIRE(device_has_timers(), "device and host timers");

    CASE("brackets_command") {
        /* The timer may be an estimate, made from the host's clock. */
        cl_ulong slack = 1000000 + poclu_device_number(CL_DEVICE_PROFILING_TIMER_RESOLUTION);
        cl_command_queue queue = poclu_new_queue(CL_QUEUE_PROFILING_ENABLE);
        cl_mem from = poclu_poisoned_buffer(SIZE), to = poclu_poisoned_buffer(SIZE);
        cl_event copy;

        cl_ulong before = device_time();
        CHECK_CL_ERROR(clEnqueueCopyBuffer(queue, from, to, 0, 0, SIZE, 0, NULL, AUTO(&copy)));
        poclu_wait(copy);
        cl_ulong after = device_time();
        CHECK(QUERY(cl_ulong, of_profiling(copy), CL_PROFILING_COMMAND_START) + slack >= before,
              "CL_PROFILING_COMMAND_START is earlier than a device timestamp from before the "
              "enqueue");
        CHECK(QUERY(cl_ulong, of_profiling(copy), CL_PROFILING_COMMAND_END) <= after + slack,
              "CL_PROFILING_COMMAND_END is later than a device timestamp from after the wait");
    }
    return poclu_done();
}
