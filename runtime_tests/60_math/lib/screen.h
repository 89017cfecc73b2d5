/* Vector loops that pass nearly all results at a glance, so that few reach math_judge(). */
#ifndef MATH_SCREEN_H
#define MATH_SCREEN_H

#include "rules.h"

/* Inputs are made and judged in blocks that fit the first cache. Every width divides one. */
#define MATH_BLOCK 384
// clang-format off
#define EACH_LANE size_t i = 0; i < MATH_BLOCK; i++
// clang-format on

/* The loader picks the widest copy that the CPU can run. Elsewhere, and with clang (which says
 * that it is GCC 4), the baseline's vectors do. */
#if !defined(__x86_64__) || !defined(__GLIBC__) || __GNUC__ < 6 || defined(__SANITIZE_THREAD__)
#define MATH_VECTORISED
#elif __GNUC__ < 12
#define MATH_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define MATH_VECTORISED \
    __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#endif

/* Vector loops combine conditions with & and |, since && and || are branches. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wbitwise-conditional-parentheses"
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#endif

typedef void (*math_estimate)(double *restrict want, const double *restrict x,
                              const double *restrict y, const double *restrict z);

/* A quick stand-in for the reference, or NULL. It is exact, or for float within 2^-12 ULP. Where
 * the rules allow any error, it need not be right for an argument of 0, 1, infinity or NaN. */
math_estimate math_estimate_of(const struct math_rules *rules, int result);

/* Below this, the rest of a double is lost to underflow. */
#define MATH_LEAST_WEIGHED 0x1p-960

/* What one result should be, for a block of inputs. */
struct math_expected {
    double want[MATH_BLOCK], rest[MATH_BLOCK];
    /* 1 / ULP. Infinite where only the very same number passes, and NaN where nothing does. */
    double weight[MATH_BLOCK];
};

/* Reads lanes of the type that a letter of the signature stands for. True becomes 1. */
void math_widen(double *restrict numbers, const void *restrict lanes, char letter,
                enum math_type type);
void math_round_to_float(double *numbers);
/* Sets the weights for results that may be inexact, once `want` is there. */
void math_weigh(struct math_expected *restrict expected, const struct math_format *format,
                const double *restrict x, const double *restrict y);
/* Marks the lanes that are not plainly within `limit` ULP, and says whether there are any. With a
 * limit of 0 it needs no weights. */
bool math_screen(uint64_t *restrict doubtful, const double *restrict got,
                 const struct math_expected *restrict expected, double limit);
/* All of the above in one pass, for an estimate of a float with no special arguments. */
bool math_has_special(const float *x);
bool math_floats_pass(const float *restrict got, const double *restrict want, double limit);
/* Bit patterns from `start` on, with noise in the bits of `within`. A lane keeps the upper bits. */
void math_count_up(void *lanes, size_t size, uint64_t start, uint64_t step, uint64_t within,
                   uint64_t seed);

#endif
