/* Swizzles, vector literals, shuffle and shuffle2 move the right lanes, at every type and width.
 * Specification: OpenCL_C.html#vector-components */
#include "lib/rows.h"

enum { SHUFFLE = -1, SHUFFLE2 = -2 };
enum { REVERSED, HALVES, ODD_EVEN, REPEATED, LAST, INTO_LAST, INTO_LO, INTO_ODD, MIXED };

/* For widths 2, 3, 4, 8 and 16, where each lane comes from: 0 to f are a's, A to P are b's. */
static const char *const sources[][5] = {
    [REVERSED] = {"10", "210", "3210", "76543210", "fedcba9876543210"},
    [HALVES] = {"10", "201", "2301", "45670123", "89abcdef01234567"},
    [ODD_EVEN] = {"10", "102", "1302", "13570246", "13579bdf02468ace"},
    [REPEATED] = {"11", "200", "3113", "70707755", "aabbccddeeff0011"},
    [LAST] = {"11", "222", "3333", "77777777", "ffffffffffffffff"},
    [INTO_LAST] = {"0A", "01A", "012A", "0123456A", "0123456789abcdeA"},
    [INTO_LO] = {"B1", "BC2", "CD23", "EFGH4567", "IJKLMNOP89abcdef"},
    [INTO_ODD] = {"0A", "0A2", "0A2C", "0A2C4E6G", "0A2C4E6G8IaKcMeO"},
    [MIXED] = {"B0", "C01", "1AB3", "0ABC4567", "012ABCD789abcdeP"},
};

#define ANYWHERE ALL_TYPES, VECTORS, NULL
#define UP_TO_4 (WIDTH(2) | WIDTH(3) | WIDTH(4))
#define SHUFFLES(m)                                                                           \
    {                                                                                         \
        "shuffle_from_" #m, "T T" #m " U", "shuffle(a, b)", SHUFFLE, ALL_TYPES,               \
        POWERS_OF_TWO,      "1.1"},                                                           \
    {                                                                                         \
        "shuffle2_from_" #m, "T T" #m " T" #m " U", "shuffle2(a, b, c)", SHUFFLE2, ALL_TYPES, \
            POWERS_OF_TWO, "1.1"                                                              \
    }

static const struct lang_row rows[] = {
    {"xyzw", "T T", "a.yx\na.zyx\na.wzyx", REVERSED, ALL_TYPES, UP_TO_4, NULL},
    {"numbered", "T T", "a.s10\na.S210\na.s3210\na.s76543210\na.sfEdCbA9876543210", REVERSED,
     ANYWHERE},
    {"repeated", "T T", "a.yy\na.zxx\na.wyyw\na.s70707755\na.saAbBcCdDeEfF0011", REPEATED,
     ANYWHERE},
    {"hi_lo", "T T",
     "($T)(a.hi, a.lo)\n($T)(a.hi.x, a.lo)\n($T)(a.hi, a.lo)\n($T)(a.hi, a.lo)\n($T)(a.hi, a.lo)",
     HALVES, ANYWHERE},
    {"odd_even", "T T",
     "($T)(a.odd, a.even)\n($T)(a.odd.x, a.even)\n($T)(a.odd, a.even)\n($T)(a.odd, "
     "a.even)\n($T)(a.odd, a.even)",
     ODD_EVEN, ANYWHERE},
    {"nested", "T T",
     "($T)(a.yx.x)\n($T)(a.even.hi)\n($T)(a.hi.odd)\n($T)(a.odd.hi.y)\n($T)(a.hi.odd.wzyx.lo.s0)",
     LAST, ANYWHERE},
    {"store_lane", "T T T",
     "(a.y = b.x, a)\n(a.z = b.x, a)\n(a.w = b.x, a)\n(a.s7 = b.s0, a)\n(a.sF = b.s0, a)",
     INTO_LAST, ANYWHERE},
    {"store_lo", "T T T",
     "(a.lo = b.hi, a)\n(a.lo = b.yz, a)\n(a.lo = b.hi, a)\n(a.lo = b.hi, a)\n(a.lo = b.hi, a)",
     INTO_LO, ANYWHERE},
    {"store_odd", "T T T",
     "(a.odd = b.even, a)\n(a.s1 = b.even.x, a)\n(a.odd = b.even, a)\n(a.odd = b.even, a)\n(a.odd "
     "= b.even, a)",
     INTO_ODD, ANYWHERE},
    {"store_reversed", "T T T",
     "(b.yx = a, b)\n(b.zyx = a, b)\n(b.wzyx = a, b)\n(b.s76543210 = a, b)\n(b.sfedcba9876543210 = "
     "a, b)",
     REVERSED, ANYWHERE},
    {"literal_of_scalars", "T T",
     "($T)(a.y, a.x)\n($T)(a.z, a.y, a.x)\n($T)(a.w, a.z, a.y, a.x)\n"
     "($T)(a.s7, a.s6, a.s5, a.s4, a.s3, a.s2, a.s1, a.s0)\n"
     "($T)(a.sf, a.se, a.sd, a.sc, a.sb, a.sa, a.s9, a.s8, a.s7, a.s6, a.s5, a.s4, a.s3, a.s2, "
     "a.s1, a.s0)",
     REVERSED, ANYWHERE},
    {"literal_of_vectors", "T T T",
     "($T)(b.y, a.x)\n($T)(b.z, a.xy)\n($T)(a.y, b.xy, a.w)\n($T)(a.s0, b.s012, a.hi)\n"
     "($T)(a.s012, b.s0123, a.s789abcde, b.sf)",
     MIXED, ANYWHERE},
    SHUFFLES(2),
    SHUFFLES(4),
    SHUFFLES(8),
    SHUFFLES(16),
};

static const struct lang_row newer[] = {
    {"rgba", "T T", "a.gr\na.bgr\na.abgr", REVERSED, ONLY(UCHAR) | ONLY(FLOAT), UP_TO_4, "3.0"},
};

static struct lang_want model(const struct lang_call *call)
{
    int operation = call->row->operation, width = call->width;
    if (operation < 0) {
        cl_ulong lanes = strtoul(strrchr(call->row->name, '_') + 1, NULL, 10);
        cl_ulong mask = operation == SHUFFLE ? call->b % lanes : call->c % (2 * lanes);
        return EXACTLY(call->vectors[mask / lanes][mask % lanes]);
    }
    char source = sources[operation][width <= 4 ? width - 2 : 2 + width / 8][call->lane];
    if (source >= 'A' && source <= 'P')
        return EXACTLY(call->vectors[1][source - 'A']);
    return EXACTLY(call->vectors[0][source <= '9' ? source - '0' : source - 'a' + 10]);
}

/* Every index comes to every lane of a mask, with and without high bits to ignore. */
static void prepare(struct lang_call *call, size_t place)
{
    cl_ulong *mask = call->row->operation == SHUFFLE ? &call->b : &call->c;
    if (call->row->operation < 0 && place < 128)
        *mask = (place < 64 ? 0 : *mask & ~(cl_ulong)31) | (place * 13 + place / 32) % 32;
}

int main(void)
{
    SWEEP(ROWS(rows), .model = model, .prepare = prepare, .across_lanes = true);
    SWEEP(ROWS(newer), .model = model, .across_lanes = true, .batch_prefix = "newer.",
          .options = poclu_c_option());
    return poclu_done();
}
