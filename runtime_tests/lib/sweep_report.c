/* Wrong results become a message and a symptom. The symptom names the worst kind of fault at
 * extreme values and at ordinary ones, so it does not depend on which input or width came first. */
#include "sweep.h"

#include <stdarg.h>
#include <stdio.h>

enum { NO_FAULT, SIGN_OF_ZERO, SIGNALLING_NAN, INACCURATE, FAR_OFF };
static const char *const faults[] = {NULL, "wrong sign of zero", "signalling NaN",
                                     "inaccurate results", "wrong results"};

/* An inaccurate result has at least half of its bits right. */
static int fault_of(number_type type, cl_ulong got_bits, cl_ulong want_bits)
{
    if (IS_IN(INTEGERS, type))
        return FAR_OFF;
    double got = number_real(type, got_bits), want = number_real(type, want_bits);
    if (isnan(got) && isnan(want))
        return SIGNALLING_NAN;
    if (got == 0 && want == 0)
        return SIGN_OF_ZERO;
    double reach = ldexp(number_ulp(type, want), number_formats[type].precision / 2);
    return fabs(got - want) <= reach ? INACCURATE : FAR_OFF;
}

/* Its square is finite and, for a floating-point number, normal. */
static bool is_ordinary_value(number_type type, cl_ulong value)
{
    double real = number_real(type, value), square = real * real;
    if (IS_IN(INTEGERS, type))
        return square <= (double)number_max(type);
    return square >= number_formats[type].min_normal && square <= number_formats[type].max;
}

size_t sweep_lanes_of(const struct sweep_operand *operand, size_t slot)
{
    return (size_t)(operand->width ? operand->width : vector_widths[slot]);
}

size_t sweep_first_lane(const struct sweep_call *call, size_t argument, size_t slot, size_t lane)
{
    size_t own = (size_t)call->arguments[argument].width;
    lane -= lane % sweep_stride(call, slot);
    return own ? lane - lane % own : lane;
}

/* Does the sample's result depend on this lane of an argument's vector? */
static bool depends_on(const struct sweep_call *call, const struct sweep_sample *sample, size_t a,
                       size_t lane)
{
    return call->across_lanes || call->arguments[a].width || lane == sample->lane;
}

static bool is_more_telling(const struct sweep_sample *one, const struct sweep_sample *other)
{
    return one->rank != other->rank ? one->rank > other->rank : one->index < other->index;
}

void sweep_wrong(struct sweep_block *block, size_t result, size_t slot, size_t lane, cl_ulong want,
                 double ulps, const char *format, ...)
{
    const struct sweep_call *call = block->call;
    struct sweep_tally *tally = block->tally;
    number_type type = sweep_type_at(&call->results[result], slot);
    struct sweep_sample sample = {.index = block->number * SWEEP_BLOCK + lane,
                                  .result = result,
                                  .slot = slot,
                                  .ulps = ulps,
                                  .lane = lane % sweep_stride(call, slot),
                                  .got = number_load(type, block->results[result][slot], lane),
                                  .want = number_wrap(type, want)};
    bool is_ordinary = IS_IN(INTEGERS, type) || is_ordinary_value(type, want);
    for (size_t a = 0; a < call->argument_count; a++) {
        const struct sweep_operand *operand = &call->arguments[a];
        size_t first = sweep_first_lane(call, a, slot, lane);
        for (size_t i = 0; i < sweep_lanes_of(operand, slot); i++) {
            sample.arguments[a][i] = number_load(operand->type, block->arguments[a], first + i);
            is_ordinary &= !depends_on(call, &sample, a, i) ||
                           is_ordinary_value(operand->type, sample.arguments[a][i]);
        }
    }
    int fault = fault_of(type, sample.got, sample.want),
        *worst = &tally->worst[result][is_ordinary];
    *worst = fault > *worst ? fault : *worst;
    tally->wrong++;
    tally->by_width[slot]++;
    sample.rank = 2 * fault + is_ordinary;
    if (!is_more_telling(&sample, &tally->sample))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sample.rule, sizeof sample.rule, format, arguments);
    va_end(arguments);
    tally->sample = sample;
}

void sweep_merge(struct sweep_tally *total, const struct sweep_tally *part)
{
    total->wrong += part->wrong;
    for (size_t slot = 0; slot < VECTOR_WIDTHS; slot++)
        total->by_width[slot] += part->by_width[slot];
    for (int i = 0; i < 4; i++)
        if (part->worst[i / 2][i % 2] > total->worst[i / 2][i % 2])
            total->worst[i / 2][i % 2] = part->worst[i / 2][i % 2];
    if (is_more_telling(&part->sample, &total->sample))
        total->sample = part->sample;
}

struct finding sweep_finding(const struct sweep_call *call, const struct sweep_tally *tally)
{
    const struct sweep_sample *sample = &tally->sample;
    struct code symptom = {0}, text = {0};
    if (!tally->wrong)
        return NOTHING_WRONG;
    for (int i = 0; i < 4; i++)
        if (tally->worst[i / 2][i % 2])
            code_append(&symptom, "%s%s%s at %s values", symptom.text ? " and " : "",
                        faults[tally->worst[i / 2][i % 2]], i / 2 ? " through the pointer" : "",
                        i % 2 ? "ordinary" : "extreme");

    size_t slot = sample->slot;
    number_type type = sweep_type_at(&call->results[sample->result], slot);
    code_append(&text, "%s%s for ", sample->result ? "the second result of " : "",
                sweep_expression(call, slot));
    code_expand(&text, "$T", call->type, vector_widths[slot]);
    code_append(&text, " is %s", number_show(type, sample->got));
    if (sweep_lanes_of(&call->results[0], slot) > 1)
        code_append(&text, " in lane %zu", sample->lane);
    code_append(&text, ", want %s %s\nwith", number_show(type, sample->want), sample->rule);
    for (size_t a = 0; a < call->argument_count; a++) {
        code_append(&text, "%s %c = ", a ? ";" : "", (char)('a' + a));
        for (size_t i = 0, shown = 0; i < sweep_lanes_of(&call->arguments[a], slot); i++)
            if (depends_on(call, sample, a, i))
                code_append(&text, "%s%s", shown++ ? ", " : "",
                            number_show(call->arguments[a].type, sample->arguments[a][i]));
    }
    code_append(&text, "\n%s:", symptom.text);
    for (size_t w = 0, shown = 0; w < VECTOR_WIDTHS; w++)
        if (tally->by_width[w])
            code_append(&text, "%s %llu at width %d", shown++ ? "," : "",
                        (unsigned long long)tally->by_width[w], vector_widths[w]);
    return (struct finding){symptom.text, text.text};
}
