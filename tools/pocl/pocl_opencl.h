/* The header by which pocl's tests get OpenCL and poclu. */
#include "poclu.h"

#include <CL/opencl.h>
