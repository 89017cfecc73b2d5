/* Random expressions on integers, floats and vectors give what an interpreter gives.
 * Specification: OpenCL_C.html#operators */
#include "lib/trial.h"

int main(void)
{
    return test_random_kernels(6, (struct theme){.always = WITH(SIGNED_INTEGERS),
                                                 .often = NUMBER_TYPES | WITH(BUILT_INS) |
                                                          WITH(DIVISION) | WITH(LOOPS) |
                                                          WITH(BRANCHES) | WITH(DIVERGENCE)});
}
