/* Random control flow with barriers in it gives what an interpreter gives.
 * Specification: OpenCL_C.html#synchronization-functions */
#include "lib/trial.h"

int main(void)
{
    return test_random_kernels(
        6, (struct theme){.always = WITH(BARRIERS), .often = CONTROL_FLOW | WITH(LOCAL_MEMORY)});
}
