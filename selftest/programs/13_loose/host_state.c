/* What a driver does to the calling thread does not change the test's arithmetic, text or waits. */
#include "poclu.h"
#include "system.h"

#include <float.h>

int main(void)
{
    CHECK_CL_ERROR(clFlush(poclu_queue()));

    CASE("arithmetic") {
        volatile float least = FLT_MIN, one = 1;
        CHECK(least / 2 * 2 == least, "a denormal was flushed to zero");
        CHECK(one + 0.75f * FLT_EPSILON * one > 1, "a sum was not rounded to nearest");
    }
    CASE("text")
        CHECK_TEXT(poclu_format("%.1f", 0.5), "0.5");
    CASE("sleep") {
        const double start = poclu_now();
        poclu_sleep(0.05);
        CHECK(poclu_now() - start >= 0.05, "a signal cut the sleep short");
    }
    return poclu_done();
}
