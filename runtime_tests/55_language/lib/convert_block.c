#include "convert_block.h"

#include <float.h>

#define WIDEN(type) \
    for (EACH_LANE) \
    x[i] = ((const type *restrict)values)[i]
#define NARROW(bits) \
    for (EACH_LANE)  \
    ((uint##bits##_t *restrict)lanes)[i] = (uint##bits##_t)wide[i]

VECTORISED static void widen(double *restrict x, number_type type, const void *restrict values)
{
    if (type == FLOAT)
        WIDEN(float);
    else if (type == INT)
        WIDEN(int32_t);
    else if (type == UINT)
        WIDEN(uint32_t);
    else
        for (EACH_LANE)
            x[i] = number_real(type, number_load(type, values, i));
}

VECTORISED static void narrow(void *restrict lanes, int bits, const uint64_t *restrict wide)
{
    if (bits == 8)
        NARROW(8);
    else if (bits == 16)
        NARROW(16);
    else if (bits == 32)
        NARROW(32);
    else
        NARROW(64);
}

VECTORISED static void round_to_whole(double *x, enum number_rounding rounding)
{
    if (rounding == RTE)
        for (EACH_LANE)
            x[i] = rint(x[i]);
    else if (rounding == RTZ)
        for (EACH_LANE)
            x[i] = trunc(x[i]);
    else if (rounding == RTP)
        for (EACH_LANE)
            x[i] = ceil(x[i]);
    else
        for (EACH_LANE)
            x[i] = floor(x[i]);
}

/* Most vector units cannot convert to 64 bits. Adding `shifter` leaves 32 of them in the low bits.
 */
static inline uint64_t whole_bits(double x)
{
    const double shifter = 0x1.8p52, upper = x * 0x1p-32 + shifter;
    return (bits_of(upper) << 32) + bits_of(x - (upper - shifter) * 0x1p32 + shifter) -
           bits_of(shifter);
}

/* For whole numbers. */
VECTORISED static void to_integers(uint64_t *restrict results, uint64_t *restrict masks,
                                   const double *restrict x, number_type to, bool saturates,
                                   bool wraps)
{
    const uint64_t least = number_min(to), most = number_max(to);
    const double low = wraps ? -INFINITY : (double)(int64_t)least;
    const double high = wraps ? INFINITY : 2 * (double)((most >> 1) + 1);
    const uint64_t outside = saturates ? UINT64_MAX : 0;
    for (EACH_LANE) {
        bool fits = (x[i] >= low) & (x[i] < high);
        results[i] = fits ? whole_bits(x[i]) : x[i] < 0 ? least : most;
        masks[i] = fits ? UINT64_MAX : x[i] == x[i] ? outside : 0;
    }
}

/* Each number is counted in its own ULP, and that count is rounded. A count of the leading bit
 * adds to the exponent's field. */
VECTORISED static void to_reals(uint64_t *restrict results, uint64_t *restrict masks,
                                const double *restrict x, number_type to,
                                enum number_rounding rounding)
{
    const struct number_format *format = &number_formats[to];
    const int shift = format->precision - 1, top = format->bits - 1;
    const uint64_t lowest = bits_of(format->min_normal) >> 52, sign = (uint64_t)1 << top;
    const uint64_t infinity = sign - ((uint64_t)1 << shift), quiet = (uint64_t)1 << (shift - 1);
    /* What an overflow gives, for a positive and for a negative number. */
    const uint64_t up = infinity - (rounding == RTZ || rounding == RTN);
    const uint64_t down = infinity - (rounding == RTZ || rounding == RTP);
    double units[SWEEP_BLOCK];
    for (EACH_LANE) {
        uint64_t field = bits_of(fabs(x[i])) >> 52;
        field = field < lowest ? lowest : field;
        units[i] = x[i] * from_bits((2 * 1023 + (uint64_t)shift - field) << 52);
        results[i] = (field - lowest) << shift;
    }
    round_to_whole(units, rounding);
    for (EACH_LANE) {
        uint64_t size = results[i] + (bits_of(fabs(units[i]) + 0x1p52) - bits_of(0x1p52));
        size = size < infinity ? size : x[i] < 0 ? down : up;
        size = fabs(x[i]) < INFINITY ? size : x[i] == x[i] ? infinity : infinity | quiet;
        results[i] = size | bits_of(x[i]) >> 63 << top;
        masks[i] = x[i] == x[i] ? UINT64_MAX : infinity | quiet;
    }
}

bool lang_convert_block(number_type to, number_type from, enum number_rounding rounding,
                        bool saturates, const void *values, void *results, void *masks)
{
    double x[SWEEP_BLOCK];
    uint64_t wide[SWEEP_BLOCK], wide_masks[SWEEP_BLOCK];
    /* With x87's excess precision, exact steps are not what they seem. */
    if (from == LONG || from == ULONG || FLT_EVAL_METHOD == 2)
        return false;
    widen(x, from, values);
    if (to == DOUBLE) {
        memcpy(results, x, sizeof x);
        memset(masks, 0xff, sizeof x);
        return true;
    }
    if (IS_IN(REALS, to)) {
        to_reals(wide, wide_masks, x, to, rounding == DEFAULT_ROUNDING ? RTE : rounding);
    } else {
        if (IS_IN(REALS, from))
            round_to_whole(x, rounding == DEFAULT_ROUNDING ? RTZ : rounding);
        to_integers(wide, wide_masks, x, to, saturates,
                    !saturates && IS_IN(INTEGERS, from) && !IS_IN(SIGNED, to));
    }
    narrow(results, BITS(to), wide);
    if (saturates && IS_IN(INTEGERS, from)) /* Every result is defined. */
        memset(masks, 0xff, SWEEP_BLOCK * BYTES(to));
    else
        narrow(masks, BITS(to), wide_masks);
    return true;
}
