/* Under -cl-fast-relaxed-math, functions keep to the wider bounds that the option allows.
 * The functions and their bounds are in ../lib/math_functions.h, and lib/cases.c makes the cases.
 * Specification: OpenCL_C.html#relative-error-as-ulps */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_EVERY_FAMILY, MATH_RELAXED);
    return poclu_done();
}
