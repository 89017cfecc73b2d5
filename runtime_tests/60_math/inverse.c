/* Inverse trigonometric and hyperbolic functions are as accurate as the tables say.
 * The functions and their bounds are in ../lib/math_functions.h, and lib/cases.c makes the cases.
 * Specification: OpenCL_C.html#relative-error-as-ulps */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_INVERSE, MATH_PLAIN);
    return poclu_done();
}
