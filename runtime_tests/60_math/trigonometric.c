/* Sines, cosines and tangents are as accurate as the tables say, however large the angle. */
#include "lib/cases.h"

int main(void)
{
    math_cases(MATH_TRIGONOMETRIC, MATH_PLAIN);
    return poclu_done();
}
