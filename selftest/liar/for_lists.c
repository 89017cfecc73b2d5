/* Faults for selftest/checks/42_worse.sh: each makes a known failure worse in another way. */
#include "source_lie.h"

AFTER(garbled_reads, clEnqueueReadBuffer, blocking_read, memset(ptr, 0x42, size))
DROPS(copy_rect_ignored, clEnqueueCopyBufferRect, true)
RETURNS(extensions_refused, clGetDeviceInfo, param_name == CL_DEVICE_EXTENSIONS && !param_value,
        CL_INVALID_VALUE)
RETURNS(type_zero_accepted, clGetDeviceIDs, !device_type, CL_SUCCESS)
RETURNS(query_refused, clGetDeviceInfo, param_name == CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES,
        CL_INVALID_VALUE)
BUILTIN(atanpi_of_zero_is_42, "atanpi", 1, double, "x == 0 ? 42 : r")
