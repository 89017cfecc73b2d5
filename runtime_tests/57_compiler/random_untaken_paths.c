/* A return, a barrier or an endless loop that is never reached changes nothing in a random kernel.
 * Specification: OpenCL_C.html#synchronization-functions */
#include "lib/trial.h"

int main(void)
{
    /* Such paths do most harm in divergent code that a barrier follows. */
    const cl_ulong nesting = WITH(BARRIERS) | WITH(DIVERGENCE) | WITH(BRANCHES) | WITH(LOOPS);
    return test_random_kernels(
        6, (struct theme){.always = nesting | WITH(RETURNS) | WITH(ENDLESS_LOOPS),
                          .often = WITH(PRINTF),
                          .ends_with_barrier = true});
}
