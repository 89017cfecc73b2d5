/* The references, rounding and the ULP measure agree with MPFR on the stage's own inputs. */
#include "checks.h"

#include <mpfr.h>

#define PRECISION 160
/* Enough for the exact sum of any two doubles. */
#define EXACT_PRECISION 2300
/* Of each function's default inputs, in each type. MATH_SAMPLES in the environment overrides it. */
#define SAMPLES 1500
/* In ULP of a double. */
#define REFERENCE_ERROR 0x1p-9

static mpfr_t x, y, z, truth, scratch;

#define NAMED(name) (strcmp(function, name) == 0)
#define N MPFR_RNDN

/* MPFR 4.2 brought the functions in half turns, and powr. */
#if MPFR_VERSION < MPFR_VERSION_NUM(4, 2, 0)
#error "The math selftest needs MPFR 4.2."
#endif

static bool from_table(const char *function)
{
// clang-format off
#define SAME(name) {#name, mpfr_##name}
    static const struct {
        const char *name;
        int (*call)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    } unary[] = {
        SAME(sqrt), SAME(cbrt), SAME(exp), SAME(exp2), SAME(exp10), SAME(expm1), SAME(log),
        SAME(log2), SAME(log10), SAME(log1p), SAME(sinh), SAME(cosh), SAME(tanh), SAME(asinh),
        SAME(acosh), SAME(atanh), SAME(sin), SAME(cos), SAME(tan), SAME(sinpi), SAME(cospi),
        SAME(tanpi), SAME(asin), SAME(acos), SAME(atan), SAME(asinpi), SAME(acospi), SAME(atanpi),
        SAME(erf), SAME(erfc), {"tgamma", mpfr_gamma}, {"negate", mpfr_neg}, {"fabs", mpfr_abs},
        {"ceil", mpfr_rint_ceil}, {"floor", mpfr_rint_floor}, {"round", mpfr_rint_round},
        {"trunc", mpfr_rint_trunc}, {"rint", mpfr_rint_roundeven},
    };
    static const struct {
        const char *name;
        int (*call)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
    } binary[] = {
        SAME(add), SAME(fmod), SAME(remainder), SAME(copysign), SAME(pow), SAME(powr), SAME(hypot),
        SAME(atan2), SAME(atan2pi), {"subtract", mpfr_sub}, {"multiply", mpfr_mul},
        {"divide", mpfr_div}, {"fdim", mpfr_dim}, {"fmax", mpfr_max}, {"fmin", mpfr_min},
        {"pown", mpfr_pow},
    };
    static const struct {
        const char *name;
        int (*holds)(mpfr_srcptr, mpfr_srcptr);
        bool negated;
    } relations[] = {
        {"isequal", mpfr_equal_p, false}, {"isnotequal", mpfr_equal_p, true},
        {"isgreater", mpfr_greater_p, false}, {"isgreaterequal", mpfr_greaterequal_p, false},
        {"isless", mpfr_less_p, false}, {"islessequal", mpfr_lessequal_p, false},
        {"islessgreater", mpfr_lessgreater_p, false}, {"isunordered", mpfr_unordered_p, false},
        {"isordered", mpfr_unordered_p, true},
    };
    // clang-format on
    for (size_t i = 0; i < POCLU_COUNT(unary); i++)
        if (NAMED(unary[i].name))
            return unary[i].call(truth, x, N), true;
    for (size_t i = 0; i < POCLU_COUNT(binary); i++)
        if (NAMED(binary[i].name))
            return binary[i].call(truth, x, y, N), true;
    for (size_t i = 0; i < POCLU_COUNT(relations); i++)
        if (NAMED(relations[i].name))
            return mpfr_set_si(truth, !relations[i].holds(x, y) == relations[i].negated, N), true;
    return false;
}

static void set_second_result(const char *function)
{
    long quotient = 0;
    int sign = 0;
    if (NAMED("sincos")) {
        mpfr_cos(truth, x, N);
    } else if (NAMED("modf") || NAMED("fract")) {
        (NAMED("modf") ? mpfr_rint_trunc : mpfr_rint_floor)(truth, x, N);
    } else if (NAMED("frexp")) {
        mpfr_set_si(truth, mpfr_regular_p(x) ? mpfr_get_exp(x) : 0, N);
    } else if (NAMED("remquo")) {
        mpfr_remquo(truth, &quotient, x, y, N);
        mpfr_set_si(truth, mpfr_nan_p(truth) ? 0 : quotient % 128, N);
    } else {
        mpfr_lgamma(truth, &sign, x, N);
        mpfr_set_si(truth, mpfr_number_p(truth) ? sign : 0, N);
    }
}

/* Sets `truth`, or returns false where MPFR has no such function; check_rules() has examples. */
static bool set_truth(const char *function, const struct math_call *call)
{
    long n = (long)fmax(fmin(call->arguments[1], CL_INT_MAX), CL_INT_MIN);
    mpfr_exp_t exponent = 0;
    int sign = 0;
    mpfr_set_d(x, call->arguments[0], N);
    mpfr_set_d(y, call->arguments[1], N);
    mpfr_setsign(y, y, signbit(call->arguments[1]) != 0, N); /* a NaN's too */
    mpfr_set_d(z, call->arguments[2], N);
    if (call->result)
        set_second_result(function);
    else if (NAMED("fma") || NAMED("mad"))
        mpfr_fma(truth, x, y, z, N);
    else if (NAMED("powr") && mpfr_nan_p(y)) /* MPFR 4.2.0 gives 1 for powr(1, NaN) */
        mpfr_set_nan(truth);
    else if (NAMED("recip"))
        mpfr_ui_div(truth, 1, x, N);
    else if (NAMED("rsqrt"))
        mpfr_sqrt(scratch, x, N), mpfr_ui_div(truth, 1, scratch, N);
    else if (NAMED("rootn"))
        mpfr_rootn_si(truth, x, n, N);
    else if (NAMED("ldexp"))
        mpfr_mul_2si(truth, x, n / 65536 ? n / labs(n / 65536) : n, N);
    else if (NAMED("lgamma") || NAMED("lgamma_r"))
        mpfr_lgamma(truth, &sign, x, N);
    else if (NAMED("frexp"))
        mpfr_frexp(&exponent, truth, x, N);
    else if (NAMED("modf"))
        mpfr_frac(truth, x, N);
    else if (NAMED("fract") && mpfr_regular_p(x))
        mpfr_floor(scratch, x), mpfr_sub(truth, x, scratch, N),
            mpfr_set_d(scratch, 1 - scaled(1, -call->format->precision), N),
            mpfr_min(truth, truth, scratch, N);
    else if ((NAMED("logb") || NAMED("ilogb")) && mpfr_regular_p(x))
        mpfr_set_si(truth, mpfr_get_exp(x) - 1, N);
    else
        return from_table(NAMED("sincos") ? "sin" : NAMED("remquo") ? "remainder" : function);
    return true;
}

/* Rounds as IEEE 754 does, by scaling the last place to 1. */
static double rounded(const struct number_format *format, mpfr_rnd_t mode)
{
    if (!mpfr_regular_p(truth))
        return mpfr_get_d(truth, N);
    long exponent = mpfr_get_exp(truth) - 1;
    long unit =
        (exponent < format->min_exponent ? format->min_exponent : exponent) - format->precision + 1;
    mpfr_mul_2si(scratch, truth, -unit, N);
    mpfr_rint(scratch, scratch, mode);
    mpfr_mul_2si(scratch, scratch, unit, N);
    double result = mpfr_get_d(scratch, N);
    return fabs(result) <= format->max ? result
                                       : copysign(mode == N ? INFINITY : format->max, result);
}

/* |(hi + lo) * 2^scale - truth|, in the specification's ULP of the truth. */
static double distance(const struct number_format *format, struct math_value value)
{
    long exponent = mpfr_zero_p(truth) ? format->min_exponent
                                       : mpfr_get_exp(truth) - 1 - (mpfr_min_prec(truth) == 1);
    exponent = exponent < format->min_exponent ? format->min_exponent : exponent;
    exponent = exponent > format->max_exponent ? format->max_exponent : exponent;
    mpfr_set_d(scratch, value.hi, N);
    mpfr_add_d(scratch, scratch, value.lo, N);
    mpfr_mul_2si(scratch, scratch, value.scale, N);
    mpfr_sub(scratch, scratch, truth, N);
    mpfr_mul_2si(scratch, scratch, format->precision - 1 - exponent, N);
    return fabs(mpfr_get_d(scratch, N));
}

static void compare_exact(const struct math_rules *rules, const struct math_call *call,
                          struct math_value value)
{
    bool is_floating = rules->function->results[call->result] == 'f';
    const struct number_format *format = is_floating ? rules->format : &number_formats[DOUBLE];
    for (int to_zero = 0; to_zero <= (format->type != DOUBLE); to_zero++) {
        double got = math_round(format, value, to_zero),
               want = rounded(format, to_zero ? MPFR_RNDZ : N);
        bool is_free = (got == want && rules->either_zero) ||
                       (rules->quirk == MATH_GAMMA_SIGN && !isfinite(call->arguments[0]));
        if (!is_same(got, want) && !is_free)
            complain(rules, call, "%a, but MPFR rounds to %a%s", got, want,
                     to_zero ? " towards zero" : "");
    }
}

static void compare_inexact(const struct math_rules *rules, const struct math_call *call,
                            struct math_value value)
{
    const struct number_format *wide = &number_formats[DOUBLE];
    double nearest = rounded(wide, N), error = distance(wide, value);
    /* Where lgamma of a negative number crosses zero, its error is only absolutely small. */
    if (rules->ulps == MATH_ANY && fabs(nearest) < 1)
        error *= fabs(nearest);
    if (is_ordinary(nearest) ? !(error <= REFERENCE_ERROR)
                             : !is_same(scaled(value.hi, value.scale), nearest))
        complain(rules, call, "(%a + %a) * 2^%d is %g ULP from MPFR's %a", value.hi, value.lo,
                 value.scale, error, nearest);
}

/* The measure of results a few ULP from the truth. */
static void compare_measure(const struct math_rules *rules, const struct math_call *call,
                            struct math_value value, uint64_t step)
{
    const struct number_format *format = rules->format;
    double nearest = rounded(format, N),
           got = number_real(format->type, number_from_real(format->type, nearest) + step % 7 - 3);
    /* So close to a power of two, 160 bits cannot tell which ULP is meant. */
    if (!is_ordinary(nearest) || !isfinite(got) || (mpfr_min_prec(truth) == 1 && value.lo != 0))
        return;
    double measured = math_ulp_error(format, got, value),
           error = distance(format, (struct math_value){got, 0, 0});
    if (fabs(measured - error) > REFERENCE_ERROR * (1 + error))
        complain(rules, call, "%a measures %g ULP, but %g with MPFR", got, measured, error);
}

static void compare_samples(const struct math_function *function, number_type type, bool measures)
{
    static struct input_block block;
    static struct math_inputs inputs;
    struct math_rules rules = math_rules_for(function, type, MATH_PLAIN, FULL_DEVICE);
    const char *wanted = getenv("MATH_SAMPLES");
    uint64_t samples = (wanted ? strtoul(wanted, NULL, 10) : SAMPLES) / (measures ? 8 : 1) + 1;
    bool is_exact = rules.ulps == 0 || rules.quirk == MATH_MAD;
    if (measures && (is_exact || rules.ulps == MATH_ANY))
        return;
    mpfr_set_prec(truth, is_exact ? EXACT_PRECISION : PRECISION);
    mpfr_set_prec(scratch, is_exact ? EXACT_PRECISION : PRECISION);
    math_plan_inputs(&inputs, &rules, samples, 1);

    for (uint64_t number = 0; number < inputs.end; number++) {
        if (!is_in_sample(&inputs, number))
            continue;
        make_block(&block, &inputs, number);
        for (EACH_LANE)
            for (struct math_call call = block.calls[i]; function->results[call.result];
                 call.result++) {
                if (!set_truth(function->name, &call))
                    continue;
                struct math_value value = rules.reference(&call);
                if (measures)
                    compare_measure(&rules, &call, value, i);
                else if (is_exact || function->results[call.result] != 'f')
                    compare_exact(&rules, &call, value);
                else
                    compare_inexact(&rules, &call, value);
            }
    }
}

static void compare_all(bool measures)
{
    mpfr_inits2(53, x, y, z, truth, scratch, (mpfr_ptr)NULL);
    for (enum math_family family = 0; family < MATH_REDUCED; family++) {
        const char *first = NULL;
        for (size_t f = 0; f < math_function_count; f++) {
            if (math_functions[f].family != family)
                continue;
            first = first ? first : math_functions[f].name;
            for (number_type type = HALF; type <= DOUBLE; type++)
                compare_samples(&math_functions[f], type, measures);
        }
        if (!measures)
            end_check("the references of the family of %s agree with MPFR", first);
    }
    mpfr_clears(x, y, z, truth, scratch, (mpfr_ptr)NULL);
    mpfr_free_cache();
}

void check_references(void)
{
    compare_all(false);
}

void check_measure(void)
{
    compare_all(true);
    end_check("the ULP measure agrees with MPFR");
}
