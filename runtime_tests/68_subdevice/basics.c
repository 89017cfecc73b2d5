/* A device that says it can be partitioned gives sub-devices with working queues. */
#include "lib/devices.h"

#define SIZE 100

int main(void)
{
    REQUIRE(device_has_halves(), "a device that can be partitioned");

    CASE("create")
        device_halves();
    CASE("context") {
        cl_device_id part = device_halves()[1];
        CHECK_QUERY_POINTER(of_context(context_for(part)), CL_CONTEXT_DEVICES, part);
    }
    CASE("queue") {
        cl_device_id part = device_halves()[1];
        cl_command_queue queue = queue_for(context_for(part), part);
        CHECK_QUERY_POINTER(of_queue(queue), CL_QUEUE_DEVICE, part);
    }
    CASE("read") {
        cl_device_id part = device_halves()[1];
        cl_context context = context_for(part);
        const void *data = poclu_pattern(SIZE, 0);
        cl_mem buffer = buffer_in(context, data, SIZE);
        CHECK_BYTES(read_through(queue_for(context, part), buffer, SIZE), data, SIZE);
    }
    return poclu_done();
}
