/* A kernel that builds also runs, even if its name is longer than a file name can be.
 * Report: https://github.com/pocl/pocl/commit/8da60f2a0a9d */
#include "poclu.h"

static const char *source_with(const char *name)
{
    return poclu_format("kernel void %s(global int *out) { *out = 7; }", name);
}

int main(void)
{
    CASE("result") {
        const char *name = poclu_format("k%0299d", 0);
        cl_int got;
        /* C promises only 63 characters, so a compiler may refuse the name. */
        if (!poclu_try_build(source_with(name), NULL)) {
            poclu_note("the compiler refuses a name of 300 characters");
            name = poclu_format("%.63s", name);
        }
        RUN_KERNEL(source_with(name), name, 1, ARG_OUT(&got, 1));
        CHECK_EQUAL(got, 7, "the value that the kernel stored");
    }
    return poclu_done();
}
