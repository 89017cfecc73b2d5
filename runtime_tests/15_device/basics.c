/* The device says who it is and whose it is. */
#include "lib/query.h"

int main(void)
{
    struct queried device = of_device(poclu_device());

    CASE("name")
        TEST_ASSERT(query_text(device, CL_DEVICE_NAME));
    CASE("version")
        CHECK_AT_LEAST(poclu_version(), 100);
    CASE("platform")
        CHECK_POINTER(QUERY_POINTER(device, CL_DEVICE_PLATFORM), poclu_platform());
    CASE("available")
        CHECK_EQUAL(QUERY(cl_bool, device, CL_DEVICE_AVAILABLE), CL_TRUE);
    CASE("compute_units")
        CHECK_AT_LEAST(QUERY(cl_uint, device, CL_DEVICE_MAX_COMPUTE_UNITS), 1);
    return poclu_done();
}
