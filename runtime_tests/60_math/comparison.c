/* The functions that compare, classify or choose numbers give the exact answer. */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_COMPARISON, MATH_PLAIN);
    math_cases(MATH_COMPARISON, MATH_SCALAR);
    return poclu_done();
}
