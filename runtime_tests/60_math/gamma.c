/* The error and gamma functions are as accurate as the tables say. */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_GAMMA, MATH_PLAIN);
    return poclu_done();
}
