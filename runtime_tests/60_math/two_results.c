/* Functions with two results get both right, through a pointer to any address space.
 * The functions and their bounds are in ../lib/math_functions.h, and lib/cases.c makes the cases.
 * Specification: OpenCL_C.html#math-functions */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_TWO_RESULTS, MATH_PLAIN);
    math_cases(MATH_TWO_RESULTS, MATH_GLOBAL);
    math_cases(MATH_TWO_RESULTS, MATH_LOCAL);
    math_cases(MATH_TWO_RESULTS, MATH_GENERIC);
    return poclu_done();
}
