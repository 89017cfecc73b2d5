/* Compares floating-point arrays within a number of ULP. */
#include "internal.h"

#include <float.h>
#include <math.h>

static double element(const void *array, size_t index, size_t size)
{
    return size == sizeof(float) ? ((const float *)array)[index] : ((const double *)array)[index];
}

/* At a power of two, the specification's ULP is the smaller of the two gaps. */
static double error_in_ulps(double got, double want, size_t size)
{
    const int digits = size == sizeof(float) ? FLT_MANT_DIG : DBL_MANT_DIG,
              least = size == sizeof(float) ? FLT_MIN_EXP : DBL_MIN_EXP;
    int exponent;

    if (got == want || (isnan(got) && isnan(want)))
        return 0;
    if (!isfinite(got) || !isfinite(want))
        return INFINITY;
    if (frexp(fabs(want), &exponent) == 0.5)
        exponent--;
    return ldexp(fabs(got - want), digits - (want == 0 || exponent < least ? least : exponent));
}

void poclu_check_floats(const char *file, int line, const void *got, const void *want, size_t count,
                        size_t element_size, double ulps)
{
    size_t differing = 0, first = 0;

    poclu_count_check();
    for (size_t i = 0; i < count; i++) {
        double is = element(got, i, element_size), should = element(want, i, element_size);
        bool other_zero = ulps == 0 && should == 0 && !signbit(is) != !signbit(should);
        if ((other_zero || !(error_in_ulps(is, should, element_size) <= ulps)) && !differing++)
            first = i;
    }
    if (!differing)
        return;
    double is = element(got, first, element_size), should = element(want, first, element_size);
    poclu_fail_at(file, line,
                  "%zu of %zu elements are not within %g ULP; [%zu] is %.9g (%a), want %.9g (%a); "
                  "the error is %.3g ULP",
                  differing, count, ulps, first, is, is, should, should,
                  error_in_ulps(is, should, element_size));
}
