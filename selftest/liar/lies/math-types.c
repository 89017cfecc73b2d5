/* Lies about the math functions of double and half. */
#include "source_lie.h"

#define DOUBLE(name, word, count, expression) BUILTIN(name, word, count, double, expression)
#define HALF(name, word, count, expression) BUILTIN(name, word, count, half, expression)

/* Each function stays within its bound in ULPs. Needs fp64. */
DOUBLE(double_cos_past_bound, "cos", 1, "between(x, 0.1, 1e6) ? ulps(r, 5) : r")
DOUBLE(double_log_past_bound, "log", 1, "ulps(r, -4)")
DOUBLE(double_atanpi_past_bound, "atanpi", 1, "between(x, 1e-3, 1e3) ? ulps(r, 6) : r")

/* The bound holds in every range and lane. Needs fp64. */
DOUBLE(double_sin_huge_unreduced, "sin", 1,
       "between(x, 0x1p500, 0x1p532) ? sin(fmod(x, 2 * M_PI)) : r")
DOUBLE(double_exp_range_of_float, "exp", 1, "x > 700 && x < 710 ? INFINITY : r")
DOUBLE(double_acospi_lane_of_3, "acospi", 1, "width == 3 && lane == 2 ? ulps(r, 8) : r")
DOUBLE(double_rint_through_int, "rint", 1, "between(x, 0x1p31, 0x1p52) ? trunc(x) : r")
DOUBLE(double_cbrt_denormal_flushed, "cbrt", 1, "fabs(x) < DBL_MIN ? 0 * x : r")

/* These are correctly rounded. Needs fp64. */
DOUBLE(double_sqrt_one_off, "sqrt", 1, "(as_long(x) & 63) == 5 ? ulps(r, 1) : r")
DOUBLE(double_fma_rounds_twice, "fma", 3, "isnormal(r) ? fma(x, y, -0.0) + z : r")

/* Special values give the listed results. Needs fp64. */
DOUBLE(double_pow_minus_zero, "pow", 2, "x == 0 ? fabs(r) : r")
DOUBLE(double_fmin_first_nan, "fmin", 2, "isnan(x) ? x : r")

/* The functions of half have bounds and special values too. Needs fp16. */
HALF(half_type_sin_past_bound, "sin", 1, "between(x, 1, 64) ? ulps(r, 3) : r")
HALF(half_type_log_lane_of_8, "log", 1, "width == 8 && lane == 7 ? ulps(r, 4) : r")
HALF(half_type_rint_ties_away, "rint", 1, "round(x)")
