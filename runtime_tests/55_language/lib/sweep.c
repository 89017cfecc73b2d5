/* The inputs are one stream, and work-item i takes the 16 from place i on as the lanes of its
 * vectors. So the model runs once for each place, and not once for each lane and width. */
#include "sweep.h"
#include <math.h>

/* Keeps each buffer under the 1 MB that every device can allocate. */
#define MAX_PLACES 2560
#define LANES 16
#define RANDOM_PLACES 96
/* Types share a program until its fixed cost is small beside that of its parts. */
#define ENOUGH_PARTS 64

static const char kernel_source[] =
    "kernel void test(global char *out, global const char *in, uint out_size, uint in_size, uint "
    "which)\n"
    "{ run(out + get_global_id(0) * out_size, in + get_global_id(0) * in_size, which); }\n";

struct operand {
    lang_type type, scalar_type; /* the second is for width 1 */
    int fixed_width;
    cl_uint offset;
};

/* One row at one type, and the layout of a work-item's inputs and results. */
struct plan {
    const struct lang_row *row;
    lang_type type;
    struct operand result, inputs[3];
    int input_count;
    cl_uint in_size, out_size, result_offsets[LANG_WIDTHS], part;
    const char *lacks;
};

struct lang_want lang_exactly(cl_ulong bits)
{
    return (struct lang_want){.kind = EXACT, .bits = bits};
}

struct lang_want lang_near(long double real, long double tolerance)
{
    return (struct lang_want){.kind = NEAR, .real = real, .tolerance = tolerance};
}

struct lang_want lang_undefined(void)
{
    return (struct lang_want){.kind = UNDEFINED};
}

static struct operand parse_operand(const char **text, lang_type tested)
{
    char letter = **text;
    size_t length = strcspn(*text, " 12348");
    lang_type type = letter == 'U'                    ? lang_unsigned(tested)
                     : letter == 'I' || letter == 'B' ? lang_signed(tested)
                     : letter == 'W'                  ? tested + (SHORT - CHAR)
                                                      : tested;
    for (lang_type named = CHAR; named <= DOUBLE; named++)
        if (length > 1 && strncmp(*text, lang_types[named].name, length) == 0)
            type = named;
    bool scalar_is_int = letter == 'B' || (letter == 'P' && tested < INT);
    int width = (*text)[length] > ' ' ? (int)strtol(*text + length, NULL, 10) : 0;
    *text += strcspn(*text, " ");
    *text += **text == ' ';
    return (struct operand){type, scalar_is_int ? INT : type, width, 0};
}

static int width_of(const struct operand *operand, int width)
{
    return operand->fixed_width ? operand->fixed_width : width;
}

static lang_type type_of(const struct operand *operand, int width)
{
    return width == 1 ? operand->scalar_type : operand->type;
}

static bool has_width(const struct plan *plan, int width)
{
    return plan->row->widths & WIDTH(width);
}

static cl_uint round_up(cl_uint size, cl_uint unit)
{
    return (size + unit - 1) / unit * unit;
}

/* Makes room for a vector in a record whose size is to be a multiple of *alignment. */
static cl_uint place(cl_uint *size, cl_uint *alignment, lang_type type, int width)
{
    cl_uint bytes = (cl_uint)(lang_types[type].size * (width + (width == 3)));
    *alignment = bytes > *alignment ? bytes : *alignment;
    *size = round_up(*size, bytes) + bytes;
    return *size - bytes;
}

static struct plan make_plan(const struct lang_row *row, lang_type type, const char *const *lacking)
{
    const char *signature = row->signature;
    struct plan plan = {.row = row, .type = type, .result = parse_operand(&signature, type)};
    cl_uint in_alignment = 1, out_alignment = 1;
    plan.lacks = lacking[type] ? lacking[type] : lacking[plan.result.type];
    while (*signature && plan.input_count < 3) {
        struct operand *input = &plan.inputs[plan.input_count++];
        *input = parse_operand(&signature, type);
        input->offset = place(&plan.in_size, &in_alignment, input->type, LANES);
        plan.lacks = plan.lacks ? plan.lacks : lacking[input->type];
    }
    for (int w = LANG_WIDTHS - 1; w >= 0; w--)
        plan.result_offsets[w] =
            place(&plan.out_size, &out_alignment, type_of(&plan.result, lang_widths[w]),
                  width_of(&plan.result, lang_widths[w]));
    plan.in_size = round_up(plan.in_size, in_alignment);
    plan.out_size = round_up(plan.out_size, out_alignment);
    plan.lacks = plan.lacks ? plan.lacks : lang_lacks(row->needs);
    return plan;
}

static void append_expression(struct lang_text *text, const struct plan *plan, int width)
{
    const char *line = plan->row->code;
    if (strchr(line, '\n')) {
        for (int narrower = 1; narrower < width; narrower++)
            line = has_width(plan, narrower) ? strchr(line, '\n') + 1 : line;
        line = poclu_format("%.*s", (int)strcspn(line, "\n"), line);
    }
    lang_expand(text, line, plan->type, width);
}

static const char *write_part(struct lang_text *code, const struct plan *plan)
{
    size_t start = code->length;
    for (int w = 0; w < LANG_WIDTHS; w++) {
        int width = lang_widths[w];
        if (!has_width(plan, width))
            continue;
        lang_append(code, "{");
        for (int i = 0; i < plan->input_count; i++) {
            const struct operand *input = &plan->inputs[i];
            lang_expand(code, "$T ", input->type, width_of(input, width));
            lang_append(code, "%c=", 'a' + i);
            lang_expand(code, "*(global const $T*)", input->type, width_of(input, width));
            lang_append(code, "(in+%u);", input->offset);
        }
        lang_expand(code, "*(global $T*)", type_of(&plan->result, width),
                    width_of(&plan->result, width));
        lang_append(code, "(out+%u)=", plan->result_offsets[w]);
        append_expression(code, plan, width);
        lang_append(code, ";}\n");
    }
    return lang_end_piece(code, start);
}

struct stream {
    cl_ulong *values[3];
    size_t count;
};

/* Every combination of core edges; each input's other edges against anything; then anything. */
static struct stream choose_inputs(const struct plan *plan, bool few)
{
    int inputs = plan->input_count;
    cl_ulong edges[3][LANG_MAX_EDGES];
    size_t edge_count[3], core = inputs == 3 ? 9 : 20, combinations = 1, others = 0;
    for (int i = 0; i < inputs; i++) {
        lang_type type = plan->inputs[i].type;
        edge_count[i] = lang_edges(type, inputs == 1 ? plan->result.type : type, edges[i]);
        combinations *= core;
        others += edge_count[i];
    }
    size_t counts = inputs == 2 ? 2 * (size_t)BITS(plan->type) : 0, first = 0;
    struct stream stream = {.count = few ? 320 : combinations + others + counts + RANDOM_PLACES};
    TEST_ASSERT(stream.count <= MAX_PLACES);

    for (int i = 0, period = 1; i < inputs; period *= (int)core, first += edge_count[i++]) {
        lang_type type = plan->inputs[i].type;
        cl_ulong *values = stream.values[i] = poclu_alloc((stream.count + LANES) * sizeof *values);
        for (size_t at = 0; at < stream.count; at++) {
            cl_ulong choice = lang_random_bits();
            values[at] = choice % 4 ? lang_random(type) : edges[i][(choice >> 8) % 20];
        }
        if (few)
            continue;
        for (size_t at = 0; at < combinations; at++)
            values[at] = edges[i][at / (size_t)period % core];
        memcpy(values + combinations + first, edges[i], edge_count[i] * sizeof *values);
        /* b is often a count of bits. */
        for (size_t count = 0; i == 1 && IS(INTEGERS, type) && count < counts; count++)
            values[combinations + others + count] = lang_wrap(type, count);
    }
    return stream;
}

static void prepare_inputs(const struct lang_sweep *sweep, const struct plan *plan,
                           struct lang_call call, struct stream *stream)
{
    cl_ulong *operands[] = {&call.a, &call.b, &call.c};
    cl_device_fp_config configs[3];
    for (int i = 0; i < plan->input_count; i++)
        configs[i] = lang_fp_config(plan->inputs[i].type);
    for (size_t at = 0; at < stream->count; at++) {
        for (int i = 0; i < plan->input_count; i++)
            *operands[i] = lang_supported(plan->inputs[i].type, configs[i], stream->values[i][at]);
        if (sweep->prepare)
            sweep->prepare(&call, at);
        for (int i = 0; i < plan->input_count; i++)
            stream->values[i][at] = lang_supported(plan->inputs[i].type, configs[i], *operands[i]);
    }
    for (int i = 0; i < plan->input_count; i++)
        memcpy(stream->values[i] + stream->count, stream->values[i], LANES * sizeof(cl_ulong));
}

static const char *evaluate(struct lang_pack *pack, const struct plan *plan,
                            const struct stream *stream)
{
    size_t count = stream->count;
    char *in = poclu_alloc(count * plan->in_size), *out = poclu_alloc(count * plan->out_size);
    char *packed = poclu_alloc((count + LANES) * sizeof(cl_ulong));
    for (int i = 0; i < plan->input_count; i++) {
        const struct operand *input = &plan->inputs[i];
        size_t size = (size_t)lang_types[input->type].size;
        for (size_t at = 0; at < count + LANES; at++)
            lang_store(input->type, packed, at, stream->values[i][at]);
        for (size_t at = 0; at < count; at++)
            memcpy(in + at * plan->in_size + input->offset, packed + at * size, LANES * size);
    }
    /* Groups of one spare the compiler from vectorising a kernel that is large already. */
    LAUNCH(lang_pack_kernel(pack, plan->part), RANGE(.global = {count}, .local = {1}),
           ARG_OUT(out, count * plan->out_size), ARG_IN(in, count * plan->in_size),
           ARG_VALUE(plan->out_size), ARG_VALUE(plan->in_size), ARG_VALUE(plan->part));
    return out;
}

static struct lang_want ask_model(const struct lang_sweep *sweep, const struct plan *plan,
                                  const struct stream *stream, struct lang_call *call, size_t at)
{
    cl_ulong *operands[] = {&call->a, &call->b, &call->c};
    for (int i = 0; i < plan->input_count; i++) {
        call->vectors[i] = stream->values[i] + at;
        *operands[i] = call->vectors[i][plan->inputs[i].fixed_width == 1 ? 0 : call->lane];
    }
    return sweep->model(call);
}

static double largest(lang_type type)
{
    return ldexp(2 - lang_ulp(type, 1), lang_types[type].max_exponent);
}

static bool is_close_enough(const struct lang_call *call, const struct lang_want *want,
                            cl_ulong got)
{
    lang_type type = call->result;
    if (IS(INTEGERS, type))
        return false;
    long double real = want->kind == NEAR ? want->real : lang_real(type, want->bits);
    long double tolerance = want->tolerance, result = lang_real(type, got);
    if (!(call->result_config & CL_FP_INF_NAN) && !(fabsl(real) < largest(type)))
        return true;
    if (isnan(real))
        return isnan(result);
    if (want->kind == NEAR && isinf(result) && signbit(result) == signbit(real))
        return fabsl(real) + tolerance > largest(type);
    if (want->kind == NEAR && fabsl(result - real) <= tolerance)
        return true;
    return !(call->result_config & CL_FP_DENORM) && result == 0 && real != 0 &&
           fabsl(real) - tolerance <= lang_least_normal(type);
}

static const char *describe(const struct lang_sweep *sweep, const struct plan *plan,
                            const struct stream *stream, const struct lang_call *call, size_t at)
{
    struct lang_text text = {0};
    append_expression(&text, plan, call->width);
    lang_expand(&text, " at $T", plan->type, call->width);
    lang_append(&text, ", lane %d, with", call->lane);
    for (int i = 0; i < plan->input_count; i++) {
        const struct operand *input = &plan->inputs[i];
        bool whole = sweep->across_lanes || input->fixed_width;
        int first = whole ? 0 : call->lane, end = whole ? width_of(input, call->width) : first + 1;
        lang_append(&text, "%s %c = ", i ? ";" : "", 'a' + i);
        for (int lane = first; lane < end; lane++)
            lang_append(&text, "%s%s", lane > first ? ", " : "",
                        lang_show(input->type, stream->values[i][at + (size_t)lane]));
    }
    return text.text;
}

static const char *show_want(lang_type type, const struct lang_want *want)
{
    if (want->kind == EXACT)
        return lang_show(type, want->bits);
    if (want->tolerance == 0)
        return poclu_format("%a", (double)want->real);
    return poclu_format("%a, within %a", (double)want->real, (double)want->tolerance);
}

static void run_case(const struct lang_sweep *sweep, struct lang_pack *pack,
                     const struct plan *plan)
{
    struct lang_call call = {.row = plan->row,
                             .type = plan->type,
                             .result = plan->result.type,
                             .result_config = lang_fp_config(plan->result.type),
                             .embedded = poclu_embedded()};
    struct stream stream = choose_inputs(plan, sweep->across_lanes);
    prepare_inputs(sweep, plan, call, &stream);
    const char *out = evaluate(pack, plan, &stream), *first_wrong = NULL;

    bool each_lane = sweep->across_lanes, have_wants = false;
    for (int i = 0; i < plan->input_count; i++)
        each_lane |= plan->inputs[i].fixed_width != 0;
    struct lang_want *wants = poclu_alloc((stream.count + LANES) * sizeof *wants);
    struct lang_text tally = {0};
    /* A result that passed, for each of the first places. Most widths give the same bits. */
    char *passed = poclu_alloc((stream.count + LANES) * sizeof(cl_ulong));
    size_t passed_count = 0;

    for (int w = 0; w < LANG_WIDTHS; w++) {
        if (!has_width(plan, call.width = lang_widths[w]))
            continue;
        call.result = type_of(&plan->result, call.width);
        call.lane = 0;
        for (size_t at = 0; !each_lane && !have_wants && at < stream.count + LANES; at++)
            wants[at] = ask_model(sweep, plan, &stream, &call, at);
        passed_count = have_wants ? passed_count : 0;
        have_wants = call.width > 1; /* Scalars have rules of their own. */

        size_t wrong = 0, lanes = (size_t)width_of(&plan->result, call.width);
        size_t size = (size_t)lang_types[call.result].size;
        for (size_t at = 0; at < stream.count; at++) {
            const char *results = out + at * plan->out_size + plan->result_offsets[w];
            if (at + lanes <= passed_count &&
                memcmp(results, passed + at * size, lanes * size) == 0)
                continue;
            for (size_t lane = 0; lane < lanes; lane++) {
                call.lane = (int)lane;
                struct lang_want want =
                    each_lane ? ask_model(sweep, plan, &stream, &call, at) : wants[at + lane];
                want.bits = lang_wrap(call.result, want.bits);
                cl_ulong got = lang_load(call.result, results, lane);
                if ((want.kind == EXACT && got == want.bits) || want.kind == UNDEFINED ||
                    is_close_enough(&call, &want, got)) {
                    if (!each_lane && at + lane == passed_count)
                        lang_store(call.result, passed, passed_count++, got);
                    continue;
                }
                wrong++;
                if (!first_wrong)
                    first_wrong = poclu_format(
                        "%s:\ngot %s, want %s", describe(sweep, plan, &stream, &call, at),
                        lang_show(call.result, got), show_want(call.result, &want));
            }
        }
        if (wrong)
            lang_append(&tally, "%s %zu of %zu at width %d", tally.text ? "," : "", wrong,
                        stream.count * lanes, call.width);
    }
    if (first_wrong)
        FAIL_AND_CONTINUE("%s\nwrong:%s", first_wrong, tally.text);
}

static void run_pack(const struct lang_sweep *sweep, struct lang_pack *pack,
                     const struct plan *plan, const struct plan *end)
{
    for (; plan < end; plan++) {
        CASE_UNLESS(plan->lacks, "%s.%s", plan->row->name, lang_types[plan->type].name) {
            run_case(sweep, pack, plan);
        }
    }
}

void lang_sweep(const struct lang_sweep *sweep)
{
    /* Half, which drivers most often get wrong, has a pack to itself. */
    static const lang_type order[] = {CHAR, UCHAR, SHORT, USHORT, INT, UINT,
                                      LONG, ULONG, FLOAT, DOUBLE, HALF};
    const struct lang_pack empty = {.parameters = "global char *out, global const char *in",
                                    .arguments = "out, in",
                                    .tail = kernel_source,
                                    .options = sweep->options};
    struct lang_pack pack = empty;
    struct lang_text parts = {0};
    struct plan *plans = poclu_alloc(POCLU_COUNT(order) * sweep->count * sizeof *plans),
                *end = plans;
    const char *lacking[POCLU_COUNT(order)] = {0};
    for (lang_type type = CHAR; type <= DOUBLE; type++)
        lacking[type] = lang_lacks(lang_types[type].needs);

    for (size_t t = 0; t < POCLU_COUNT(order); t++) {
        for (size_t i = 0; i < sweep->count; i++) {
            if (!IS(sweep->rows[i].types, order[t]))
                continue;
            *end = make_plan(&sweep->rows[i], order[t], lacking);
            end->part = end->lacks ? 0 : lang_add_part(&pack, write_part(&parts, end));
            end++;
        }
        if (pack.count >= ENOUGH_PARTS || order[t] == DOUBLE || order[t] == HALF) {
            run_pack(sweep, &pack, plans, end);
            pack = empty;
            end = plans;
        }
    }
}
