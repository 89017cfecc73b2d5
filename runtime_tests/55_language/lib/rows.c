#include "rows.h"

#define LEAST_RANDOM_PLACES 96
/* Types share a batch until a program's fixed cost is small beside that of its parts. */
#define ENOUGH_PARTS 128

/* One row at one type. */
struct plan {
    const struct lang_sweep *sweep;
    const struct lang_row *row;
    struct sweep_call call;
};

/* The inputs are the chosen ones, and then as many more as --inputs asks for. */
struct trial {
    const struct plan *plan;
    struct lang_call call;
    cl_device_fp_config configs[3];
    cl_ulong *chosen[3];
    uint64_t chosen_blocks, step;
};

/* Results that are known to be right for the block, with room to turn them. */
struct known {
    bool is_known;
    cl_ulong want[SWEEP_BLOCK + 16], mask[SWEEP_BLOCK + 16];
};

static struct sweep_operand parse_operand(const char **text, number_type tested)
{
    char letter = **text;
    size_t length = strcspn(*text, " 12348");
    number_type type = letter == 'U'                    ? number_unsigned(tested)
                       : letter == 'I' || letter == 'B' ? number_signed(tested)
                       : letter == 'W'                  ? tested + (SHORT - CHAR)
                       : letter == 'H'                  ? HALF
                                                        : tested;
    for (number_type named = CHAR; named <= DOUBLE && length > 1; named++)
        if (strncmp(*text, number_formats[named].name, length) == 0)
            type = named;
    bool scalar_is_int = letter == 'B' || (letter == 'P' && tested < INT);
    int width = (*text)[length] > ' ' ? (int)strtol(*text + length, NULL, 10) : 0;
    *text += strcspn(*text, " ");
    *text += **text == ' ';
    return (struct sweep_operand){type, scalar_is_int ? INT : type, width, letter == 'H'};
}

/* Halves in memory need no extension, and only the embedded profile may flush them. */
static cl_device_fp_config config_of(const struct sweep_operand *operand)
{
    if (!operand->is_pointer)
        return number_fp_config(operand->type);
    return (number_fp_config(FLOAT) & ~CL_FP_DENORM) | (poclu_embedded() ? 0 : CL_FP_DENORM);
}

/* Every combination of core edges; each input's other edges against anything; then anything. */
static void choose_inputs(struct trial *trial, uint64_t *random)
{
    const struct sweep_call *call = &trial->plan->call;
    cl_ulong edges[3][NUMBER_MOST_EDGES];
    size_t inputs = call->argument_count, core = inputs == 3 ? 9 : 20, combinations = 1, others = 0;
    size_t edge_count[3], counts = inputs == 2 ? 2 * (size_t)BITS(call->type) : 0, first = 0;
    for (size_t i = 0; i < inputs; i++) {
        number_type type = call->arguments[i].type;
        others += edge_count[i] =
            number_edges(type, inputs == 1 ? call->results[0].type : type, edges[i]);
        combinations *= core;
    }
    size_t places = call->across_lanes ? 0 : combinations + others + counts + LEAST_RANDOM_PLACES;
    trial->chosen_blocks = places / SWEEP_BLOCK + 1;
    places = (size_t)trial->chosen_blocks * SWEEP_BLOCK;

    for (size_t i = 0, period = 1; i < inputs; period *= core, first += edge_count[i++]) {
        number_type type = call->arguments[i].type;
        cl_ulong *values = trial->chosen[i] = poclu_alloc(places * sizeof *values);
        for (size_t at = 0; at < places; at++) {
            cl_ulong choice = random_bits(random);
            values[at] = choice % 4 ? number_random(type, random) : edges[i][(choice >> 8) % 20];
        }
        if (call->across_lanes)
            continue;
        for (size_t at = 0; at < combinations; at++)
            values[at] = edges[i][at / period % core];
        memcpy(values + combinations + first, edges[i], edge_count[i] * sizeof *values);
        /* b is often a count of bits. */
        for (size_t count = 0; i == 1 && IS_IN(INTEGERS, type) && count < counts; count++)
            values[combinations + others + count] = number_wrap(type, count);
    }
}

/* Further inputs of up to 32 bits in all count up evenly. Wider ones are random. */
static void fill(const void *subject, uint64_t block, void *const lanes[3])
{
    const struct trial *trial = subject;
    const struct sweep_call *shape = &trial->plan->call;
    struct lang_call call = trial->call;
    cl_ulong *operands[] = {&call.a, &call.b, &call.c}, step = trial->step;
    bool is_chosen = block < trial->chosen_blocks, counts = !is_chosen && step;
    bool is_ready = counts && !trial->plan->sweep->prepare;
    call.random += block * 0xd1342543de82ef95u;
    for (int a = 0, shift = 0; counts && a < (int)shape->argument_count;
         shift += BITS(shape->arguments[a++].type)) {
        sweep_count_up(lanes[a], BYTES(shape->arguments[a].type),
                       (block - trial->chosen_blocks) * SWEEP_BLOCK * step << shift, step << shift,
                       UINT64_MAX >> __builtin_clzll(step) >> 1 << shift,
                       random_bits(&call.random));
        is_ready &= trial->configs[a] & CL_FP_DENORM && trial->configs[a] & CL_FP_INF_NAN;
    }
    for (size_t i = 0; i < SWEEP_BLOCK && !is_ready; i++) {
        for (size_t a = 0; a < shape->argument_count && a < POCLU_COUNT(operands); a++) {
            number_type type = shape->arguments[a].type;
            cl_ulong value = is_chosen ? trial->chosen[a][block * SWEEP_BLOCK + i]
                             : counts  ? number_load(type, lanes[a], i)
                                       : number_random(type, &call.random);
            *operands[a] = number_supported(type, trial->configs[a], value);
        }
        if (trial->plan->sweep->prepare)
            trial->plan->sweep->prepare(&call, (size_t)block * SWEEP_BLOCK + i);
        for (size_t a = 0; a < shape->argument_count && a < POCLU_COUNT(operands); a++)
            number_store(
                shape->arguments[a].type, lanes[a], i,
                number_supported(shape->arguments[a].type, trial->configs[a], *operands[a]));
    }
}

static bool is_right(const struct lang_call *call, const struct lang_want *want, cl_ulong got)
{
    const struct number_format *format = &number_formats[call->result];
    if (want->kind == UNDEFINED || (want->kind == EXACT && got == want->bits))
        return true;
    if (IS_IN(INTEGERS, format->type))
        return false;
    long double real = want->kind == NEAR ? want->real : number_real(format->type, want->bits);
    long double tolerance = want->tolerance, result = number_real(format->type, got);
    if (!(call->result_config & CL_FP_INF_NAN) && !(fabsl(real) < format->max))
        return true;
    if (isnan(real))
        return isnan(result);
    if (want->kind == NEAR && isinf(result) && signbit(result) == signbit(real))
        return fabsl(real) + tolerance > format->max;
    if (want->kind == NEAR && fabsl(result - real) <= tolerance)
        return true;
    return !(call->result_config & CL_FP_DENORM) && result == 0 && real != 0 &&
           fabsl(real) - tolerance <= format->min_normal;
}

/* Asks the model about each lane that is not known to be right. */
static void judge_width(const struct trial *trial, struct sweep_block *block, size_t slot,
                        struct known *known)
{
    const struct sweep_call *shape = block->call;
    struct lang_call call = trial->call;
    cl_ulong *operands[] = {&call.a, &call.b, &call.c}, inputs[3][SWEEP_BLOCK];
    call.width = vector_widths[slot];
    call.result = sweep_type_at(&shape->results[0], slot);
    for (size_t a = 0; a < shape->argument_count; a++)
        for (EACH_LANE)
            inputs[a][i] = number_load(shape->arguments[a].type, block->arguments[a], i);

    size_t stride = sweep_stride(shape, slot);
    for (size_t i = 0; i < SWEEP_BLOCK; i += shape->results[0].width ? stride : 1) {
        cl_ulong got = number_load(call.result, block->results[0][slot], i);
        if (known && known->is_known &&
            !((got ^ number_load(call.result, known->want, i + block->turn)) &
              number_load(call.result, known->mask, i + block->turn)))
            continue;
        if ((call.lane = (int)(i % stride)) == call.width)
            continue;
        for (size_t a = 0; a < shape->argument_count; a++) {
            const struct sweep_operand *operand = &shape->arguments[a];
            call.vectors[a] = inputs[a] + sweep_first_lane(shape, a, slot, i);
            *operands[a] = call.vectors[a][operand->width ? call.lane % operand->width : call.lane];
        }
        struct lang_want want = trial->plan->sweep->model(&call);
        want.bits = want.kind == NEAR ? number_from_real(call.result, (double)want.real)
                                      : number_wrap(call.result, want.bits);
        bool is_wrong = !is_right(&call, &want, got);
        if (is_wrong)
            sweep_wrong(block, 0, slot, i, want.bits,
                        want.tolerance > 0
                            ? (double)want.tolerance / number_ulp(call.result, want.real)
                            : 0,
                        want.tolerance > 0 ? "within %a" : "exactly", (double)want.tolerance);
        for (size_t at = i; known && !block->turn && at < POCLU_COUNT(known->want);
             at += SWEEP_BLOCK) {
            number_store(call.result, known->want, at, is_wrong ? want.bits : got);
            number_store(call.result, known->mask, at, want.kind == UNDEFINED ? 0 : CL_ULONG_MAX);
        }
    }
}

VECTORISED static bool is_same(const cl_uchar *got, const cl_uchar *want, const cl_uchar *mask,
                               size_t size)
{
    cl_uchar differs = 0;
    for (size_t done = 0; done < size; done += SWEEP_BLOCK)
        for (EACH_LANE)
            differs |= (got[done + i] ^ want[done + i]) & mask[done + i];
    return !differs;
}

/* Where lanes are independent, the model runs for one width and the others are compared with it. */
static void judge(const void *subject, void *state, struct sweep_block *block)
{
    const struct trial *trial = subject;
    const struct lang_sweep *sweep = trial->plan->sweep;
    struct known *known = state;
    size_t size = BYTES(trial->call.result), turned = block->turn * size;
    bool is_independent = !sweep->across_lanes;
    for (size_t a = 0; a < block->call->argument_count; a++)
        is_independent &= !block->call->arguments[a].width;
    sweep_fetch_ahead(block);
    if (!block->turn)
        known->is_known =
            !block->call->rotates && sweep->predict &&
            sweep->predict(&trial->call, block->arguments[0], known->want, known->mask);

    for (size_t slot = 0; slot < VECTOR_WIDTHS; slot++) {
        bool shares = is_independent && (slot || !sweep->scalars_differ);
        sweep_fetch_ahead(block);
        if (!block->results[0][slot] ||
            (shares && known->is_known &&
             is_same(block->results[0][slot], (cl_uchar *)known->want + turned,
                     (cl_uchar *)known->mask + turned, size * SWEEP_BLOCK)))
            continue;
        judge_width(trial, block, slot, shares ? known : NULL);
        known->is_known |= shares && vector_widths[slot] != 3;
    }
}

/* The batch's kernel takes the chosen inputs and up to a short sweep's more. With no `run`, this
 * is the long sweep of all the further ones, if they are more than that. */
static struct finding check(const struct plan *plan, struct batch_run *run, uint64_t random)
{
    struct sweep_call call = plan->call;
    int bits = 0;
    for (size_t a = 0; a < call.argument_count; a++)
        bits += BITS(call.arguments[a].type);
    uint64_t all = bits <= 32 ? (uint64_t)1 << bits : SWEEP_MANY_INPUTS, inputs;
    uint64_t more =
        plan->sweep->takes_more && plan->sweep->takes_more(plan->row) ? poclu_inputs() : 0;
    more = more == POCLU_ALL_INPUTS || (bits <= 32 && more > all) ? all : more;
    uint64_t blocks = more / SWEEP_BLOCK + (more % SWEEP_BLOCK != 0);
    bool is_long = blocks >= SWEEP_LONG_BLOCKS;
    if (!run && !is_long)
        return NOTHING_WRONG;

    struct trial trial = {plan,
                          {plan->row, call.arguments[0].is_pointer ? HALF : call.type,
                           call.results[0].type, .result_config = config_of(&call.results[0]),
                           .embedded = poclu_embedded(), .random = ~random},
                          .step = bits <= 32 && more > 1 ? ((uint64_t)1 << 63) / more * 2 : 0};
    for (size_t a = 0; a < call.argument_count; a++)
        trial.configs[a] = config_of(&call.arguments[a]);
    if (run)
        choose_inputs(&trial, &random);
    call.rotates = run;
    struct sweep sweep = {&call,
                          trial.chosen_blocks + (run && is_long ? 0 : blocks),
                          &trial,
                          fill,
                          judge,
                          sizeof(struct known),
                          .options = plan->sweep->options};
    struct finding found = sweep_run(&sweep, run, &inputs);
    if (more && is_long == !run)
        poclu_note("%llu inputs", (unsigned long long)inputs);
    return found;
}

static struct finding check_in_batch(const void *plan, struct batch_run *run)
{
    return check(plan, run, run->random);
}

static struct finding check_long(const void *plan, uint64_t random)
{
    return check(plan, NULL, random);
}

static const char *write_part(const void *plan)
{
    return sweep_part(&((const struct plan *)plan)->call);
}

static void add_case(struct batch *batch, struct plan *plan, number_type type)
{
    const struct lang_row *row = plan->row;
    const char *signature = row->signature;
    struct sweep_call *call = &plan->call;
    *call = (struct sweep_call){row->code,         type,
                                row->widths,       .results = {parse_operand(&signature, type)},
                                .result_count = 1, .across_lanes = plan->sweep->across_lanes,
                                .rotates = true};
    while (*signature)
        call->arguments[call->argument_count++] = parse_operand(&signature, type);
    const char *needs = poclu_format(
        "%s %s %s", row->needs ? row->needs : "", number_formats[type].needs,
        call->results[0].is_pointer ? "" : number_formats[call->results[0].type].needs);
    batch_add(batch,
              (struct batch_case){poclu_format("%s.%s", row->name, number_formats[type].name),
                                  needs, .subject = plan});
}

void lang_sweep(const struct lang_sweep *sweep)
{
    /* Half, which drivers most often get wrong, has a batch to itself. */
    static const number_type order[] = {CHAR, UCHAR, SHORT, USHORT, INT, UINT,
                                        LONG, ULONG, FLOAT, DOUBLE, HALF};
    struct batch batch = sweep_batch(NULL, sweep->options, false);
    struct plan *plans = poclu_alloc(POCLU_COUNT(batch.cases) * sizeof *plans);
    batch.write = write_part;
    batch.check = check_in_batch;
    batch.check_more = check_long;
    for (const number_type *type = order; type < order + POCLU_COUNT(order); type++) {
        if (!batch.count)
            batch.name = poclu_format("%s%s", sweep->batch_prefix ? sweep->batch_prefix : "",
                                      number_formats[*type].name);
        for (const struct lang_row *row = sweep->rows; row < sweep->rows + sweep->count; row++) {
            plans[batch.count] = (struct plan){sweep, .row = row};
            if (IS_IN(row->types, *type))
                add_case(&batch, &plans[batch.count], *type);
        }
        if (batch.count >= ENOUGH_PARTS || *type == DOUBLE || *type == HALF) {
            batch_cases(&batch);
            batch.count = 0;
        }
    }
}
