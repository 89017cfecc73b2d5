/* Work-items that share data through memory, atomics and collective functions, in random kernels,
 * give what an interpreter gives. Specification: OpenCL_C.html#synchronization-functions */
#include "lib/trial.h"

int main(void)
{
    return test_random_kernels(
        6, (struct theme){.always = WITH(BARRIERS),
                          .often = WITH(LOCAL_MEMORY) | WITH(GLOBAL_EXCHANGE) | WITH(ATOMICS) |
                                   WITH(COLLECTIVES) | WITH(SUB_GROUPS) | WITH(POINTERS) |
                                   WITH(LOOPS) | WITH(BRANCHES) | WITH(DIVERGENCE)});
}
