/* Under -cl-fast-relaxed-math, functions keep to the wider bounds that the option allows. */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_EVERY_FAMILY, MATH_RELAXED);
    return poclu_done();
}
