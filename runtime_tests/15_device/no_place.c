/* clGetPlatformInfo and clGetDeviceInfo ignore param_value_size when param_value is NULL. */
#include "lib/query.h"

int main(void)
{
    CASE("platform")
        for (cl_uint query = CL_PLATFORM_PROFILE; query <= CL_PLATFORM_EXTENSIONS; query++)
            query_check_no_place(of_platform(poclu_platform()), query);
    CASE("device")
        for (cl_uint query = CL_DEVICE_TYPE; query <= CL_DEVICE_PLATFORM; query++)
            query_check_no_place(of_device(poclu_device()), query);
    return poclu_done();
}
