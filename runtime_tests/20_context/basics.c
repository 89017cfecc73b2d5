/* A context can be made for the device, holds that device, and can be released. */
#include "lib/query.h"

int main(void)
{
    cl_device_id device = poclu_device();

    CASE("create")
        MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &poclu_err));
    CASE("devices")
        CHECK_QUERY_POINTER(of_context(poclu_context()), CL_CONTEXT_DEVICES, device);
    CASE("release") {
        cl_context context = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &poclu_err));
        CHECK_CL_ERROR(clReleaseContext(context));
    }
    return poclu_done();
}
