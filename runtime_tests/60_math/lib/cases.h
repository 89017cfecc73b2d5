/* All that a program of the math stage needs. ../../lib/math_functions.h has the table of
 * functions and their bounds, and cases.c makes the cases. */
#ifndef MATH_CASES_H
#define MATH_CASES_H

#include "rules.h"

#define MATH_EVERY_FAMILY (-1)

/* Runs the cases of each function of the family that has this form, in each type. MATH_PLAIN
 * includes the calls with a scalar second argument. */
void math_cases(int family, enum math_form form);

#endif
