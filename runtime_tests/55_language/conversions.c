/* convert_* between all types with every rounding and saturation, casts, and as_*. */
#include "lib/sweep.h"
#include <math.h>

/* An operation is a rounding mode and these. */
enum { SATURATE = 8, REINTERPRET = 16, WITH_NAN = 32 };

static struct lang_want model(const struct lang_call *call)
{
    int operation = call->row->operation;
    enum lang_rounding rounding = operation % SATURATE;
    if (operation == REINTERPRET)
        return lang_exactly(call->a);
    if (rounding == DEFAULT_ROUNDING && !(call->result_config & CL_FP_ROUND_TO_NEAREST))
        rounding = RTZ;

    bool out_of_range = false;
    cl_ulong want = lang_convert(call->result, call->type, call->a, rounding, &out_of_range);
    if (!out_of_range || operation & SATURATE)
        return lang_exactly(want);
    /* C defines only the wrapping of an integer into an unsigned type. */
    bool wraps = IS(INTEGERS, call->type) && !IS(SIGNED, call->result);
    return wraps ? lang_exactly(call->a) : lang_undefined();
}

/* Many drivers saturate a NaN wrongly, so that has cases of its own. */
static void prepare(struct lang_call *call, size_t place)
{
    int operation = call->row->operation;
    if (operation & WITH_NAN)
        call->a = lang_from_real(call->type, place % 3 ? 1 : place % 2 ? NAN : -NAN);
    else if (operation & SATURATE && lang_is_nan(call->type, call->a))
        call->a = 0;
}

static struct lang_row make_row(const char *name, lang_type to, const char *from, const char *code,
                                int operation, unsigned types, unsigned widths)
{
    const char *type = lang_types[to].name;
    return (struct lang_row){poclu_format(name, type),
                             poclu_format("%s %s", type, from),
                             poclu_format(code, type),
                             operation,
                             types,
                             widths,
                             NULL};
}

static struct lang_row *add_rows(struct lang_row *row, lang_type to)
{
    for (int saturate = 0; saturate <= (IS(INTEGERS, to) ? SATURATE : 0); saturate += SATURATE) {
        for (int rounding = DEFAULT_ROUNDING; rounding >= RTE; rounding--) {
            const char *suffix =
                poclu_format("%s%s", saturate ? "_sat" : "", lang_rounding_suffix[rounding]);
            const char *name = poclu_format("convert_%%s%s", suffix);
            const char *code = poclu_format("convert_%%s@%s(a)", suffix);
            *row++ = make_row(name, to, "T", code, saturate | rounding, ALL_TYPES, ALL_WIDTHS);
            if (saturate)
                *row++ = make_row(poclu_format("%s_of_nan", name), to, "T", code,
                                  SATURATE | WITH_NAN | rounding, REALS, ALL_WIDTHS);
        }
    }
    *row++ = make_row("cast_to_%s", to, "T", "(%s)a", DEFAULT_ROUNDING, ALL_TYPES, WIDTH(1));
    *row++ = make_row("cast_to_%s_vector", to, "T1", "(%s@)a", DEFAULT_ROUNDING, ALL_TYPES,
                      WIDTH(3) | WIDTH(8));

    unsigned same_size = 0;
    for (lang_type from = CHAR; from <= DOUBLE; from++)
        same_size |= BITS(from) == BITS(to) ? ONLY(from) : 0;
    *row++ = make_row("as_%s", to, "T", "as_%s@(a)", REINTERPRET, same_size, ALL_WIDTHS);
    *row++ = make_row("as_%s3_from_4", to, "T4", "as_%s3(a)", REINTERPRET, same_size, WIDTH(3));
    return row;
}

int main(void)
{
    struct lang_row rows[19 * POCLU_COUNT(lang_types)], *end = rows;
    for (lang_type to = CHAR; to <= DOUBLE; to++)
        end = add_rows(end, to);
    SWEEP(.rows = rows, .count = (size_t)(end - rows), .model = model, .prepare = prepare);
    return poclu_done();
}
