/* Lies that a benchmark must see through. */
#include "liar.h"

HOOK(copy_drops_last_byte, clEnqueueCopyBuffer)
{
    size -= size > 1;
    return PASS_ON(clEnqueueCopyBuffer);
}

HOOK(clock_races, clGetEventProfilingInfo)
{
    cl_int status = PASS_ON(clGetEventProfilingInfo);
    if (status == CL_SUCCESS && param_value)
        *(cl_ulong *)param_value *= 1000;
    return status;
}
