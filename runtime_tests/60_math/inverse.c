/* Inverse trigonometric and hyperbolic functions are as accurate as the tables say. */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_INVERSE, MATH_PLAIN);
    return poclu_done();
}
