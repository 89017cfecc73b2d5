/* Every integer built-in gives the exact result, at every type and width.
 * Specification: OpenCL_C.html#integer-functions */
#include "lib/rows.h"

enum {
    ABS,
    ABS_DIFF,
    ADD_SAT,
    SUB_SAT,
    HADD,
    RHADD,
    CLAMP,
    MAX,
    MIN,
    CLZ,
    CTZ,
    POPCOUNT,
    MAD_HI,
    MAD_SAT,
    ROTATE,
    UPSAMPLE,
    MAD24,
    REVERSE,
    INSERT,
    EXTRACT
};
#define INTS (ONLY(INT) | ONLY(UINT))
#define NARROW (INTEGERS & ~ONLY(LONG) & ~ONLY(ULONG))

static const struct lang_row core[] = {
    {"abs", "U T", "abs(a)", ABS, INTEGERS, ALL_WIDTHS, NULL},
    {"abs_diff", "U T T", "abs_diff(a, b)", ABS_DIFF, INTEGERS, ALL_WIDTHS, NULL},
    {"add_sat", "T T T", "add_sat(a, b)", ADD_SAT, INTEGERS, ALL_WIDTHS, NULL},
    {"sub_sat", "T T T", "sub_sat(a, b)", SUB_SAT, INTEGERS, ALL_WIDTHS, NULL},
    {"hadd", "T T T", "hadd(a, b)", HADD, INTEGERS, ALL_WIDTHS, NULL},
    {"rhadd", "T T T", "rhadd(a, b)", RHADD, INTEGERS, ALL_WIDTHS, NULL},
    {"clamp", "T T T T", "clamp(a, b, c)", CLAMP, INTEGERS, ALL_WIDTHS, "1.1"},
    {"clamp_scalar", "T T T1 T1", "clamp(a, b, c)", CLAMP, INTEGERS, VECTORS, "1.1"},
    {"max", "T T T", "max(a, b)", MAX, INTEGERS, ALL_WIDTHS, NULL},
    {"max_scalar", "T T T1", "max(a, b)", MAX, INTEGERS, VECTORS, "1.1"},
    {"min", "T T T", "min(a, b)", MIN, INTEGERS, ALL_WIDTHS, NULL},
    {"min_scalar", "T T T1", "min(a, b)", MIN, INTEGERS, VECTORS, "1.1"},
    {"clz", "T T", "clz(a)", CLZ, INTEGERS, ALL_WIDTHS, NULL},
    {"popcount", "T T", "popcount(a)", POPCOUNT, INTEGERS, ALL_WIDTHS, "1.2"},
    {"mul_hi", "T T T", "mul_hi(a, b)", MAD_HI, INTEGERS, ALL_WIDTHS, NULL},
    {"mad_hi", "T T T T", "mad_hi(a, b, c)", MAD_HI, INTEGERS, ALL_WIDTHS, NULL},
    {"mad_sat", "T T T T", "mad_sat(a, b, c)", MAD_SAT, INTEGERS, ALL_WIDTHS, NULL},
    {"rotate", "T T T", "rotate(a, b)", ROTATE, INTEGERS, ALL_WIDTHS, NULL},
    {"upsample", "W T U", "upsample(a, b)", UPSAMPLE, NARROW, ALL_WIDTHS, NULL},
    {"mul24", "T T T", "mul24(a, b)", MAD24, INTS, ALL_WIDTHS, NULL},
    {"mad24", "T T T T", "mad24(a, b, c)", MAD24, INTS, ALL_WIDTHS, NULL},
};

/* A field's offset is the low byte of the last input, and its length the rest. */
#define BIT_OPS ALL_WIDTHS, "cl_khr_extended_bit_ops"
static const struct lang_row newer[] = {
    {"ctz", "T T", "ctz(a)", CTZ, INTEGERS, ALL_WIDTHS, "2.0"},
    {"bit_reverse", "T T", "bit_reverse(a)", REVERSE, INTEGERS, BIT_OPS},
    {"bitfield_insert", "T T T uint1", "bitfield_insert(a, b, c & 255, c >> 8)", INSERT, INTEGERS,
     BIT_OPS},
    {"bitfield_extract_signed", "I T uint1", "bitfield_extract_signed(a, b & 255, b >> 8)", EXTRACT,
     INTEGERS, BIT_OPS},
    {"bitfield_extract_unsigned", "U T uint1", "bitfield_extract_unsigned(a, b & 255, b >> 8)",
     EXTRACT, INTEGERS, BIT_OPS},
};

static cl_ulong saturate(number_type type, number_wide value, bool can_be_negative)
{
    bool negative = can_be_negative && value.high >> 63;
    return number_fits(type, value) ? value.low : negative ? number_min(type) : number_max(type);
}

static cl_ulong low_bits(cl_ulong count)
{
    return count ? CL_ULONG_MAX >> (64 - count) : 0;
}

static cl_ulong exact(const struct lang_call *call)
{
    number_type type = call->type;
    bool is_signed = IS_IN(SIGNED, type);
    unsigned bits = (unsigned)BITS(type);
    cl_ulong a = call->a, b = call->b, c = call->c, raw = a & low_bits(bits), result = 0;
    number_wide wide;

    switch (call->row->operation) {
    case ABS:
    case ABS_DIFF:
        return number_less(type, a, b) ? b - a : a - b;
    case ADD_SAT:
        return saturate(type, number_multiply_add(type, a, 1, b), is_signed);
    case SUB_SAT:
        return saturate(type, number_subtract(type, a, b), true);
    case MAD_SAT:
        return saturate(type, number_multiply_add(type, a, b, c), is_signed);
    case HADD:
    case RHADD:
        wide = number_multiply_add(type, a, 1, b);
        return (wide.high << 63 | wide.low >> 1) + (call->row->operation == RHADD && wide.low & 1);
    case CLAMP:
        return number_less(type, a, b) ? b : number_less(type, c, a) ? c : a;
    case MAX:
        return number_less(type, a, b) ? b : a;
    case MIN:
        return number_less(type, b, a) ? b : a;
    case CLZ:
        return raw ? (unsigned)__builtin_clzll(raw) - (64 - bits) : bits;
    case CTZ:
        return raw ? (unsigned)__builtin_ctzll(raw) : bits;
    case POPCOUNT:
        return (cl_ulong)__builtin_popcountll(raw);
    case MAD_HI:
        wide = number_multiply_add(type, a, b, 0);
        return (bits == 64 ? wide.high : wide.low >> bits) + c;
    case ROTATE:
        return raw << b % bits | raw >> -b % bits;
    case UPSAMPLE:
        return a << bits | b;
    case MAD24:
        return a * b + c;
    case REVERSE:
        for (unsigned bit = 0; bit < bits; bit++)
            result = result << 1 | (raw >> bit & 1);
        return result;
    case INSERT:
        return a ^ ((a ^ b << c % 64) & low_bits(c >> 8) << c % 64);
    default:
        result = raw >> b % 64 & low_bits(b >> 8);
        return IS_IN(SIGNED, call->result) && b >> 8 && result >> ((b >> 8) - 1)
                   ? result | ~low_bits(b >> 8)
                   : result;
    }
}

static struct lang_want model(const struct lang_call *call)
{
    return EXACTLY(exact(call));
}

/* Keeps the ends of the type's range as the ends of the 24-bit range. */
static cl_ulong to_24_bits(number_type type, cl_ulong value)
{
    value = (value & 0x7fffff) | (value >> 8 & 0x800000);
    return type == INT ? (value ^ 0x800000) - 0x800000 : value;
}

static void prepare(struct lang_call *call, size_t place)
{
    int operation = call->row->operation;
    cl_ulong b = call->b, bits = (cl_ulong)BITS(call->type), offset = place % (bits + 1);
    if (operation == CLAMP && number_less(call->type, call->c, b)) {
        call->b = call->c;
        call->c = b;
    } else if (operation == MAD24) {
        call->a = to_24_bits(call->type, call->a);
        call->b = to_24_bits(call->type, b);
    } else if (operation == INSERT || operation == EXTRACT) {
        cl_ulong length =
            place % 7 ? random_bits(&call->random) % (bits - offset + 1) : bits - offset;
        *(operation == INSERT ? &call->c : &call->b) = length << 8 | offset;
    }
}

static bool takes_more(const struct lang_row *row)
{
    return row->widths == ALL_WIDTHS;
}

int main(void)
{
    SWEEP(ROWS(core), .model = model, .prepare = prepare, .takes_more = takes_more);
    SWEEP(ROWS(newer), .model = model, .prepare = prepare, .takes_more = takes_more,
          .batch_prefix = "newer.", .options = poclu_c_option());
    return poclu_done();
}
