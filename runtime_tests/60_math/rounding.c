/* The functions that round numbers, or work on their parts, give the exact answer.
 * The functions and their bounds are in ../lib/math_functions.h, and lib/cases.c makes the cases.
 * Specification: OpenCL_C.html#math-functions */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_ROUNDING, MATH_PLAIN);
    return poclu_done();
}
