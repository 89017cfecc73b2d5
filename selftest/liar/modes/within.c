/* Results that are as wrong as their bounds allow: a correctly rounded one is half a step off at
 * most, and steps towards 0 never grow. */
#include "source_lie.h"

/* 4 ULPs. Needs fp64. */
BUILTIN(within_sin, "sin", 1, float, "between(x, 0.1f, 1e6f) ? ulps((float)sin((double)x), -3) : r")
/* 3 ULPs. Needs fp64. */
BUILTIN(within_exp, "exp", 1, float, "between(x, 0.1f, 80) ? ulps((float)exp((double)x), -2) : r")
/* 16 ULPs. Needs fp64. */
BUILTIN(within_erf, "erf", 1, float, "between(x, 0.1f, 3) ? ulps((float)erf((double)x), -15) : r")
/* 3 ULPs, though nearly every device rounds it correctly. Needs fp64. */
BUILTIN(within_sqrt, "sqrt", 1, float,
        "x > 2 && x < 1e30f && x != floor(x) ? ulps((float)sqrt((double)x), -2) : r")
/* 8192 ULPs. Needs fp64. */
BUILTIN(within_half_log, "half_log", 1, float,
        "x > 2 && x < 1e30f ? ulps((float)log((double)x), -8191) : r")
/* Any NaN will do. */
BUILTIN(within_nan, "acos", 1, float, "isnan(r) ? as_float(0xffc12345) : r")
/* mad may be fused. */
BUILTIN(within_mad, "mad", 3, float, "fma(x, y, z)")
