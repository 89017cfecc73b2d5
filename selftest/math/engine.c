/* The parts of the sweep engine that need no device: its symptoms, and its quick conversions. */
#include "checks.h"

#include "55_language/lib/convert_block.h"

#include <CL/cl_half.h>

static void expect_symptom(float a, float got, float want, const char *symptom)
{
    const struct sweep_operand operand = {FLOAT, FLOAT, 0, false};
    struct sweep_call call = {"f(a)",    FLOAT, ALL_WIDTHS,       {operand},
                              {operand}, 1,     .result_count = 1};
    for (size_t slot = 0; slot < VECTOR_WIDTHS; slot++) {
        struct sweep_tally tally = {0};
        struct sweep_block block = {.arguments = {&a}, .call = &call, .tally = &tally};
        block.results[0][slot] = &got;
        sweep_wrong(&block, 0, slot, 0, number_from_real(FLOAT, want), 0, "exactly");
        const char *found = sweep_finding(&call, &tally).symptom;
        if (strcmp(found, symptom) != 0)
            complain_that(poclu_format("f(%a) = %a gives '%s'", a, got, found));
    }
}

void check_symptoms(void)
{
    expect_symptom(-0.0f, 0, -0.0f, "wrong sign of zero at extreme values");
    expect_symptom(0, 42, 0, "wrong results at extreme values");
    expect_symptom(INFINITY, 1 - 0x1p-24f, 1, "inaccurate results at extreme values");
    expect_symptom(3, 1 + 0x1p-16f, 1, "inaccurate results at ordinary values");
    expect_symptom(3, 1.25f, 1, "wrong results at ordinary values");
    expect_symptom(3, NAN, 1, "wrong results at ordinary values");
    end_check("a worse failure has another symptom, at any width");
}

static void compare_block(number_type to, number_type from, enum number_rounding rounding,
                          bool saturates, const void *values)
{
    cl_ulong results[SWEEP_BLOCK], masks[SWEEP_BLOCK];
    if (!lang_convert_block(to, from, rounding, saturates, values, results, masks))
        return;
    for (EACH_LANE) {
        bool is_outside = false, is_nan;
        cl_ulong value = number_load(from, values, i),
                 want = number_convert(to, from, value, rounding, &is_outside);
        cl_ulong got = number_load(to, results, i), mask = number_load(to, masks, i);
        bool wraps = !saturates && IS_IN(INTEGERS, from) && IS_IN(INTEGERS & ~SIGNED, to);
        is_nan = number_is_nan(from, value);
        bool agrees = is_nan && IS_IN(REALS, to) ? number_is_nan(to, got & mask)
                      : is_nan || (is_outside && !saturates && !wraps)
                          ? mask == 0
                          : got == (wraps ? number_wrap(to, value) : want) &&
                                mask == number_wrap(to, CL_ULONG_MAX);
        if (!agrees)
            complain_that(poclu_format("%s %s to %s%s gives %s", number_formats[from].name,
                                       number_show(from, value), number_formats[to].name,
                                       number_rounding_suffix[rounding], number_show(to, got)));
    }
}

void check_conversions(void)
{
    uint64_t random = 1;
    for (int pair = 0; pair < 11 * 11; pair++) {
        number_type from = (number_type)(pair / 11), to = (number_type)(pair % 11);
        cl_ulong edges[NUMBER_MOST_EDGES], values[SWEEP_BLOCK];
        size_t count = number_edges(from, to, edges);
        for (size_t at = 0; at < 16 * SWEEP_BLOCK; at += SWEEP_BLOCK) {
            for (EACH_LANE)
                number_store(from, values, i,
                             at + i < count ? edges[at + i] : number_random(from, &random));
            for (int mode = 0; mode < 10; mode++)
                compare_block(to, from, (enum number_rounding)(mode / 2), mode % 2, values);
        }
    }
    end_check("the vector conversions agree with the model");

    for (cl_uint bits = 0; bits < 1 << 16; bits++) {
        double real = number_real(FLOAT, number_random(FLOAT, &random));
        enum number_rounding rounding = (enum number_rounding)(bits % 4); /* in cl_half.h's order */
        if (!is_same(number_real(HALF, bits), cl_half_to_float((cl_half)bits)) ||
            number_convert(HALF, DOUBLE, bits_of(real), rounding, NULL) !=
                cl_half_from_double(real, (cl_half_rounding_mode)rounding))
            complain_that(poclu_format("half %#x, or %a to half", bits, real));
    }
    end_check("halves agree with cl_half.h");
}
