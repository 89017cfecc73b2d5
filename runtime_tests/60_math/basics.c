/* The operators, square roots and fused operations are as accurate as the tables say. */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_ARITHMETIC, MATH_PLAIN);
    math_cases(MATH_ARITHMETIC, MATH_CORRECTLY_ROUNDED);
    return poclu_done();
}
