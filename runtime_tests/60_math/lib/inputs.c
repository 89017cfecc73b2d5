#include "inputs.h"

#define LANES 16
/* So many lanes are whole vectors at every width. */
#define RUN 48
#define SHAPED_INPUTS 12288
#define MIXED_EDGES 4096
/* The values at the start of each list that are not extreme. */
#define MILD_FLOATING_EDGES 16
#define MILD_INTEGER_EDGES 9

static uint64_t blocks_for(uint64_t inputs)
{
    return inputs / SWEEP_BLOCK + (inputs % SWEEP_BLOCK != 0);
}

static int random_between(uint64_t *state, int least, int most)
{
    return least + (int)((random_bits(state) >> 32) * (uint64_t)(most - least + 1) >> 32);
}

static void add_edge(struct math_edges *edges, uint64_t bits)
{
    edges->bits[edges->count++] = bits;
}

static void add_both_signs(struct math_edges *edges, const struct number_format *format,
                           uint64_t bits)
{
    add_edge(edges, bits);
    add_edge(edges, bits ^ (uint64_t)1 << (format->bits - 1));
}

static void list_floating_edges(struct math_edges *edges, const struct number_format *format)
{
    const double ln_2 = M_LN2, last_odd = scaled(1, format->precision) - 1;
    const double top = format->max_exponent + 1, bottom = format->min_exponent;
    const double zero = bottom - format->precision; /* 2^zero rounds to 0 */
    const double core[] = {
        0,           INFINITY,           NAN,     1, 2, 0.5, 2.5, 3, scaled(1, (int)zero + 1),
        format->max, format->min_normal, last_odd};
    const double others[] = {
        /* Where rounding, parity and conversion to an integer change. */
        0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 3.5, 4, 8, 10, 27, 100, 1000, last_odd / 4,
        last_odd / 2, last_odd + 1, 0x1p15, 0x1p16, 0x1p31, 0x1p32, 0x1p63, 0x1p64,
        /* Where results overflow, turn subnormal and vanish. */
        format->min_normal, format->max, format->max / 2, 1 / format->max, 1 / format->min_normal,
        sqrt(format->max), sqrt(format->min_normal), top, bottom, zero, zero + 1, top * ln_2,
        (top + 1) * ln_2, top * ln_2 / 2, bottom * ln_2, zero * ln_2, top * ln_2 / M_LN10,
        bottom * ln_2 / M_LN10, zero * ln_2 / M_LN10, format->precision * ln_2,
        format->precision * ln_2 / 2,
        /* The same for tgamma and erfc, type by type. */
        9.2251, 35.040096, 171.62437695630272, 0x1.17d95cp+5, 9.1945490, 10.054195, 26.543258,
        27.226017,
        /* Close to multiples of pi / 2; the last two are the closest float and double. */
        M_PI / 4, M_PI / 2, 3 * M_PI / 4, M_PI, 3 * M_PI / 2, 2 * M_PI, 355, 0x1.f37c8ap+95,
        0x1.6ac5b262ca1ffp+849, M_E, M_SQRT2, M_SQRT1_2};

    for (size_t i = 0; i < POCLU_COUNT(core); i++)
        add_both_signs(edges, format, number_from_real(format->type, core[i]));
    edges->core = edges->count;
    for (size_t i = 0; i < POCLU_COUNT(others); i++) {
        uint64_t bits = number_from_real(format->type, fabs(others[i]));
        for (int step = -1; step <= 1; step++)
            add_both_signs(edges, format, bits + (uint64_t)step);
    }
}

static void list_integer_edges(struct math_edges *edges, const struct number_format *format)
{
    const int top = format->max_exponent, span = 2 * top + format->precision - 1;
    const int32_t sizes[] = {1,
                             2,
                             3,
                             4,
                             CL_INT_MAX,
                             CL_INT_MAX - 1,
                             top,
                             top + 1,
                             span,
                             65536,
                             (1 << 24) + 1,
                             5,
                             top - 1,
                             top + 2,
                             span - 1,
                             span + 1,
                             span + 2,
                             format->precision,
                             top + format->precision - 2,
                             top + format->precision - 1,
                             255,
                             256,
                             32767,
                             32768,
                             65537,
                             1 << 30};
    add_edge(edges, 0);
    for (size_t i = 0; i < POCLU_COUNT(sizes); i++) {
        add_edge(edges, (uint32_t)sizes[i]);
        add_edge(edges, (uint32_t)-sizes[i]);
        if (sizes[i] == CL_INT_MAX)
            add_edge(edges, (uint32_t)CL_INT_MIN);
    }
    edges->core = 24;
}

static size_t argument_count(const struct math_inputs *inputs)
{
    const char *letters = inputs->rules->function->arguments;
    return !letters[1] ? 1 : !letters[2] ? 2 : 3;
}

/* A round goes through every combination of the core values, or for one argument all values. Its
 * length is coprime to every width, so the next round moves each combination on by one lane. */
static uint64_t round_length(const struct math_inputs *inputs)
{
    uint64_t length = argument_count(inputs) == 1 ? inputs->edges[0].count : 1;
    for (size_t i = 0; i < argument_count(inputs) && argument_count(inputs) > 1; i++)
        length *= inputs->edges[i].core;
    return (length + 4) / 6 * 6 + 1;
}

static uint32_t edge_rounds(const struct math_inputs *inputs)
{
    return argument_count(inputs) == 3 ? 1 : LANES;
}

static unsigned signs_and_exponents(const struct number_format *format)
{
    return 1u << (format->bits - format->precision + 1);
}

void math_plan_inputs(struct math_inputs *inputs, const struct math_rules *rules, uint64_t wanted,
                      uint64_t seed)
{
    const struct number_format *format = rules->format;
    const char *letters = rules->function->arguments;
    *inputs = (struct math_inputs){.rules = rules, .seed = seed};
    for (size_t i = 0; letters[i]; i++) {
        struct math_edges *list = &inputs->edges[i];
        (letters[i] == 'i' ? list_integer_edges : list_floating_edges)(list, format);
        if (rules->choice == MATH_SPECIAL)
            list->core = list->count = letters[i] == 'i' ? MILD_INTEGER_EDGES : MILD_FLOATING_EDGES;
    }
    inputs->round_length = (uint32_t)round_length(inputs);
    inputs->rounds_end = inputs->round_length * edge_rounds(inputs);
    if (rules->choice == MATH_SPECIAL) {
        inputs->end = inputs->edges_end = blocks_for(inputs->round_length * RUN);
        inputs->exponents_end = inputs->shaped_end = inputs->end;
        return;
    }

    uint64_t edges = inputs->rounds_end + (letters[1] ? MIXED_EDGES : 0);
    uint64_t exponents = (uint64_t)signs_and_exponents(format) * LANES, shaped = SHAPED_INPUTS;
    exponents = exponents < MATH_FEW_INPUTS ? MATH_FEW_INPUTS : exponents;
    if (rules->choice == MATH_ALIKE) {
        edges = inputs->round_length * RUN;
        exponents = (uint64_t)signs_and_exponents(format) * RUN;
    } else if (rules->choice == MATH_INTERIOR) {
        edges = 0;
        exponents = MATH_FEW_INPUTS / 2;
    }
    bool is_countable = strcmp(letters, "f") == 0 && format->bits <= 32;
    uint64_t patterns = is_countable ? (uint64_t)1 << format->bits : SWEEP_MANY_INPUTS, swept = 0;
    bool halves_by_default = !wanted && format->type == HALF && rules->choice != MATH_INTERIOR;
    if (wanted == POCLU_ALL_INPUTS || (is_countable && (wanted >= patterns || halves_by_default))) {
        swept = patterns;
    } else if (wanted > exponents + shaped) {
        swept = wanted - exponents - shaped;
    } else if (wanted) {
        shaped = wanted / 2;
        exponents = wanted - shaped;
    }
    inputs->edges_end = blocks_for(edges);
    inputs->exponents_end = inputs->edges_end + blocks_for(exponents);
    inputs->shaped_end = inputs->exponents_end + blocks_for(shaped);
    inputs->end = inputs->shaped_end + blocks_for(swept);
    inputs->step = swept > 1 ? ((uint64_t)1 << 63) / swept * 2 : 0;
}

/* Mostly even over the binade, but often at its ends or with few bits, as in integers and ties. */
static uint64_t random_fraction(const struct number_format *format, uint64_t *state)
{
    int bits = format->precision - 1;
    uint64_t all = ((uint64_t)1 << bits) - 1, fraction = random_bits(state) & all;
    int choice = random_between(state, 0, 16 * bits - 1), shift = choice / 16 + 1;
    /* Without branches, which no CPU could foresee. */
    int kind = choice % 16;
    fraction = fraction >> (shift & -(kind < 4)) << (shift & -(kind / 2 == 1));
    return fraction ^ (all & -(uint64_t)(kind == 1));
}

static double in_binade(const struct number_format *format, uint64_t sign_and_exponent,
                        uint64_t *state)
{
    uint64_t bits = sign_and_exponent << (format->precision - 1) | random_fraction(format, state);
    double x = format->type == DOUBLE ? from_bits(bits) : number_real(format->type, bits);
    return isnan(x) ? copysign(NAN, x) : x;
}

static double random_number(const struct number_format *format, int least, int most,
                            uint64_t *state)
{
    int field = random_between(state, least, most) + format->max_exponent;
    field = field < 0 ? 0 : field;
    field = field > 2 * format->max_exponent ? 2 * format->max_exponent : field;
    unsigned sign = (unsigned)(random_bits(state) & 1) * signs_and_exponents(format) / 2;
    return in_binade(format, sign + (unsigned)field, state);
}

static double any_number(const struct number_format *format, uint64_t *state)
{
    return random_number(format, format->min_exponent - 1, format->max_exponent, state);
}

/* x, or a number from one ULP to a quarter of x away. */
static double near(const struct number_format *format, double x, uint64_t *state)
{
    return x + x * random_number(&number_formats[DOUBLE], -format->precision - 2, -3, state);
}

static double shaped_number(const struct number_format *format, uint64_t *state)
{
    double sign = random_bits(state) & 1 ? 1 : -1;
    switch (random_between(state, 0, 11)) {
    case 0:
    case 1:
        return near(format, sign, state);
    case 2:
        return near(format, random_between(state, -400, 400) / 2.0, state);
    case 3:
        return near(format, rint(random_number(format, 0, 20, state)) * (M_PI / 2), state);
    case 4: /* the whole range of exp2, and so of the other exponentials */
        return sign * (double)(random_bits(state) >> 11) * 0x1p-53 *
               (format->max_exponent + format->precision + 1);
    case 5: {
        int exponent = format->min_exponent - random_between(state, 1, format->precision - 1);
        return scaled(random_number(format, 0, 0, state), exponent);
    }
    case 6:
    case 7:
        return random_number(format, -format->precision - 4, format->precision + 12, state);
    default:
        return random_number(format, -4, 7, state);
    }
}

/* An exponent for which x^y is about in range. */
static double fitting_exponent(const struct number_format *format, double x, uint64_t *state)
{
    double octaves = random_between(state, 16 * (format->min_exponent - format->precision - 1),
                                    16 * (format->max_exponent + 2)) /
                     16.0;
    return is_ordinary(x) && fabs(x) != 1 ? octaves / log2(fabs(x)) : octaves;
}

static double second_integer(const struct math_rules *rules, double x, uint64_t *state)
{
    const struct number_format *format = rules->format;
    int choice = random_between(state, 0, 7), exponent = is_ordinary(x) ? exponent_of(x) : 0;
    if (choice == 0) {
        int32_t bits = (int32_t)random_bits(state);
        return bits >> random_between(state, 0, 24);
    }
    if (choice < 4)
        return random_between(state, -12, 12);
    if (rules->function->traits & MATH_RAISES)
        return fmax(fmin(rint(fitting_exponent(format, x, state)), CL_INT_MAX), CL_INT_MIN);
    int most = choice < 6 ? format->min_exponent : format->max_exponent + 1;
    return random_between(state, format->min_exponent - format->precision - 1, most) - exponent;
}

/* Two unrelated numbers mostly make one of them irrelevant. */
static double second_number(const struct math_rules *rules, double x, uint64_t *state)
{
    const struct number_format *format = rules->format;
    int choice = random_between(state, 0, 7), exponent = is_ordinary(x) ? exponent_of(x) : 0;
    if (choice == 0)
        return any_number(format, state);
    if (choice < 3)
        return shaped_number(format, state);
    if (rules->function->traits & MATH_RAISES) {
        double y = fitting_exponent(format, x, state);
        return x < 0 && choice > 3 ? rint(y) : y;
    }
    if (choice == 3)
        return near(format, random_bits(state) & 1 ? x : -x, state);
    if (choice == 4) /* a whole or a half quotient */
        return x / (random_between(state, 1, 600) / 2.0);
    int spread = choice == 5 ? 3 : format->precision + 3;
    return random_number(format, exponent - spread, exponent + spread, state);
}

/* For x * y + z: cancellation, and sums that a second rounding would change. */
static double third_number(const struct number_format *format, double product, uint64_t *state)
{
    int choice = random_between(state, 0, 3), reach = 2 * format->precision + 3;
    if (choice == 0 || !is_ordinary(product))
        return any_number(format, state);
    if (choice == 1)
        return near(format, -product, state);
    return random_number(format, exponent_of(product) - reach, exponent_of(product) + reach / 2,
                         state);
}

static void make_seeded(const struct math_inputs *inputs, uint64_t index, uint64_t *state,
                        uint64_t bits[3])
{
    const struct math_rules *rules = inputs->rules;
    const struct number_format *format = rules->format;
    const char *letters = rules->function->arguments;
    double x;
    if (index < inputs->exponents_end * SWEEP_BLOCK) {
        /* Neighbours lie far apart, and each round moves a binade on by one lane. */
        uint32_t place = (uint32_t)(index - inputs->edges_end * SWEEP_BLOCK);
        unsigned count = signs_and_exponents(format);
        place = rules->choice == MATH_ALIKE ? place / RUN : place + place / count;
        x = in_binade(format, place * 0x9e3779b1u & (count - 1), state);
    } else {
        x = shaped_number(format, state);
        x = fabs(x) > rules->most && isfinite(x) ? fmod(x, rules->most) : x;
    }
    bits[0] = number_from_real(format->type, x);
    if (!letters[1])
        return;
    x = number_real(format->type, bits[0]);
    if (letters[1] == 'i')
        bits[1] = (uint32_t)(int32_t)second_integer(rules, x, state);
    else
        bits[1] = number_from_real(format->type, second_number(rules, x, state));
    if (letters[2])
        bits[2] = number_from_real(
            format->type, third_number(format, x * number_real(format->type, bits[1]), state));
    /* The second argument gets every exponent too. */
    if (letters[1] == 'f' && !(rules->function->traits & MATH_RAISES) &&
        random_bits(state) % 4 == 0) {
        uint64_t first = bits[0];
        bits[0] = bits[1];
        bits[1] = first;
    }
}

static void make_edge(const struct math_inputs *inputs, uint32_t index, uint64_t *state,
                      uint64_t bits[3])
{
    uint32_t place = index % inputs->round_length;
    bool in_rounds = index < inputs->rounds_end;
    size_t count = argument_count(inputs);
    for (size_t i = 0; i < count; i++) {
        const struct math_edges *edges = &inputs->edges[i];
        unsigned choices = count > 1 && in_rounds ? edges->core : edges->count;
        bits[i] = edges->bits[in_rounds ? place % choices : (uint32_t)random_bits(state) % choices];
        place /= choices;
    }
}

/* Keeps the exponent within half the range, so that no product or quotient overflows. */
static uint64_t moved_inside(const struct number_format *format, uint64_t bits)
{
    double x = number_real(format->type, bits);
    if (!is_ordinary(x))
        return number_from_real(format->type, 1.25);
    int exponent = exponent_of(x);
    return number_from_real(format->type,
                            scaled(x, exponent % (format->max_exponent / 2) - exponent));
}

static void make_lanes(const struct math_inputs *inputs, uint64_t block, uint64_t *state,
                       void *const lanes[3], const number_type types[3])
{
    const struct math_rules *rules = inputs->rules;
    const char *letters = rules->function->arguments;
    bool is_edge = block < inputs->edges_end,
         is_alike = rules->choice == MATH_ALIKE || rules->choice == MATH_SPECIAL;
    uint64_t bits[3] = {0};
    for (EACH_LANE) {
        uint64_t index = block * SWEEP_BLOCK + i;
        if (is_edge)
            make_edge(inputs, (uint32_t)(is_alike ? index / RUN : index), state, bits);
        else if (is_alike && i % RUN)
            bits[0] ^= random_fraction(rules->format, state);
        else
            make_seeded(inputs, index, state, bits);
        for (size_t a = 0; letters[a]; a++) {
            if (rules->choice == MATH_INTERIOR && letters[a] == 'f')
                bits[a] = moved_inside(rules->format, bits[a]);
            number_store(types[a], lanes[a], i, bits[a]);
        }
    }
}

/* The first argument counts up, each input somewhere in its own step. The others stay in one
 * seeded binade for a block: a CPU device is much quicker when it can foresee its branches. */
static void make_even(const struct math_inputs *inputs, uint64_t block, uint64_t *state,
                      void *const lanes[3], const number_type types[3])
{
    const struct number_format *format = inputs->rules->format;
    const char *letters = inputs->rules->function->arguments;
    uint64_t step = inputs->step, start = (block - inputs->shaped_end) * SWEEP_BLOCK * step;
    sweep_count_up(lanes[0], BYTES(types[0]), start, step,
                   UINT64_MAX >> __builtin_clzll(step | 1) >> 1, random_bits(state));
    for (size_t a = 1; letters[a]; a++) {
        uint64_t within =
            letters[a] == 'i' ? UINT64_MAX : UINT64_MAX >> (format->bits - format->precision + 1);
        start = random_bits(state) & ~within;
        sweep_count_up(lanes[a], BYTES(types[a]), start, 0, within, random_bits(state));
    }
    if (letters[1] == 'i')
        for (EACH_LANE)
            ((int32_t *)lanes[1])[i] >>= 8 + block % 23;
}

void math_make_inputs(const struct math_inputs *inputs, uint64_t block, void *const lanes[3])
{
    const struct math_rules *rules = inputs->rules;
    size_t count = argument_count(inputs);
    number_type types[3] = {0};
    uint64_t state = inputs->seed + block * 0xd1342543de82ef95u;
    for (size_t a = 0; a < count; a++)
        types[a] = math_lane_type(rules->function->arguments[a], rules->format->type);

    /* Even bit patterns suit one float. Most doubles, and most pairs, only overflow or vanish. */
    bool is_even = (count == 1 && rules->format->bits <= 32) || block % 32 != 0;
    if (block >= inputs->shaped_end && is_even) {
        make_even(inputs, block, &state, lanes, types);
    } else {
        make_lanes(inputs, block, &state, lanes, types);
    }
    if (rules->form == MATH_SCALAR && count == 2)
        for (EACH_LANE)
            number_store(types[1], lanes[1], i, number_load(types[1], lanes[1], i - i % RUN));
}
