/* Sines, cosines and tangents are as accurate as the tables say, however large the angle.
 * The functions and their bounds are in ../lib/math_functions.h, and lib/cases.c makes the cases.
 * Specification: OpenCL_C.html#relative-error-as-ulps */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_TRIGONOMETRIC, MATH_PLAIN);
    return poclu_done();
}
