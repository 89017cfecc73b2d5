/* The geometric built-ins keep their error bounds, also where squares would overflow or vanish.
 * Specification: OpenCL_C.html#geometric-functions */
#include "lib/rows.h"
#include <float.h>

enum { DOT, CROSS, LENGTH, DISTANCE, NORMALIZE, FUNCTION = 7 };
enum { FAST = 8, HUGE_INPUTS = 16, TINY_INPUTS = 32, SPECIAL_INPUTS = 64 };
#define UP_TO_4 (WIDTH(1) | WIDTH(2) | WIDTH(3) | WIDTH(4))

static const struct lang_row rows[] = {
    {"dot", "T1 T T", "dot(a, b)", DOT, REALS, UP_TO_4, NULL},
    {"cross", "T T T", "cross(a, b)", CROSS, REALS, WIDTH(3) | WIDTH(4), NULL},
    {"length", "T1 T", "length(a)", LENGTH, REALS, UP_TO_4, NULL},
    {"length_huge", "T1 T", "length(a)", LENGTH | HUGE_INPUTS, REALS, UP_TO_4, NULL},
    {"length_tiny", "T1 T", "length(a)", LENGTH | TINY_INPUTS, REALS, UP_TO_4, NULL},
    {"distance", "T1 T T", "distance(a, b)", DISTANCE, REALS, UP_TO_4, NULL},
    {"distance_huge", "T1 T T", "distance(a, b)", DISTANCE | HUGE_INPUTS, REALS, UP_TO_4, NULL},
    {"distance_tiny", "T1 T T", "distance(a, b)", DISTANCE | TINY_INPUTS, REALS, UP_TO_4, NULL},
    {"normalize", "T T", "normalize(a)", NORMALIZE, REALS, UP_TO_4, NULL},
    {"normalize_huge", "T T", "normalize(a)", NORMALIZE | HUGE_INPUTS, REALS, UP_TO_4, NULL},
    {"normalize_tiny", "T T", "normalize(a)", NORMALIZE | TINY_INPUTS, REALS, UP_TO_4, NULL},
    {"normalize_inf_nan", "T T", "normalize(a)", NORMALIZE | SPECIAL_INPUTS, REALS, UP_TO_4, NULL},
    {"fast_length", "T1 T", "fast_length(a)", LENGTH | FAST, ONLY(FLOAT), UP_TO_4, NULL},
    {"fast_distance", "T1 T T", "fast_distance(a, b)", DISTANCE | FAST, ONLY(FLOAT), UP_TO_4, NULL},
    {"fast_normalize", "T T", "fast_normalize(a)", NORMALIZE | FAST, ONLY(FLOAT), UP_TO_4, NULL},
};

/* In ULP, as a constant and a factor for the width: for half, float, double and the fast forms. */
static const double bounds[][4][2] = {
    [LENGTH] = {{0.25, 0.5}, {2.75, 0.5}, {5.5, 1}, {8191.5, 1}},
    [DISTANCE] = {{0, 2}, {2.5, 2}, {5.5, 2}, {8191.5, 2}},
    [NORMALIZE] = {{1, 1}, {2, 1}, {4.5, 1}, {8192, 1}},
};

/* The embedded profile sets no bounds; this factor still tells a wrong formula. */
static double slack(const struct lang_call *call)
{
    return !call->embedded ? 1 : call->type == HALF || call->row->operation & FAST ? 16 : 4096;
}

static struct lang_want within_ulps(const struct lang_call *call, long double real)
{
    int operation = call->row->operation;
    const double *bound = bounds[operation & FUNCTION][operation & FAST ? 3 : call->type - HALF];
    double reference_error = call->type == DOUBLE && LDBL_MANT_DIG < 64 ? call->width + 1 : 0;
    double ulps = (bound[0] + bound[1] * call->width + reference_error) * slack(call);
    return NEARLY(real, ulps * (long double)number_ulp(call->type, real));
}

static struct lang_want model(const struct lang_call *call)
{
    int function = call->row->operation & FUNCTION, width = call->width, lane = call->lane;
    long double a[4] = {0}, b[4] = {0}, largest = 0, dot = 0, length = 0;
    bool infinite = false;
    for (int i = 0; i < width; i++) {
        a[i] = number_real(call->type, call->vectors[0][i]);
        b[i] = call->vectors[1] ? number_real(call->type, call->vectors[1][i]) : 0;
        infinite |= isinf(a[i]) != 0;
        if (isnan(a[i]))
            return NEARLY(NAN, 0);
    }
    for (int i = 0; i < width; i++) {
        a[i] = !infinite ? a[i] : isinf(a[i]) ? copysignl(1, a[i]) : 0;
        largest = fmaxl(largest, fmaxl(fabsl(a[i]), fabsl(b[i])));
        dot += a[i] * b[i];
        length = hypotl(length, a[i] - b[i]);
    }

    /* The table for double names FLT_EPSILON too. */
    long double unit =
        largest * largest * (call->type == HALF ? 0x1p-10 : FLT_EPSILON) * slack(call);
    int next = (lane + 1) % 3, last = (lane + 2) % 3;
    if (function == DOT)
        return NEARLY(dot, (2 * width - 1) * unit);
    if (function == CROSS)
        return lane == 3 ? NEARLY(0, 0) : NEARLY(a[next] * b[last] - a[last] * b[next], 3 * unit);
    if (function == NORMALIZE)
        return length == 0 ? NEARLY(0, 0) : within_ulps(call, a[lane] / length);
    return within_ulps(call, length);
}

/* Runs of 16 places share a magnitude, and some hold zeros, or equal or opposite inputs. */
static void prepare(struct lang_call *call, size_t place)
{
    number_type type = call->type;
    int operation = call->row->operation, run = (int)place / 16,
        most = number_formats[type].max_exponent;
    int exponent = type == HALF ? run % 4 : (run * 7 % 20 - 10) * (most / 40);
    if (operation & HUGE_INPUTS)
        exponent = most - 2 - run * most / 40;
    /* Differences must stay normal, for the devices that flush. */
    if (operation & TINY_INPUTS)
        exponent = 1 - most + (type == HALF ? 4 + run % 3 : 12 + run * most / 50);
    int digits = operation & TINY_INPUTS ? type == HALF ? 4 : 12 : 52;

    double reals[2];
    for (int i = 0; i < 2; i++) {
        cl_ulong random = random_bits(&call->random);
        double magnitude = ldexp((double)(random >> (64 - digits) | (cl_ulong)1 << (digits - 3)),
                                 exponent - digits);
        reals[i] = run % 5 == 4 && (place % 16 < 5 || random % 8 > 2) ? 0
                   : random & 8                                       ? -magnitude
                                                                      : magnitude;
    }
    if (operation & SPECIAL_INPUTS && random_bits(&call->random) % 4 == 0)
        reals[0] = run % 2 ? NAN : copysign(INFINITY, reals[0]);
    call->a = number_from_real(type, reals[0]);
    call->b = number_from_real(type, run == 6 ? reals[0] : run == 7 ? -reals[0] : reals[1]);
}

int main(void)
{
    SWEEP(ROWS(rows), .model = model, .prepare = prepare, .across_lanes = true);
    return poclu_done();
}
