/* Conversions between all types round and saturate as their names say, and as_* keeps the bits.
 * Specification: OpenCL_C.html#conversions-and-type-casting */
#include "lib/convert_block.h"
#include "lib/rows.h"

/* An operation is a rounding mode and these. */
enum { SATURATE = 8, REINTERPRET = 16, ONLY_NAN = 32, CAST = 64 };

static enum number_rounding rounding_of(const struct lang_call *call)
{
    enum number_rounding rounding = call->row->operation % SATURATE;
    return rounding == DEFAULT_ROUNDING && !(call->result_config & CL_FP_ROUND_TO_NEAREST)
               ? RTZ
               : rounding;
}

static struct lang_want model(const struct lang_call *call)
{
    int operation = call->row->operation;
    if (operation == REINTERPRET)
        return EXACTLY(call->a);
    /* Before OpenCL C 3.1 a saturated NaN only "should" be 0, so that has cases of its own. */
    if (operation & SATURATE && number_is_nan(call->type, call->a) != !!(operation & ONLY_NAN))
        return ANY_RESULT;

    bool out_of_range = false;
    cl_ulong want =
        number_convert(call->result, call->type, call->a, rounding_of(call), &out_of_range);
    if (!out_of_range || operation & SATURATE)
        return EXACTLY(want);
    /* C defines only the wrapping of an integer into an unsigned type. */
    bool wraps = IS_IN(INTEGERS, call->type) && !IS_IN(SIGNED, call->result);
    return wraps ? EXACTLY(call->a) : ANY_RESULT;
}

static bool takes_more(const struct lang_row *row)
{
    return row->operation < REINTERPRET;
}

static bool predict(const struct lang_call *call, const void *a, void *want, void *mask)
{
    return lang_convert_block(call->result, call->type, rounding_of(call),
                              call->row->operation & SATURATE, a, want, mask);
}

static struct lang_row make_row(const char *name, number_type to, const char *from,
                                const char *code, int operation, unsigned types, unsigned widths)
{
    const char *type = number_formats[to].name;
    return (struct lang_row){poclu_format(name, type),
                             poclu_format("%s %s", type, from),
                             poclu_format(code, type),
                             operation,
                             types,
                             widths,
                             operation & ONLY_NAN ? "3.1" : NULL};
}

static struct lang_row *add_rows(struct lang_row *row, number_type to)
{
    for (int saturate = 0; saturate <= (IS_IN(INTEGERS, to) ? SATURATE : 0); saturate += SATURATE) {
        for (int rounding = DEFAULT_ROUNDING; rounding >= RTE; rounding--) {
            const char *suffix =
                poclu_format("%s%s", saturate ? "_sat" : "", number_rounding_suffix[rounding]);
            const char *name = poclu_format("convert_%%s%s", suffix);
            const char *code = poclu_format("convert_%%s@%s(a)", suffix);
            *row++ = make_row(name, to, "T", code, saturate | rounding, ALL_TYPES, ALL_WIDTHS);
            if (saturate)
                *row++ = make_row(poclu_format("%s_of_nan", name), to, "T", code,
                                  SATURATE | ONLY_NAN | rounding, REALS, ALL_WIDTHS);
        }
    }
    *row++ = make_row("cast_to_%s", to, "T", "(%s)a", CAST | DEFAULT_ROUNDING, ALL_TYPES, WIDTH(1));
    *row++ = make_row("cast_to_%s_vector", to, "T1", "(%s@)a", CAST | DEFAULT_ROUNDING, ALL_TYPES,
                      WIDTH(3) | WIDTH(8));

    unsigned same_size = 0;
    for (number_type from = CHAR; from <= DOUBLE; from++)
        same_size |= BITS(from) == BITS(to) ? ONLY(from) : 0;
    *row++ = make_row("as_%s", to, "T", "as_%s@(a)", REINTERPRET, same_size, ALL_WIDTHS);
    *row++ = make_row("as_%s3_from_4", to, "T4", "as_%s3(a)", REINTERPRET, same_size, WIDTH(3));
    return row;
}

/* The values of halves in memory. language/vload_vstore tests their addresses. */
#define STORE(suffix, rounding)                                                   \
    {                                                                             \
        "vstore_half" suffix, "H T", "vstore_half@" suffix "(a, i, r)", rounding, \
            ONLY(FLOAT) | ONLY(DOUBLE), ALL_WIDTHS, NULL                          \
    }
static const struct lang_row halves[] = {
    {"vload_half", "T H", "vload_half@(i, a)", RTE, ONLY(FLOAT), ALL_WIDTHS, NULL},
    STORE("", DEFAULT_ROUNDING),
    STORE("_rte", RTE),
    STORE("_rtz", RTZ),
    STORE("_rtp", RTP),
    STORE("_rtn", RTN),
};

int main(void)
{
    struct lang_row rows[20 * POCLU_COUNT(number_formats)], *end = rows + POCLU_COUNT(halves);
    memcpy(rows, halves, sizeof halves);
    for (number_type to = CHAR; to <= DOUBLE; to++)
        end = add_rows(end, to);
    SWEEP(.rows = rows, .count = (size_t)(end - rows), .model = model, .takes_more = takes_more,
          .predict = predict);
    return poclu_done();
}
