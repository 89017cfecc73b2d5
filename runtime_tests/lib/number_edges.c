/* The values that are worth trying. */
#include "numbers.h"

size_t number_core_edges(number_type type, cl_ulong *values)
{
    size_t count = 0;
    if (IS_IN(REALS, type)) {
        double least = number_formats[type].min_normal, tiny = number_ulp(type, 0),
               ulp = number_ulp(type, 1);
        double most = number_formats[type].max;
        const double reals[] = {0,     -0.0,   1,     -1,      INFINITY, -INFINITY,   NAN,
                                most,  tiny,   0.5,   -most,   -tiny,    -NAN,        2,
                                least, -least, -0.75, 1 + ulp, 3,        least - tiny};
        for (; count < POCLU_COUNT(reals); count++)
            values[count] = number_from_real(type, reals[count]);
        return count;
    }
    cl_ulong top = (cl_ulong)1 << (BITS(type) - 1), root = (cl_ulong)1 << BITS(type) / 2;
    cl_ulong ones = CL_ULONG_MAX, stripes = ones / 3;
    const cl_ulong integers[] = {
        0, 1,       ones,    top,   top - 1, 2,        top + 1,  root,     ones - 1,   root - 1,
        3, top - 2, top / 2, -root, stripes, ~stripes, root / 2, root + 1, BITS(type), 7};
    for (; count < POCLU_COUNT(integers); count++)
        values[count] = number_wrap(type, integers[count]);
    return count;
}

/* The value and its two neighbours, with both signs. */
static cl_ulong *add_around(number_type type, cl_ulong *next, cl_ulong value)
{
    cl_ulong sign = (cl_ulong)1 << (BITS(type) - 1);
    for (cl_ulong near = value - 1; near != value + 2; near++) {
        if (number_is_nan(type, near))
            continue;
        *next++ = number_wrap(type, near);
        *next++ = number_wrap(type, IS_IN(REALS, type) ? near ^ sign : -near);
    }
    return next;
}

static cl_ulong *add_integer_edges(number_type type, number_type toward, cl_ulong *next)
{
    int bits = BITS(type), precision = number_formats[toward].precision;
    if (bits == 8) {
        for (cl_ulong value = 0; value < 256; value++)
            *next++ = number_wrap(type, value);
        return next;
    }
    for (int power = 2; power < bits; power++)
        next = add_around(type, next, (cl_ulong)1 << power);

    /* Ties that go down to even, up to even, and up into the next binade. */
    const int binades[] = {precision, precision + 1, 15, 32, bits - 2, bits - 1};
    for (size_t i = 0; precision && i < POCLU_COUNT(binades); i++) {
        if (binades[i] < precision || binades[i] >= bits)
            continue;
        cl_ulong start = (cl_ulong)1 << binades[i], half_ulp = start >> precision;
        next = add_around(type, next, start + half_ulp);
        next = add_around(type, next, start + 3 * half_ulp);
        next = add_around(type, next, 2 * start - half_ulp);
    }
    return next;
}

static cl_ulong *add_whole_numbers(number_type type, number_type toward, cl_ulong *next)
{
    int bits = BITS(toward), precision = number_formats[type].precision;
    const int powers[] = {0,         2,  bits - 1, bits, precision - 2, precision - 1,
                          precision, 31, 32,       63};
    const double steps[] = {-1.5, -1, -0.5, 0, 0.5, 1};
    for (size_t i = 0; i < POCLU_COUNT(powers); i++) {
        cl_ulong last = 0;
        for (size_t k = 0; k < POCLU_COUNT(steps); k++) {
            cl_ulong value = number_from_real(type, ldexp(1, powers[i]) + steps[k]);
            next = value == last ? next : add_around(type, next, value);
            last = value;
        }
    }
    return next;
}

static cl_ulong *add_ties(number_type type, number_type toward, cl_ulong *next)
{
    number_type narrower = toward < type ? toward : type;
    int precision = number_formats[narrower].precision,
        most = number_formats[narrower].max_exponent;
    int tiniest = 2 - most - precision;
    const int binades[] = {tiniest - 1, tiniest, tiniest + 1, -most, 1 - most, -1, 0, most};
    double half_ulp = ldexp(1, -precision);
    const double steps[] = {1, 1 + half_ulp, 1 + 3 * half_ulp, 1.25, 1.5, 2 - half_ulp, 2};
    for (size_t i = 0; i < POCLU_COUNT(binades); i++)
        for (size_t k = 0; k < POCLU_COUNT(steps); k++)
            next = add_around(type, next, number_from_real(type, ldexp(steps[k], binades[i])));
    for (int power = -24; power <= 16; power++)
        *next++ = number_from_real(type, ldexp(power % 2 ? 1.7 : -1.3, power));
    return next;
}

size_t number_edges(number_type type, number_type toward, cl_ulong *values)
{
    cl_ulong *next = values + number_core_edges(type, values);
    if (IS_IN(INTEGERS, type))
        next = add_integer_edges(type, toward, next);
    else if (IS_IN(INTEGERS, toward))
        next = add_whole_numbers(type, toward, next);
    else
        next = add_ties(type, toward, next);
    return (size_t)(next - values);
}

cl_ulong number_random(number_type type, uint64_t *state)
{
    cl_ulong bits = random_bits(state), choice = random_bits(state);
    int scale = (int)(choice >> 8 & 0xffff) % BITS(type);
    if (choice % 2 && !number_is_nan(type, bits))
        return number_wrap(type, bits);
    if (IS_IN(REALS, type))
        return number_from_real(type, ldexp((double)(cl_long)bits, scale - 65));
    bits = number_wrap(number_unsigned(type), bits) >> scale;
    return number_wrap(type, choice & 2 ? -bits : bits);
}

cl_ulong number_supported(number_type type, cl_device_fp_config config, cl_ulong value)
{
    if (config & CL_FP_DENORM && config & CL_FP_INF_NAN)
        return value;
    double real = number_real(type, value), least = number_formats[type].min_normal;
    if (!(config & CL_FP_DENORM) && real != 0 && fabs(real) < least)
        return number_from_real(type, copysign(least, real));
    return config & CL_FP_INF_NAN || isfinite(real) ? value : number_from_real(type, 1);
}
