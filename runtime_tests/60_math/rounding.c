/* The functions that round numbers, or work on their parts, give the exact answer. */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_ROUNDING, MATH_PLAIN);
    math_cases(MATH_ROUNDING, MATH_SCALAR);
    return poclu_done();
}
