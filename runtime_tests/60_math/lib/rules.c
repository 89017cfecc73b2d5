#include "rules.h"

#include <float.h>

/* The references' own error must never fail a result. */
#define BENEFIT_OF_DOUBT 0x1p-9

/* Where a function may be derived from others, the row covers both 8192 ULP and the worst that the
 * formula can do with its parts' bounds, and leaves out arguments for which the formula fails. */
static const struct math_relaxation relaxations[] = {
    {"divide", .least = 0x1p-62, .most = 0x1p62},
    {"recip", .least = 0x1p-126, .most = 0x1p126},
    {"sincos", .most = 0x1.921fb4p1, .absolute = 0x1p-11},
    {"sin", .most = 0x1.921fb4p1, .absolute = 0x1p-11},
    {"cos", .most = 0x1.921fb4p1, .absolute = 0x1p-11},
    {"sinpi", .most = 1, .absolute = 0x1p-11},
    {"cospi", .most = 1, .absolute = 0x1p-11},
    {"tan", .most = 1, .ulps = 8192, .absolute = 0x1p-8},
    {"tanpi", .most = 0.25, .ulps = 8192, .absolute = 0x1p-8},
    {"asin", .most = 1, .ulps = 4096},
    {"acos", .most = 1, .ulps = 4096},
    {"atan", .most = FLT_MAX, .ulps = 4096},
    {"atan2", .least = 0x1p-62, .most = 0x1p62, .ulps = 8192},
    {"asinpi", .most = 1, .ulps = 8192},
    {"acospi", .most = 1, .ulps = 8192},
    {"atanpi", .most = FLT_MAX, .ulps = 8192},
    {"atan2pi", .least = 0x1p-62, .most = 0x1p62, .ulps = 8192},
    {"asinh", .least = 0x1p-8, .most = 0x1p62, .positive = true, .ulps = 8192},
    {"acosh", .least = 1.01, .most = 0x1p62, .positive = true, .ulps = 8192},
    {"atanh", .most = 1, .ulps = 8192},
    {"exp", .most = 256, .growth = 2},
    {"exp2", .most = 256, .growth = 2},
    {"exp10", .most = 256, .ulps = 8192},
    {"expm1", .most = 256, .ulps = 8192, .absolute = 0x1p-21},
    {"log", .most = FLT_MAX, .positive = true, .absolute = 0x1p-21},
    {"log2", .most = FLT_MAX, .positive = true, .absolute = 0x1p-21},
    {"log10", .most = FLT_MAX, .positive = true, .absolute = 0x1p-21},
    {"log1p", .most = FLT_MAX, .ulps = 8192, .absolute = 0x1p-20},
    {"sinh", .most = 88, .ulps = 8192},
    {"cosh", .most = 88, .ulps = 8192},
    {"tanh", .most = 42, .ulps = 8192},
    {"pow", .least = FLT_MIN, .most = FLT_MAX, .ulps = 8192, .growth = 8},
    {"pown", .least = FLT_MIN, .most = FLT_MAX, .ulps = 8192, .growth = 8},
    {"powr", .least = FLT_MIN, .most = FLT_MAX, .ulps = 8192, .growth = 8},
    {"rootn", .least = FLT_MIN, .most = FLT_MAX, .ulps = 8192},
    {"cbrt", .least = FLT_MIN, .most = FLT_MAX, .ulps = 8192},
};

static bool is(const struct math_function *function, const char *name)
{
    return strcmp(function->name, name) == 0;
}

static const struct math_relaxation *relaxation_of(const struct math_function *function)
{
    for (size_t i = 0; i < POCLU_COUNT(relaxations); i++)
        if (is(function, relaxations[i].name))
            return &relaxations[i];
    return NULL;
}

bool math_has_form(const struct math_function *function, number_type type, enum math_form form)
{
    switch (form) {
    case MATH_PLAIN:
        return math_exists_for(function, type);
    case MATH_SCALAR:
        return function->traits & MATH_SCALAR_FORM;
    case MATH_CORRECTLY_ROUNDED:
        return type == FLOAT && function->traits & MATH_IEEE;
    case MATH_RELAXED:
        return type == FLOAT && relaxation_of(function);
    default:
        return function->results[1];
    }
}

struct math_rules math_rules_for(const struct math_function *function, number_type type,
                                 enum math_form form, struct math_device device)
{
    bool lacks_nearest = !(device.config & CL_FP_ROUND_TO_NEAREST) && type != DOUBLE;
    bool is_operator = function->traits & MATH_OPERATOR;
    struct math_rules rules = {
        .function = function,
        .format = &number_formats[type],
        .form = form,
        .reference = math_reference_of(function),
        .ulps = (type == HALF ? function->half_ulps
                              : function->ulps)[device.embedded && type != DOUBLE],
        .most = INFINITY,
        .flushes = !(device.config & CL_FP_DENORM) || function->family == MATH_REDUCED,
        .to_zero = lacks_nearest && function->traits & MATH_DEVICE_ROUNDED,
        .either_rounding = lacks_nearest && !(function->traits & MATH_DEVICE_ROUNDED),
        .finite_only = is_operator && !(device.config & CL_FP_INF_NAN),
        .either_zero = function->traits & MATH_EITHER_ZERO,
        .positive_zero = is_operator && device.embedded && type == FLOAT,
        .quirk = is(function, "mad")         ? MATH_MAD
                 : is(function, "nextafter") ? MATH_NEXTAFTER
                 : is(function, "remquo")    ? MATH_REMQUO
                 : is(function, "ilogb")     ? MATH_ILOGB
                 : is(function, "lgamma_r")  ? MATH_GAMMA_SIGN
                                             : MATH_USUAL,
    };
    if (function->traits & MATH_IEEE && (type == DOUBLE || form == MATH_CORRECTLY_ROUNDED))
        rules.ulps = 0;
    /* Before OpenCL 2.0, mad could return anything. */
    if (rules.quirk == MATH_MAD && (type == DOUBLE || device.version < 200))
        rules.ulps = MATH_ANY;
    rules.unjudged = rules.ulps == MATH_ANY && (rules.quirk == MATH_MAD || function->model);
    if (is(function, "half_sin") || is(function, "half_cos") || is(function, "half_tan"))
        rules.most = 0x1p16;
    if (form == MATH_RELAXED) {
        rules.relaxed = relaxation_of(function);
        rules.most = rules.relaxed->most;
        rules.ulps = fmax(rules.ulps, rules.relaxed->ulps);
        rules.flushes = rules.finite_only = rules.either_zero = true;
    }
    return rules;
}

static int argument_count(const struct math_rules *rules)
{
    const char *letters = rules->function->arguments;
    return !letters[1] ? 1 : !letters[2] ? 2 : 3;
}

double math_bound(const struct math_rules *rules, const struct math_call *call)
{
    double last = fabs(call->arguments[argument_count(rules) - 1]);
    return rules->ulps + (rules->relaxed ? floor(rules->relaxed->growth * last) : 0);
}

static bool is_defined(const struct math_rules *rules, const struct math_call *call,
                       struct math_value want)
{
    const struct math_relaxation *relaxed = rules->relaxed;
    for (int i = 0; i < argument_count(rules); i++) {
        double size = fabs(call->arguments[i]);
        if (isfinite(size) ? size > rules->most : rules->finite_only)
            return false;
        if (relaxed && size < relaxed->least)
            return false;
    }
    double size = fabs(scaled(want.hi, want.scale));
    if (rules->choice == MATH_INTERIOR && rules->function->results[call->result] == 'f')
        return size > scaled(rules->format->min_normal, rules->format->precision) &&
               size < rules->format->max / 4;
    if (rules->choice == MATH_INTERIOR && rules->quirk == MATH_GAMMA_SIGN)
        return size != 0;
    if (!relaxed)
        return !rules->finite_only || size <= rules->format->max;
    /* A result within the bound must not overflow, and the bound must still say something. */
    return size < rules->format->max / 2 && math_bound(rules, call) < 0x1p16 &&
           !(relaxed->positive && call->arguments[0] < rules->format->min_normal);
}

/* Does Annex F of C99, or OpenCL's addition to it, give this result outright? */
static bool is_prescribed(const struct math_rules *rules, const struct math_call *call,
                          struct math_value want)
{
    unsigned traits = rules->function->traits;
    if (rules->relaxed || want.lo != 0)
        return false;
    if (isinf(want.hi) || (want.hi == 0 && traits & MATH_EXACT_ROOTS))
        return true;
    if (call->arguments[0] == 0 && traits & MATH_FREE_AT_ZERO)
        return false;
    for (int i = 0; i < argument_count(rules); i++)
        if (!is_ordinary(call->arguments[i]))
            return true;
    return call->arguments[0] == 1 && traits & MATH_RAISES && rules->function->arguments[1] == 'f';
}

static bool is_same(const struct math_rules *rules, double got, double want)
{
    bool is_free = rules->either_zero || (rules->positive_zero && !signbit(got));
    return got == want && (!signbit(got) == !signbit(want) || is_free);
}

static bool is_right_integer(const struct math_rules *rules, const struct math_call *call,
                             double want, double got)
{
    double x = call->arguments[0];
    if (rules->quirk == MATH_REMQUO && is_ordinary(x) && is_ordinary(call->arguments[1])) {
        bool is_negative = (x < 0) != (call->arguments[1] < 0);
        return (got == 0 || (got < 0) == is_negative) && (int32_t)got % 128 == want;
    }
    /* FP_ILOGB0 and FP_ILOGBNAN each have two possible values. */
    if (rules->quirk == MATH_ILOGB && (x == 0 || isnan(x)))
        return got == CL_INT_MIN || got == (x == 0 ? -CL_INT_MAX : CL_INT_MAX);
    return got == want || (rules->quirk == MATH_GAMMA_SIGN && !isfinite(x));
}

static bool allows_absolute_error(const struct math_rules *rules, const struct math_call *call)
{
    const struct math_relaxation *relaxed = rules->relaxed;
    double x = call->arguments[0];
    /* The rows that are both absolute and positive are the logarithms. */
    return relaxed && relaxed->absolute > 0 && (!relaxed->positive || (x >= 0.5 && x <= 2));
}

/* The verdict if nothing is flushed. */
static struct math_verdict compare(const struct math_rules *rules, const struct math_call *call,
                                   struct math_value want, double got)
{
    const struct number_format *format = rules->format;
    if (!is_defined(rules, call, want))
        return (struct math_verdict){.right = true};
    if (rules->function->results[call->result] != 'f')
        return (struct math_verdict){is_right_integer(rules, call, want.hi, got),
                                     .rule = "exactly"};
    if (isnan(want.hi))
        return (struct math_verdict){isnan(got), .rule = "as prescribed"};
    if (isnan(got) && call->signalling)
        return (struct math_verdict){.right = true};

    if (rules->ulps == 0 || is_prescribed(rules, call, want)) {
        double rounded = math_round(format, want, rules->to_zero);
        if (is_same(rules, got, rounded) ||
            (rules->either_rounding && is_same(rules, got, math_round(format, want, true))))
            return (struct math_verdict){.right = true};
        bool is_measurable = isfinite(got) && is_ordinary(rounded);
        return (struct math_verdict){
            .error = is_measurable ? math_ulp_error(format, got, want) : 0,
            .rule = rules->ulps != 0 ? "as prescribed"
                    : rules->to_zero ? "exactly, rounded to zero"
                                     : "exactly",
        };
    }
    double bound = math_bound(rules, call);
    if (isnan(got))
        return (struct math_verdict){.right = bound == MATH_ANY};
    double error = math_ulp_error(format, got, want);
    bool right = error <= bound + BENEFIT_OF_DOUBT;
    if (!allows_absolute_error(rules, call))
        return (struct math_verdict){right, .error = error};
    double distance = fabs(got - scaled(want.hi, want.scale));
    if (right && distance > rules->relaxed->absolute)
        return (struct math_verdict){right, .error = error};
    return (struct math_verdict){distance <= rules->relaxed->absolute, distance, .absolute = true};
}

/* Could a right result be subnormal before it is rounded? */
static bool may_underflow(const struct math_rules *rules, const struct math_call *call,
                          struct math_value want)
{
    const struct number_format *format = rules->format;
    if (want.hi == 0 || !isfinite(want.hi) || rules->function->results[call->result] != 'f')
        return false;
    double size = fabs(scaled(want.hi, want.scale));
    if (size == format->min_normal && want.lo != 0 && (want.lo < 0) != (want.hi < 0))
        return true;
    double slack = math_bound(rules, call) * scaled(format->min_normal, 1 - format->precision);
    return size - slack < format->min_normal;
}

/* The other results that these very arguments allow. */
static bool is_alternative(const struct math_rules *rules, const struct math_call *call,
                           struct math_value want, double got)
{
    const struct number_format *format = rules->format;
    const double *arguments = call->arguments;
    if (rules->flushes && got == 0 && may_underflow(rules, call, want))
        return true;
    if (rules->flushes && rules->quirk == MATH_NEXTAFTER && arguments[0] == 0 && want.hi != 0)
        return !isnan(want.hi) && got == copysign(format->min_normal, want.hi);
    if (rules->quirk != MATH_MAD)
        return false;

    /* A rounded product, then a rounded sum: the same as a fused product with 1. */
    struct math_rules sum_rules = *rules;
    struct math_value product = {arguments[0] * arguments[1], 0, 0};
    struct math_call sum = *call;
    sum.arguments[0] = math_round(format, product, rules->to_zero);
    sum.arguments[1] = 1;
    if (rules->flushes && may_underflow(rules, call, product) && got == arguments[2])
        return true;
    sum_rules.quirk = MATH_USUAL;
    return math_judge(&sum_rules, &sum, rules->reference(&sum), got).right;
}

/* Tries each subnormal argument from `first` on as it is, and as either zero. */
static bool is_right_if_flushed(const struct math_rules *rules, struct math_call call, int first,
                                double got)
{
    for (int i = first; i < argument_count(rules); i++) {
        double x = call.arguments[i];
        if (rules->function->arguments[i] != 'f' || x == 0 ||
            !(fabs(x) < rules->format->min_normal))
            continue;
        for (int sign = -1; sign <= 1; sign += 2) {
            call.arguments[i] = copysign(0, sign);
            struct math_value want = rules->reference(&call);
            if (compare(rules, &call, want, got).right || (got == 0 && want.hi == 0) ||
                is_alternative(rules, &call, want, got) ||
                is_right_if_flushed(rules, call, i + 1, got))
                return true;
        }
        call.arguments[i] = x;
    }
    return false;
}

struct math_verdict math_judge(const struct math_rules *rules, const struct math_call *call,
                               struct math_value want, double got)
{
    struct math_verdict verdict = compare(rules, call, want, got);
    if (rules->unjudged)
        return (struct math_verdict){true, .error = verdict.error};
    if (!verdict.right && (is_alternative(rules, call, want, got) ||
                           (rules->flushes && is_right_if_flushed(rules, *call, 0, got))))
        return (struct math_verdict){.right = true};
    return verdict;
}
