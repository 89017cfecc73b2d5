/* Lies that bring back bugs which drivers have had. */
#include "lie.h"

/* A link that fails still gives a program. */
FINALLY(failed_link_no_program, clLinkProgram,
        result && errcode_ret && *errcode_ret == CL_LINK_PROGRAM_FAILURE,
        real.clReleaseProgram(result), result = NULL)
/* No kernel is CL_INVALID_KERNEL. */
WRONG_CODE(null_kernel_launch_code, clEnqueueNDRangeKernel, !kernel, CL_INVALID_KERNEL,
           CL_INVALID_VALUE)
