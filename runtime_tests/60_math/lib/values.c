#include "values.h"

/* At a power of two the nearest other number is the one below, so the smaller gap counts. */
static int ulp_exponent(const struct number_format *format, struct math_value value)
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

double math_round(const struct number_format *format, struct math_value value, bool to_zero)
{
    if (!is_ordinary(value.hi) || (format->type == DOUBLE && !value.scale && !to_zero))
        return value.hi;
    /* The host rounds as well, unless `lo` has to break a tie. */
    if (format->type == FLOAT && !value.scale && !to_zero &&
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

double math_ulp_error(const struct number_format *format, double got, struct math_value want)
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
