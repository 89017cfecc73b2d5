/* Random kernels with arrays, structs, unions and pointers give what an interpreter gives.
 * Specification: OpenCL_C.html#alignment-of-types */
#include "lib/trial.h"

int main(void)
{
    return test_random_kernels(6, (struct theme){.always = WITH(STRUCTS),
                                                 .often = AGGREGATES | NUMBER_TYPES |
                                                          WITH(POINTERS) | WITH(BARRIERS) |
                                                          WITH(LOOPS) | WITH(CONSTANT_MEMORY)});
}
