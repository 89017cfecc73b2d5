/* any, all, select and bitselect look at the right bits, at every type and width.
 * Specification: OpenCL_C.html#relational-functions */
#include "lib/rows.h"

enum { ANY, ALL, SELECT, BITSELECT };

static const struct lang_row reductions[] = {
    {"any", "int1 T", "any(a)", ANY, SIGNED, ALL_WIDTHS, NULL},
    {"all", "int1 T", "all(a)", ALL, SIGNED, ALL_WIDTHS, NULL},
};
static const struct lang_row selections[] = {
    {"select", "T T T I", "select(a, b, c)", SELECT, ALL_TYPES, ALL_WIDTHS, NULL},
    {"select_by_unsigned", "T T T U", "select(a, b, c)", SELECT, ALL_TYPES, ALL_WIDTHS, NULL},
    {"bitselect", "T T T T", "bitselect(a, b, c)", BITSELECT, ALL_TYPES, ALL_WIDTHS, NULL},
};

static struct lang_want model(const struct lang_call *call)
{
    cl_ulong a = call->a, b = call->b, c = call->c, set = 0;
    if (call->row->operation == BITSELECT)
        return EXACTLY((a & ~c) | (b & c));
    if (call->row->operation == SELECT)
        return EXACTLY((call->width > 1 ? c >> (BITS(call->type) - 1) : c) ? b : a);
    for (int lane = 0; lane < call->width; lane++)
        set += call->vectors[0][lane] >> 63;
    return EXACTLY(call->row->operation == ANY ? set > 0 : set == (cl_ulong)call->width);
}

/* Long runs of one sign with a single exception, so that each lane alone decides the result. */
static void prepare(struct lang_call *call, size_t place)
{
    bool negative = (place % 20 == 19) != (place / 80 % 2);
    if (negative != call->a >> 63)
        call->a = ~call->a;
}

int main(void)
{
    SWEEP(ROWS(reductions), .model = model, .prepare = prepare, .across_lanes = true,
          .batch_prefix = "reductions.");
    SWEEP(ROWS(selections), .model = model, .scalars_differ = true);
    return poclu_done();
}
