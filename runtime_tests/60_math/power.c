/* Powers and roots are as accurate as the tables say. */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_POWER, MATH_PLAIN);
    return poclu_done();
}
