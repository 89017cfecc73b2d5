/* Random nests of branches, loops and jumps give what an interpreter gives.
 * Specification: OpenCL_C.html#the-opencl-c-programming-language */
#include "lib/trial.h"

int main(void)
{
    return test_random_kernels(6, (struct theme){.always = WITH(DIVERGENCE),
                                                 .often = CONTROL_FLOW | WITH(UNTAKEN_PATHS) |
                                                          WITH(ARRAYS) | WITH(HELPERS)});
}
