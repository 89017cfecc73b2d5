/* Conversions are worked out in integers, so they do not depend on the host's floating point. */
#include "numbers.h"

#include <float.h>

const struct number_format number_formats[] = {
    {CHAR, "char", "", .bits = 8},
    {UCHAR, "uchar", "", .bits = 8},
    {SHORT, "short", "", .bits = 16},
    {USHORT, "ushort", "", .bits = 16},
    {INT, "int", "", .bits = 32},
    {UINT, "uint", "", .bits = 32},
    {LONG, "long", "__opencl_c_int64", .bits = 64},
    {ULONG, "ulong", "__opencl_c_int64", .bits = 64},
    {HALF, "half", "cl_khr_fp16", 16, 11, 15, -14, 65504, 0x1p-14},
    {FLOAT, "float", "", 32, 24, 127, -126, FLT_MAX, FLT_MIN},
    {DOUBLE, "double", "__opencl_c_fp64", 64, 53, 1023, -1022, DBL_MAX, DBL_MIN},
};
const int vector_widths[] = {1, 2, 3, 4, 8, 16};
const char *const number_rounding_suffix[] = {"_rte", "_rtz", "_rtp", "_rtn", ""};

number_type number_signed(number_type type)
{
    return type == HALF ? SHORT : type == FLOAT ? INT : type == DOUBLE ? LONG : type & ~1u;
}

number_type number_unsigned(number_type type)
{
    return number_signed(type) + 1;
}

cl_ulong number_load(number_type type, const void *array, size_t index)
{
    cl_ulong bits = BITS(type) == 8    ? ((const cl_uchar *)array)[index]
                    : BITS(type) == 16 ? ((const cl_ushort *)array)[index]
                    : BITS(type) == 32 ? ((const cl_uint *)array)[index]
                                       : ((const cl_ulong *)array)[index];
    return number_wrap(type, bits);
}

void number_store(number_type type, void *array, size_t index, cl_ulong value)
{
    if (BITS(type) == 8)
        ((cl_uchar *)array)[index] = (cl_uchar)value;
    else if (BITS(type) == 16)
        ((cl_ushort *)array)[index] = (cl_ushort)value;
    else if (BITS(type) == 32)
        ((cl_uint *)array)[index] = (cl_uint)value;
    else
        ((cl_ulong *)array)[index] = value;
}

const char *number_show(number_type type, cl_ulong value)
{
    unsigned long long bits = number_wrap(number_unsigned(type), value);
    if (IS_IN(REALS, type))
        return poclu_format("%a", number_real(type, value));
    if (bits < 10)
        return poclu_format("%llu", bits);
    return IS_IN(SIGNED, type) ? poclu_format("%lld (0x%llx)", (long long)value, bits)
                               : poclu_format("%llu (0x%llx)", bits, bits);
}

cl_ulong number_wrap(number_type type, cl_ulong value)
{
    cl_ulong sign = (cl_ulong)1 << (BITS(type) - 1);
    value &= sign * 2 - 1;
    return IS_IN(SIGNED, type) ? (value ^ sign) - sign : value;
}

cl_ulong number_max(number_type type)
{
    return CL_ULONG_MAX >> (64 - BITS(type) + IS_IN(SIGNED, type));
}

cl_ulong number_min(number_type type)
{
    return IS_IN(SIGNED, type) ? ~number_max(type) : 0;
}

static cl_ulong sign_extension(number_type type, cl_ulong value)
{
    return IS_IN(SIGNED, type) ? -(value >> 63) : 0;
}

number_wide number_multiply_add(number_type type, cl_ulong a, cl_ulong b, cl_ulong c)
{
    cl_ulong a0 = (cl_uint)a, a1 = a >> 32, b0 = (cl_uint)b, b1 = b >> 32;
    cl_ulong middle = a1 * b0 + (a0 * b0 >> 32), low = a * b + c;
    cl_ulong high = a1 * b1 + (middle >> 32) + ((a0 * b1 + (cl_uint)middle) >> 32);
    high += sign_extension(type, a) * b + sign_extension(type, b) * a + sign_extension(type, c);
    return (number_wide){high + (low < c), low};
}

number_wide number_subtract(number_type type, cl_ulong a, cl_ulong b)
{
    return (number_wide){sign_extension(type, a) - sign_extension(type, b) - (a < b), a - b};
}

bool number_fits(number_type type, number_wide value)
{
    return number_wrap(type, value.low) == value.low &&
           value.high == sign_extension(type, value.low);
}

/* digits * 2^exponent */
struct parts {
    bool negative, infinite, nan;
    cl_ulong digits;
    int exponent;
};

static struct parts take_apart(number_type type, cl_ulong value)
{
    if (IS_IN(INTEGERS, type)) {
        bool negative = sign_extension(type, value);
        return (struct parts){.negative = negative, .digits = negative ? -value : value};
    }
    int fraction_bits = number_formats[type].precision - 1,
        bias = number_formats[type].max_exponent;
    int field = (int)(value >> fraction_bits) & (2 * bias + 1);
    cl_ulong one = (cl_ulong)1 << fraction_bits, fraction = value & (one - 1);
    return (struct parts){value >> (BITS(type) - 1) & 1, field > 2 * bias && !fraction,
                          field > 2 * bias && fraction, field ? one | fraction : fraction,
                          (field ? field : 1) - bias - fraction_bits};
}

static bool rounds_away(struct parts x, enum number_rounding rounding)
{
    return rounding == (x.negative ? RTN : RTP);
}

/* The magnitude in units of 2^unit, which must fit in 64 bits. */
static cl_ulong round_to_unit(struct parts x, int unit, enum number_rounding rounding)
{
    int shift = unit - x.exponent;
    if (shift <= 0)
        return x.digits << -shift;
    if (shift > 63) /* Only floating-point digits get here, and they are far below a half. */
        return rounds_away(x, rounding);
    cl_ulong kept = x.digits >> shift, lost = x.digits << (64 - shift), half = (cl_ulong)1 << 63;
    if (rounding == RTE)
        return kept + (lost > half || (lost == half && kept & 1));
    return kept + (lost && rounds_away(x, rounding));
}

static int top_exponent(struct parts x)
{
    return x.exponent + 63 - __builtin_clzll(x.digits);
}

static cl_ulong make_real(number_type type, struct parts x, enum number_rounding rounding)
{
    int fraction_bits = number_formats[type].precision - 1,
        bias = number_formats[type].max_exponent;
    cl_ulong sign = (cl_ulong)x.negative << (BITS(type) - 1);
    cl_ulong infinity = (cl_ulong)(2 * bias + 1) << fraction_bits;
    if (x.nan || x.infinite)
        return sign | infinity | (cl_ulong)x.nan << (fraction_bits - 1);
    if (!x.digits)
        return sign;
    int top = top_exponent(x) < 1 - bias ? 1 - bias : top_exponent(x);
    if (top > bias)
        return sign | (infinity - !(rounding == RTE || rounds_away(x, rounding)));
    /* The leading digit, and any carry out of it, add to the exponent's field. */
    return sign | (((cl_ulong)(top + bias - 1) << fraction_bits) +
                   round_to_unit(x, top - fraction_bits, rounding));
}

cl_ulong number_convert(number_type to, number_type from, cl_ulong value,
                        enum number_rounding rounding, bool *out_of_range)
{
    struct parts x = take_apart(from, value);
    if (IS_IN(REALS, to))
        return make_real(to, x, rounding == DEFAULT_ROUNDING ? RTE : rounding);
    if (!x.digits)
        return 0;
    if (!x.nan && !x.infinite && top_exponent(x) < 64) {
        cl_ulong magnitude = round_to_unit(x, 0, rounding == DEFAULT_ROUNDING ? RTZ : rounding);
        if (magnitude <= (x.negative ? -number_min(to) : number_max(to)))
            return x.negative ? -magnitude : magnitude;
    }
    if (out_of_range)
        *out_of_range = true;
    return x.nan ? 0 : x.negative ? number_min(to) : number_max(to);
}

/* The host converts a float more quickly, but may change a NaN. */
double number_real(number_type type, cl_ulong value)
{
    union single single = {.bits = (uint32_t)value};
    if (type == FLOAT && !isnan(single.number))
        return single.number;
    return from_bits(type == DOUBLE ? value : number_convert(DOUBLE, type, value, RTE, NULL));
}

cl_ulong number_from_real(number_type type, double real)
{
    if (type == FLOAT && !isnan(real))
        return (union single){.number = (float)real}.bits;
    return type == DOUBLE ? bits_of(real) : number_convert(type, DOUBLE, bits_of(real), RTE, NULL);
}

bool number_is_signalling(number_type type, cl_ulong value)
{
    return number_is_nan(type, value) && !(value >> (number_formats[type].precision - 2) & 1);
}

bool number_is_nan(number_type type, cl_ulong value)
{
    return take_apart(type, value).nan;
}

bool number_less(number_type type, cl_ulong a, cl_ulong b)
{
    if (IS_IN(REALS, type))
        return number_real(type, a) < number_real(type, b);
    return IS_IN(SIGNED, type) ? (cl_long)a < (cl_long)b : a < b;
}

double number_ulp(number_type type, long double real)
{
    int exponent = ilogbl(fmaxl(fabsl(real), number_formats[type].min_normal));
    return isfinite(real) ? ldexp(1, exponent + 1 - number_formats[type].precision) : 0;
}

cl_device_fp_config number_fp_config(number_type type)
{
    if (IS_IN(INTEGERS, type))
        return CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
    return poclu_device_number(type == HALF    ? CL_DEVICE_HALF_FP_CONFIG
                               : type == FLOAT ? CL_DEVICE_SINGLE_FP_CONFIG
                                               : CL_DEVICE_DOUBLE_FP_CONFIG);
}
