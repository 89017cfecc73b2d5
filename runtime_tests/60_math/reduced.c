/* The half_* functions keep 10 bits, and the native_* ones exist and give results. */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_REDUCED, MATH_PLAIN);
    return poclu_done();
}
