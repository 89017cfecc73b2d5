#include "numbers.h"

#include <float.h>

const struct math_format math_formats[MATH_TYPES] = {
    {MATH_FLOAT, 32, 24, 127, -126, FLT_MAX, FLT_MIN},
    {MATH_DOUBLE, 64, 53, 1023, -1022, DBL_MAX, DBL_MIN},
    {MATH_HALF, 16, 11, 15, -14, 65504, 0x1p-14},
};

static uint64_t sign_bit(const struct math_format *format)
{
    return (uint64_t)1 << (format->bits - 1);
}

static uint64_t unit_bit(const struct math_format *format)
{
    return (uint64_t)1 << (format->precision - 1);
}

double math_decode(const struct math_format *format, uint64_t bits)
{
    if (format->type == MATH_DOUBLE)
        return from_bits(bits);
    union single narrow = {.bits = (uint32_t)bits};
    if (format->type == MATH_FLOAT && !isnan(narrow.number))
        return narrow.number;
    uint64_t unit = unit_bit(format), sign = sign_bit(format), magnitude = bits & (sign - 1);
    int field = (int)(magnitude >> (format->precision - 1));
    int32_t significand = (int32_t)((bits & (unit - 1)) | (field ? unit : 0));
    double x = scaled(significand, field + !field - format->max_exponent - format->precision + 1);
    if (magnitude >= sign - unit)
        x = magnitude == sign - unit ? INFINITY : NAN;
    return from_bits(bits_of(x) | (bits & sign) << (64 - format->bits));
}

uint64_t math_encode(const struct math_format *format, double x)
{
    if (format->type == MATH_DOUBLE)
        return bits_of(x);
    if (format->type == MATH_FLOAT && !isnan(x))
        return (union single){.number = (float)x}.bits;
    uint64_t unit = unit_bit(format), sign = signbit(x) ? sign_bit(format) : 0;
    x = fabs(math_round(format, (struct math_value){x, 0, 0}, false));
    if (!isfinite(x))
        return sign | (sign_bit(format) - unit) | (isnan(x) ? unit / 2 : 0);
    int exponent = x < format->min_normal ? format->min_exponent : exponent_of(x);
    uint64_t significand = (uint64_t)(int32_t)scaled(x, format->precision - 1 - exponent);
    return sign | ((uint64_t)(exponent - format->min_exponent) * unit + significand);
}

bool math_is_signalling(const struct math_format *format, uint64_t bits)
{
    uint64_t unit = unit_bit(format), sign = sign_bit(format);
    return (bits & (sign - 1)) > sign - unit && !(bits & unit / 2);
}

/* At a power of two the nearest other number is the one below, so the smaller gap counts. */
static int ulp_exponent(const struct math_format *format, struct math_value value)
{
    int exponent = format->min_exponent;
    if (value.hi != 0) {
        bool is_above = value.lo != 0 && (value.lo < 0) == (value.hi < 0);
        exponent = exponent_of(value.hi) + value.scale - (!(bits_of(value.hi) << 12) && !is_above);
    }
    exponent = exponent < format->min_exponent ? format->min_exponent : exponent;
    exponent = exponent > format->max_exponent ? format->max_exponent : exponent;
    return exponent - (format->precision - 1);
}

double math_round(const struct math_format *format, struct math_value value, bool to_zero)
{
    if (!is_ordinary(value.hi) || (format->type == MATH_DOUBLE && !value.scale && !to_zero))
        return value.hi;
    /* The host rounds as well, unless `lo` has to break a tie. */
    if (format->type == MATH_FLOAT && !value.scale && !to_zero &&
        (value.lo == 0 || bits_of(value.hi) << 36))
        return (float)value.hi;
    int unit = ulp_exponent(format, value);
    double units = scaled(fabs(value.hi), value.scale - unit);
    double beyond = value.hi < 0 ? -value.lo : value.lo, result = INFINITY;
    if (units < 0x1p62) {
        int64_t whole = (int64_t)units;
        double fraction = units - (double)whole;
        if (to_zero)
            whole -= fraction == 0 && beyond < 0 && whole > 0;
        else
            whole += (fraction > 0.5) + (fraction == 0.5 && (beyond != 0 ? beyond > 0 : whole & 1));
        result = scaled((double)whole, unit);
    }
    if (result > format->max)
        result = to_zero ? format->max : INFINITY;
    return copysign(result, value.hi);
}

double math_ulp_error(const struct math_format *format, double got, struct math_value want)
{
    int unit = ulp_exponent(format, want);
    double hi = scaled(want.hi, want.scale - unit), lo = scaled(want.lo, want.scale - unit);
    double units = scaled(got, -unit);
    if (isinf(got)) {
        /* Infinity stands for the number after the largest, and for all beyond it. */
        units = copysign(scaled(1, format->max_exponent + 1 - unit), got);
        if (got > 0 ? hi > units : hi < units)
            return 0;
    }
    return isinf(hi) || isinf(units) ? INFINITY : fabs(units - hi - lo);
}
