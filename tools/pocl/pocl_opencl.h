/* The header by which pocl's tests get OpenCL and poclu. */
#include "config.h"
#include "poclu.h"

#include <CL/opencl.h>
