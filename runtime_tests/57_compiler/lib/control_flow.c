/* Generates branches, loops and jumps. gen_statements() restores the scope after each of them. */
#include "generator.h"

static bool chooses_uniform(struct generator *g)
{
    return !gen_has(g, DIVERGENCE) || gen_chance(g, gen_has(g, BARRIERS) ? 55 : 25);
}

static void enclose(struct generator *g, const struct node *statement)
{
    g->scope.enclosing[g->scope.depth++] = id_of(g->s, statement);
}

/* Fills a nested block. Its variables end with it, so the last one goes into an outer one. */
static void fill(struct generator *g, struct node *block, unsigned most)
{
    unsigned outer_count = g->scope.visible_count;
    gen_statements(g, block, 1 + gen_below(g, most));
    if (g->scope.visible_count == outer_count)
        return;
    struct node *value = gen_part_of(g, g->visible[g->scope.visible_count - 1], (struct wish){0});
    g->scope.visible_count = outer_count;
    gen_add_use_of(g, block, value);
}

/* Starts an if statement, with both of its blocks empty. */
static struct node *open_if(struct generator *g, struct node *block)
{
    bool uniform = chooses_uniform(g);
    struct node *n = gen_guarded(g, gen_condition(g, uniform), NULL);
    g->scope.is_divergent |= !uniform;
    gen_add(g, block, n);
    return n;
}

static struct node *open_untaken_if(struct generator *g, struct node *block)
{
    struct node *condition = gen_false(g, g->scope.function);
    struct node *value = gen_chance(g, 40) ? gen_object(g, (struct wish){.type = UINT_TYPE}) : NULL;
    if (value)
        condition = gen_binary(g, EQUAL, value, gen_uint(g, 77777));
    struct node *n = gen_guarded(g, condition, NULL);
    g->scope.is_untaken = true;
    gen_add(g, block, n);
    return n;
}

void gen_add_branch(struct generator *g, struct node *block)
{
    struct node *n = open_if(g, block);
    enclose(g, n);
    fill(g, child(g->s, n, 1), 3);
    if (gen_chance(g, 35))
        fill(g, child(g->s, n, 2), 2);
}

static struct node *jump_out_of(struct generator *g, node_id statement)
{
    struct node *n = gen_node(g, JUMP, 0);
    n->value = statement;
    return n;
}

struct node *gen_return(struct generator *g)
{
    struct node *n = jump_out_of(g, g->scope.enclosing[0]);
    n->variable = g->functions[g->scope.function].result;
    if (!n->variable)
        return n;
    struct node *value = gen_value(g, g->s->variables[n->variable].type, 2);
    gen_require(g, value != NULL);
    return gen_add(g, n, value);
}

void gen_add_switch(struct generator *g, struct node *block)
{
    bool uniform = chooses_uniform(g), sparse = gen_chance(g, 20);
    unsigned arms = 2 + gen_below(g, 4), first = gen_below(g, arms),
             fallback = gen_below(g, arms + 2);
    struct node *selector = gen_small(g, arms + 1, uniform), *n = gen_node(g, SWITCH, 0);
    gen_add(g, block,
            gen_add(g, n, sparse ? gen_binary(g, MULTIPLY, selector, gen_uint(g, 100)) : selector));
    g->scope.is_divergent |= !uniform;
    enclose(g, n);
    for (unsigned i = 0; i < arms; i++) {
        struct node *arm = gen_node(g, ARM, 0);
        arm->value = (first + i) % arms * (sparse ? 100 : 1);
        arm->form = i == fallback;
        gen_add(g, n, arm);
        fill(g, arm, 2);
        if (gen_chance(g, 70))
            gen_add(g, arm, jump_out_of(g, id_of(g->s, n)));
    }
}

static struct node *empty_loop(struct generator *g)
{
    struct node *n = gen_node(g, LOOP, 0);
    for (enum loop_part part = LOOP_START; part <= LOOP_BODY; part++)
        gen_add(g, n, part == LOOP_CONDITION ? gen_literal(g, INT_TYPE, 1) : gen_node(g, BLOCK, 0));
    return n;
}

/* Gives a loop its counter, and returns the condition for going on. */
static struct node *count_turns(struct generator *g, struct node *loop, bool uniform)
{
    struct node *first = gen_uint(g, 0), *stride = gen_uint(g, 1);
    struct node *limit =
        gen_chance(g, 35) ? gen_uint(g, 1 + gen_below(g, 4)) : gen_small(g, 4, uniform);
    enum operation test = gen_chance(g, 60) ? LESS : AT_MOST, step = ADD;
    unsigned dice = gen_below(g, 100);
    if (dice < 20) { /* down */
        first = gen_binary(g, ADD, limit, gen_uint(g, 1));
        limit = gen_uint(g, 0);
        test = GREATER;
        step = dice < 10 ? SUBTRACT : SHIFT_RIGHT;
    } else if (dice < 28) { /* as in a scan */
        first = gen_uint(g, 1);
        limit = gen_query(g, GROUP_SIZE);
        step = SHIFT_LEFT;
    } else if (dice < 45 && !uniform) { /* the group shares some elements */
        first = gen_query(g, LOCAL_INDEX);
        stride = gen_query(g, GROUP_SIZE);
        limit = gen_binary(g, ADD, gen_query(g, GROUP_SIZE), limit);
    }
    enum scalar scalar = g->s->types[gen_number_type(g)].scalar;
    type_id type = sample_number_type(scalar < INT || is_float(scalar) ? UINT : scalar, 1);
    unsigned counter = gen_variable(g, (struct variable){.prefix = 'i', .type = type},
                                    READ_ONLY | (uniform ? UNIFORM : 0));
    gen_add(g, child(g->s, loop, LOOP_START),
            gen_declaration(g, counter, gen_adapted(g, first, type)));
    gen_add(g, child(g->s, loop, LOOP_STEP),
            gen_assignment(g, gen_use(g, counter), step, gen_adapted(g, stride, type)));
    return gen_binary(g, test, gen_use(g, counter), gen_adapted(g, limit, type));
}

void gen_add_loop(struct generator *g, struct node *block)
{
    bool uniform = chooses_uniform(g), is_other = gen_has(g, OTHER_LOOPS) && gen_chance(g, 60);
    struct node *n = empty_loop(g), *body = child(g->s, n, LOOP_BODY),
                *goes_on = count_turns(g, n, uniform);
    n->form = (unsigned char)(is_other ? gen_below(g, 3) : FOR_LOOP);
    gen_add(g, block, n);
    g->scope.is_divergent |= !uniform;
    enclose(g, n);
    enclose(g, body);
    fill(g, body, 4);
    if (is_other && n->form == FOR_LOOP) {
        struct node *stops = gen_add(g, gen_node(g, OPERATION, INT_TYPE), goes_on);
        stops->form = LOGICAL_NOT;
        struct node *exit = gen_guarded(g, stops, jump_out_of(g, id_of(g->s, n)));
        gen_insert(g, body, gen_below(g, body->count + 1), exit);
    } else {
        n->children[LOOP_CONDITION] = id_of(g->s, goes_on);
    }
}

/* The nearest loop, its body or a switch; with gotos, any statement. 0 if there is none. */
static node_id jump_target(struct generator *g)
{
    const struct scope *scope = &g->scope;
    if (scope->depth > 1 && gen_has(g, GOTOS) && gen_chance(g, 50))
        return scope->enclosing[1 + gen_below(g, scope->depth - 1)];
    for (unsigned i = scope->depth; gen_has(g, BREAKS) && --i;) {
        enum kind kind = g->s->nodes[scope->enclosing[i]].kind;
        if (kind == LOOP || kind == SWITCH || (kind == BLOCK && gen_chance(g, 50)))
            return scope->enclosing[i];
    }
    return 0;
}

void gen_add_jump(struct generator *g, struct node *block)
{
    node_id target = jump_target(g);
    if (!target)
        return;
    struct node *n = gen_has(g, UNTAKEN_PATHS) && gen_chance(g, 30) ? open_untaken_if(g, block)
                                                                    : open_if(g, block);
    if (gen_chance(g, 35))
        fill(g, child(g->s, n, 1), 2);
    gen_add(g, child(g->s, n, 1), jump_out_of(g, target));
}

/* A return that is taken hides all that follows, so in the kernel most are not. */
void gen_add_early_return(struct generator *g, struct node *block)
{
    bool is_taken = gen_chance(g, g->scope.function ? 70 : g->statements_left < 4 ? 50 : 12);
    struct node *n = is_taken ? open_if(g, block) : open_untaken_if(g, block);
    if (gen_chance(g, 30))
        fill(g, child(g->s, n, 1), 2);
    gen_add(g, child(g->s, n, 1), gen_return(g));
}

void gen_add_untaken_path(struct generator *g, struct node *block)
{
    struct node *path = child(g->s, open_untaken_if(g, block), 1);
    if (gen_chance(g, 40))
        fill(g, path, 2);
    if (gen_has(g, PRINTF) && gen_chance(g, 50))
        gen_add(g, path, gen_add(g, gen_node(g, PRINT, 0), gen_number(g, UINT_TYPE, 0)));
    if (gen_has(g, ENDLESS_LOOPS) && gen_chance(g, 50)) {
        struct node *endless = empty_loop(g);
        gen_add(g, path, endless);
        if (gen_chance(g, 30))
            fill(g, child(g->s, endless, LOOP_BODY), 2);
    } else if (gen_has(g, BARRIERS)) {
        gen_add_barrier(g, path);
    }
    if (!path->count)
        fill(g, path, 2);
}
