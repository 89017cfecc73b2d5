/* Random kernels with any mixture of features, and any launch, give what an interpreter gives.
 * Specification: OpenCL_C.html#the-opencl-c-programming-language */
#include "lib/trial.h"

int main(void)
{
    return test_random_kernels(6, (struct theme){.always = 0, .often = ~WITH(LARGEST_GROUPS)});
}
