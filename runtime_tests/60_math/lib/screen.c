#include "screen.h"

#include <float.h>

VECTORISED static void widen_float(double *restrict numbers, const float *restrict lanes)
{
    for (EACH_LANE)
        numbers[i] = lanes[i];
}

VECTORISED static void widen_int(double *restrict numbers, const int32_t *restrict lanes,
                                 double sign)
{
    for (EACH_LANE)
        numbers[i] = lanes[i] * sign + 0.0;
}

void math_widen(double *restrict numbers, const void *restrict lanes, char letter, number_type type)
{
    number_type own = math_lane_type(letter, type);
    if (own == FLOAT)
        widen_float(numbers, lanes);
    else if (own == DOUBLE)
        memcpy(numbers, lanes, SWEEP_BLOCK * sizeof *numbers);
    else if (own == INT)
        widen_int(numbers, lanes, letter == 'b' ? -1 : 1);
    else if (letter == 'b')
        for (EACH_LANE)
            numbers[i] = 0.0 - (double)(int64_t)number_load(own, lanes, i);
    else
        for (EACH_LANE)
            numbers[i] = number_real(own, number_load(own, lanes, i));
}

VECTORISED void math_round_to_float(double *numbers)
{
    for (EACH_LANE)
        numbers[i] = (float)numbers[i];
}

static inline bool is_special(double x)
{
    return (x == 0) | (fabs(x) == 1) | !(fabs(x) < INFINITY);
}

static inline bool is_same(double got, double want)
{
    return (bits_of(got) == bits_of(want)) | ((got != got) & (want != want));
}

/* 1 / ULP. Near a power of two, it takes the smaller ULP. */
static inline double weight_at(double size, double min_normal, int precision)
{
    double lowered = size * (1 - 0x1p-36);
    lowered = lowered < min_normal ? min_normal : lowered;
    return from_bits(((uint64_t)(2 * 1023 + precision - 1) << 52) -
                     (bits_of(lowered) & bits_of(INFINITY)));
}

VECTORISED void math_weigh(struct math_expected *restrict expected,
                           const struct number_format *format, const double *restrict x,
                           const double *restrict y)
{
    const double min_normal = format->min_normal, overflow = scaled(2, format->max_exponent);
    const double least = format->type == DOUBLE ? MATH_LEAST_WEIGHED : 0;
    const int precision = format->precision;
    for (EACH_LANE) {
        double want = expected->want[i], size = fabs(want);
        double weight =
            (size > least) & (size < overflow) ? weight_at(size, min_normal, precision) : INFINITY;
        expected->want[i] = size >= overflow ? want * INFINITY : want;
        expected->weight[i] = is_special(x[i]) | is_special(y[i]) ? NAN : weight;
    }
}

VECTORISED bool math_has_special(const float *x)
{
    int any = 0;
    for (EACH_LANE)
        any |= (x[i] == 0) | (fabsf(x[i]) == 1) | !(fabsf(x[i]) < INFINITY);
    return any;
}

/* A long sweep's block is nearly always all NaN, all zero or infinite, or all ordinary. Its first
 * lane chooses the loop, and a mixed block does not pass here. */
VECTORISED bool math_floats_pass(const float *restrict got, const double *restrict want,
                                 double limit)
{
    uint64_t any = 0;
    if (fabs(want[0]) > 0 && fabs(want[0]) < 0x1p128) {
        for (EACH_LANE) {
            double size = fabs(want[i]),
                   error = fabs(got[i] - want[i]) * weight_at(size, FLT_MIN, FLT_MANT_DIG);
            any |= (size > 0) & (size < 0x1p128) & (error <= limit) ? 0 : UINT64_MAX;
        }
    } else if (want[0] != want[0]) {
        for (EACH_LANE)
            any |= (got[i] != got[i]) & (want[i] != want[i]) ? 0 : UINT64_MAX;
    } else {
        for (EACH_LANE) {
            double exact = fabs(want[i]) >= 0x1p128 ? copysign(INFINITY, want[i]) : want[i];
            any |= bits_of(got[i]) ^ bits_of(exact);
        }
    }
    return !any;
}

VECTORISED bool math_screen(uint64_t *restrict doubtful, const double *restrict got,
                            const struct math_expected *restrict expected, double limit)
{
    uint64_t any = 0;
    if (limit == 0) {
        for (EACH_LANE)
            any |= doubtful[i] = is_same(got[i], expected->want[i]) ? 0 : 1;
        return any;
    }
    for (EACH_LANE) {
        double want = expected->want[i], weight = expected->weight[i];
        bool is_close = fabs(got[i] - want - expected->rest[i]) * weight <= limit;
        any |= doubtful[i] = is_close | ((weight == INFINITY) & is_same(got[i], want)) ? 0 : 1;
    }
    return any;
}

VECTORISED bool math_floats_are_exact(const uint32_t *restrict got, const double *restrict want)
{
    uint32_t differs = 0;
    for (EACH_LANE)
        differs |= got[i] ^ (union single) { .number = (float)want[i] }.bits;
    return !differs;
}
