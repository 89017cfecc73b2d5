/* All that a program of the math stage needs. */
#ifndef MATH_CASES_H
#define MATH_CASES_H

#include "kernels.h"

/* Runs a case for each function of the family that has this form, in each type. */
void math_cases(int family, enum math_form form);

#endif
