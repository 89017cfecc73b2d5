/* Each function takes the nearest entry of a table, and a short series for the small rest. The
 * tables themselves come from long series, when the first case starts. */
#include "elementary.h"

#define EXP_STEPS 64
#define LOG_STEPS 512
#define HALF_TURN 128
#define ATAN_STEPS 64
#define ERFC_TERMS 16
#define ERFC_STEP 0.4375

static pair powers_of_two[EXP_STEPS], sines[2 * HALF_TURN], arc_tangents[ATAN_STEPS + 1];
static struct {
    double inverse;
    pair log;
} logs[3 * LOG_STEPS / 4 + 1]; /* from 3/4 to 3/2 */
static pair gaussians[ERFC_TERMS + 1], inverse_root_pi, log_root_two_pi;

/* x + sign * x^3 / 3 + x^5 / 5 ...: atanh or atan, for |x| <= 1/5. */
static pair odd_series(pair x, double sign)
{
    pair sum = x, power = x, square = rescaled(times(x, x), sign);
    for (int n = 3; fabs(power.hi) > 0x1p-100; n += 2) {
        power = times(power, square);
        sum = plus(sum, over(power, one(n)));
    }
    return sum;
}

static pair exp_series(pair x)
{
    pair sum = one(1);
    for (int n = 26; n > 0; n--)
        sum = plus(one(1), over(times(sum, x), one(n)));
    return sum;
}

static pair sin_series(pair x)
{
    pair sum = one(1), square = times(x, x);
    for (int n = 32; n > 0; n -= 2)
        sum = minus(one(1), over(times(sum, square), one(n * (n + 1))));
    return times(sum, x);
}

void math_prepare_tables(void)
{
    if (powers_of_two[0].hi != 0)
        return;
    for (int i = 0; i < EXP_STEPS; i++)
        powers_of_two[i] = exp_series(times(LN_2, one((double)i / EXP_STEPS)));
    for (size_t i = 0; i < POCLU_COUNT(logs); i++) {
        /* 26 bits, so that 1 - inverse and 1 + inverse are exact. */
        double inverse = logs[i].inverse = upper_half(1 / (0.75 + (double)i / LOG_STEPS));
        logs[i].log = rescaled(odd_series(over(one(1 - inverse), one(1 + inverse)), 1), 2);
    }
    for (int i = 0; i <= HALF_TURN / 2; i++) {
        pair sine = i == HALF_TURN / 2 ? one(1) : sin_series(times(PI, one((double)i / HALF_TURN)));
        sines[HALF_TURN + i] = sines[(2 * HALF_TURN - i) % (2 * HALF_TURN)] = negated(sine);
        sines[i] = sines[HALF_TURN - i] = sine;
    }
    for (int i = 0; i < ATAN_STEPS; i++) {
        pair step = over(one(ATAN_STEPS), one(ATAN_STEPS * ATAN_STEPS + i * (i + 1)));
        arc_tangents[i + 1] = plus(arc_tangents[i], odd_series(step, -1));
    }
    for (int i = 0; i <= ERFC_TERMS; i++)
        gaussians[i] = unscaled(math_exp(one(-i * i * ERFC_STEP * ERFC_STEP)));
    inverse_root_pi = square_root(INVERSE_PI);
    log_root_two_pi = rescaled(math_log(rescaled(PI, 2)), 0.5);
}

static int nearest_int(double x)
{
    return (int)(x + copysign(0.5, x));
}

/* For |x| < 2^-7. */
static pair small_expm1(pair x)
{
    double r = x.hi;
    pair square = exact_product(r, r), sum = ordered_sum(r, square.hi / 2);
    double tail = POLYNOMIAL(r, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320);
    return ordered_sum(sum.hi, sum.lo + x.lo + square.lo / 2 + r * (x.lo + square.hi * tail));
}

struct math_value math_exp(pair x)
{
    static const double ln_2_upper = 0x1.62e42feep-1, ln_2_lower = 0x1.a39ef35793c76p-33;
    if (fabs(x.hi) > 2000)
        return value_of(one(1), x.hi > 0 ? 3000 : -3000);
    if (fabs(x.hi) < 0x1p-80)
        return value_of((pair){1, x.hi}, 0);
    int steps = nearest_int(x.hi * (EXP_STEPS * INVERSE_LN_2.hi)), index = steps & (EXP_STEPS - 1);
    double octaves = (double)steps / EXP_STEPS;
    pair rest = exact_sum(x.hi - octaves * ln_2_upper, x.lo - octaves * ln_2_lower);
    pair power = powers_of_two[index];
    return value_of(plus(power, times(power, small_expm1(rest))), (steps - index) / EXP_STEPS);
}

pair math_expm1(pair x)
{
    return fabs(x.hi) < 0x1p-7 ? small_expm1(x) : minus(unscaled(math_exp(x)), one(1));
}

/* For |x| < 2^-9. */
static pair small_log1p(pair x)
{
    double r = x.hi;
    pair square = exact_product(r, r), sum = ordered_sum(r, -square.hi / 2);
    double tail = POLYNOMIAL(-r, 1. / 3, 1. / 4, 1. / 5, 1. / 6, 1. / 7, 1. / 8);
    double lower = x.lo * (1 - r + square.hi) - square.lo / 2;
    return ordered_sum(sum.hi, sum.lo + lower + r * square.hi * tail);
}

pair math_log(pair x)
{
    int exponent = exponent_of(x.hi);
    exponent += scaled(x.hi, -exponent) >= 1.5;
    pair m = unscaled(value_of(x, -exponent));
    int index = (int)((m.hi - 0.75) * LOG_STEPS + 0.5);
    pair product = exact_product(m.hi, logs[index].inverse);
    pair rest = exact_sum(product.hi - 1, product.lo + m.lo * logs[index].inverse);
    return plus(plus(times(LN_2, one(exponent)), logs[index].log), small_log1p(rest));
}

pair math_log1p(pair x)
{
    return fabs(x.hi) < 0x1p-10 ? small_log1p(x) : math_log(plus(one(1), x));
}

uint32_t math_inverse_pi_bits(int first)
{
    enum { LEADING_ZEROS = 64 };
    static const uint32_t words[] = {
        0,          0,          0x517cc1b7, 0x27220a94, 0xfe13abe8, 0xfa9a6ee0, 0x6db14acc,
        0x9e21c820, 0xff28b1d5, 0xef5de2b0, 0xdb92371d, 0x2126e970, 0x03249775, 0x04e8c90e,
        0x7f0ef58e, 0x5894d39f, 0x74411afa, 0x975da242, 0x74ce3813, 0x5a2fbf20, 0x9cc8eb1c,
        0xc1a99cfa, 0x4e422fc5, 0xdefc941d, 0x8ffc4bff, 0xef02cc07, 0xf79788c5, 0xad05368f,
        0xb69b3f67, 0x93e584db, 0xa7a31fb3, 0x4f2ff516, 0xba93dd63, 0xf5f2f8bd, 0x9e839cfb,
        0xc5294975, 0x35fdafd8, 0x8fc6ae84, 0x2b019823, 0x7e3db5d5, 0xf867de10};
    unsigned position = (unsigned)(first - 1 + LEADING_ZEROS);
    uint64_t two_words = (uint64_t)words[position / 32] << 32 | words[position / 32 + 1];
    return (uint32_t)(two_words >> (32 - position % 32));
}

static struct math_angle angle_of(pair half_turns)
{
    int steps = nearest_int(half_turns.hi * HALF_TURN);
    pair rest = exact_sum(half_turns.hi - (double)steps / HALF_TURN, half_turns.lo);
    return (struct math_angle){(unsigned)steps, rest};
}

/* Multiplies the significand by the 192 bits of 1/pi that matter: those before give whole turns. */
struct math_angle math_radians(double x)
{
    if (x < 1)
        return angle_of(times(one(x), INVERSE_PI));
    int exponent = exponent_of(x) - 52;
    uint64_t significand = (uint64_t)(int64_t)scaled(x, -exponent), carry = 0;
    uint32_t product[6];
    for (int i = 5; i >= 0; i--) {
        uint64_t word = math_inverse_pi_bits(exponent + 32 * i);
        uint64_t low = word * (uint32_t)significand + (uint32_t)carry;
        product[i] = (uint32_t)low;
        carry = word * (significand >> 32) + (carry >> 32) + (low >> 32);
    }
    uint32_t steps = (product[0] + (1u << 23)) >> 24;
    double upper = (int32_t)(product[0] - (steps << 24)) * 0x1p-31;
    pair rest = exact_sum(upper, product[1] * 0x1p-63);
    pair lower = exact_sum(rest.hi, product[2] * 0x1p-95);
    pair lowest = exact_sum(lower.hi, product[3] * 0x1p-127);
    double dropped = rest.lo + lower.lo + lowest.lo + product[4] * 0x1p-159;
    return (struct math_angle){steps, ordered_sum(lowest.hi, dropped)};
}

struct math_angle math_half_turns(double x)
{
    return angle_of(one(x - 2 * floor(x / 2)));
}

pair math_sin(struct math_angle angle)
{
    pair sine = sines[angle.steps % (2 * HALF_TURN)];
    pair cosine = sines[(angle.steps + HALF_TURN / 2) % (2 * HALF_TURN)];
    pair a = times(angle.rest, PI);
    double s = -a.hi * a.hi;
    double sin_tail = a.hi * s * POLYNOMIAL(s, 1. / 6, 1. / 120, 1. / 5040, 1. / 362880);
    double cos_tail = s * POLYNOMIAL(s, 1. / 2, 1. / 24, 1. / 720, 1. / 40320) - a.hi * a.lo;
    pair sum = plus(sine, times(cosine, a));
    return ordered_sum(sum.hi, sum.lo + (sine.hi * cos_tail + cosine.hi * sin_tail));
}

pair math_cos(struct math_angle angle)
{
    angle.steps += HALF_TURN / 2;
    return math_sin(angle);
}

/* For 0 <= t <= 1. */
static pair arc_tangent(pair t)
{
    int index = nearest_int(t.hi * ATAN_STEPS);
    pair nearest = one((double)index / ATAN_STEPS);
    pair u = index ? over(minus(t, nearest), plus(one(1), times(t, nearest))) : t;
    double s = u.hi * u.hi;
    u.lo -= u.hi * s * POLYNOMIAL(-s, 1. / 3, 1. / 5, 1. / 7, 1. / 9) + u.lo * s;
    return plus(arc_tangents[index], u);
}

pair math_atan2(pair y, pair x)
{
    pair across = x.hi < 0 ? negated(x) : x;
    pair angle = y.hi <= across.hi ? arc_tangent(over(y, across))
                                   : minus(rescaled(PI, 0.5), arc_tangent(over(across, y)));
    return x.hi < 0 ? minus(PI, angle) : angle;
}

pair math_erf_series(double x)
{
    pair square = x < 0x1p-60 ? one(0) : exact_product(x, x), power = one(1), sum = one(1);
    for (int n = 1; fabs(power.hi) > 0x1p-66; n++) {
        power = over(times(power, square), one(-n));
        sum = plus(sum, over(power, one(2 * n + 1)));
    }
    return times(sum, rescaled(inverse_root_pi, 2));
}

/* The trapezoid rule on erfc's integral, less the share of its pole. The error is about
 * exp(-(pi / step)^2). */
struct math_value math_erfc(double x)
{
    if (x > 40)
        return value_of(one(1), -3000);
    pair square = exact_product(x, x), sum = over(one(0.5), square);
    for (int i = 1; i <= ERFC_TERMS; i++) {
        pair divisor = plus(square, one(i * i * ERFC_STEP * ERFC_STEP));
        sum = plus(sum, i < 8 ? over(gaussians[i], divisor) : one(gaussians[i].hi / divisor.hi));
    }
    struct math_value bell = math_exp(negated(square));
    sum = times(times(sum, exact_product(x, 2 * ERFC_STEP)), INVERSE_PI);
    bell = value_of(times(sum, (pair){bell.hi, bell.lo}), bell.scale);
    if (x > PI.hi / ERFC_STEP)
        return bell;
    pair pole = over(one(2), math_expm1(over(times(PI, one(2 * x)), one(ERFC_STEP))));
    return value_of(minus(unscaled(bell), pole), 0);
}

/* Stirling's series, once x has been stepped up to 16. */
pair math_lgamma(pair x)
{
    if (x.hi < 0x1p-80)
        return negated(math_log(x));
    pair steps = one(1);
    for (; x.hi < 16; x = plus(x, one(1)))
        steps = times(steps, x);
    double inverse = 1 / x.hi, square = x.hi < 0x1p60 ? inverse * inverse : 0;
    double tail = square * POLYNOMIAL(square, -1. / 360, 1. / 1260, -1. / 1680, 1. / 1188,
                                      -691. / 360360, 1. / 156, -3617. / 122400, 43867. / 244188);
    pair sum = minus(times(minus(x, one(0.5)), math_log(x)), x);
    sum = plus(sum, plus(over(one(1), times(x, one(12))), one(tail * inverse)));
    return minus(plus(sum, log_root_two_pi), math_log(steps));
}
