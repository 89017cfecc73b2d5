/* The half_* functions keep 10 bits, and the native_* ones exist and give results.
 * The functions and their bounds are in ../lib/math_functions.h, and lib/cases.c makes the cases.
 * Specification: OpenCL_C.html#relative-error-as-ulps */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_REDUCED, MATH_PLAIN);
    return poclu_done();
}
