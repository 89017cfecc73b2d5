/* Random kernels that pass values and pointers to functions give what an interpreter gives.
 * Specification: OpenCL_C.html#address-space-qualifiers */
#include "lib/trial.h"

int main(void)
{
    return test_random_kernels(
        6, (struct theme){.always = WITH(HELPERS),
                          .often = NUMBER_TYPES | WITH(STRUCTS) | WITH(POINTERS) |
                                   WITH(GENERIC_POINTERS) | WITH(BARRIERS) | WITH(RETURNS) |
                                   WITH(LOOPS) | WITH(DIVERGENCE) | WITH(UNOPTIMIZED)});
}
