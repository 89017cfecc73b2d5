/* The device reports its name, version, platform, availability and compute units. */
#include "lib/name_lists.h"

int main(void)
{
    struct queried device = of_device(poclu_device());

    CASE("name")
        query_text(device, CL_DEVICE_NAME);
    CASE("version")
        version_of_text(query_text(device, CL_DEVICE_VERSION), "OpenCL ");
    CASE("platform")
        CHECK_QUERY_POINTER(device, CL_DEVICE_PLATFORM, poclu_platform());
    CASE("available")
        CHECK_QUERY(cl_bool, device, CL_DEVICE_AVAILABLE, CL_TRUE);
    CASE("compute_units")
        CHECK_QUERY_AT_LEAST(cl_uint, device, CL_DEVICE_MAX_COMPUTE_UNITS, 1);
    return poclu_done();
}
