/* The operators, square roots and fused operations are as accurate as the tables say.
 * The functions and their bounds are in ../lib/math_functions.h, and lib/cases.c makes the cases.
 * Specification: OpenCL_C.html#relative-error-as-ulps */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_ARITHMETIC, MATH_PLAIN);
    math_cases(MATH_ARITHMETIC, MATH_CORRECTLY_ROUNDED);
    return poclu_done();
}
