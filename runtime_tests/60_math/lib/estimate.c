/* Estimates for whole blocks. A float needs only 36 bits of a double, so five short series serve
 * nearly all functions, with none of the slow paths that libm takes for large or wrong arguments.
 */
#include "screen.h"

#include "elementary.h"

#include <float.h>

#define UNUSED __attribute__((unused))
#define ESTIMATE(name)                                                                        \
    VECTORISED static void name##_all(double *restrict want, UNUSED const double *restrict x, \
                                      UNUSED const double *restrict y,                        \
                                      UNUSED const double *restrict z)
#define IS(name, expression)        \
    ESTIMATE(name)                  \
    {                               \
        for (EACH_LANE)             \
            want[i] = (expression); \
    }
/* Works out an argument in `want`, takes a series of it, and finishes with what came of that. */
#define THROUGH(name, argument, series, finish) \
    ESTIMATE(name)                              \
    {                                           \
        for (EACH_LANE)                         \
            want[i] = (argument);               \
        series(want);                           \
        for (EACH_LANE)                         \
            want[i] = (finish);                 \
    }
#define X x[i]
#define Y y[i]
#define W want[i]

/* Adding this leaves an integer in the low bits. */
#define SHIFTER 0x1.8p52

static inline double clamped(double x, double most)
{
    return x > most ? most : x < -most ? -most : x;
}

static inline bool is_odd(double x)
{
    return fabs(x - 2 * rint(x / 2)) == 1;
}

/* One step of Newton's method, which is quicker than a double's root and quotient. */
static inline double refined_rsqrt(double x, double guess)
{
    return guess * (1.5 - 0.5 * x * guess * guess);
}

VECTORISED static void exp_series(double *want)
{
    for (EACH_LANE) {
        double t = clamped(W, 200) * INVERSE_LN_2.hi, octaves = rint(t);
        double r = (t - octaves) * LN_2.hi, s = r * r;
        double even = POLYNOMIAL(s, 1, 1. / 2, 1. / 24, 1. / 720, 1. / 40320, 1. / 3628800);
        double odd = POLYNOMIAL(s, 1, 1. / 6, 1. / 120, 1. / 5040, 1. / 362880);
        W = (even + r * odd) * from_bits(bits_of(octaves + (SHIFTER + 1023)) << 52);
    }
}

static inline double exponent_as_double(uint64_t bits)
{
    return from_bits(bits >> 52 | bits_of(0x1p52)) - (0x1p52 + 1023);
}

VECTORISED static void log_series(double *want)
{
    const uint64_t root_half = bits_of(0x1.6a09e667f3bcdp-1), fraction = ((uint64_t)1 << 52) - 1;
    for (EACH_LANE) {
        uint64_t shifted = bits_of(fabs(W)) + (bits_of(1) - root_half);
        double m = from_bits((shifted & fraction) + root_half), u = (m - 1) / (m + 1), s = u * u;
        double sum =
            2 * u *
            POLYNOMIAL(s, 1, 1. / 3, 1. / 5, 1. / 7, 1. / 9, 1. / 11, 1. / 13, 1. / 15, 1. / 17);
        W = W > 0 ? exponent_as_double(shifted) * LN_2.hi + sum : NAN;
    }
}

/* sin(pi * r), for |r| <= 1/2. */
VECTORISED static void sinpi_series(double *want)
{
    for (EACH_LANE) {
        double a = W * PI.hi, s = -a * a;
        W = a * POLYNOMIAL(s, 1, 1. / 6, 1. / 120, 1. / 5040, 1. / 362880, 1. / 39916800,
                           1. / 6227020800, 1. / 1307674368000, 1. / 355687428096000);
    }
}

/* The angle to (across, up), where `want` holds up. */
VECTORISED static void atan2_series(double *restrict want, const double *restrict across)
{
    for (EACH_LANE) {
        double a = fabs(W), b = fabs(across[i]), small = a < b ? a : b, large = a < b ? b : a;
        bool is_wide = small > 0.4142 * large;
        double u = (is_wide ? small - large : small) / (is_wide ? small + large : large);
        double angle =
            u * POLYNOMIAL(-u * u, 1, 1. / 3, 1. / 5, 1. / 7, 1. / 9, 1. / 11, 1. / 13, 1. / 15,
                           1. / 17, 1. / 19, 1. / 21, 1. / 23, 1. / 25, 1. / 27);
        angle += is_wide ? PI.hi / 4 : 0;
        angle = a < b ? angle : PI.hi / 2 - angle;
        angle = copysign(across[i] < 0 ? PI.hi - angle : angle, W);
        W = across[i] == across[i] ? angle : NAN;
    }
}

VECTORISED static void expm1_series(double *want)
{
    double x[SWEEP_BLOCK];
    memcpy(x, want, sizeof x);
    exp_series(want);
    for (EACH_LANE)
        W = fabs(X) < 0x1p-12 ? X * (1 + X * (1. / 2 + X * (1. / 6))) : W - 1;
}

VECTORISED static void log1p_series(double *want)
{
    double x[SWEEP_BLOCK];
    for (EACH_LANE)
        W = (X = W) + 1;
    log_series(want);
    for (EACH_LANE)
        W = fabs(X) < 0x1p-13 ? X * (1 - X * (1. / 2 - X * (1. / 3))) : W;
}

/* For each exponent field of a float: the bits of 1/pi that do not give whole turns, in parts so
 * short that products with the first two are exact. */
static double inverse_pi[256][3];

static void prepare_inverse_pi(void)
{
    for (int field = 0; field < 256; field++) {
        int first = field > 150 ? field - 150 : 0;
        for (int part = 0; part < 4; part++) {
            double bits =
                scaled(math_inverse_pi_bits(first + 28 * part) >> 4, -first - 28 * part - 27);
            inverse_pi[field][part < 2 ? part : 2] = part < 3 ? bits : inverse_pi[field][2] + bits;
        }
    }
}

static inline double half_turns_off(double x, double shift, const double *parts)
{
    double upper = x * parts[0] + shift, middle = x * parts[1], turns = rint(upper + middle);
    double rest = upper - turns + middle + x * parts[2];
    return is_odd(turns) ? -rest : rest;
}

static inline const double *inverse_pi_for(double x)
{
    return inverse_pi[(union single){.number = (float)x}.bits >> 23 & 255];
}

/* sin(x + pi * shift). In a long sweep, nearly every block lies in one binade. */
VECTORISED static void shifted_sine(double *restrict want, const double *restrict x, double shift)
{
    const double *first = inverse_pi_for(x[0]), parts[] = {first[0], first[1], first[2]};
    uint64_t differences = 0;
    for (EACH_LANE) {
        differences |= bits_of(X) ^ bits_of(x[0]);
        W = half_turns_off(X, shift, parts);
    }
    if (differences & bits_of(INFINITY))
        for (EACH_LANE)
            W = half_turns_off(X, shift, inverse_pi_for(X));
    sinpi_series(want);
}

// clang-format off
IS(add, X + Y)
IS(subtract, X - Y)
IS(multiply, X * Y)
IS(divide, X / Y)
IS(recip, 1 / X)
IS(negate, -X)
IS(sqrt, sqrt(X))
IS(fma, fma(X, Y, z[i]))
IS(float_fma, fmaf((float)X, (float)Y, (float)z[i]))
IS(fdim, X <= Y ? 0 : X - Y)
IS(isequal, X == Y ? 1 : 0)
IS(isnotequal, X != Y ? 1 : 0)
IS(isgreater, X > Y ? 1 : 0)
IS(isgreaterequal, X >= Y ? 1 : 0)
IS(isless, X < Y ? 1 : 0)
IS(islessequal, X <= Y ? 1 : 0)
IS(isfinite, fabs(X) < INFINITY ? 1 : 0)
IS(isinf, fabs(X) == INFINITY ? 1 : 0)
IS(isnan, X != X ? 1 : 0)
IS(signbit, copysign(1, X) < 0 ? 1 : 0)
IS(fmax, (X < Y) | (X != X) ? Y : X)
IS(fmin, (Y < X) | (X != X) ? Y : X)
IS(ceil, ceil(X))
IS(floor, floor(X))
IS(rint, rint(X))
IS(round, copysign(floor(fabs(X)) + (fabs(X) - floor(fabs(X)) >= 0.5 ? 1 : 0), X))
IS(trunc, trunc(X))
IS(fabs, fabs(X))
IS(copysign, copysign(X, Y))
IS(modf, copysign(fabs(X) == INFINITY ? 0 : X - trunc(X), X))

#define IS_ORDINARY ((X != 0) & (fabs(X) < INFINITY))
#define EXPONENT exponent_as_double(bits_of(fabs(X)))
IS(isnormal, (fabs(X) >= FLT_MIN) & (fabs(X) < INFINITY) ? 1 : 0)
IS(fract, !IS_ORDINARY ? (X != X ? X : copysign(0, X)) : clamped(X - floor(X), 1 - 0x1p-24))
IS(logb, IS_ORDINARY ? EXPONENT : X == 0 ? -INFINITY : fabs(X))
IS(ilogb, IS_ORDINARY ? EXPONENT : X == 0 ? CL_INT_MIN : CL_INT_MAX)
IS(frexp, IS_ORDINARY ? from_bits((bits_of(X) & ~bits_of(INFINITY)) | bits_of(0.5)) : X)
IS(frexp_exponent, IS_ORDINARY ? EXPONENT + 1 : 0)
IS(ldexp, X * from_bits(bits_of(clamped(Y, 400) + (SHIFTER + 1023)) << 52))
IS(rsqrt, refined_rsqrt(X, 1 / sqrtf((float)X)))
IS(hypot, sqrt(X * X + Y * Y))

THROUGH(exp, X, exp_series, W)
THROUGH(exp2, X * LN_2.hi, exp_series, W)
THROUGH(exp10, X * LN_10.hi, exp_series, W)
THROUGH(expm1, X, expm1_series, W)
THROUGH(sinh, fabs(X), expm1_series, copysign(W + W / (W + 1), X) / 2)
THROUGH(cosh, X, exp_series, (W + 1 / W) / 2)
THROUGH(tanh, 2 * fabs(X), expm1_series, copysign(W / (W + 2), X))
THROUGH(log, X, log_series, W)
THROUGH(log2, X, log_series, W * INVERSE_LN_2.hi)
THROUGH(log10, X, log_series, W * INVERSE_LN_10.hi)
THROUGH(log1p, X, log1p_series, W)
THROUGH(asinh, fabs(X) + X * X / (1 + sqrt(1 + X * X)), log1p_series, copysign(W, X))
THROUGH(acosh, X - 1 + sqrt((X - 1) * (X + 1)), log1p_series, X < 1 ? NAN : W)
THROUGH(atanh, 2 * fabs(X) / (1 - fabs(X)), log1p_series, copysign(W, X) / 2)
THROUGH(sinpi, is_odd(rint(X)) ? rint(X) - X : X - rint(X), sinpi_series, W == 0 ? copysign(0, X) : W)
THROUGH(cospi, 0.5 - fabs(X - 2 * rint(X / 2)), sinpi_series, W)
// clang-format on

ESTIMATE(pow)
{
    for (EACH_LANE)
        W = fabs(X);
    log_series(want);
    for (EACH_LANE)
        W *= Y;
    exp_series(want);
    for (EACH_LANE)
        W = X > 0 ? W : Y != rint(Y) ? NAN : is_odd(Y) ? -W : W;
}

ESTIMATE(powr)
{
    pow_all(want, x, y, z);
    for (EACH_LANE)
        W = X < 0 ? NAN : W;
}

ESTIMATE(rootn)
{
    for (EACH_LANE)
        W = is_odd(Y) ? fabs(X) : X;
    log_series(want);
    for (EACH_LANE)
        W /= Y;
    exp_series(want);
    for (EACH_LANE)
        W = copysign(W, X);
}

ESTIMATE(cbrt)
{
    double three[SWEEP_BLOCK];
    for (EACH_LANE)
        three[i] = 3;
    rootn_all(want, x, three, z);
}

ESTIMATE(sin)
{
    shifted_sine(want, x, 0);
}

ESTIMATE(cos)
{
    shifted_sine(want, x, 0.5);
}

ESTIMATE(tan)
{
    double cosine[SWEEP_BLOCK];
    shifted_sine(want, x, 0);
    shifted_sine(cosine, x, 0.5);
    for (EACH_LANE)
        W /= cosine[i];
}

ESTIMATE(tanpi)
{
    double cosine[SWEEP_BLOCK];
    sinpi_all(want, x, y, z);
    cospi_all(cosine, x, y, z);
    for (EACH_LANE)
        W /= cosine[i];
}

/* Defines a function and its form in half turns. */
#define ANGLE_TO(name, up, right)          \
    ESTIMATE(name)                         \
    {                                      \
        double across[SWEEP_BLOCK];        \
        for (EACH_LANE)                    \
            W = (up), across[i] = (right); \
        atan2_series(want, across);        \
    }                                      \
    ESTIMATE(name##pi)                     \
    {                                      \
        name##_all(want, x, y, z);         \
        for (EACH_LANE)                    \
            W *= INVERSE_PI.hi;            \
    }
// clang-format off
ANGLE_TO(asin, X, sqrt(1 - X * X))
ANGLE_TO(acos, sqrt(1 - X * X), X)
ANGLE_TO(atan, X, 1)
ANGLE_TO(atan2, X, Y)
// clang-format on

/* For |x| < 1/2. */
static inline double erf_series(double x)
{
    return M_2_SQRTPI * x *
           POLYNOMIAL(-x * x, 1, 1. / 3, 1. / 10, 1. / 42, 1. / 216, 1. / 1320, 1. / 9360,
                      1. / 75600, 1. / 685440, 1. / 6894720);
}

/* erfc(|x|) for |x| >= 1/2: the trapezoidal rule on its integral, with a term for the pole. */
VECTORISED static void erfc_tail(double *restrict want, const double *restrict x)
{
    double size[SWEEP_BLOCK], pole[SWEEP_BLOCK], above[SWEEP_BLOCK], below[SWEEP_BLOCK];
    for (EACH_LANE) {
        size[i] = clamped(fabs(X), 12);
        W = -(below[i] = size[i] * size[i]);
        pole[i] = 4 * PI.hi * size[i];
        above[i] = 0.5;
    }
    exp_series(want);
    exp_series(pole);
    for (int n = 1; n <= 10; n++) {
        double square = n * n / 4., weight = exp(-square);
        for (EACH_LANE) {
            double divisor = square + size[i] * size[i];
            above[i] = above[i] * divisor + weight * below[i];
            below[i] *= divisor;
        }
    }
    for (EACH_LANE)
        W = W * size[i] * INVERSE_PI.hi * above[i] / below[i] +
            (size[i] < 6 ? 2 / (1 - pole[i]) : 0);
}

/* In a long sweep most blocks are all small or all large, and need no tail. */
VECTORISED static void erfc_where_needed(double *restrict want, const double *restrict x)
{
    uint64_t any = 0;
    for (EACH_LANE) {
        any |= (fabs(X) < 0.5) | (fabs(X) > 12) ? 0 : 1;
        W = 0x1p-200;
    }
    if (any)
        erfc_tail(want, x);
}

ESTIMATE(erf)
{
    erfc_where_needed(want, x);
    for (EACH_LANE)
        W = fabs(X) < 0.5 ? erf_series(X) : copysign(1 - W, X);
}

ESTIMATE(erfc)
{
    erfc_where_needed(want, x);
    for (EACH_LANE)
        W = fabs(X) < 0.5 ? 1 - erf_series(X) : X < 0 ? 2 - W : W;
}

/* Stirling's series at |x| + 8, then down to |x|, and reflected for a negative x. */
ESTIMATE(stirling)
{
    double sine[SWEEP_BLOCK];
    sinpi_all(sine, x, y, z);
    for (EACH_LANE)
        W = clamped(fabs(X), 50) + 8;
    log_series(want);
    for (EACH_LANE) {
        double w = clamped(fabs(X), 50) + 8, r = 1 / w;
        W = (w - 0.5) * W - w + 0.91893853320467274 +
            r * POLYNOMIAL(-r * r, 1. / 12, 1. / 360, 1. / 1260, 1. / 1680, 1. / 1188);
    }
    exp_series(want);
    for (EACH_LANE) {
        double a = clamped(fabs(X), 50), s = a * (a + 7), steps = s * (s + 6) * (s + 10) * (s + 12);
        double ratio = (X > 0 ? W : PI.hi * steps) / (X > 0 ? steps : a * sine[i] * W);
        W = (X < 0) & (sine[i] == 0) ? NAN : ratio;
    }
}

/* Nine floats in ten are near the pole at 0, or so large that the result overflows or vanishes. */
ESTIMATE(tgamma)
{
    uint64_t any = 0;
    for (EACH_LANE) {
        double vanishing = X == floor(X) ? NAN : is_odd(floor(X)) ? -0x1p-200 : 0x1p-200;
        any |= (fabs(X) >= 0x1p-20) & (fabs(X) <= 50) ? 1 : 0;
        W = X > 50 ? 0x1p200 : X < -50 ? vanishing : 1 / X - 0.57721566490153286;
    }
    if (any)
        stirling_all(want, x, y, z);
}

math_estimate math_estimate_of(const struct math_rules *rules, int result)
{
// clang-format off
#define EXACT(name) {#name, {name##_all}, true}
#define NARROW(name) {#name, {name##_all}, false}
    static const struct {
        const char *name;
        math_estimate results[2];
        bool serves_double;
    } table[] = {
        EXACT(add), EXACT(subtract), EXACT(multiply), EXACT(divide), EXACT(recip), EXACT(negate),
        EXACT(sqrt), EXACT(fdim), EXACT(isfinite), EXACT(isinf), EXACT(isnan), EXACT(signbit),
        EXACT(isequal), EXACT(isnotequal), EXACT(isgreater), EXACT(isgreaterequal), EXACT(isless),
        EXACT(islessequal), EXACT(fmax), EXACT(fmin),
        EXACT(ceil), EXACT(floor), EXACT(rint), EXACT(round),
        EXACT(trunc), EXACT(fabs), EXACT(copysign), NARROW(isnormal), NARROW(logb), NARROW(ilogb),
        NARROW(ldexp), NARROW(rsqrt), NARROW(hypot), NARROW(exp), NARROW(exp2), NARROW(exp10),
        NARROW(expm1), NARROW(sinh), NARROW(cosh), NARROW(tanh), NARROW(log), NARROW(log2), NARROW(log10),
        NARROW(log1p), NARROW(asinh), NARROW(acosh), NARROW(atanh), NARROW(sinpi), NARROW(cospi),
        NARROW(tanpi), NARROW(pow), NARROW(powr), NARROW(rootn), NARROW(cbrt), NARROW(sin), NARROW(cos),
        NARROW(tan), NARROW(asin), NARROW(acos), NARROW(atan), NARROW(atan2), NARROW(asinpi),
        NARROW(acospi), NARROW(atanpi), NARROW(atan2pi), NARROW(erf), NARROW(erfc), NARROW(tgamma),
        {"fma", {float_fma_all}, false},
        {"fma", {fma_all}, true},
        {"mad", {float_fma_all}, false},
        {"pown", {pow_all}, false},
        {"modf", {modf_all, trunc_all}, true},
        {"fract", {fract_all, floor_all}, false},
        {"frexp", {frexp_all, frexp_exponent_all}, false},
        {"sincos", {sin_all, cos_all}, false},
    };
    // clang-format on
    const struct math_function *function = rules->function;
    number_type type = rules->format->type;
    /* With x87's excess precision, exact steps are not what they seem. */
    if (type == HALF || rules->to_zero || FLT_EVAL_METHOD == 2)
        return NULL;
    if (inverse_pi[0][0] == 0)
        prepare_inverse_pi();
    for (size_t i = 0; i < POCLU_COUNT(table); i++)
        if (strcmp(table[i].name, function->model ? function->model : function->name) == 0 &&
            (type == FLOAT || table[i].serves_double))
            return table[i].results[result];
    return NULL;
}
