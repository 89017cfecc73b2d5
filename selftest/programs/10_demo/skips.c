/* Each way to skip. */
#include "poclu.h"

int main(void)
{
    CASE_IF(poclu_has("cl_khr"), "part_of_an_extension")
        FAIL("a part of a name counted as an extension");
    CASE("inside") {
        REQUIRE(poclu_version() > 900, "OpenCL 9.1");
        FAIL("went on after a skip");
    }
    REQUIRE(poclu_version() > 900, "the future");
    CASE("after")
        FAIL("went on after a skip");
    return poclu_done();
}
