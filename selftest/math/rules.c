/* Examples from the specification, each just inside or just outside a rule. */
#include "checks.h"

#include <float.h>

enum device { FULL, EMBEDDED, FLUSHING, TO_ZERO, FINITE, OLD };

struct example {
    bool right;
    enum device device;
    const char *function;
    double arguments[3], got;
    number_type type; /* float if not given */
    enum math_form form;
    int result;
};

#define YES(device_, function_, got_, ...)                              \
    {                                                                   \
        true, device_, function_, .got = got_, .arguments = __VA_ARGS__ \
    }
#define NO(device_, function_, got_, ...)                                \
    {                                                                    \
        false, device_, function_, .got = got_, .arguments = __VA_ARGS__ \
    }
#define IN_HALF .type = HALF
#define IN_DOUBLE .type = DOUBLE
#define RELAXED .form = MATH_RELAXED
#define SECOND .result = 1
#define TINY 0x1p-149

// clang-format off
static const struct example bounds[] = {
    YES(FULL, "sqrt", 3 + 3 * 0x1p-22, {9}),
    NO(FULL, "sqrt", 3 + 4 * 0x1p-22, {9}),
    NO(FULL, "sqrt", 3 + 0x1p-22, {9}, .form = MATH_CORRECTLY_ROUNDED),
    NO(FULL, "sqrt", 3 + 0x1p-51, {9}, IN_DOUBLE),
    YES(FULL, "sqrt", 3 + 0x1p-9, {9}, IN_HALF),
    NO(FULL, "sqrt", 3 + 2 * 0x1p-9, {9}, IN_HALF),
    /* At a power of two, the ULP is the gap below. */
    YES(FULL, "exp2", 2 - 3 * 0x1p-23, {1}),
    NO(FULL, "exp2", 2 + 2 * 0x1p-22, {1}),
    YES(FULL, "exp", 1 + 3 * 0x1p-23, {0x1p-100}),
    /* Overflow within the bound. */
    YES(FULL, "divide", INFINITY, {FLT_MAX, 1}),
    NO(FULL, "divide", INFINITY, {0x1.fffffap127, 1}),
    NO(FULL, "exp", FLT_MAX, {100}),
    YES(FULL, "exp", 2 * TINY, {-1000}),
    YES(FULL, "half_sqrt", 3 + 8192 * 0x1p-22, {9}),
    NO(FULL, "half_sqrt", 3 + 8193 * 0x1p-22, {9}),
    YES(FULL, "half_sin", 7, {65537}),
    NO(FULL, "half_sin", 7, {65536}),
    YES(FULL, "native_log", 7, {-1}),
    YES(FULL, "lgamma", 7, {3}),
    YES(FULL, "mad", 0x1p-24, {1 + 0x1p-12, 1 + 0x1p-12, -1 - 0x1p-11}),
    YES(FULL, "mad", 0, {1 + 0x1p-12, 1 + 0x1p-12, -1 - 0x1p-11}),
    NO(FULL, "mad", 0x1p-23, {1 + 0x1p-12, 1 + 0x1p-12, -1 - 0x1p-11}),
    YES(OLD, "mad", 7, {1, 1, 1}),
    NO(FULL, "fma", 0, {1 + 0x1p-12, 1 + 0x1p-12, -1 - 0x1p-11}),
};

static const struct example special_values[] = {
    NO(FULL, "sin", 0, {-0.0}),
    NO(FULL, "cos", 1 - 0x1p-24, {0}),
    NO(FULL, "log", TINY, {1}),
    NO(FULL, "log", -0.0, {1}),
    NO(FULL, "pow", 1 - 0x1p-24, {1, 2.5}),
    NO(FULL, "lgamma", TINY, {2}),
    YES(FULL, "atan", 0x1.921fb4p0, {INFINITY}),
    YES(FULL, "acospi", 0.5 + 0x1p-24, {0}),
    YES(FULL, "fmax", -0.0, {0, -0.0}),
    YES(FULL, "maxmag", -3, {2, -3}),
    YES(FULL, "maxmag", 2, {-2, 2}),
    YES(FULL, "minmag", -2, {2, -2}),
    YES(FULL, "minmag", 2, {NAN, 2}),
    YES(FULL, "fract", -0.0, {-INFINITY}),
    YES(FULL, "fract", 1 - 0x1p-24, {-TINY}),
    YES(FULL, "nextafter", -TINY, {0, -1}),
    YES(FULL, "nextafter", -0.0, {-TINY, 1}),
    YES(FULL, "nextafter", 65504, {INFINITY, 0}, IN_HALF),
    YES(FULL, "logb", -INFINITY, {-0.0}),
    YES(FULL, "ilogb", -CL_INT_MAX, {0}),
    NO(FULL, "ilogb", CL_INT_MIN, {INFINITY}),
    YES(FULL, "isnormal", 0, {0x1p-15}, IN_HALF),
    YES(FULL, "isnormal", 1, {0x1p-15}),
    YES(FULL, "signbit", 1, {-0.0}),
    YES(FULL, "remquo", -300, {300, -1}, SECOND),
    YES(FULL, "remquo", -44, {300, -1}, SECOND),
    NO(FULL, "remquo", 84, {300, -1}, SECOND),
    NO(FULL, "remquo", -4, {300, -1}, SECOND),
};

static const struct example embedded[] = {
    YES(EMBEDDED, "sqrt", 3 + 4 * 0x1p-22, {9}),
    NO(EMBEDDED, "sqrt", 3 + 5 * 0x1p-22, {9}),
    YES(EMBEDDED, "pow", 9 + 5 * 0x1p-7, {3, 2}, IN_HALF),
    NO(FULL, "pow", 9 + 5 * 0x1p-7, {3, 2}, IN_HALF),
    NO(EMBEDDED, "cbrt", 3 + 3 * 0x1p-51, {27}, IN_DOUBLE),
    YES(EMBEDDED, "mad", 7, {1, 1, 1}),
    YES(EMBEDDED, "multiply", 0, {-1, 0}),
    NO(FULL, "multiply", 0, {-1, 0}),
    YES(FINITE, "add", 7, {INFINITY, 1}),
    YES(FINITE, "multiply", 7, {FLT_MAX, 2}),
    YES(FINITE, "divide", 7, {0, 0}),
    NO(FINITE, "add", 7, {1, 1}),
    NO(FINITE, "exp", 7, {INFINITY}),
};

static const struct example flushing[] = {
    NO(FULL, "multiply", 0, {FLT_MIN, 0.5}),
    YES(FLUSHING, "multiply", -0.0, {FLT_MIN, 0.5}),
    YES(FLUSHING, "multiply", FLT_MIN / 2, {FLT_MIN, 0.5}),
    NO(FLUSHING, "multiply", 0, {FLT_MIN, 1}),
    /* Subnormal only before it is rounded. */
    YES(FLUSHING, "multiply", 0, {FLT_MIN, 1 - 0x1p-24}),
    YES(FLUSHING, "divide", 0, {FLT_MIN + 2 * TINY, 1}),
    NO(FLUSHING, "divide", 0, {FLT_MIN + 3 * TINY, 1}),
    YES(FLUSHING, "log", -INFINITY, {TINY}),
    NO(FULL, "log", -INFINITY, {TINY}),
    YES(FLUSHING, "divide", NAN, {TINY, TINY}),
    YES(FLUSHING, "divide", -INFINITY, {1, FLT_MIN / 2}),
    YES(FLUSHING, "isequal", 1, {TINY, 0}),
    NO(FLUSHING, "sin", 0, {-0.0}),
    YES(FLUSHING, "nextafter", FLT_MIN, {-0.0, 1}),
    NO(FULL, "nextafter", FLT_MIN, {-0.0, 1}),
    YES(FLUSHING, "nextafter", 0, {FLT_MIN, 0}),
    YES(FLUSHING, "mad", FLT_MIN, {FLT_MIN, 0.5, FLT_MIN}),
    YES(FLUSHING, "mad", -TINY, {-2.5, TINY, TINY}),
    YES(FULL, "half_log", -INFINITY, {TINY}),
};

static const struct example to_zero[] = {
    YES(TO_ZERO, "add", 1, {1, 0x1.8p-24}),
    NO(TO_ZERO, "add", 1 + 0x1p-23, {1, 0x1.8p-24}),
    NO(FULL, "add", 1, {1, 0x1.8p-24}),
    YES(TO_ZERO, "subtract", 1 - 0x1p-24, {1, 0x1p-100}),
    YES(TO_ZERO, "multiply", FLT_MAX, {FLT_MAX, 2}),
    YES(TO_ZERO, "fma", 1 - 0x1p-24, {TINY, -TINY, 1}),
    YES(TO_ZERO, "fdim", 1 - 0x1p-11, {1, 0x1p-20}, IN_HALF),
    YES(TO_ZERO, "fract", 0.75 - 0x1p-24, {-0.25 - 0x1p-25}),
    YES(TO_ZERO, "rint", 2, {1.5}),
    NO(TO_ZERO, "rint", 1, {1.5}),
};

static const struct example relaxed[] = {
    YES(FULL, "sin", 0x1p-11, {0}, RELAXED),
    NO(FULL, "sin", 0x1.1p-11, {0}, RELAXED),
    YES(FULL, "sin", 7, {3.2}, RELAXED),
    YES(FULL, "log2", 0x1p-21, {1}, RELAXED),
    NO(FULL, "log2", 3 + 4 * 0x1p-22, {8}, RELAXED),
    YES(FULL, "exp2", 1024 - 23 * 0x1p-14, {10}, RELAXED),
    NO(FULL, "exp2", 1024 - 24 * 0x1p-14, {10}, RELAXED),
    YES(FULL, "exp", 7, {NAN}, RELAXED),
    YES(FULL, "divide", 7, {1, 0x1p63}, RELAXED),
    NO(FULL, "divide", 7, {1, 0x1p62}, RELAXED),
};
// clang-format on

static struct math_device described(enum device kind)
{
    struct math_device device = FULL_DEVICE;
    device.embedded = kind == EMBEDDED || kind == TO_ZERO || kind == FINITE;
    device.version = kind == OLD ? 120 : 300;
    device.config ^= kind == FLUSHING  ? CL_FP_DENORM
                     : kind == FINITE  ? CL_FP_INF_NAN
                     : kind == TO_ZERO ? CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO
                                       : 0;
    return device;
}

static void check_examples(const char *subject, const struct example *examples, size_t count)
{
    for (const struct example *e = examples; e < examples + count; e++) {
        struct math_rules rules =
            math_rules_for(math_function_named(e->function), e->type ? e->type : FLOAT, e->form,
                           described(e->device));
        struct math_call call = {rules.format, .result = e->result};
        memcpy(call.arguments, e->arguments, sizeof call.arguments);
        if (math_judge(&rules, &call, rules.reference(&call), e->got).right != e->right)
            complain(&rules, &call, "%a should %s", e->got, e->right ? "pass" : "fail");
    }
    end_check("the rules for %s", subject);
}

void check_rules(void)
{
    check_examples("bounds", bounds, POCLU_COUNT(bounds));
    check_examples("special values", special_values, POCLU_COUNT(special_values));
    check_examples("the embedded profile", embedded, POCLU_COUNT(embedded));
    check_examples("flushing to zero", flushing, POCLU_COUNT(flushing));
    check_examples("rounding to zero", to_zero, POCLU_COUNT(to_zero));
    check_examples("relaxed math", relaxed, POCLU_COUNT(relaxed));
}
