/* clCreateContextFromType needs no call before it: as the first, it does what it does later. */
#include "poclu.h"

static cl_int create_on_default_platform(void)
{
    /* The choice of a platform is the implementation's, and may fall on an empty one, or none. */
    CHECK_STATUS(clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, &poclu_err),
                 CL_SUCCESS, CL_INVALID_PLATFORM, CL_DEVICE_NOT_FOUND, CL_DEVICE_NOT_AVAILABLE);
    return poclu_err;
}

int main(void)
{
    poclu_abandon_process();
    CASE("from_type") {
        cl_int first = create_on_default_platform();
        poclu_device();
        CHECK_EQUAL(first, create_on_default_platform());
    }
    return poclu_done();
}
