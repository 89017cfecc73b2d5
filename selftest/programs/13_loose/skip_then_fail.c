/* A skip inside a case must not hide the failure after it. */
#include "poclu.h"

int main(void)
{
    CASE("first")
        CHECK_EQUAL(1, 1);
    CASE("optional") {
        REQUIRE(false, "something optional");
    }
    CASE("broken")
        CHECK_EQUAL(1, 2);
    return poclu_done();
}
