/* The common built-ins keep their error bounds, at every floating-point type and width.
 * Specification: OpenCL_C.html#common-functions */
#include "lib/rows.h"
#include <float.h>

enum {
    CLAMP,
    MAX,
    MIN,
    DEGREES,
    RADIANS,
    MIX,
    STEP,
    SMOOTHSTEP,
    SIGN,
    SIGN_OF_ZERO,
    WITH_NAN = 16
};

static const struct lang_row rows[] = {
    {"clamp", "T T T T", "clamp(a, b, c)", CLAMP, REALS, ALL_WIDTHS, NULL},
    {"clamp_scalar", "T T T1 T1", "clamp(a, b, c)", CLAMP, REALS, VECTORS, NULL},
    {"clamp_nan", "T T T T", "clamp(a, b, c)", CLAMP | WITH_NAN, REALS, ALL_WIDTHS, NULL},
    {"max", "T T T", "max(a, b)", MAX, REALS, ALL_WIDTHS, NULL},
    {"max_scalar", "T T T1", "max(a, b)", MAX, REALS, VECTORS, NULL},
    {"min", "T T T", "min(a, b)", MIN, REALS, ALL_WIDTHS, NULL},
    {"min_scalar", "T T T1", "min(a, b)", MIN, REALS, VECTORS, NULL},
    {"degrees", "T T", "degrees(a)", DEGREES | WITH_NAN, REALS, ALL_WIDTHS, NULL},
    {"radians", "T T", "radians(a)", RADIANS | WITH_NAN, REALS, ALL_WIDTHS, NULL},
    {"mix", "T T T T", "mix(a, b, c)", MIX, REALS, ALL_WIDTHS, NULL},
    {"mix_scalar", "T T T T1", "mix(a, b, c)", MIX, REALS, VECTORS, NULL},
    {"step", "T T T", "step(a, b)", STEP, REALS, ALL_WIDTHS, NULL},
    {"step_scalar", "T T1 T", "step(a, b)", STEP, REALS, VECTORS, NULL},
    {"step_nan", "T T T", "step(a, b)", STEP | WITH_NAN, REALS, ALL_WIDTHS, NULL},
    {"smoothstep", "T T T T", "smoothstep(a, b, c)", SMOOTHSTEP, REALS, ALL_WIDTHS, NULL},
    {"smoothstep_scalar", "T T1 T1 T", "smoothstep(a, b, c)", SMOOTHSTEP, REALS, VECTORS, NULL},
    {"sign", "T T", "sign(a)", SIGN, REALS, ALL_WIDTHS, NULL},
    {"sign_zero", "T T", "sign(a)", SIGN_OF_ZERO, REALS, ALL_WIDTHS, NULL},
    {"sign_nan", "T T", "sign(a)", SIGN | WITH_NAN, REALS, ALL_WIDTHS, NULL},
};

static struct lang_want within_2_ulp(number_type type, long double real)
{
    /* Where long double is double, the reference itself may be 1 ULP out. */
    int ulps = type == DOUBLE && LDBL_MANT_DIG < 64 ? 3 : 2;
    return NEARLY(real, ulps * (long double)number_ulp(type, real));
}

/* Only float in the full profile has a bound for mix and smoothstep. Double gets the same, and the
 * rest one so wide that only a wrong formula breaks it. */
static struct lang_want blend(const struct lang_call *call, double real, double bound, double scale)
{
    return NEARLY(real, call->type == HALF || call->embedded ? scale / 64 : bound);
}

static struct lang_want model(const struct lang_call *call)
{
    const long double pi = 3.14159265358979323846264338327950288L;
    number_type type = call->type;
    double a = number_real(type, call->a), b = number_real(type, call->b),
           c = number_real(type, call->c);
    double t;

    switch (call->row->operation % WITH_NAN) {
    case CLAMP:
        return NEARLY(fmin(fmax(a, b), c), 0);
    case MAX:
        return isinf(a) || isinf(b) ? ANY_RESULT : NEARLY(fmax(a, b), 0);
    case MIN:
        return isinf(a) || isinf(b) ? ANY_RESULT : NEARLY(fmin(a, b), 0);
    case DEGREES:
        return within_2_ulp(type, a * (180 / pi));
    case RADIANS:
        return within_2_ulp(type, a * (pi / 180));
    case MIX:
        return blend(call, a + (b - a) * c, 1e-3, fabs(a) + fabs(b) + 1);
    case STEP:
        return NEARLY(b < a ? 0 : 1, 0);
    case SMOOTHSTEP:
        t = fmin(fmax((c - a) / (b - a), 0), 1);
        return blend(call, t * t * (3 - 2 * t), 1e-5, 1);
    default:
        return isnan(a) ? NEARLY(0, 0)
                        : EXACTLY(number_from_real(type, a == 0 ? a : copysign(1, a)));
    }
}

/* Keeps an edge that is small enough for an absolute error bound to make sense. */
static double moderate(struct lang_call *call, cl_ulong value)
{
    double real = number_real(call->type, value);
    bool keep = real == 0 || (fabs(real) >= 0.125 && fabs(real) <= 64);
    return keep ? real : (double)(random_bits(&call->random) % 0x1000000) / 0x100000 - 8;
}

static void prepare(struct lang_call *call, size_t place)
{
    number_type type = call->type;
    int operation = call->row->operation;
    cl_ulong *inputs[] = {&call->a, &call->b, &call->c};
    for (int i = 0; i < 3; i++)
        if (!(operation & WITH_NAN) && number_is_nan(type, *inputs[i]))
            *inputs[i] = number_from_real(type, 1.5);

    if (operation % WITH_NAN == SIGN && number_real(type, call->a) == 0) {
        call->a = number_from_real(type, -2);
    } else if (operation % WITH_NAN == CLAMP) {
        double b = number_real(type, call->b), c = number_real(type, call->c);
        call->b = number_from_real(type, isnan(b) && isnan(c) ? 0 : fmin(b, c));
        call->c = number_from_real(type, isnan(b) && isnan(c) ? 0 : fmax(b, c));
    } else if (operation == MIX || operation == SMOOTHSTEP) {
        double a = moderate(call, call->a), b = moderate(call, call->b);
        double fraction = place % 5 < 2 ? (double)(place % 5)
                                        : (double)(random_bits(&call->random) % 4096) / 4096;
        if (operation == SMOOTHSTEP)
            b = a + 0.25 + fabs(b);
        call->a = number_from_real(type, a);
        call->b = number_from_real(type, b);
        if (operation == MIX)
            call->c = number_from_real(type, fraction);
        else
            call->c = number_from_real(type, place % 3 ? a + (b - a) * fraction
                                                       : moderate(call, call->c));
    }
}

int main(void)
{
    SWEEP(ROWS(rows), .model = model, .prepare = prepare);
    return poclu_done();
}
