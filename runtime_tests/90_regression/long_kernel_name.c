/* A kernel that could be made runs, though its name is too long for a file's.
 * Report: https://github.com/pocl/pocl/commit/8da60f2a0a9d */
#include "poclu.h"

int main(void)
{
    CASE("result") {
        const char *name = poclu_format("k%0299d", 0);
        const char *source = poclu_format("kernel void %s(global int *out) { *out = 7; }", name);
        cl_int got, want = 7;
        /* The specification sets no least length, so a compiler may refuse the name. */
        REQUIRE(poclu_try_build(source, NULL), "a compiler that takes a name of 300 characters");
        RUN_KERNEL(source, name, 1, ARG_OUT(&got, 1));
        CHECK_EQUAL(got, want);
    }
    return poclu_done();
}
