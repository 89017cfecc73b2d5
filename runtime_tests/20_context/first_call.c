/* clCreateContextFromType gives the same result as the first call of a process as it does later. */
#include "poclu.h"

static cl_int create_on_default_platform(void)
{
    /* The choice of a platform is the implementation's, and may fall on an empty one, or none. */
    cl_context context = clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, &poclu_err);
    cl_int status = poclu_err;
    if (context || (status != CL_INVALID_PLATFORM && status != CL_DEVICE_NOT_FOUND &&
                    status != CL_DEVICE_NOT_AVAILABLE))
        MADE(context);
    return status;
}

int main(void)
{
    poclu_abandon_process();
    CASE("from_type") {
        cl_int first = create_on_default_platform();
        poclu_device();
        CHECK_EQUAL(first, create_on_default_platform(),
                    "the error code of the first call of the process");
    }
    return poclu_done();
}
