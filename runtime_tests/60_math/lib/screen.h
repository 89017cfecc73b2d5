/* Vector loops that pass nearly all results at a glance, so that few reach math_judge(). */
#ifndef MATH_SCREEN_H
#define MATH_SCREEN_H

#include "../../lib/sweep.h"
#include "rules.h"

typedef void (*math_estimate)(double *restrict want, const double *restrict x,
                              const double *restrict y, const double *restrict z);

/* A quick stand-in for the reference, or NULL. It is exact, or for float within 2^-12 ULP. Where
 * the rules allow any error, it need not be right for an argument of 0, 1, infinity or NaN. */
math_estimate math_estimate_of(const struct math_rules *rules, int result);

/* Below this, the rest of a double is lost to underflow. */
#define MATH_LEAST_WEIGHED 0x1p-960

/* What one result should be, for a block of inputs. */
struct math_expected {
    double want[SWEEP_BLOCK], rest[SWEEP_BLOCK];
    /* 1 / ULP. Infinite where only the very same number passes, and NaN where nothing does. */
    double weight[SWEEP_BLOCK];
};

/* Reads lanes of the type that a letter of the signature stands for. True becomes 1. */
void math_widen(double *restrict numbers, const void *restrict lanes, char letter,
                number_type type);
void math_round_to_float(double *numbers);
/* Sets the weights for results that may be inexact, once `want` is there. */
void math_weigh(struct math_expected *restrict expected, const struct number_format *format,
                const double *restrict x, const double *restrict y);
/* Marks the lanes that are not plainly within `limit` ULP, and says whether there are any. With a
 * limit of 0 it needs no weights. */
bool math_screen(uint64_t *restrict doubtful, const double *restrict got,
                 const struct math_expected *restrict expected, double limit);
/* All of the above in one pass, for an estimate of a float with no special arguments. */
bool math_has_special(const float *x);
bool math_floats_pass(const float *restrict got, const double *restrict want, double limit);
/* The same for an exact estimate, which need not be rounded yet. */
bool math_floats_are_exact(const uint32_t *restrict got, const double *restrict want);

#endif
