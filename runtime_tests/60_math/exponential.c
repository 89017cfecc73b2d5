/* Exponentials, logarithms and hyperbolic functions are as accurate as the tables say. */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_EXPONENTIAL, MATH_PLAIN);
    return poclu_done();
}
