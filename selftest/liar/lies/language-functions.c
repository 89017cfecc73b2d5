/* Lies about the integer, common, geometric and relational functions, and about conversions. */
#include "source_lie.h"

/* Integer functions do not overflow on the way, and saturate at both ends. */
BUILTIN(hadd_uint_overflows, "hadd", 2, uint, "(x + y) >> 1")
BUILTIN(rhadd_char_rounds_to_zero, "rhadd", 2, char, "(x + y + 1) / 2")
BUILTIN(add_sat_long_low_end, "add_sat", 2, long, "r == LONG_MIN ? r + 1 : r")
BUILTIN(sub_sat_ushort_lane_of_16, "sub_sat", 2, ushort, "width == 16 && lane == 15 ? x - y : r")
BUILTIN(mad_sat_int_saturates_product, "mad_sat", 3, int, "add_sat(mad_sat(x, y, 0), z)")
BUILTIN(mul_hi_ulong_loses_carry, "mul_hi", 2, ulong,
        "(x >> 32) * (y >> 32) + ((x >> 32) * (uint)y >> 32) + ((y >> 32) * (uint)x >> 32)")
BUILTIN(mad_hi_short_unsigned, "mad_hi", 3, short, "mul_hi((ushort)x, (ushort)y) + z")
BUILTIN_TO(abs_of_least_saturates, "abs", 1, short, ushort, "x == SHRT_MIN ? SHRT_MAX : r")
BUILTIN_TO(abs_diff_int_wraps, "abs_diff", 2, int, uint, "abs((int)((uint)x - (uint)y))")
/* They count and move the bits of their own type. */
BUILTIN(clz_of_zero, "clz", 1, ulong, "x ? r : 63")
BUILTIN(ctz_uchar_of_zero, "ctz", 1, uchar, "x ? r : 32")
BUILTIN(popcount_char_extends_sign, "popcount", 1, char, "width == 3 ? popcount((int)x) : r")
BUILTIN(rotate_long_count_5_bits, "rotate", 2, long, "rotate(x, y & 31)")
BUILTIN_TO(upsample_extends_low_half, "upsample", 2, short, int, "y < 0 ? r - 65536 : r")
BUILTIN(mul24_loses_sign, "mul24", 2, int, "y < 0 ? (uint)x * (y & 0xffffff) : r")
/* They know the sign of their type. */
BUILTIN(max_ulong_signed, "max", 2, ulong, "max((long)x, (long)y)")
BUILTIN(clamp_uchar_lane_of_8, "clamp", 3, uchar, "width == 8 && lane == 5 ? max(x, y) : r")

/* The common functions have exact edges and bounds. */
BUILTIN(step_at_edge, "step", 2, float, "x == y ? 0 : r")
BUILTIN(sign_of_nan, "sign", 1, float, "isnan(x) ? x : r")
BUILTIN(sign_loses_minus_zero, "sign", 1, float, "x == 0 ? 0 : r")
BUILTIN(degrees_past_bound, "degrees", 1, float, "ulps(r, 4)")
BUILTIN(mix_lane_of_3, "mix", 3, float, "width == 3 && lane == 2 ? mix(y, x, z) : r")
BUILTIN(smoothstep_linear_near_end, "smoothstep", 3, float, "r > 0.9f && r < 1 ? r - 0.001f : r")
/* The fourth component of a cross product is 0. */
BUILTIN(cross_keeps_w, "cross", 2, float, "lane == 3 ? x : r")
/* normalize returns a vector of zeros as it is. */
BUILTIN(normalize_zero_is_nan, "normalize", 1, float, "r == 0 && width == 2 ? NAN : r")
/* A length does not overflow on the way. */
REDEFINES(length_overflows, "length",
          "(v) ({ __auto_type liar_v = (v); sqrt(dot(liar_v, liar_v)); })")
/* A product uses every component. */
REDEFINES(dot_of_3_halved, "dot",
          "(v, w) ({ __auto_type liar_v = (v); liar_real(liar_v, w) / _Generic(liar_v, float3: 2, "
          "default: 1); })")

/* A vector selects by the highest bit, and a scalar by any. */
BUILTIN(select_vector_by_any_bit, "select", 3, short, "z ? y : x")
BUILTIN(select_scalar_by_high_bit, "select", 3, int, "z < 0 ? y : x")
BUILTIN(bitselect_ulong_low_half, "bitselect", 3, ulong, "bitselect(x, y, (ulong)(uint)z)")
/* any and all look at the highest bit. */
REDEFINES(any_by_any_bit, "any",
          "(v) ({ __auto_type liar_v = (v); liar_real(liar_v) || liar_real(liar_v != (char)0); })")

/* A saturated conversion turns a NaN into 0. Needs version_3_1. */
BUILTIN_TO(convert_sat_nan_least, "convert_int_sat", 1, float, int, "isnan(x) ? INT_MIN : r")
/* A conversion saturates. */
BUILTIN_TO(convert_sat_top_wraps, "convert_int4_sat", 1, float, int, "x == 0x1p31f ? INT_MIN : r")
BUILTIN_TO(convert_sat_unsigned_source, "convert_char_sat", 1, uint, char,
           "convert_char_sat((int)x)")
BUILTIN_TO(convert_sat_negative_long, "convert_ulong_sat", 1, long, ulong, "x")
BUILTIN_TO(convert_sat_lane_of_16, "convert_uchar16_sat", 1, short, uchar,
           "lane == 9 ? (uchar)x : r")
/* A conversion rounds as its name says. */
BUILTIN_TO(convert_rte_ties_away, "convert_short_rte", 1, float, short,
           "between(x, 0, 32000) ? (short)round(x) : r")
BUILTIN_TO(convert_rtp_to_nearest, "convert_float_rtp", 1, int, float, "x")
BUILTIN_TO(convert_rtn_lane_of_3, "convert_int3_rtn", 1, float, int,
           "lane == 2 ? convert_int_sat(x) : r")
/* A conversion rounds once. Needs fp64. */
BUILTIN_TO(convert_ulong_rounds_twice, "convert_float", 1, ulong, float, "(double)x")
BUILTIN_TO(convert_double_rtz_overflows, "convert_float_rtz", 1, double, float,
           "fabs(x) > FLT_MAX ? (float)x : r")
/* Reinterpreting keeps every bit. */
PREPENDS(as_uchar4_reversed, "as_uchar4",
         "#undef as_uchar4\n#define as_uchar4(x) (__builtin_astype((x), uchar4).wzyx)")
