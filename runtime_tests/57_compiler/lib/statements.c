/* Chooses statements, and generates those that hold no others. One that cannot be had adds nothing.
 */
#include "generator.h"

enum { DEEPEST = 5 };

static bool may_wait_for_group(const struct generator *g)
{
    return g->barriers_left > 0 && (!g->scope.is_divergent || g->scope.is_untaken);
}

/* ---- Data ---- */

static struct variable private_variable(type_id type)
{
    return (struct variable){.prefix = 'v', .type = type};
}

/* Only a variable that lasts as long as its function has its address taken, so no pointer dangles.
 */
void gen_declare(struct generator *g, struct node *block, type_id type)
{
    const struct type *facts = &g->s->types[type];
    struct variable v = private_variable(type);
    g->wants_uniform = facts->shape == NUMBER && !g->scope.is_divergent && gen_chance(g, 20);
    v.is_volatile = facts->shape == NUMBER && gen_has(g, QUALIFIERS) && gen_chance(g, 30);
    unsigned traits = g->wants_uniform                        ? UNIFORM
                      : g->scope.depth == 1 && !v.is_volatile ? ADDRESSABLE
                                                              : 0;
    struct node *value = facts->shape != ARRAY && gen_chance(g, 60) ? gen_value(g, type, 2) : NULL;
    if (!value)
        value = gen_initializer(g, type, false);
    g->wants_uniform = false;
    gen_add(g, block, gen_declaration(g, gen_variable(g, v, traits), value));
}

static void declaration(struct generator *g, struct node *block)
{
    gen_declare(g, block, gen_value_type(g));
}

static type_id any_pointer_type(struct generator *g)
{
    enum space space = gen_below(g, gen_has(g, GENERIC_POINTERS) ? GENERIC + 2 : GENERIC);
    return gen_type(g, (struct type){.shape = POINTER,
                                     .space = space < GENERIC ? space : GENERIC,
                                     .element = gen_value_type(g)});
}

static void pointer_statement(struct generator *g, struct node *block)
{
    for (int tries = 0; tries < 4; tries++) {
        type_id type = any_pointer_type(g);
        struct node *value = gen_pointer(g, type);
        if (!value)
            continue;
        struct node *old = gen_object(g, (struct wish){.type = type, .use = TO_WRITE});
        struct variable pointer = {.prefix = 'p', .type = type};
        gen_add(g, block,
                old ? gen_assignment(g, old, NO_OPERATION, value)
                    : gen_declaration(g, gen_variable(g, pointer, 0), value));
        return;
    }
}

static struct node *number_to_write(struct generator *g)
{
    struct node *object = gen_object(g, (struct wish){.use = TO_WRITE});
    gen_require(g, object != NULL);
    unsigned lanes = type_of(g->s, object)->count;
    if (lanes == 1 || gen_chance(g, 65))
        return object;
    return gen_swizzle(g, object, gen_chance(g, 50) ? 1 : lanes / 2, true);
}

/* Mostly keeps the old value in the new one, so that earlier mistakes reach the output. */
static struct node *update(struct generator *g, struct node *object, struct node *value)
{
    enum operation operation =
        gen_chance(g, 70) ? gen_compound_operation(g, object->type) : NO_OPERATION;
    return gen_assignment(g, object, operation, value);
}

void gen_add_use_of(struct generator *g, struct node *block, struct node *number)
{
    struct node *object = number_to_write(g);
    gen_add(g, block, update(g, object, gen_adapted(g, number, object->type)));
}

static void assignment(struct generator *g, struct node *block)
{
    struct node *object = number_to_write(g);
    g->wants_uniform = object->kind == VARIABLE && g->traits[object->variable] & UNIFORM;
    struct node *value = gen_number(g, object->type, gen_below(g, 4));
    g->wants_uniform = false;
    gen_add(g, block, update(g, object, value));
}

static void copy(struct generator *g, struct node *block)
{
    type_id type = gen_value_type(g);
    struct node *object = gen_object(g, (struct wish){.type = type, .use = TO_WRITE});
    struct node *value = gen_value(g, type, 0);
    if (object && value)
        gen_add(g, block, gen_assignment(g, object, NO_OPERATION, value));
}

/* ---- Work-groups ---- */

void gen_add_barrier(struct generator *g, struct node *block)
{
    if (may_wait_for_group(g))
        gen_add(g, block, gen_barrier(g, LOCAL_FENCE + gen_below(g, 3)));
}

/* A visible, writable variable in local or global memory, or 0. */
static unsigned shared_variable(struct generator *g,
                                bool (*suits)(const struct generator *, const struct variable *))
{
    unsigned start = gen_below(g, g->scope.visible_count);
    for (unsigned i = 0; i < g->scope.visible_count; i++) {
        unsigned id = g->visible[(start + i) % g->scope.visible_count];
        if (!(g->traits[id] & READ_ONLY) && suits(g, &g->s->variables[id]))
            return id;
    }
    return 0;
}

static bool is_for_exchange(const struct generator *g, const struct variable *v)
{
    const struct type *type = &g->s->types[v->type];
    return type->shape == ARRAY && !type->count &&
           (v->space == LOCAL || (v->space == GLOBAL && gen_has(g, GLOBAL_EXCHANGE)));
}

/* Each work-item writes its element and reads another's. The repair adds any further barrier. */
static void exchange(struct generator *g, struct node *block)
{
    unsigned array = shared_variable(g, is_for_exchange);
    if (!array || !may_wait_for_group(g))
        return;
    struct node *own = gen_own_element(g, array), *value = gen_value(g, own->type, 1);
    if (!value)
        return;
    gen_add(g, block, update(g, own, value));
    gen_add(g, block,
            gen_barrier(g, g->s->variables[array].space == LOCAL ? LOCAL_FENCE : GLOBAL_FENCE));
    struct node *other = gen_other_element(g, array);
    if (type_of(g->s, other)->shape == NUMBER) {
        gen_add_use_of(g, block, other);
    } else {
        gen_add(g, block,
                gen_declaration(g, gen_variable(g, private_variable(other->type), 0), other));
    }
}

static bool is_local_word(const struct generator *g, const struct variable *v)
{
    (void)g;
    return v->space == LOCAL && v->type == UINT_TYPE;
}

/* The old value is not used, since it depends on the order. Each global counter has its function.
 */
static void atomic(struct generator *g, struct node *block)
{
    static const enum operation operations[] = {ADD, MIN, MAX, SUBTRACT, AND, OR, XOR};
    unsigned which = gen_below(g, POCLU_COUNT(operations)),
             word = shared_variable(g, is_local_word);
    struct node *n = gen_node(g, ATOMIC, 0);
    if (word && gen_chance(g, 50))
        gen_add(g, n, gen_use(g, word));
    else if (g->scope.function == 0)
        gen_add(g, n, gen_element(g, gen_use(g, g->counters), gen_uint(g, which)));
    else
        return;
    n->form = operations[which];
    n->value = gen_has(g, SUB_GROUPS) && which < 3 && may_wait_for_group(g);
    gen_add(g, block, gen_add(g, n, gen_number(g, UINT_TYPE, 1)));
}

/* Puts the result of a call in a new variable, or in an old one. */
static void keep_result(struct generator *g, struct node *block, struct node *call)
{
    struct node *old = gen_object(g, (struct wish){.type = call->type, .use = TO_WRITE});
    if (old && old->kind == VARIABLE && g->s->variables[old->variable].space == PRIVATE &&
        gen_chance(g, 50))
        gen_add(g, block, gen_assignment(g, old, NO_OPERATION, call));
    else
        gen_add(g, block,
                gen_declaration(g, gen_variable(g, private_variable(call->type), 0), call));
}

static void collective(struct generator *g, struct node *block)
{
    if (!may_wait_for_group(g))
        return;
    struct node *n = gen_node(g, COLLECTIVE, UINT_TYPE);
    n->form = (unsigned char)gen_below(g, BROADCAST + 1);
    n->variable = (unsigned char)gen_variable(g, private_variable(UINT_TYPE), 0);
    g->barriers_left--;
    g->functions[g->scope.function].has_barrier = true;
    keep_result(g, block, gen_add(g, n, gen_number(g, UINT_TYPE, 1)));
}

static void call(struct generator *g, struct node *block)
{
    if (g->function_count == 1)
        return;
    unsigned which = 1 + gen_below(g, g->function_count - 1), parameter;
    const struct function *callee = &g->functions[which];
    if (callee->has_barrier && !may_wait_for_group(g))
        return;
    struct node *n = gen_node(g, CALL, g->s->variables[callee->result].type);
    n->value = which;
    n->variable = callee->result;
    gen_add(g, n, gen_use(g, g->functions[g->scope.function].zero));
    while ((parameter = sample_parameter(g->s, which, n->count))) {
        g->wants_uniform = g->traits[parameter] & UNIFORM;
        struct node *argument = gen_value(g, g->s->variables[parameter].type, 1);
        g->wants_uniform = false;
        if (!argument)
            return;
        gen_add(g, n, argument);
    }
    g->barriers_left -= 2 * callee->has_barrier;
    g->functions[g->scope.function].has_barrier |= callee->has_barrier;
    if (callee->result)
        keep_result(g, block, n);
    else
        gen_add(g, block, n);
}

static const struct statement {
    void (*add)(struct generator *, struct node *block);
    cl_ulong needs; /* any one of these */
    unsigned weight;
    bool nests;
} statements[] = {{assignment, CL_ULONG_MAX, 9, false},
                  {declaration, CL_ULONG_MAX, 1, false},
                  {copy, WITH(STRUCTS) | WITH(UNIONS), 3, false},
                  {pointer_statement, WITH(POINTERS), 4, false},
                  {gen_add_barrier, WITH(BARRIERS), 4, false},
                  {exchange, WITH(LOCAL_MEMORY) | WITH(GLOBAL_EXCHANGE), 3, false},
                  {atomic, WITH(ATOMICS), 3, false},
                  {collective, WITH(COLLECTIVES), 3, false},
                  {call, WITH(HELPERS), 6, false},
                  {gen_add_branch, WITH(BRANCHES), 5, true},
                  {gen_add_switch, WITH(SWITCHES), 2, true},
                  {gen_add_loop, WITH(LOOPS) | WITH(OTHER_LOOPS), 4, true},
                  {gen_add_jump, WITH(BREAKS) | WITH(GOTOS), 4, true},
                  {gen_add_early_return, WITH(RETURNS), 2, true},
                  {gen_add_untaken_path, WITH(UNTAKEN_PATHS), 3, true}};

/* Each kernel has a mix of its own. */
void gen_weigh_statements(struct generator *g)
{
    for (size_t i = 0; i < POCLU_COUNT(statements); i++) {
        bool is_allowed = statements[i].needs == CL_ULONG_MAX || statements[i].needs & g->features;
        g->statement_weights[i] = is_allowed ? statements[i].weight * (1 + gen_below(g, 3)) : 0;
    }
}

static const struct statement *choose_statement(struct generator *g)
{
    unsigned total = 0, which = 0;
    for (size_t i = 0; i < POCLU_COUNT(statements); i++)
        total += g->statement_weights[i];
    for (unsigned dice = gen_below(g, total); dice >= g->statement_weights[which]; which++)
        dice -= g->statement_weights[which];
    return &statements[which];
}

void gen_statements(struct generator *g, struct node *block, unsigned count)
{
    for (unsigned done = 0; done < count && (!done || g->statements_left > 0);) {
        const struct statement *statement = choose_statement(g);
        if (statement->nests && (g->scope.depth > DEEPEST || g->statements_left < 0))
            continue;
        const struct scope outer = g->scope;
        unsigned before = block->count;
        statement->add(g, block);
        if (statement->nests)
            g->scope = outer;
        if (block->count > before) {
            g->statements_left--;
            done++;
        }
    }
}
