#include "tally.h"

/* A result gets a closer look if its error may beat the largest by this many ULP. */
#define RECORD_MARGIN 0x1p-10
#define CACHE_LINE 64

struct judging {
    struct math_tally *tally;
    const struct math_rules *rules;
    const struct math_block *block;
    int result;
    size_t rows_fetched;
    double arguments[3][MATH_BLOCK];
    struct math_expected expected;
    /* The references that have been worked out, which serve all widths. */
    double highs[MATH_BLOCK], lows[MATH_BLOCK];
    int scales[MATH_BLOCK];
    bool has_value[MATH_BLOCK];
};

/* Memory is the limit of a long sweep. Between the steps of judging a block, each call asks for
 * one more row of the next block, so that it arrives while the core is busy. */
static void fetch_ahead(struct judging *j)
{
    if (j->rows_fetched == j->block->row_count)
        return;
    const struct math_row *row = &j->block->next_rows[j->rows_fetched++];
    for (size_t at = 0; at < row->size; at += CACHE_LINE)
        __builtin_prefetch(row->start + at, 0, 2);
}

/* From the bits, since on some hosts a conversion changes a NaN. */
static struct math_call call_at(const struct judging *j, size_t lane)
{
    const struct math_format *format = j->rules->format;
    const char *letters = j->rules->function->arguments;
    struct math_call call = {format, .result = j->result};
    bool signalling = false;
    for (size_t a = 0; letters[a]; a++) {
        call.arguments[a] = j->arguments[a][lane];
        if (isnan(call.arguments[a])) {
            uint64_t bits = lane_bits(j->block->arguments[a], (size_t)format->bits / 8, lane);
            call.arguments[a] = math_decode(format, bits);
            signalling |= math_is_signalling(format, bits);
        }
    }
    call.signalling = signalling;
    return call;
}

static void expect_from_reference(struct judging *j, bool rounds)
{
    const struct math_rules *rules = j->rules;
    const char *letters = rules->function->arguments;
    const double *x = j->arguments[0], *y = j->arguments[letters[1] != 0];
    const double *z = j->arguments[strlen(letters) - 1];
    struct math_call call = {rules->format, .result = j->result};
    for (EACH_LANE) {
        call.arguments[0] = x[i];
        call.arguments[1] = y[i];
        call.arguments[2] = z[i];
        if (isunordered(x[i], y[i]))
            call = call_at(j, i);
        struct math_value value = rules->reference(&call);
        /* Field by field: a wider copy of what was just written stalls the CPU. */
        double hi = j->highs[i] = value.hi, lo = j->lows[i] = value.lo;
        int scale = j->scales[i] = value.scale;
        if (rounds && (scale || lo != 0 || rules->format->type != MATH_DOUBLE)) {
            hi = math_round(rules->format, (struct math_value){hi, lo, scale}, rules->to_zero);
        } else if (scale < -1200 || scale > 1200) {
            hi *= scale < 0 ? 0 : INFINITY;
            lo = 0;
        } else if (scale) {
            hi = scaled(hi, scale);
            lo = scale < -900 && fabs(hi) < MATH_LEAST_WEIGHED ? 0 : scaled(lo, scale);
        }
        j->expected.want[i] = hi;
        j->expected.rest[i] = lo;
    }
}

static void expect(struct judging *j, math_estimate estimate, bool is_exact)
{
    const struct math_rules *rules = j->rules;
    struct math_expected *expected = &j->expected;
    const double *x = j->arguments[0], *y = j->arguments[rules->function->arguments[1] != 0];
    bool rounds = is_exact && rules->function->results[j->result] == 'f';
    memset(j->has_value, !estimate, sizeof j->has_value);
    if (estimate)
        estimate(expected->want, x, y, j->arguments[2]);
    else
        expect_from_reference(j, rounds);
    if (estimate && rounds && rules->format->type == MATH_FLOAT)
        math_round_to_float(expected->want);
}

static void weigh(struct judging *j, bool is_estimated)
{
    if (is_estimated)
        memset(j->expected.rest, 0, sizeof j->expected.rest);
    math_weigh(&j->expected, j->rules->format, j->arguments[0],
               j->arguments[j->rules->function->arguments[1] != 0]);
}

static void record(struct math_tally *tally, const struct math_sample *sample)
{
    int kind = sample->verdict.absolute;
    if (!tally->has_largest[kind] || sample->verdict.error > tally->largest[kind].verdict.error)
        tally->largest[kind] = *sample;
    tally->has_largest[kind] = true;
}

static void judge_lane(struct judging *j, size_t slot, size_t lane, double got)
{
    const struct math_rules *rules = j->rules;
    struct math_tally *tally = j->tally;
    struct math_sample sample = {call_at(j, lane), .got = got, .width = math_widths[slot],
                                 .index = j->block->number * MATH_BLOCK + lane};
    if (!j->has_value[lane]) {
        struct math_value value = rules->reference(&sample.call);
        j->highs[lane] = value.hi;
        j->lows[lane] = value.lo;
        j->scales[lane] = value.scale;
        j->has_value[lane] = true;
    }
    sample.want = (struct math_value){j->highs[lane], j->lows[lane], j->scales[lane]};
    sample.verdict = math_judge(rules, &sample.call, sample.want, got);
    if (rules->function->arguments[0] == 'u') {
        uint64_t bits =
            lane_bits(j->block->results[0][slot], (size_t)rules->format->bits / 8, lane);
        if (rules->choice != MATH_INTERIOR && math_is_signalling(rules->format, bits))
            sample.verdict = (struct math_verdict){.rule = "that is quiet, not signalling"};
    }
    record(tally, &sample);
    if (sample.verdict.right)
        return;
    if (!tally->wrong++ || sample.index < tally->first_wrong.index)
        tally->first_wrong = sample;
    tally->wrong_by_width[slot]++;
}

/* Where any value is allowed, a kernel must still write some. */
static void check_written(struct judging *j, size_t slot, const unsigned char *lanes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (lanes[i] != POCLU_POISON)
            return;
    struct math_call call = call_at(j, 0);
    if (!j->tally->wrong)
        j->tally->first_wrong =
            (struct math_sample){call,
                                 j->rules->reference(&call),
                                 math_decode(call.format, lane_bits(lanes, size / MATH_BLOCK, 0)),
                                 {.rule = "or any other number, but nothing was written"},
                                 j->block->number * MATH_BLOCK,
                                 math_widths[slot]};
    j->tally->wrong += MATH_BLOCK;
    j->tally->wrong_by_width[slot] += MATH_BLOCK;
}

static void judge_result(struct judging *j, math_estimate estimate)
{
    const struct math_rules *rules = j->rules;
    struct math_tally *tally = j->tally;
    char letter = rules->function->results[j->result];
    size_t size = MATH_BLOCK * math_lane_size(letter, rules->format->type);
    bool is_exact = rules->ulps == 0 || letter != 'f',
         is_nan = rules->function->arguments[0] == 'u';
    const void *passed = NULL;
    double got[MATH_BLOCK];
    uint64_t doubtful[MATH_BLOCK];

    bool is_weighed = is_exact;
    bool is_quick = estimate && !is_exact && rules->ulps != MATH_ANY &&
                    !rules->function->arguments[1] && !math_has_special(j->block->arguments[0]);
    fetch_ahead(j);
    fetch_ahead(j);
    expect(j, estimate, is_exact);
    fetch_ahead(j);
    for (size_t slot = 0; slot < MATH_WIDTHS; slot++) {
        const void *lanes = j->block->results[j->result][slot];
        if (slot % 2)
            fetch_ahead(j);
        /* Most drivers give the same bits at most widths. */
        if (passed && memcmp(lanes, passed, size) == 0)
            continue;
        uint64_t wrong_before = tally->wrong;
        double limit = fmin(rules->ulps, tally->largest[0].verdict.error + RECORD_MARGIN);
        if (is_quick && math_floats_pass(lanes, j->expected.want, limit)) {
            passed = lanes;
            continue;
        }
        if (!is_weighed)
            weigh(j, estimate);
        is_weighed = true;
        math_widen(got, lanes, letter, rules->format->type);
        if (math_screen(doubtful, got, &j->expected, is_exact ? 0 : limit) || is_nan)
            for (EACH_LANE)
                if (doubtful[i] || is_nan)
                    judge_lane(j, slot, i, got[i]);
        if (rules->ulps == MATH_ANY)
            check_written(j, slot, lanes, size);
        if (tally->wrong == wrong_before)
            passed = lanes;
    }
}

void math_tally_block(struct math_tally *tally, const struct math_rules *rules,
                      const math_estimate estimates[2], const struct math_block *block)
{
    const struct math_function *function = rules->function;
    struct judging j __attribute__((aligned(64)));
    j.tally = tally;
    j.rules = rules;
    j.block = block;
    j.rows_fetched = 0;
    fetch_ahead(&j);
    math_widen(j.arguments[0], block->arguments[0], function->arguments[0], rules->format->type);
    for (size_t a = 1; function->arguments[a]; a++)
        math_widen(j.arguments[a], block->arguments[a], function->arguments[a],
                   rules->format->type);
    for (j.result = 0; function->results[j.result]; j.result++)
        judge_result(&j, estimates[j.result]);
    while (j.rows_fetched < block->row_count)
        fetch_ahead(&j);
}

void math_merge_tallies(struct math_tally *total, const struct math_tally *part)
{
    if (part->wrong && (!total->wrong || part->first_wrong.index < total->first_wrong.index))
        total->first_wrong = part->first_wrong;
    total->wrong += part->wrong;
    for (size_t slot = 0; slot < MATH_WIDTHS; slot++)
        total->wrong_by_width[slot] += part->wrong_by_width[slot];
    for (int kind = 0; kind < 2; kind++)
        if (part->has_largest[kind])
            record(total, &part->largest[kind]);
}

static const char *number_text(char letter, double x)
{
    return poclu_format(letter == 'f' ? "%a" : "%.0f", x);
}

static const char *call_text(const struct math_rules *rules, const struct math_call *call)
{
    const char *letters = rules->function->arguments, *text = "";
    for (size_t a = 0; letters[a]; a++)
        text = poclu_format("%s%s%s", text, a ? ", " : "",
                            number_text(letters[a], call->arguments[a]));
    return poclu_format("%s%s(%s)", call->result ? "the second result of " : "",
                        rules->function->name, text);
}

static const char *error_text(const struct math_verdict *verdict)
{
    return poclu_format(verdict->absolute      ? "%.3g (absolute)"
                        : verdict->error < 1e6 ? "%.2f ULP"
                                               : "%.3g ULP",
                        verdict->error);
}

static const char *bound_text(const struct math_rules *rules, const struct math_sample *sample)
{
    double bound = math_bound(rules, &sample->call);
    if (sample->verdict.absolute)
        return poclu_format("within %.3g", rules->relaxed->absolute);
    return bound == MATH_ANY ? "with no bound"
           : bound == 0      ? "exactly"
                             : poclu_format("within %g ULP", bound);
}

static const char *sample_text(const struct math_rules *rules, const struct math_sample *sample)
{
    const struct math_verdict *verdict = &sample->verdict;
    char letter = rules->function->results[sample->call.result];
    double got = sample->got, want = sample->want.hi;
    if (letter == 'f')
        want = math_round(rules->format, sample->want, rules->to_zero);
    if (letter == 'b' && sample->width > 1) {
        got = 0 - got;
        want = 0 - want;
    }
    return poclu_format(
        "%s is %s in lane %u of width %u, want %s %s%s%s", call_text(rules, &sample->call),
        number_text(letter, got), (unsigned)(sample->index % sample->width), sample->width,
        number_text(letter, want), verdict->rule ? verdict->rule : bound_text(rules, sample),
        verdict->error > 0 ? "; the error is " : "", verdict->error > 0 ? error_text(verdict) : "");
}

void math_report(const struct math_tally *tally, const struct math_rules *rules, uint64_t inputs)
{
    bool noted = false;
    for (int kind = 0; kind < 2; kind++) {
        const struct math_sample *sample = &tally->largest[kind];
        if (sample->verdict.error == 0)
            continue;
        poclu_note("largest error %s at %s, width %u, in %llu inputs; want %s",
                   error_text(&sample->verdict), call_text(rules, &sample->call), sample->width,
                   (unsigned long long)inputs, bound_text(rules, sample));
        noted = true;
    }
    if (!noted)
        poclu_note("largest error 0 ULP in %llu inputs", (unsigned long long)inputs);
    if (!tally->wrong)
        return;

    const char *widths = "";
    for (size_t slot = 0; slot < MATH_WIDTHS; slot++)
        if (tally->wrong_by_width[slot])
            widths =
                poclu_format("%s%s%llu at width %u", widths, widths[0] ? ", " : "",
                             (unsigned long long)tally->wrong_by_width[slot], math_widths[slot]);
    FAIL_AND_CONTINUE("%s\nwrong results: %s", sample_text(rules, &tally->first_wrong), widths);
}
