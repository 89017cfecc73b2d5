/* Lies about the math functions of float. */
#include "source_lie.h"

#define FLOAT(name, word, count, expression) BUILTIN(name, word, count, float, expression)

/* Each function stays within its bound in ULPs. These are just past it. */
FLOAT(sin_past_bound, "sin", 1, "between(x, 0.1f, 1e6f) ? ulps(r, 5) : r")
FLOAT(exp_past_bound, "exp", 1, "between(x, 0.1f, 80) ? ulps(r, 4) : r")
FLOAT(log2_past_bound, "log2", 1, "ulps(r, 4)")
FLOAT(cbrt_past_bound, "cbrt", 1, "ulps(r, -3)")
FLOAT(rsqrt_past_bound, "rsqrt", 1, "ulps(r, 3)")
FLOAT(atan2_past_bound, "atan2", 2, "isnormal(x) && isnormal(y) ? ulps(r, 7) : r")
FLOAT(erfc_past_bound, "erfc", 1, "between(x, 0.1f, 3) ? ulps(r, 17) : r")
FLOAT(pow_past_bound, "pow", 2, "r != 1 ? ulps(r, 17) : r")
FLOAT(hypot_past_bound, "hypot", 2, "x != 0 && y != 0 ? ulps(r, 5) : r")
FLOAT(half_exp_past_bound, "half_exp", 1, "between(x, 0.1f, 80) ? ulps(r, 8300) : r")

/* The bound holds in every range. */
FLOAT(cos_large_unreduced, "cos", 1, "between(x, 0x1p40f, 0x1p44f) ? cos(fmod(x, 6.2831855f)) : r")
FLOAT(tan_near_poles, "tan", 1, "between(r, 0x1p10f, INFINITY) ? ulps(r, 8) : r")
FLOAT(log_near_one, "log", 1, "between(x, 0.99f, 1.01f) ? ulps(r, 6) : r")
FLOAT(log1p_small_naive, "log1p", 1, "between(x, 0x1p-14f, 0x1p-11f) ? log(1 + x) : r")
FLOAT(expm1_small_naive, "expm1", 1, "between(x, 0x1p-9f, 0x1p-6f) ? exp(x) - 1 : r")
FLOAT(sinh_overflows_early, "sinh", 1, "between(x, 88.73f, 89.5f) ? x * INFINITY : r")
FLOAT(acos_near_one, "acos", 1, "between(x, 0.999f, 1) ? ulps(r, 8) : r")
FLOAT(asinh_large_overflows, "asinh", 1, "between(x, 0x1p64f, 0x1p68f) ? x * INFINITY : r")
FLOAT(atanh_tiny_range, "atanh", 1, "between(x, 0x1p-70f, 0x1p-67f) ? ulps(r, 7) : r")
FLOAT(tanh_saturates_early, "tanh", 1, "between(x, 6, 8) ? copysign(1.0f, x) : r")
FLOAT(exp10_one_binade, "exp10", 1, "x < 0 && between(x, 16, 32) ? ulps(r, 5) : r")
FLOAT(tgamma_negative_range, "tgamma", 1, "x < 0 && between(x, 8, 32) ? ulps(r, 40) : r")
FLOAT(erf_one_binade, "erf", 1, "between(x, 1, 2) ? ulps(r, -19) : r")
FLOAT(sinpi_large_naive, "sinpi", 1, "between(x, 256, 4096) ? sin(x * M_PI_F) : r")
FLOAT(hypot_overflows, "hypot", 2, "between(r, 0x1p64f, INFINITY) ? INFINITY : r")
FLOAT(fmod_far_apart_naive, "fmod", 2,
      "between(x / y, 0x1p24f, 0x1p40f) ? x - y * trunc(x / y) : r")
FLOAT(sqrt_denormal_wrong, "sqrt", 1, "x > 0 && x < FLT_MIN ? sqrt(FLT_MIN) : r")
FLOAT(exp2_denormal_flushed, "exp2", 1, "r < FLT_MIN ? 0 : r")
FLOAT(pown_large_power, "pown", 2, "n < -16 && r != 1 ? ulps(r, 20) : r")
FLOAT(rootn_negative_odd, "rootn", 2, "x < 0 && n > 3 ? NAN : r")
FLOAT(ldexp_power_clamped, "ldexp", 2, "n > 127 ? ldexp(x, 127) : r")

/* Every lane of every width is computed alike. */
FLOAT(cosh_lane_of_3, "cosh", 1, "width == 3 && lane == 2 ? ulps(r, 6) : r")
FLOAT(asin_lane_of_16, "asin", 1, "width == 16 && lane == 13 ? ulps(r, 6) : r")
FLOAT(log10_lane_of_8, "log10", 1, "width == 8 && lane == 4 ? ulps(r, 5) : r")
FLOAT(atan_lane_of_2, "atan", 1, "width == 2 && lane == 1 ? ulps(r, 7) : r")
FLOAT(floor_lane_of_4, "floor", 1, "width == 4 && lane == 3 ? trunc(x) : r")
FLOAT(acosh_scalar_only, "acosh", 1, "width == 1 ? ulps(r, 6) : r")

/* Special values give the listed results, with the sign of a zero. */
FLOAT(sin_loses_minus_zero, "sin", 1, "x == 0 ? 0 : r")
FLOAT(ceil_loses_minus_zero, "ceil", 1, "r == 0 && x < 0 ? 0 : r")
FLOAT(cospi_half_minus_zero, "cospi", 1, "r == 0 ? -0.0f : r")
FLOAT(tanpi_pole_sign, "tanpi", 1, "isinf(r) ? INFINITY : r")
FLOAT(exp_minus_infinity_nan, "exp", 1, "x == -INFINITY ? NAN : r")
FLOAT(pow_one_to_nan, "pow", 2, "x == 1 && isnan(y) ? y : r")
FLOAT(powr_zero_to_zero, "powr", 2, "x == 0 && y == 0 ? 1 : r")
FLOAT(atan2pi_both_infinite, "atan2pi", 2, "isinf(x) && isinf(y) ? NAN : r")
FLOAT(hypot_infinity_with_nan, "hypot", 2, "isnan(x) ? x : r")
FLOAT(fmax_second_nan, "fmax", 2, "isnan(y) ? y : r")
FLOAT(fdim_nan_is_zero, "fdim", 2, "isnan(r) ? 0 : r")
FLOAT(copysign_of_minus_zero, "copysign", 2, "y == 0 ? fabs(x) : r")
FLOAT(nextafter_stuck_at_zero, "nextafter", 2, "x == 0 && !isnan(y) ? x : r")
FLOAT(logb_denormal_unscaled, "logb", 1, "x != 0 && r < -127 ? -127 : r")
FLOAT(maxmag_tie_takes_first, "maxmag", 2, "fabs(x) == fabs(y) ? x : r")
BUILTIN_TO(ilogb_infinity_128, "ilogb", 1, float, int, "isinf(x) ? 128 : r")

/* These are correctly rounded, ties too. */
FLOAT(rint_ties_away, "rint", 1, "round(x)")
FLOAT(round_adds_half, "round", 1, "between(x, 0, 0.5f) ? copysign(floor(fabs(x) + 0.5f), x) : r")
FLOAT(trunc_through_int, "trunc", 1, "between(x, 0x1p31f, 0x1p34f) ? copysign(0x1p31f, x) : r")
FLOAT(remainder_tie_sign, "remainder", 2, "2 * fabs(r) == fabs(y) ? fabs(r) : r")
FLOAT(fma_rounds_twice, "fma", 3, "isnormal(r) ? fma(x, y, -0.0f) + z : r")

/* A second result is checked like the first. */
REDEFINES(frexp_exponent_of_large, "frexp",
          "(x, p) ({ __auto_type liar_p = (p); __auto_type liar_r = liar_real(x, liar_p); *liar_p "
          "= min(*liar_p, 127); liar_r; })")
REDEFINES(remquo_three_bits, "remquo",
          "(x, y, p) ({ __auto_type liar_p = (p); __auto_type liar_r = liar_real(x, y, liar_p); "
          "*liar_p %= 8; liar_r; })")
REDEFINES(lgamma_r_sign_positive, "lgamma_r",
          "(x, p) ({ __auto_type liar_p = (p); __auto_type liar_r = liar_real(x, liar_p); *liar_p "
          "*= *liar_p; liar_r; })")
REDEFINES(sincos_cosine_sign, "sincos",
          "(x, p) ({ __auto_type liar_p = (p); __auto_type liar_r = liar_real(x, liar_p); if "
          "(sizeof liar_r == 32) *liar_p = fabs(*liar_p); liar_r; })")
REDEFINES(modf_whole_part_floored, "modf",
          "(x, p) ({ __auto_type liar_x = (x); __auto_type liar_p = (p); __auto_type liar_r = "
          "liar_real(liar_x, liar_p); *liar_p = floor(liar_x); liar_r; })")
/* fract stays below 1. */
REDEFINES(fract_reaches_one, "fract",
          "(x, p) ({ __auto_type liar_x = (x); __auto_type liar_r = liar_real(liar_x, p); "
          "select(liar_r, liar_x - floor(liar_x), isnormal(liar_x)); })")

/* Arithmetic is not reordered unless an option allows it. */
PREPENDS(arithmetic_reassociated, "", "#pragma clang fp reassociate(on)")
/* A device that reports denormals keeps them. */
BEFORE(denormals_flushed, clBuildProgram, program,
       options = replaced(options ? options : "", "", "-cl-denorms-are-zero "))

/* Even the simplest function is checked. */
FLOAT(fabs_keeps_sign_of_small, "fabs", 1, "r < 1 ? x : r")

/* A test is 1 for a scalar and -1 in a vector, and knows NaNs and denormals. */
BUILTIN_TO(isnan_vector_true_is_one, "isnan", 1, float, int, "width == 3 ? -r : r")
BUILTIN_TO(isnotequal_nan_false, "isnotequal", 2, float, int, "isnan(x) ? 0 : r")
BUILTIN_TO(islessgreater_nan_true, "islessgreater", 2, float, int,
           "isnan(y) ? (width > 1 ? -1 : 1) : r")
BUILTIN_TO(isnormal_denormal_true, "isnormal", 1, float, int,
           "x != 0 && isfinite(x) ? (width > 1 ? -1 : 1) : r")
BUILTIN_TO(signbit_of_minus_zero, "signbit", 1, float, int, "x == 0 ? 0 : r")
