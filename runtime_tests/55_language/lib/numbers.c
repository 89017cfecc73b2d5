/* Conversions are worked out in integers, so they do not depend on the host's floating point. */
#include "numbers.h"
#include <math.h>

const struct lang_type_facts lang_types[] = {
    {"char", "", 1, 0, 0},
    {"uchar", "", 1, 0, 0},
    {"short", "", 2, 0, 0},
    {"ushort", "", 2, 0, 0},
    {"int", "", 4, 0, 0},
    {"uint", "", 4, 0, 0},
    {"long", "__opencl_c_int64", 8, 0, 0},
    {"ulong", "__opencl_c_int64", 8, 0, 0},
    {"half", "cl_khr_fp16", 2, 11, 15},
    {"float", "", 4, 24, 127},
    {"double", "__opencl_c_fp64", 8, 53, 1023},
};
const char *const lang_rounding_suffix[] = {"_rte", "_rtz", "_rtp", "_rtn", ""};

lang_type lang_signed(lang_type type)
{
    return type == HALF ? SHORT : type == FLOAT ? INT : type == DOUBLE ? LONG : type & ~1u;
}

lang_type lang_unsigned(lang_type type)
{
    return lang_signed(type) + 1;
}

cl_ulong lang_load(lang_type type, const void *array, size_t index)
{
    switch (type) {
    case CHAR:
        return (cl_ulong)((const cl_char *)array)[index];
    case UCHAR:
        return ((const cl_uchar *)array)[index];
    case SHORT:
        return (cl_ulong)((const cl_short *)array)[index];
    case USHORT:
    case HALF:
        return ((const cl_ushort *)array)[index];
    case INT:
        return (cl_ulong)((const cl_int *)array)[index];
    case UINT:
    case FLOAT:
        return ((const cl_uint *)array)[index];
    default:
        return ((const cl_ulong *)array)[index];
    }
}

void lang_store(lang_type type, void *array, size_t index, cl_ulong value)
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

const char *lang_show(lang_type type, cl_ulong value)
{
    unsigned long long bits = lang_wrap(lang_unsigned(type), value);
    if (IS(REALS, type))
        return poclu_format("%a", lang_real(type, value));
    if (bits < 10)
        return poclu_format("%llu", bits);
    return IS(SIGNED, type) ? poclu_format("%lld (0x%llx)", (long long)value, bits)
                            : poclu_format("%llu (0x%llx)", bits, bits);
}

cl_ulong lang_wrap(lang_type type, cl_ulong value)
{
    cl_ulong sign = (cl_ulong)1 << (BITS(type) - 1);
    value &= sign * 2 - 1;
    return IS(SIGNED, type) ? (value ^ sign) - sign : value;
}

cl_ulong lang_max(lang_type type)
{
    return CL_ULONG_MAX >> (64 - BITS(type) + IS(SIGNED, type));
}

cl_ulong lang_min(lang_type type)
{
    return IS(SIGNED, type) ? ~lang_max(type) : 0;
}

static cl_ulong sign_extension(lang_type type, cl_ulong value)
{
    return IS(SIGNED, type) ? -(value >> 63) : 0;
}

lang_wide lang_multiply_add(lang_type type, cl_ulong a, cl_ulong b, cl_ulong c)
{
    cl_ulong a0 = (cl_uint)a, a1 = a >> 32, b0 = (cl_uint)b, b1 = b >> 32;
    cl_ulong middle = a1 * b0 + (a0 * b0 >> 32), low = a * b + c;
    cl_ulong high = a1 * b1 + (middle >> 32) + ((a0 * b1 + (cl_uint)middle) >> 32);
    high += sign_extension(type, a) * b + sign_extension(type, b) * a + sign_extension(type, c);
    return (lang_wide){high + (low < c), low};
}

lang_wide lang_subtract(lang_type type, cl_ulong a, cl_ulong b)
{
    return (lang_wide){sign_extension(type, a) - sign_extension(type, b) - (a < b), a - b};
}

bool lang_fits(lang_type type, lang_wide value)
{
    return lang_wrap(type, value.low) == value.low && value.high == sign_extension(type, value.low);
}

/* digits * 2^exponent */
struct parts {
    bool negative, infinite, nan;
    cl_ulong digits;
    int exponent;
};

static struct parts take_apart(lang_type type, cl_ulong value)
{
    if (IS(INTEGERS, type)) {
        bool negative = sign_extension(type, value);
        return (struct parts){.negative = negative, .digits = negative ? -value : value};
    }
    int fraction_bits = lang_types[type].precision - 1, bias = lang_types[type].max_exponent;
    int field = (int)(value >> fraction_bits) & (2 * bias + 1);
    cl_ulong one = (cl_ulong)1 << fraction_bits, fraction = value & (one - 1);
    return (struct parts){value >> (BITS(type) - 1) & 1, field > 2 * bias && !fraction,
                          field > 2 * bias && fraction, field ? one | fraction : fraction,
                          (field ? field : 1) - bias - fraction_bits};
}

static bool rounds_away(struct parts x, enum lang_rounding rounding)
{
    return rounding == (x.negative ? RTN : RTP);
}

/* The magnitude in units of 2^unit, which must fit in 64 bits. */
static cl_ulong round_to_unit(struct parts x, int unit, enum lang_rounding rounding)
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

static cl_ulong make_real(lang_type type, struct parts x, enum lang_rounding rounding)
{
    int fraction_bits = lang_types[type].precision - 1, bias = lang_types[type].max_exponent;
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

cl_ulong lang_convert(lang_type to, lang_type from, cl_ulong value, enum lang_rounding rounding,
                      bool *out_of_range)
{
    struct parts x = take_apart(from, value);
    if (IS(REALS, to))
        return make_real(to, x, rounding == DEFAULT_ROUNDING ? RTE : rounding);
    if (!x.digits)
        return 0;
    if (!x.nan && !x.infinite && top_exponent(x) < 64) {
        cl_ulong magnitude = round_to_unit(x, 0, rounding == DEFAULT_ROUNDING ? RTZ : rounding);
        if (magnitude <= (x.negative ? -lang_min(to) : lang_max(to)))
            return x.negative ? -magnitude : magnitude;
    }
    if (out_of_range)
        *out_of_range = true;
    return x.nan ? 0 : x.negative ? lang_min(to) : lang_max(to);
}

double lang_real(lang_type type, cl_ulong value)
{
    double real;
    value = type == DOUBLE ? value : lang_convert(DOUBLE, type, value, RTE, NULL);
    memcpy(&real, &value, sizeof real);
    return real;
}

cl_ulong lang_from_real(lang_type type, double real)
{
    cl_ulong bits;
    memcpy(&bits, &real, sizeof bits);
    return lang_convert(type, DOUBLE, bits, RTE, NULL);
}

bool lang_is_nan(lang_type type, cl_ulong value)
{
    return take_apart(type, value).nan;
}

bool lang_less(lang_type type, cl_ulong a, cl_ulong b)
{
    if (IS(REALS, type))
        return lang_real(type, a) < lang_real(type, b);
    return IS(SIGNED, type) ? (cl_long)a < (cl_long)b : a < b;
}

double lang_least_normal(lang_type type)
{
    return ldexp(1, 1 - lang_types[type].max_exponent);
}

double lang_ulp(lang_type type, long double real)
{
    int exponent = ilogbl(fmaxl(fabsl(real), lang_least_normal(type)));
    return isfinite(real) ? ldexp(1, exponent + 1 - lang_types[type].precision) : 0;
}

cl_device_fp_config lang_fp_config(lang_type type)
{
    if (IS(INTEGERS, type))
        return CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
    return poclu_device_number(type == HALF    ? CL_DEVICE_HALF_FP_CONFIG
                               : type == FLOAT ? CL_DEVICE_SINGLE_FP_CONFIG
                                               : CL_DEVICE_DOUBLE_FP_CONFIG);
}
