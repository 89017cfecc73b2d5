/* slow_launch: each kernel launch takes LIAR_DELAY_US microseconds more (1000 if unset). The call
 * sleeps, and its event's times show the delay between submission and start. */
#include "facts.h"

static unsigned long delay(void)
{
    const char *text = getenv("LIAR_DELAY_US");
    return text ? strtoul(text, NULL, 10) : 1000;
}

HOOK(slow_launch, clEnqueueNDRangeKernel)
{
    liar_sleep(delay());
    return PASS_ON(clEnqueueNDRangeKernel);
}

HOOK(slow_launch, clEnqueueTask)
{
    liar_sleep(delay());
    return PASS_ON(clEnqueueTask);
}

HOOK(slow_launch, clGetEventProfilingInfo)
{
    cl_int status = PASS_ON(clGetEventProfilingInfo);
    cl_ulong type = event_fact(event, CL_EVENT_COMMAND_TYPE);
    if (status == CL_SUCCESS && param_value && param_name <= CL_PROFILING_COMMAND_SUBMIT &&
        (type == CL_COMMAND_NDRANGE_KERNEL || type == CL_COMMAND_TASK))
        *(cl_ulong *)param_value -= (cl_ulong)delay() * 1000;
    return status;
}
