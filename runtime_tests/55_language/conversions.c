/* convert_* between all types with every rounding and saturation, casts, and as_*. */
#include "lib/sweep.h"

/* An operation is a rounding mode and these. */
enum { SATURATE = 8, REINTERPRET = 16 };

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

static struct lang_row *add_rows(struct lang_row *row, lang_type to)
{
    const char *name = lang_types[to].name, *signature = poclu_format("%s T", name);
    for (int saturate = 0; saturate <= (IS(INTEGERS, to) ? SATURATE : 0); saturate += SATURATE) {
        for (int rounding = DEFAULT_ROUNDING; rounding >= RTE; rounding--) {
            const char *suffix =
                poclu_format("%s%s", saturate ? "_sat" : "", lang_rounding_suffix[rounding]);
            *row++ = (struct lang_row){poclu_format("convert_%s%s", name, suffix),
                                       signature,
                                       poclu_format("convert_%s@%s(a)", name, suffix),
                                       saturate | rounding,
                                       ALL_TYPES,
                                       ALL_WIDTHS,
                                       NULL};
        }
    }
    *row++ = (struct lang_row){poclu_format("cast_to_%s", name),
                               signature,
                               poclu_format("(%s)a", name),
                               DEFAULT_ROUNDING,
                               ALL_TYPES,
                               WIDTH(1),
                               NULL};
    *row++ = (struct lang_row){poclu_format("cast_to_%s_vector", name),
                               poclu_format("%s T1", name),
                               poclu_format("(%s@)a", name),
                               DEFAULT_ROUNDING,
                               ALL_TYPES,
                               WIDTH(3) | WIDTH(8),
                               NULL};

    unsigned same_size = 0;
    for (lang_type from = CHAR; from <= DOUBLE; from++)
        same_size |= BITS(from) == BITS(to) ? ONLY(from) : 0;
    *row++ = (struct lang_row){poclu_format("as_%s", name),
                               signature,
                               poclu_format("as_%s@(a)", name),
                               REINTERPRET,
                               same_size,
                               ALL_WIDTHS,
                               NULL};
    *row++ = (struct lang_row){poclu_format("as_%s3_from_4", name),
                               poclu_format("%s T4", name),
                               poclu_format("as_%s3(a)", name),
                               REINTERPRET,
                               same_size,
                               WIDTH(3),
                               NULL};
    return row;
}

int main(void)
{
    struct lang_row rows[14 * POCLU_COUNT(lang_types)], *end = rows;
    for (lang_type to = CHAR; to <= DOUBLE; to++)
        end = add_rows(end, to);
    SWEEP(.rows = rows, .count = (size_t)(end - rows), .model = model);
    return poclu_done();
}
