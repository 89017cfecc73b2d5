#include "tally.h"

#include <stdio.h>

/* A result gets a closer look if its error may beat the largest by this many ULP. */
#define RECORD_MARGIN 0x1p-10

struct judging {
    struct math_largest *largest;
    const struct math_rules *rules;
    struct sweep_block *block;
    int result;
    double arguments[3][SWEEP_BLOCK];
    struct math_expected expected;
    /* The references that have been worked out, which serve all widths. */
    double highs[SWEEP_BLOCK], lows[SWEEP_BLOCK];
    int scales[SWEEP_BLOCK];
    bool has_value[SWEEP_BLOCK];
};

/* From the bits, since on some hosts a conversion changes a NaN. */
static struct math_call call_at(const struct judging *j, size_t lane)
{
    const struct number_format *format = j->rules->format;
    const char *letters = j->rules->function->arguments;
    struct math_call call = {format, .result = j->result};
    bool signalling = false;
    for (size_t a = 0; letters[a]; a++) {
        call.arguments[a] = j->arguments[a][lane];
        if (isnan(call.arguments[a])) {
            uint64_t bits = number_load(format->type, j->block->arguments[a], lane);
            call.arguments[a] = number_real(format->type, bits);
            signalling |= number_is_signalling(format->type, bits);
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
        /* NOLINTBEGIN(clang-analyzer-core.uninitialized.Assign): every function has an argument */
        call.arguments[0] = x[i];
        call.arguments[1] = y[i];
        call.arguments[2] = z[i];
        /* NOLINTEND(clang-analyzer-core.uninitialized.Assign) */
        if (isunordered(x[i], y[i]))
            call = call_at(j, i);
        struct math_value value = rules->reference(&call);
        /* Field by field: a wider copy of what was just written stalls the CPU. */
        double hi = j->highs[i] = value.hi, lo = j->lows[i] = value.lo;
        int scale = j->scales[i] = value.scale;
        if (rounds && (scale || lo != 0 || rules->format->type != DOUBLE)) {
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

static void expect(struct judging *j, math_estimate estimate, bool rounds)
{
    const double *x = j->arguments[0], *y = j->arguments[j->rules->function->arguments[1] != 0];
    memset(j->has_value, !estimate, sizeof j->has_value);
    if (estimate)
        estimate(j->expected.want, x, y, j->arguments[2]);
    else
        expect_from_reference(j, rounds);
}

static void weigh(struct judging *j, bool is_estimated)
{
    if (is_estimated)
        memset(j->expected.rest, 0, sizeof j->expected.rest);
    math_weigh(&j->expected, j->rules->format, j->arguments[0],
               j->arguments[j->rules->function->arguments[1] != 0]);
}

static void record(struct math_largest *largest, const struct math_sample *sample)
{
    if (sample->verdict.error > largest->samples[sample->verdict.absolute].verdict.error)
        largest->samples[sample->verdict.absolute] = *sample;
}

static const char *bound_text(char text[32], const struct math_rules *rules,
                              const struct math_sample *sample)
{
    double bound = math_bound(rules, &sample->call);
    if (sample->verdict.absolute)
        snprintf(text, 32, "within %.3g", rules->relaxed->absolute);
    else
        snprintf(text, 32,
                 bound == MATH_ANY ? "with no bound"
                 : bound == 0      ? "exactly"
                                   : "within %g ULP",
                 bound);
    return text;
}

static void report_wrong(struct judging *j, size_t slot, size_t lane,
                         const struct math_sample *sample, struct math_value want)
{
    const struct math_rules *rules = j->rules;
    char letter = rules->function->results[j->result], bound[32];
    double nearest = letter == 'f'   ? math_round(rules->format, want, rules->to_zero)
                     : letter == 'b' ? -want.hi
                                     : want.hi;
    double ulps = sample->verdict.rule ? 0 : math_bound(rules, &sample->call);
    if (sample->verdict.absolute)
        ulps = rules->relaxed->absolute / number_ulp(FLOAT, nearest);
    sweep_wrong(j->block, (size_t)j->result, slot, lane,
                number_from_real(math_lane_type(letter, rules->format->type), nearest), ulps, "%s",
                sample->verdict.rule ? sample->verdict.rule : bound_text(bound, rules, sample));
}

static void judge_lane(struct judging *j, size_t slot, size_t lane, double got)
{
    const struct math_rules *rules = j->rules;
    struct math_sample sample = {call_at(j, lane), .width = vector_widths[slot]};
    if (!j->has_value[lane]) {
        struct math_value value = rules->reference(&sample.call);
        j->highs[lane] = value.hi;
        j->lows[lane] = value.lo;
        j->scales[lane] = value.scale;
        j->has_value[lane] = true;
    }
    struct math_value want = {j->highs[lane], j->lows[lane], j->scales[lane]};
    number_type type = rules->format->type;
    sample.verdict = math_judge(rules, &sample.call, want, got);
    if (rules->function->arguments[0] == 'u' && rules->choice != MATH_INTERIOR &&
        number_is_signalling(type, number_load(type, j->block->results[0][slot], lane)))
        sample.verdict = (struct math_verdict){.rule = "that is quiet, not signalling"};
    record(j->largest, &sample);
    if (!sample.verdict.right)
        report_wrong(j, slot, lane, &sample, want);
}

/* Where any value is allowed, a kernel must still write some. */
static void check_written(struct judging *j, size_t slot, const unsigned char *lanes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (lanes[i] != POCLU_POISON)
            return;
    struct math_sample sample = {call_at(j, 0),
                                 .verdict.rule = "or any other number, but nothing was written"};
    report_wrong(j, slot, 0, &sample, j->rules->reference(&sample.call));
}

static void judge_result(struct judging *j, math_estimate estimate)
{
    const struct math_rules *rules = j->rules;
    struct sweep_tally *tally = j->block->tally;
    char letter = rules->function->results[j->result];
    size_t size = SWEEP_BLOCK * BYTES(math_lane_type(letter, rules->format->type));
    bool is_exact = rules->ulps == 0 || letter != 'f',
         is_nan = rules->function->arguments[0] == 'u';
    const void *passed = NULL;
    double got[SWEEP_BLOCK];
    uint64_t doubtful[SWEEP_BLOCK];

    bool rounds = is_exact && letter == 'f', is_prepared = false;
    bool is_exact_float = estimate && rounds && rules->format->type == FLOAT;
    bool is_quick = estimate && !is_exact && rules->ulps != MATH_ANY &&
                    !rules->function->arguments[1] && !math_has_special(j->block->arguments[0]);
    sweep_fetch_ahead(j->block);
    sweep_fetch_ahead(j->block);
    expect(j, estimate, rounds);
    sweep_fetch_ahead(j->block);
    for (size_t slot = 0; slot < VECTOR_WIDTHS; slot++) {
        const void *lanes = j->block->results[j->result][slot];
        if (slot % 2)
            sweep_fetch_ahead(j->block);
        /* Most drivers give the same bits at most widths. */
        if (passed && memcmp(lanes, passed, size) == 0)
            continue;
        uint64_t wrong_before = tally->wrong;
        double limit = fmin(rules->ulps, j->largest->samples[0].verdict.error + RECORD_MARGIN);
        if (is_exact_float ? math_floats_are_exact(lanes, j->expected.want)
                           : is_quick && math_floats_pass(lanes, j->expected.want, limit)) {
            passed = lanes;
            continue;
        }
        if (!is_prepared && is_exact_float)
            math_round_to_float(j->expected.want);
        if (!is_prepared && !is_exact)
            weigh(j, estimate);
        is_prepared = true;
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

void math_judge_block(struct math_largest *largest, const struct math_rules *rules,
                      const math_estimate estimates[2], struct sweep_block *block)
{
    const struct math_function *function = rules->function;
    struct judging j __attribute__((aligned(64)));
    j.largest = largest;
    j.rules = rules;
    j.block = block;
    sweep_fetch_ahead(block);
    for (size_t a = 0; function->arguments[a]; a++)
        math_widen(j.arguments[a], block->arguments[a], function->arguments[a],
                   rules->format->type);
    for (j.result = 0; function->results[j.result]; j.result++)
        judge_result(&j, estimates[j.result]);
}

void math_merge_largest(void *total, const void *part)
{
    for (int kind = 0; kind < 2; kind++)
        record(total, &((const struct math_largest *)part)->samples[kind]);
}

void math_note_largest(const struct math_largest *largest, const struct math_rules *rules,
                       uint64_t inputs)
{
    const char *letters = rules->function->arguments;
    if (largest->samples[0].verdict.error == 0 && largest->samples[1].verdict.error == 0)
        poclu_note("largest error 0 ULP in %llu inputs", (unsigned long long)inputs);
    for (const struct math_sample *sample = largest->samples; sample < largest->samples + 2;
         sample++) {
        struct code text = {0};
        char bound[32];
        double error = sample->verdict.error;
        code_append(&text,
                    sample->verdict.absolute ? "%.3g (absolute)"
                    : error < 1e6            ? "%.2f ULP"
                                             : "%.3g ULP",
                    error);
        code_append(&text, " at %s%s(", sample->call.result ? "the second result of " : "",
                    rules->function->name);
        for (size_t a = 0; letters[a]; a++)
            code_append(&text, letters[a] == 'f' ? "%s%a" : "%s%.0f", a ? ", " : "",
                        sample->call.arguments[a]);
        if (error > 0)
            poclu_note("largest error %s), width %d, in %llu inputs; want %s", text.text,
                       sample->width, (unsigned long long)inputs, bound_text(bound, rules, sample));
    }
}

void math_reproduce_largest(const struct math_largest *largest, const struct math_rules *rules,
                            const struct sweep *sweep)
{
    const struct math_call *call = &largest->samples[0].call;
    if (largest->samples[0].verdict.error == 0)
        return;
    const double nearest = math_round(rules->format, rules->reference(call), rules->to_zero);
    /* Half a ULP more, since the value wanted is rounded. */
    struct sweep_sample sample = {.result = (size_t)call->result,
                                  .want = number_from_real(rules->format->type, nearest),
                                  .ulps = math_bound(rules, call) + 0.5};
    for (size_t a = 0; a < sweep->call->argument_count; a++)
        sample.arguments[a][0] =
            number_from_real(sweep->call->arguments[a].type, call->arguments[a]);
    if (isfinite(sample.ulps))
        sweep_reproduce(sweep, &sample);
}

struct sweep_call math_sweep_call(const struct math_function *function, number_type type,
                                  enum math_form form)
{
    struct sweep_call call = {math_call(function), type, ALL_WIDTHS,
                              .second = form == MATH_GLOBAL  ? SECOND_GLOBAL
                                        : form == MATH_LOCAL ? SECOND_LOCAL
                                                             : SECOND_PRIVATE};
    for (size_t *a = &call.argument_count; function->arguments[*a]; ++*a) {
        number_type own = math_lane_type(function->arguments[*a], type);
        call.arguments[*a] =
            (struct sweep_operand){own, own, .width = form == MATH_SCALAR && *a == 1};
    }
    for (size_t *r = &call.result_count; function->results[*r]; ++*r)
        call.results[*r].type = call.results[*r].scalar_type =
            math_lane_type(function->results[*r], type);
    /* A scalar's true is 1. It is negated, so that it compares with a vector's. */
    if (function->results[0] == 'b')
        call.code = poclu_format("-%s\n%s", call.code, call.code);
    return call;
}
