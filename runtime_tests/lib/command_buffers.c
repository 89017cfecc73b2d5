#include "command_buffers.h"

/* CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR, which a query replaced in revision 0.9.6. */
#define OLD_OUT_OF_ORDER (1 << 3)

bool recording_since(int patch)
{
    return poclu_has_revision("cl_khr_command_buffer", 0, 9, patch);
}

bool recording_has_capability(cl_bitfield capability, const char *what)
{
    return poclu_needs(poclu_device_number(CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR) & capability,
                       what);
}

static cl_command_queue_properties supported_properties(void)
{
    if (recording_since(6))
        return poclu_device_number(CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR);
    bool any_order =
        poclu_device_number(CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR) & OLD_OUT_OF_ORDER;
    return CL_QUEUE_PROFILING_ENABLE | (any_order ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
}

bool recording_allows(cl_command_queue_properties properties)
{
    if (!recording_since(0))
        return false;
    cl_ulong required = poclu_device_number(CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR);
    bool is_supported =
        !properties ||
        !(properties & ~(supported_properties() & poclu_device_number(CL_DEVICE_QUEUE_PROPERTIES)));
    return poclu_needs(!(required & ~properties),
                       "command-buffers with no required queue property") &&
           poclu_needs(is_supported, "command-buffers on a queue with these properties");
}

void recording_require(void)
{
    REQUIRE(poclu_has("cl_khr_command_buffer"), "cl_khr_command_buffer");
    REQUIRE(recording_since(0),
            "a revision of cl_khr_command_buffer in CL_DEVICE_EXTENSIONS_WITH_VERSION");
    REQUIRE(recording_allows(0), "command-buffers with no required queue property");
    poclu_covers("cl_khr_command_buffer");
}

cl_command_buffer_khr recording_new(cl_command_queue queue, cl_bitfield flags)
{
    const cl_properties properties[] = {CL_COMMAND_BUFFER_FLAGS_KHR, flags, 0};
    return MADE(clCreateCommandBufferKHR(1, &queue, flags ? properties : NULL, &poclu_err));
}

void recording_run(cl_command_buffer_khr commands, cl_command_queue queue)
{
    CHECK_CL_ERROR(clEnqueueCommandBufferKHR(0, NULL, commands, 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(queue));
}
