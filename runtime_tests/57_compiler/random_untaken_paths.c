/* A return, a barrier or an endless loop that is never reached changes nothing in a random kernel.
 * Specification: OpenCL_C.html#synchronization-functions */
#include "lib/trial.h"

int main(void)
{
    return test_random_kernels(
        6, (struct theme){.always = WITH(BARRIERS) | WITH(UNTAKEN_PATHS) | WITH(DIVERGENCE),
                          .often = WITH(BRANCHES) | WITH(LOOPS) | WITH(RETURNS) |
                                   WITH(ENDLESS_LOOPS) | WITH(PRINTF)});
}
