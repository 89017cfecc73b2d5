/* Arithmetic on unevaluated sums of two doubles, good to about 100 bits away from overflow and
 * underflow. It stands in for long double, which on many boards is no wider than double. */
#ifndef MATH_PAIRS_H
#define MATH_PAIRS_H

#include "values.h"

typedef struct {
    double hi, lo;
} pair;

#define PI ((pair){0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53})
#define INVERSE_PI ((pair){0x1.45f306dc9c883p-2, -0x1.6b01ec5417056p-56})
#define LN_2 ((pair){0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56})
#define LN_10 ((pair){0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53})
#define INVERSE_LN_2 ((pair){0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56})
#define INVERSE_LN_10 ((pair){0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57})

/* POLYNOMIAL(x, a, b, c) is a + b * x + c * x^2, in plain doubles. */
#define POLYNOMIAL(x, ...) \
    horner(x, (const double[]){__VA_ARGS__}, POCLU_COUNT(((const double[]){__VA_ARGS__})))

__attribute__((always_inline)) static inline double horner(double x, const double *terms,
                                                           size_t count)
{
    double sum = terms[count - 1];
#if __GNUC__ >= 8
#pragma GCC unroll 16
#endif
    for (size_t i = count - 1; i > 0; i--)
        sum = sum * x + terms[i - 1];
    return sum;
}

static inline pair one(double x)
{
    return (pair){x, 0};
}

/* Each step is assigned, so that x87 rounds it to a double. */
static inline pair ordered_sum(double large, double small)
{
    double sum = large + small, taken = sum - large;
    return (pair){sum, small - taken};
}

static inline pair exact_sum(double a, double b)
{
    double sum = a + b, from_b = sum - a, from_a = sum - from_b;
    return (pair){sum, (a - from_a) + (b - from_b)};
}

static inline double upper_half(double x)
{
    return from_bits((bits_of(x) + (1u << 26)) >> 27 << 27);
}

static inline pair exact_product(double a, double b)
{
    double product = a * b;
#ifdef FP_FAST_FMA
    return (pair){product, fma(a, b, -product)};
#else
    double a1 = upper_half(a), a2 = a - a1, b1 = upper_half(b), b2 = b - b1;
    return (pair){product, a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2};
#endif
}

static inline pair negated(pair a)
{
    return (pair){-a.hi, -a.lo};
}

/* Exact, for a factor that is a power of two. */
static inline pair rescaled(pair a, double factor)
{
    return (pair){a.hi * factor, a.lo * factor};
}

static inline pair plus(pair a, pair b)
{
    pair sum = exact_sum(a.hi, b.hi);
    return ordered_sum(sum.hi, sum.lo + (a.lo + b.lo));
}

static inline pair minus(pair a, pair b)
{
    return plus(a, negated(b));
}

static inline pair times(pair a, pair b)
{
    pair product = exact_product(a.hi, b.hi);
    return ordered_sum(product.hi, product.lo + (a.hi * b.lo + a.lo * b.hi));
}

static inline pair over(pair a, pair b)
{
    double quotient = a.hi / b.hi;
    pair back = exact_product(quotient, b.hi);
    return ordered_sum(quotient, (a.hi - back.hi - back.lo + a.lo - quotient * b.lo) / b.hi);
}

static inline pair square_root(pair a)
{
    double root = sqrt(a.hi);
    pair back = exact_product(root, root);
    return root == 0 ? a : ordered_sum(root, (a.hi - back.hi - back.lo + a.lo) / (2 * root));
}

static inline struct math_value value_of(pair a, int scale)
{
    return (struct math_value){a.hi, a.lo, scale};
}

static inline pair unscaled(struct math_value a)
{
    return (pair){scaled(a.hi, a.scale), scaled(a.lo, a.scale)};
}

#endif
