/* The device reports its name, version, platform, availability and compute units. */
#include "lib/query.h"

int main(void)
{
    struct queried device = of_device(poclu_device());

    CASE("name")
        CHECK(*query_text(device, CL_DEVICE_NAME), "CL_DEVICE_NAME is empty");
    CASE("version")
        CHECK(poclu_version() >= 100, "CL_DEVICE_VERSION names no version of OpenCL");
    CASE("platform")
        CHECK_QUERY_POINTER(device, CL_DEVICE_PLATFORM, poclu_platform());
    CASE("available")
        CHECK_QUERY(cl_bool, device, CL_DEVICE_AVAILABLE, CL_TRUE);
    CASE("compute_units")
        CHECK_QUERY_AT_LEAST(cl_uint, device, CL_DEVICE_MAX_COMPUTE_UNITS, 1);
    return poclu_done();
}
