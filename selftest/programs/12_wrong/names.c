/* Names that no list or report could hold. */
#include "poclu.h"

int main(void)
{
    for (int i = 0; i < 2; i++)
        CASE("%s", i ? "TWICE" : "twice")
            CHECK_AT_LEAST(poclu_version(), 100);
    CASE("with space")
        CHECK_AT_LEAST(poclu_version(), 100);
    return poclu_done();
}
