/* Generates values of a given type, and conditions. */
#include "generator.h"

static const enum operation comparisons[] = {LESS, AT_MOST, GREATER, AT_LEAST, EQUAL, UNEQUAL};

type_id gen_number_type(struct generator *g)
{
    return g->numbers[gen_below(g, g->number_count)];
}

type_id gen_value_type(struct generator *g)
{
    if (g->aggregate_count && gen_chance(g, 35)) {
        type_id type = g->aggregates[gen_below(g, g->aggregate_count)];
        if (g->s->types[type].shape != ARRAY)
            return type;
    }
    return gen_number_type(g);
}

static enum scalar any_scalar(struct generator *g)
{
    return g->s->types[gen_number_type(g)].scalar;
}

static struct node *any_literal(struct generator *g, type_id type)
{
    return gen_literal(g, type, sample_some_value(g->s->types[type].scalar, gen_random(g)));
}

/* An operator would turn such a type into int. It gets its values from casts and functions. */
static bool is_promoted(const struct type *type)
{
    return type->count == 1 && type->scalar < INT;
}

static bool is_available(const struct generator *g, enum operation operation,
                         const struct type *type)
{
    if (!(sample_operations[operation].domain & (is_float(type->scalar) ? ON_FLOATS : ON_INTEGERS)))
        return false;
    if (operation == DIVIDE || operation == REMAINDER)
        return gen_has(g, DIVISION) && !is_promoted(type);
    if (operation == POPCOUNT && g->target->c_version < 120)
        return false;
    return is_function(operation) ? gen_has(g, BUILT_INS) : !is_promoted(type);
}

enum operation gen_compound_operation(struct generator *g, type_id type)
{
    static const enum operation likely[] = {ADD,      ADD,      ADD, XOR,        XOR,
                                            SUBTRACT, MULTIPLY, OR,  SHIFT_RIGHT};
    enum operation operation = GEN_PICK(g, likely);
    const struct type *facts = &g->s->types[type];
    return facts->shape == NUMBER && is_available(g, operation, facts) ? operation : NO_OPERATION;
}

static unsigned selected_lane(enum selector selector, unsigned lane, unsigned lanes)
{
    return selector == LO ? lane : selector == HI ? lanes + lane : 2 * lane + (selector == ODD);
}

struct node *gen_swizzle(struct generator *g, struct node *vector, unsigned lanes, bool to_write)
{
    const struct type *from = type_of(g->s, vector);
    struct node *n = gen_node(g, SWIZZLE, sample_number_type(from->scalar, lanes));
    if (from->count == 2 * lanes && gen_chance(g, 60))
        n->form = (unsigned char)(LO + gen_below(g, 4));
    for (unsigned i = 0, taken = 0; i < lanes; i++) {
        unsigned lane = n->form ? selected_lane(n->form, i, lanes) : gen_below(g, from->count);
        while (to_write && taken >> lane & 1)
            lane = (lane + 1) % from->count;
        taken |= 1u << lane;
        n->value |= (cl_ulong)lane << 4 * i;
    }
    return gen_add(g, n, vector);
}

static struct node *converted(struct generator *g, struct node *operand, enum scalar to)
{
    const struct type *from = type_of(g->s, operand);
    if (from->scalar == to)
        return operand;
    if (operand->kind == LITERAL && !is_float(from->scalar) && operand->value < 128)
        return gen_literal(g, sample_number_type(to, from->count),
                           sample_small_value(to, (unsigned)operand->value));
    struct node *n = gen_node(g, CONVERSION, sample_number_type(to, from->count));
    if (!is_float(to) && gen_has(g, BUILT_INS) && gen_chance(g, 35))
        n->form = sample_scalar_size(to) == sample_scalar_size(from->scalar) && gen_chance(g, 60)
                      ? REINTERPRET
                      : SATURATE;
    return gen_add(g, n, operand);
}

struct node *gen_adapted(struct generator *g, struct node *number, type_id type)
{
    const struct type *to = &g->s->types[type];
    unsigned lanes = type_of(g->s, number)->count;
    if (lanes > 1 && lanes != to->count)
        number = gen_swizzle(g, number, to->count, false);
    number = converted(g, number, to->scalar);
    return number->type == type ? number : gen_add(g, gen_node(g, VECTOR, type), number);
}

static struct node *any_query(struct generator *g)
{
    static const enum query uniform[] = {GROUP_ID, LOCAL_SIZE, GLOBAL_SIZE, NUM_GROUPS,
                                         GLOBAL_OFFSET};
    static const enum query varying[] = {LOCAL_ID, LOCAL_ID, GLOBAL_ID, LOCAL_INDEX};
    enum query query =
        g->wants_uniform || gen_chance(g, 25) ? GEN_PICK(g, uniform) : GEN_PICK(g, varying);
    if (query == GLOBAL_OFFSET && !gen_has(g, OFFSETS))
        query = GROUP_ID;
    struct node *n = gen_query(g, query);
    if (query == LOCAL_INDEX)
        return n;
    if (gen_has(g, DIMENSIONS) && gen_chance(g, 15))
        return gen_add(g, n, gen_small(g, 3, false));
    return gen_add(g, n, gen_uint(g, gen_below(g, g->s->launch.dimensions)));
}

static struct node *leaf(struct generator *g, type_id type)
{
    unsigned dice = gen_below(g, 100);
    struct node *n = dice < 35 ? gen_object(g, (struct wish){.type = type}) : NULL;
    if (!n && dice < 68)
        n = gen_object(g, (struct wish){0});
    if (!n && dice < 80)
        n = any_query(g);
    return n ? gen_adapted(g, n, type) : any_literal(g, type);
}

static struct node *with_operands(struct generator *g, enum operation operation, type_id result,
                                  type_id operands, unsigned depth)
{
    struct node *n = gen_node(g, OPERATION, result);
    n->form = operation;
    for (unsigned i = 0; i < sample_operations[operation].operands; i++)
        gen_add(g, n,
                i && gen_chance(g, 25) ? any_literal(g, operands) : gen_number(g, operands, depth));
    return n;
}

static struct node *any_operation(struct generator *g, type_id type, unsigned depth)
{
    for (int tries = 0; tries < 8; tries++) {
        enum operation operation = ADD + gen_below(g, gen_chance(g, 30) ? 3 : FIRST_TEST - ADD);
        if (is_available(g, operation, &g->s->types[type]))
            return with_operands(g, operation, type, type, depth);
    }
    return gen_adapted(g, gen_number(g, UINT_TYPE, depth), type);
}

/* The type of a comparison of vectors. */
static type_id mask_type(const struct type *type)
{
    enum scalar scalar = type->scalar == FLOAT    ? INT
                         : type->scalar == DOUBLE ? LONG
                                                  : type->scalar & ~1u;
    return sample_number_type(scalar, type->count);
}

static struct node *vector_test(struct generator *g, type_id type, unsigned depth)
{
    const struct type *operands = &g->s->types[type];
    enum operation test =
        LESS + gen_below(g, (is_float(operands->scalar) ? LOGICAL_AND : OPERATIONS) - LESS);
    return with_operands(g, test, mask_type(operands), type, depth);
}

static struct node *choice(struct generator *g, type_id type, unsigned depth)
{
    struct node *n = gen_node(g, CHOICE, type);
    if (g->s->types[type].count > 1 && gen_chance(g, 50))
        gen_add(g, n, vector_test(g, type, depth / 2));
    else
        gen_add(g, n, gen_condition(g, false));
    gen_add(g, n, gen_number(g, type, depth));
    return gen_add(g, n, gen_number(g, type, depth));
}

static struct node *vector_of_parts(struct generator *g, type_id type, unsigned depth)
{
    static const unsigned widths[] = {1, 1, 1, 2, 4, 8};
    const struct type *whole = &g->s->types[type];
    struct node *n = gen_node(g, VECTOR, type);
    for (unsigned left = whole->count; left;) {
        unsigned lanes = GEN_PICK(g, widths);
        if (lanes > left || lanes == whole->count || (lanes == 1 && left > 8))
            continue;
        gen_add(g, n, gen_number(g, sample_number_type(whole->scalar, lanes), depth / 2));
        left -= lanes;
    }
    return n;
}

struct node *gen_number(struct generator *g, type_id type, unsigned depth)
{
    const struct type *facts = &g->s->types[type];
    unsigned dice = gen_below(g, 100);
    if (!depth-- || dice < 15)
        return leaf(g, type);
    if (dice < 27)
        return gen_adapted(g, gen_number(g, gen_number_type(g), depth + 1), type);
    if (dice < 31)
        return gen_adapted(
            g, facts->count > 1 ? vector_test(g, type, depth) : gen_condition(g, false), type);
    if (dice < 37 && !is_promoted(facts))
        return choice(g, type, depth);
    if (dice < 50 && facts->count > 1)
        return vector_of_parts(g, type, depth);
    return any_operation(g, type, depth);
}

struct node *gen_value(struct generator *g, type_id type, unsigned depth)
{
    enum shape shape = g->s->types[type].shape;
    if (shape == NUMBER)
        return gen_number(g, type, depth);
    return shape == POINTER ? gen_pointer(g, type) : gen_object(g, (struct wish){.type = type});
}

struct node *gen_initializer(struct generator *g, type_id type, bool of_literals)
{
    const struct type *facts = &g->s->types[type];
    if (facts->shape == NUMBER)
        return of_literals ? any_literal(g, type) : gen_number(g, type, gen_below(g, 2));
    struct node *n = gen_node(g, LIST, type);
    unsigned count = facts->shape == UNION ? 1 : facts->count;
    if (count > MOST_MEMBERS || gen_chance(g, 20))
        count = 1 + gen_below(g, count < MOST_MEMBERS ? count : MOST_MEMBERS);
    for (unsigned i = 0; i < count; i++)
        gen_add(g, n,
                gen_initializer(g, facts->shape == ARRAY ? facts->element : facts->members[i],
                                of_literals));
    return n;
}

struct node *gen_small(struct generator *g, unsigned limit, bool uniform)
{
    bool wanted_uniform = g->wants_uniform;
    g->wants_uniform |= uniform;
    struct node *n = gen_number(g, UINT_TYPE, gen_chance(g, 25));
    g->wants_uniform = wanted_uniform;
    if (n->kind == LITERAL || limit == 1)
        return gen_uint(g, (unsigned)(n->value % limit));
    return limit & (limit - 1) ? gen_binary(g, REMAINDER, n, gen_uint(g, limit))
                               : gen_binary(g, AND, n, gen_uint(g, limit - 1));
}

static struct node *condition(struct generator *g)
{
    unsigned dice = gen_below(g, 100);
    enum operation test = GEN_PICK(g, comparisons);
    if (dice < 10) {
        struct node *first = condition(g);
        return gen_binary(g, dice < 5 ? LOGICAL_AND : LOGICAL_OR, first, condition(g));
    }
    if (dice < 30)
        return gen_small(g, 2 + gen_below(g, 2), false);
    if (dice < 55) {
        struct node *item = g->wants_uniform ? gen_small(g, 4, true) : gen_query(g, LOCAL_INDEX);
        return gen_binary(g, test, item,
                          gen_chance(g, 60) ? gen_uint(g, gen_below(g, 3)) : gen_small(g, 4, true));
    }
    unsigned depth = gen_chance(g, 25);
    return with_operands(g, test, INT_TYPE, sample_number_type(any_scalar(g), 1), depth);
}

struct node *gen_condition(struct generator *g, bool uniform)
{
    bool wanted_uniform = g->wants_uniform;
    g->wants_uniform |= uniform;
    struct node *n = condition(g);
    g->wants_uniform = wanted_uniform;
    return n;
}

struct node *gen_false(struct generator *g, unsigned function)
{
    struct node *zero = gen_use(g, g->functions[function].zero);
    switch (gen_below(g, 4)) {
    case 0:
        return zero;
    case 1:
        return gen_binary(g, GREATER, zero, gen_uint(g, gen_below(g, 9)));
    case 2:
        return gen_binary(g, LESS, gen_query(g, LOCAL_INDEX), zero);
    default:
        return gen_binary(g, AND, gen_query(g, GLOBAL_INDEX), zero);
    }
}
