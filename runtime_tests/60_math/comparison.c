/* The functions that compare, classify or choose numbers give the exact answer.
 * The functions and their bounds are in ../lib/math_functions.h, and lib/cases.c makes the cases.
 * Specification: OpenCL_C.html#relational-functions */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_COMPARISON, MATH_PLAIN);
    return poclu_done();
}
