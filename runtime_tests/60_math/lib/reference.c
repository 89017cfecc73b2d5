/* The host's libm is trusted only for exact operations, and for zeros, infinities and NaNs. */
#include "reference.h"

#include "elementary.h"

#include <float.h>

typedef struct math_value value;

/* Defines name_reference, whose body sees the call and its arguments x and y. */
#define UNUSED __attribute__((unused))
#define REFERENCE(name)                                                              \
    static inline value name##_of(double x, double y, const struct math_call *call); \
    static value name##_reference(const struct math_call *call)                      \
    {                                                                                \
        return name##_of(call->arguments[0], call->arguments[1], call);              \
    }                                                                                \
    static inline value name##_of(UNUSED double x, UNUSED double y,                  \
                                  UNUSED const struct math_call *call)
#define IS(name, expression) \
    REFERENCE(name)          \
    {                        \
        return expression;   \
    }

/* Below this, the square of an argument is far too small to matter. */
#define TINY 0x1p-40

static value exactly(double x)
{
    return (value){x, 0, 0};
}

static value signed_like(double sign, value a)
{
    return signbit(sign) ? (value){-a.hi, -a.lo, a.scale} : a;
}

static value unit_scaled(pair a)
{
    return value_of(a, 0);
}

/* x, a shade nearer to zero or further from it: at a power of two, that decides the ULP. */
static value nearly(double x, double direction)
{
    int exponent = x == 0 ? 0 : exponent_of(x);
    double significand = scaled(x, -exponent);
    return (value){significand, significand * direction * 0x1p-100, exponent};
}

static value product(value a, pair b)
{
    return a.hi == 0 ? a : value_of(times((pair){a.hi, a.lo}, b), a.scale);
}

/* For ordinary numbers. */
static value quotient(double x, double y)
{
    value a = nearly(x, 0), b = nearly(y, 0);
    return value_of(over(one(a.hi), one(b.hi)), a.scale - b.scale);
}

/* ---- Arithmetic. For double the host rounds; narrower types get the exact value. ---- */

#if FLT_EVAL_METHOD == 2
/* x87 rounds twice. That only matters if the first time lands midway between two doubles. */
static double rounded_once(long double x, long double missing)
{
    double nearest = (double)x;
    long double other = 2 * x - nearest;
    bool is_midway = isfinite(nearest) && nearest != x && (double)other == other;
    return is_midway && missing != 0 && (missing > 0) == (other > x) ? (double)other : nearest;
}
#define SUM(x, y) fma(x, 1, y)
#define PRODUCT(x, y) fma(x, y, -0.0)
#define QUOTIENT(x, y) rounded_once((x) / (y), fmal(-(x) / (y), y, x) / (y))
#define ROOT(x) rounded_once(sqrtl(x), fmal(-sqrtl(x), sqrtl(x), x))
#else
#define SUM(x, y) ((x) + (y))
#define PRODUCT(x, y) ((x) * (y))
#define QUOTIENT(x, y) ((x) / (y))
#define ROOT(x) sqrt(x)
#endif

static bool is_double(const struct math_call *call)
{
    return call->format->type == DOUBLE;
}

REFERENCE(add)
{
    return is_double(call) || !isfinite(x + y) ? exactly(SUM(x, y)) : unit_scaled(exact_sum(x, y));
}

REFERENCE(divide)
{
    bool is_plain = is_double(call) || !is_ordinary(x) || !is_ordinary(y);
    return is_plain ? exactly(QUOTIENT(x, y)) : quotient(x, y);
}

REFERENCE(sqrt)
{
    bool is_plain = is_double(call) || !is_ordinary(x) || x < 0;
    return is_plain ? exactly(ROOT(x)) : unit_scaled(square_root(one(x)));
}

REFERENCE(rsqrt)
{
    if (!is_ordinary(x) || x < 0)
        return exactly(1 / sqrt(x));
    int half = exponent_of(x) / 2;
    return value_of(over(one(1), square_root(one(scaled(x, -2 * half)))), -half);
}

REFERENCE(fma)
{
    double z = call->arguments[2];
    return is_double(call) ? exactly(fma(x, y, z)) : add_of(x * y, z, call);
}

REFERENCE(hypot)
{
    if (!is_ordinary(x) || !is_ordinary(y))
        return exactly(isinf(x) || isinf(y) ? INFINITY : fabs(x) + fabs(y));
    double large = fmax(fabs(x), fabs(y)), small = fmin(fabs(x), fabs(y));
    int exponent = exponent_of(large);
    if (exponent - exponent_of(small) > 60)
        return nearly(large, 1);
    large = scaled(large, -exponent);
    small = scaled(small, -exponent);
    pair squares = plus(exact_product(large, large), exact_product(small, small));
    return value_of(square_root(squares), exponent);
}

/* Some C libraries lose the sign of a zero remainder. */
REFERENCE(remainder)
{
    double rest = remainder(x, y);
    return exactly(rest == 0 ? copysign(0, x) : rest);
}

/* C promises only three bits of the quotient, and OpenCL seven. */
REFERENCE(remquo)
{
    if (call->result == 0)
        return remainder_of(x, y, call);
    if (!is_ordinary(x) || !is_ordinary(y))
        return exactly(0);
    double divisor = fabs(y), part = fmod(fabs(x), 128 * divisor);
    int bits = (int)(part / divisor - remainder(part, divisor) / divisor + 0.5) % 128;
    return exactly((x < 0) == (y < 0) ? bits : -bits);
}

REFERENCE(fract)
{
    if (call->result == 1)
        return exactly(floor(x));
    if (!is_ordinary(x))
        return exactly(isnan(x) ? x : copysign(0, x));
    value part = add_of(x, -floor(x), call);
    double below_one = 1 - scaled(1, -call->format->precision);
    return part.hi > below_one ? exactly(below_one) : part;
}

REFERENCE(frexp)
{
    int exponent = is_ordinary(x) ? exponent_of(x) + 1 : 0;
    return exactly(call->result ? exponent : scaled(x, -exponent));
}

REFERENCE(ldexp)
{
    if (!is_ordinary(x))
        return exactly(x);
    value result = nearly(x, 0);
    result.scale += y < -9999 ? -9999 : y > 9999 ? 9999 : (int)y;
    return result;
}

REFERENCE(nextafter)
{
    if (isnan(x) || isnan(y) || x == y)
        return exactly(isnan(x) ? x : y);
    uint64_t bits = number_from_real(call->format->type, x == 0 ? copysign(0, y) : x);
    bool outwards = x == 0 || (x < y) == (x > 0);
    return exactly(number_real(call->format->type, outwards ? bits + 1 : bits - 1));
}

/* A signalling NaN must not make a difference, so these do not use libm. */
static double larger(double x, double y)
{
    return x < y || isnan(x) ? y : x;
}

static double smaller(double x, double y)
{
    return y < x || isnan(x) ? y : x;
}

// clang-format off
IS(subtract, add_of(x, -y, call))
IS(multiply, exactly(PRODUCT(x, y)))
IS(recip, divide_of(1, x, call))
IS(negate, exactly(-x))
IS(mad, fma_of(x, y, call))
IS(fdim, x <= y ? exactly(0) : add_of(x, -y, call))
IS(fmod, exactly(fmod(x, y)))
IS(isequal, exactly(x == y))
IS(isnotequal, exactly(x != y))
IS(isgreater, exactly(x > y))
IS(isgreaterequal, exactly(x >= y))
IS(isless, exactly(x < y))
IS(islessequal, exactly(x <= y))
IS(islessgreater, exactly(x < y || x > y))
IS(isordered, exactly(!isnan(x) && !isnan(y)))
IS(isunordered, exactly(isnan(x) || isnan(y)))
IS(isfinite, exactly(isfinite(x) != 0))
IS(isinf, exactly(isinf(x) != 0))
IS(isnan, exactly(isnan(x) != 0))
IS(isnormal, exactly(isfinite(x) && fabs(x) >= call->format->min_normal))
IS(signbit, exactly(signbit(x) != 0))
IS(fmax, exactly(larger(x, y)))
IS(fmin, exactly(smaller(x, y)))
IS(maxmag, exactly(fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : larger(x, y)))
IS(minmag, exactly(fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : smaller(x, y)))
IS(ceil, exactly(ceil(x)))
IS(floor, exactly(floor(x)))
IS(rint, exactly(rint(x)))
IS(round, exactly(round(x)))
IS(trunc, exactly(trunc(x)))
IS(fabs, exactly(fabs(x)))
IS(copysign, exactly(copysign(x, y)))
IS(nan, exactly(NAN))
IS(ilogb, exactly(is_ordinary(x) ? exponent_of(x) : x == 0 ? CL_INT_MIN : CL_INT_MAX))
IS(logb, exactly(is_ordinary(x) ? exponent_of(x) : x == 0 ? -INFINITY : fabs(x)))
IS(modf, exactly(call->result ? trunc(x) : copysign(isinf(x) ? 0 : x - trunc(x), x)))
// clang-format on

/* ---- Exponentials, logarithms and powers ---- */

/* exp(x * factor), for an ordinary x. */
static value exponential(double x, pair factor)
{
    if (factor.hi == 0)
        return exactly(1);
    if (fabs(x) > 0x1p100 || fabs(x) < 0x1p-200)
        return math_exp(one(copysign(fabs(x) > 1 ? 0x1p100 : 0x1p-200, x) * factor.hi));
    return math_exp(times(one(x), factor));
}

static value logarithm(double x, pair factor)
{
    if (!is_ordinary(x) || x < 0 || x == 1)
        return exactly(x < 0 ? NAN : log(x));
    return unit_scaled(times(math_log(one(x)), factor));
}

REFERENCE(exp2)
{
    if (!is_ordinary(x))
        return exactly(exp(x));
    return fabs(x) < 2000 && x == (int)x ? value_of(one(1), (int)x) : exponential(x, LN_2);
}

REFERENCE(log2)
{
    bool is_power = is_ordinary(x) && nearly(x, 0).hi == 1;
    return is_power ? exactly(exponent_of(x)) : logarithm(x, INVERSE_LN_2);
}

REFERENCE(expm1)
{
    if (!isfinite(x))
        return exactly(expm1(x));
    if (fabs(x) < TINY)
        return x == 0 ? exactly(x) : product(nearly(x, 0), (pair){1, x / 2});
    if (x < -100)
        return nearly(-1, -1);
    return x > 100 ? math_exp(one(x)) : unit_scaled(math_expm1(one(x)));
}

REFERENCE(log1p)
{
    if (!is_ordinary(x) || x <= -1)
        return exactly(x < -1 ? NAN : log1p(x));
    return fabs(x) < TINY ? product(nearly(x, 0), (pair){1, -x / 2})
                          : unit_scaled(math_log1p(one(x)));
}

/* exp(|x|) / 2, which both sinh and cosh are for large x. */
static value half_exponential(double x)
{
    value whole = math_exp(one(fabs(x)));
    whole.scale--;
    return whole;
}

REFERENCE(sinh)
{
    if (!isfinite(x) || fabs(x) < TINY)
        return isfinite(x) ? nearly(x, 1) : exactly(x);
    if (fabs(x) > 40)
        return signed_like(x, half_exponential(x));
    pair e = math_expm1(one(fabs(x)));
    return signed_like(x, value_of(plus(e, over(e, plus(e, one(1)))), -1));
}

REFERENCE(cosh)
{
    if (!is_ordinary(x))
        return exactly(cosh(x));
    if (fabs(x) > 40 || fabs(x) < TINY)
        return fabs(x) > 1 ? half_exponential(x) : nearly(1, 1);
    pair e = math_expm1(one(fabs(x)));
    return unit_scaled(plus(one(1), over(times(e, e), rescaled(plus(e, one(1)), 2))));
}

REFERENCE(tanh)
{
    if (!is_ordinary(x))
        return exactly(tanh(x));
    if (fabs(x) > 30 || fabs(x) < TINY)
        return nearly(fabs(x) > 1 ? copysign(1, x) : x, -1);
    pair e = math_expm1(one(2 * fabs(x)));
    return signed_like(x, unit_scaled(over(e, plus(e, one(2)))));
}

/* log(2 * x), which both asinh and acosh are for large x. */
static value log_of_double(double x)
{
    return unit_scaled(plus(math_log(one(x)), LN_2));
}

REFERENCE(asinh)
{
    double a = fabs(x);
    if (!isfinite(x) || a < TINY)
        return isfinite(x) ? nearly(x, -1) : exactly(x);
    if (a > 1 / TINY)
        return signed_like(x, log_of_double(a));
    pair square = exact_product(a, a), root = square_root(plus(square, one(1)));
    return signed_like(x, unit_scaled(math_log1p(plus(one(a), over(square, plus(root, one(1)))))));
}

REFERENCE(acosh)
{
    if (!isfinite(x) || x <= 1)
        return exactly(x < 1 ? NAN : x - 1);
    if (x > 1 / TINY)
        return log_of_double(x);
    pair above = one(x - 1);
    return unit_scaled(math_log1p(plus(above, square_root(times(above, exact_sum(x, 1))))));
}

REFERENCE(atanh)
{
    double a = fabs(x);
    if (!(a < 1))
        return exactly(a == 1 ? x * INFINITY : NAN);
    if (a < TINY)
        return nearly(x, 1);
    return signed_like(x, value_of(math_log1p(over(one(2 * a), exact_sum(1, -a))), -1));
}

static bool is_odd(double y)
{
    return fabs(y) < 0x1p53 && y == floor(y) && (int64_t)y % 2;
}

REFERENCE(pow)
{
    if (y == 0 || x == 1)
        return exactly(1);
    if (isnan(x) || isnan(y))
        return exactly(NAN);
    double sign = is_odd(y) ? x : 1;
    if (!is_ordinary(x) || isinf(y))
        return signed_like(sign, exactly(x == -1 ? 1 : (fabs(x) > 1) == (y > 0) ? INFINITY : 0));
    if (x < 0 && y != floor(y))
        return exactly(NAN);
    return signed_like(sign, exponential(y, math_log(one(fabs(x)))));
}

REFERENCE(powr)
{
    bool is_open = (y == 0 && !is_ordinary(x)) || (x == 1 && !isfinite(y));
    return x < 0 || is_open ? exactly(NAN) : pow_of(fabs(x), y, call);
}

REFERENCE(rootn)
{
    if (y == 0 || (x < 0 && !is_odd(y)))
        return exactly(NAN);
    if (!is_ordinary(x))
        return pow_of(x, y, call);
    return signed_like(x, math_exp(over(math_log(one(fabs(x))), one(y))));
}

// clang-format off
IS(exp, is_ordinary(x) ? math_exp(one(x)) : exactly(exp(x)))
IS(exp10, is_ordinary(x) ? exponential(x, LN_10) : exactly(exp(x)))
IS(log, logarithm(x, one(1)))
IS(log10, logarithm(x, INVERSE_LN_10))
IS(pown, pow_of(x, y, call))
IS(cbrt, rootn_of(x, 3, call))
// clang-format on

/* ---- Trigonometry ---- */

static value tangent(struct math_angle angle)
{
    return unit_scaled(over(math_sin(angle), math_cos(angle)));
}

REFERENCE(sin)
{
    if (!isfinite(x) || fabs(x) < TINY)
        return isfinite(x) ? nearly(x, -1) : exactly(NAN);
    return signed_like(x, unit_scaled(math_sin(math_radians(fabs(x)))));
}

REFERENCE(cos)
{
    if (!isfinite(x) || fabs(x) < TINY)
        return isfinite(x) ? nearly(1, x == 0 ? 0 : -1) : exactly(NAN);
    return unit_scaled(math_cos(math_radians(fabs(x))));
}

REFERENCE(tan)
{
    if (!isfinite(x) || fabs(x) < TINY)
        return isfinite(x) ? nearly(x, 1) : exactly(NAN);
    return signed_like(x, tangent(math_radians(fabs(x))));
}

REFERENCE(sinpi)
{
    if (x == floor(x) || isnan(x))
        return exactly(isfinite(x) ? copysign(0, x) : NAN);
    if (fabs(x) < TINY)
        return product(nearly(x, 0), PI);
    return signed_like(x, unit_scaled(math_sin(math_half_turns(fabs(x)))));
}

REFERENCE(cospi)
{
    if (!isfinite(x) || fabs(x) < TINY)
        return cos_of(x, y, call);
    return is_odd(2 * x) ? exactly(0) : unit_scaled(math_cos(math_half_turns(fabs(x))));
}

REFERENCE(tanpi)
{
    if (isfinite(x) && x == floor(x))
        return exactly(copysign(0, is_odd(x) ? -x : x));
    if (!isfinite(x) || fabs(x) < TINY)
        return sinpi_of(x, y, call);
    if (is_odd(2 * x))
        return exactly(is_odd(floor(x)) ? -INFINITY : INFINITY);
    return signed_like(x, tangent(math_half_turns(fabs(x))));
}

static value angle_to(double up, double across, bool in_half_turns)
{
    if (isnan(up) || isnan(across))
        return exactly(NAN);
    if (!is_ordinary(up) || !is_ordinary(across)) {
        double half_turns = round(atan2(up, across) / PI.hi * 4) / 4;
        return product(exactly(half_turns), in_half_turns ? one(1) : PI);
    }
    value angle, slope = quotient(fabs(up), fabs(across));
    if (slope.scale < -60 && across > 0) {
        angle = slope;
    } else {
        slope.scale = slope.scale < -90 ? -90 : slope.scale > 90 ? 90 : slope.scale;
        angle = unit_scaled(math_atan2(unscaled(slope), one(copysign(1, across))));
    }
    return signed_like(up, in_half_turns ? product(angle, INVERSE_PI) : angle);
}

static pair other_side(double x)
{
    return square_root(times(exact_sum(1, x), exact_sum(1, -x)));
}

REFERENCE(asin)
{
    if (!(fabs(x) <= 1) || fabs(x) < TINY)
        return fabs(x) < 1 ? nearly(x, 1) : exactly(NAN);
    return signed_like(x, unit_scaled(math_atan2(one(fabs(x)), other_side(x))));
}

REFERENCE(acos)
{
    if (!(fabs(x) <= 1))
        return exactly(NAN);
    x = x != 0 && fabs(x) < 0x1p-90 ? copysign(0x1p-90, x) : x;
    return unit_scaled(math_atan2(other_side(x), one(x)));
}

// clang-format off
IS(sincos, call->result ? cos_of(x, y, call) : sin_of(x, y, call))
IS(atan, angle_to(x, 1, false))
IS(atan2, angle_to(x, y, false))
IS(atanpi, angle_to(x, 1, true))
IS(atan2pi, angle_to(x, y, true))
IS(asinpi, fabs(x) == 1 ? exactly(x / 2) : product(asin_of(x, y, call), INVERSE_PI))
IS(acospi, x == 0 || x == -1 ? exactly((1 - x) / 2) : product(acos_of(x, y, call), INVERSE_PI))
// clang-format on

/* ---- The error and gamma functions ---- */

REFERENCE(erf)
{
    if (!is_ordinary(x))
        return exactly(erf(x));
    if (fabs(x) <= 0.5)
        return product(nearly(x, 0), math_erf_series(fabs(x)));
    if (fabs(x) > 7)
        return nearly(copysign(1, x), -1);
    return signed_like(x, unit_scaled(minus(one(1), unscaled(math_erfc(fabs(x))))));
}

REFERENCE(erfc)
{
    if (!is_ordinary(x))
        return exactly(erfc(x));
    if (fabs(x) < 0x1p-90)
        return nearly(1, x < 0 ? 1 : -1);
    return x > 0.5 ? math_erfc(x) : unit_scaled(minus(one(1), unscaled(erf_of(x, y, call))));
}

static bool is_pole(double x)
{
    return x <= 0 && x == floor(x);
}

static double sign_of_gamma(double x)
{
    return x < 0 && is_odd(floor(x)) ? -1 : 1;
}

/* Near 1 and 2, Stirling's series leaves nothing but its error. */
static pair lgamma_near_root(double x)
{
    const pair euler = {0x1.2788cfc6fb619p-1, -0x1.6cb90701fbfabp-58};
    double e = x - rint(x);
    /* zeta(n) / n */
    double tail = POLYNOMIAL(-e, 0.8224670334241132, 0.40068563438653143, 0.27058080842778454,
                             0.207385551028674);
    pair at_one = times(one(e), minus(one(e * tail), euler));
    return x < 1.5 ? at_one : plus(at_one, math_log1p(one(e)));
}

REFERENCE(lgamma)
{
    if (!isfinite(x) || is_pole(x) || x == 1 || x == 2)
        return exactly(isnan(x) ? x : x == 1 || x == 2 ? 0 : INFINITY);
    if (fabs(x - 1) < 0x1p-14 || fabs(x - 2) < 0x1p-14)
        return unit_scaled(lgamma_near_root(x));
    if (x > 0x1p100)
        return product(nearly(x, 0), minus(math_log(one(x)), one(1)));
    if (x > -0x1p-80)
        return unit_scaled(math_lgamma(one(fabs(x))));
    pair sine = math_sin(math_half_turns(-x));
    pair reflection = math_log(over(PI, sine.hi < 0 ? negated(sine) : sine));
    return unit_scaled(minus(reflection, math_lgamma(exact_sum(1, -x))));
}

REFERENCE(tgamma)
{
    if (!isfinite(x) || is_pole(x))
        return exactly(x == 0 ? 1 / x : x > 0 ? x : NAN);
    if (fabs(x) > 400)
        return value_of(one(sign_of_gamma(x)), x > 0 ? 3000 : -3000);
    if (fabs(x) < 0x1p-80)
        return product(quotient(1, x), (pair){1, copysign(0x1p-100, -x)});
    return signed_like(sign_of_gamma(x), math_exp(unscaled(lgamma_of(x, y, call))));
}

IS(lgamma_r, call->result ? exactly(is_pole(x) ? 0 : sign_of_gamma(x)) : lgamma_of(x, y, call))

math_reference math_reference_of(const struct math_function *function)
{
#define ROW(name, ...) name##_reference,
#define REDUCED_ROWS(name, ...) name##_reference, name##_reference,
    static const math_reference references[] = {MATH_FUNCTIONS(ROW, REDUCED_ROWS)};
    math_prepare_tables();
    return references[function - math_functions];
}
