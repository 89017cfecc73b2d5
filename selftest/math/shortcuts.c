/* What makes a sweep quick changes no verdict, and its inputs reach what they promise. */
#include "checks.h"

#include "60_math/lib/tally.h"

#define ESTIMATE_ERROR 0x1p-12

static struct input_block block;
static struct math_inputs inputs;

static bool is_special(double x)
{
    return !is_ordinary(x) || fabs(x) == 1;
}

static void compare_estimates(const struct math_rules *rules, math_estimate estimate, int result)
{
    const struct number_format *format = rules->format;
    bool is_floating = rules->function->results[result] == 'f',
         is_binary = rules->function->arguments[1];
    double x[SWEEP_BLOCK], y[SWEEP_BLOCK], z[SWEEP_BLOCK], estimates[SWEEP_BLOCK];
    for (EACH_LANE) {
        x[i] = block.calls[i].arguments[0];
        y[i] = block.calls[i].arguments[is_binary];
        z[i] = block.calls[i].arguments[2];
    }
    estimate(estimates, x, y, z);
    for (EACH_LANE) {
        struct math_call call = block.calls[i];
        call.result = result;
        struct math_value want = rules->reference(&call), got = {estimates[i], 0, 0};
        double nearest = is_floating ? math_round(format, want, false) : want.hi;
        double rounded = is_floating ? math_round(format, got, false) : got.hi;
        bool agrees = is_same(nearest, rounded);
        if (rules->ulps != 0 && (is_special(x[i]) || is_special(y[i])))
            continue;
        if (rules->ulps != 0 && is_ordinary(nearest))
            agrees = math_ulp_error(format, estimates[i], want) <= ESTIMATE_ERROR;
        /* Where only a zero is right, a small number must not stand in for it. */
        if (!agrees || (want.hi == 0 && estimates[i] != 0))
            complain(rules, &call, "the estimate is %a, and the reference %a", estimates[i],
                     nearest);
    }
}

void check_estimates(void)
{
    for (size_t f = 0; f < math_function_count; f++) {
        for (int variant = 0; variant < 4 && !math_functions[f].model; variant++) {
            struct math_rules rules =
                math_rules_for(&math_functions[f], FLOAT + variant / 2, MATH_PLAIN, FULL_DEVICE);
            math_estimate estimate = math_estimate_of(&rules, variant % 2);
            /* Beyond the default's inputs a block's lanes are alike, which opens more shortcuts. */
            math_plan_inputs(&inputs, &rules, math_functions[f].arguments[1] ? 40000 : 100000, 2);
            for (uint64_t number = 0; estimate && number < inputs.end; number++) {
                make_block(&block, &inputs, number);
                compare_estimates(&rules, estimate, variant % 2);
            }
        }
    }
    end_check("the vector estimates agree with the references");
}

/* Plays a device that is off by up to a little over the bound, and counts what the rules refuse. */
static uint64_t play_device(const struct math_rules *rules,
                            uint64_t results[2][VECTOR_WIDTHS][SWEEP_BLOCK])
{
    const struct number_format *format = rules->format;
    uint64_t wrong = 0, reach = rules->ulps == MATH_ANY ? 3 : (uint64_t)rules->ulps + 1;
    for (EACH_LANE)
        for (struct math_call call = block.calls[i]; rules->function->results[call.result];
             call.result++) {
            char letter = rules->function->results[call.result];
            struct math_value want = rules->reference(&call);
            for (size_t slot = 0; slot < VECTOR_WIDTHS; slot++) {
                uint64_t offsets[] = {
                    0, 0, reach - 1, -reach, i % 2 * reach, (uint64_t)1 << (format->bits - 1)};
                uint64_t bits =
                    number_from_real(format->type, math_round(format, want, rules->to_zero)) +
                    offsets[slot];
                double got = number_real(format->type, bits);
                if (letter != 'f') {
                    got = want.hi > 0 ? want.hi - (double)(slot % 2) : want.hi + (double)(slot % 2);
                    bits = (uint64_t)(int64_t)(letter == 'b' ? -got : got);
                }
                number_store(math_lane_type(letter, format->type), results[call.result][slot], i,
                             bits);
                wrong += !math_judge(rules, &call, want, got).right;
            }
        }
    return wrong;
}

static void compare_screen(const struct math_rules *rules)
{
    static uint64_t results[2][VECTOR_WIDTHS][SWEEP_BLOCK];
    const math_estimate estimates[] = {math_estimate_of(rules, 0), math_estimate_of(rules, 1)};
    struct sweep_tally tally = {0};
    struct math_largest largest = {0};
    struct sweep_call call = math_sweep_call(rules->function, rules->format->type, rules->form);
    struct sweep_block judged = {.arguments = {block.lanes[0], block.lanes[1], block.lanes[2]},
                                 .call = &call,
                                 .tally = &tally};
    uint64_t wrong = 0;
    for (size_t slot = 0; slot < VECTOR_WIDTHS; slot++) {
        judged.results[0][slot] = results[0][slot];
        judged.results[1][slot] = results[1][slot];
    }
    math_plan_inputs(&inputs, rules, 2000, 3);
    for (uint64_t number = 0; number < inputs.end; number++) {
        if (!is_in_sample(&inputs, number))
            continue;
        make_block(&block, &inputs, number);
        wrong += play_device(rules, results);
        math_judge_block(&largest, rules, estimates, &judged);
    }
    if (tally.wrong != wrong || (!wrong && !rules->unjudged))
        complain(rules, &block.calls[0], "form %d: the rules refuse %u results, and the sweep %u",
                 rules->form, (unsigned)wrong, (unsigned)tally.wrong);
}

void check_screen(void)
{
    const struct math_device devices[] = {FULL_DEVICE, {CL_FP_ROUND_TO_ZERO, true, 110}};
    for (size_t f = 0; f < math_function_count; f++) {
        const struct math_function *function = &math_functions[f];
        for (int variant = 0; variant < 5 && function->arguments[0] != 'u'; variant++) {
            number_type type = variant < 3 ? HALF + variant : FLOAT;
            enum math_form form = variant == 4 ? MATH_RELAXED : MATH_PLAIN;
            if (math_has_form(function, type, form)) {
                struct math_rules rules =
                    math_rules_for(function, type, form, devices[variant == 3]);
                compare_screen(&rules);
            }
        }
    }
    end_check("a sweep refuses exactly what the rules refuse");
}

static void check_binades(number_type type, enum math_choice choice)
{
    static uint16_t lanes_seen[1 << 12];
    struct math_rules rules =
        math_rules_for(math_function_named("sin"), type, MATH_PLAIN, FULL_DEVICE);
    int shift = rules.format->precision - 1;
    rules.choice = choice;
    memset(lanes_seen, 0, sizeof lanes_seen);
    math_plan_inputs(&inputs, &rules, 0, 4);
    for (uint64_t number = 0; number < inputs.end; number++) {
        make_block(&block, &inputs, number);
        for (EACH_LANE)
            lanes_seen[number_load(type, block.lanes[0], i) >> shift] |= 1 << i % 16;
    }
    for (int binade = 0; binade < 1 << (rules.format->bits - shift); binade++)
        if (lanes_seen[binade] != 0xffff)
            complain(&rules, &block.calls[0], "binade %d only reaches lanes %x", binade,
                     lanes_seen[binade]);
}

void check_inputs(void)
{
    for (number_type type = HALF; type <= DOUBLE; type++)
        check_binades(type, MATH_EVERY_INPUT);
    check_binades(FLOAT, MATH_ALIKE);
    end_check("the default inputs put every binade in every lane");

    struct math_rules rules =
        math_rules_for(math_function_named("sin"), FLOAT, MATH_PLAIN, FULL_DEVICE);
    math_plan_inputs(&inputs, &rules, POCLU_ALL_INPUTS, 5);
    uint64_t blocks = inputs.end - inputs.shaped_end;
    for (uint64_t step = 0; step <= 100; step++) {
        uint64_t number = (blocks - 1) * step / 100;
        make_block(&block, &inputs, inputs.shaped_end + number);
        for (EACH_LANE)
            if (number_load(FLOAT, block.lanes[0], i) != (uint32_t)(number * SWEEP_BLOCK + i) ||
                blocks * SWEEP_BLOCK >> 32 != 1)
                complain(&rules, &block.calls[i], "is out of order");
    }
    end_check("--inputs all counts through every float");
}
