/* The functions that all references are built from, each good to about 65 bits. */
#ifndef MATH_ELEMENTARY_H
#define MATH_ELEMENTARY_H

#include "pairs.h"

/* Fills the tables. Call it before the others, and before starting threads. */
void math_prepare_tables(void);

struct math_value math_exp(pair x);
/* For |x| < 600. */
pair math_expm1(pair x);
/* For finite arguments in the domain. These are good to 72 bits, which pow needs. */
pair math_log(pair x);
pair math_log1p(pair x);

/* pi * (steps / 128 + rest) */
struct math_angle {
    unsigned steps;
    pair rest;
};
/* For finite x >= 0. */
struct math_angle math_radians(double x);
struct math_angle math_half_turns(double x);
pair math_sin(struct math_angle angle);
pair math_cos(struct math_angle angle);
/* The 32 bits of 1/pi from the one that is worth 2^-first. */
uint32_t math_inverse_pi_bits(int first);
/* For y >= 0, and a point that is not the origin. */
pair math_atan2(pair y, pair x);

/* For finite x >= 0. */
pair math_erf_series(double x);        /* erf(x) / x, for x <= 1/2 */
struct math_value math_erfc(double x); /* for x >= 1/2 */
/* For 0 < x < 2^900; the error is absolute. */
pair math_lgamma(pair x);

#endif
