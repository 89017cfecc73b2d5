/* The platform and the device ignore the room for an answer that has no place to go. */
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
