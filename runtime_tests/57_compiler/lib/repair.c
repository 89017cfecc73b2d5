/* Makes a draft valid, by one small change for each fault that the interpreter finds. */
#include "generator.h"

enum { MOST_REPAIRS = 200 };

struct repair {
    struct generator *g;
    struct survey survey;
    struct fault fault;
    struct node *node, *statement, *block;
    unsigned char earlier[MOST_NODES]; /* repairs of each node */
};

static unsigned position_in(const struct node *parent, node_id which)
{
    unsigned position = 0;
    while (parent->children[position] != which)
        position++;
    return position;
}

static unsigned function_of(const struct repair *r)
{
    node_id body = r->fault.statement;
    unsigned function = 0;
    while (r->survey.sites[body].parent)
        body = r->survey.sites[body].parent;
    while (r->g->s->bodies[function] != body)
        function++;
    return function;
}

static void guard_statement(struct repair *r, struct node *condition)
{
    unsigned position = position_in(r->block, r->fault.statement);
    r->block->children[position] = id_of(r->g->s, gen_guarded(r->g, condition, r->statement));
}

static void guard_operand(struct repair *r, unsigned which, enum operation operation,
                          struct node *by)
{
    struct node *guarded = gen_binary(r->g, operation, child(r->g->s, r->node, which), by);
    r->node->children[which] = id_of(r->g->s, guarded);
}

/* The last resort: a number becomes a literal, and anything else loses its statement. */
static void give_up(struct repair *r)
{
    const struct type *type = type_of(r->g->s, r->node);
    if (type->shape == NUMBER && r->node != r->statement &&
        !r->survey.sites[r->fault.node].is_object) {
        *r->node = (struct node){
            .kind = LITERAL, .type = r->node->type, .value = sample_small_value(type->scalar, 3)};
        return;
    }
    gen_require(r->g, r->statement->kind != DECLARATION && r->statement->kind != JUMP);
    sample_remove_child(r->block, r->fault.statement);
}

static void repair_operand(struct repair *r)
{
    struct node *n = r->node, *operand = child(r->g->s, n, 0);
    bool on_floats = is_float(type_of(r->g->s, operand)->scalar),
         is_first = !r->earlier[r->fault.node];
    if (n->kind == CONVERSION && !on_floats)
        guard_operand(r, 0, AND, gen_literal(r->g, operand->type, 127));
    else if (n->kind == CONVERSION && !is_float(type_of(r->g->s, n)->scalar))
        n->form = SATURATE;
    else if (n->kind == ASSIGNMENT)
        n->form = on_floats ? NO_OPERATION : XOR;
    else if (on_floats)
        give_up(r);
    else if (is_first && (n->form == DIVIDE || n->form == REMAINDER))
        guard_operand(r, 1, OR, gen_literal(r->g, n->type, 1));
    else if (is_first && n->form != NEGATE)
        for (unsigned i = 0; i < 2; i++)
            guard_operand(r, i, REMAINDER, gen_literal(r->g, n->type, 11));
    else
        n->form = n->form == NEGATE ? COMPLEMENT : XOR;
}

/* Indices into arrays are in bounds from the start, so this is a pointer's. */
static void repair_index(struct repair *r)
{
    r->node->kind = DEREFERENCE;
    r->node->count = 1;
}

static void repair_race(struct repair *r)
{
    struct generator *g = r->g;
    const struct node *outer = &g->s->nodes[r->survey.sites[id_of(g->s, r->block)].parent];
    bool in_loop_head = outer->kind == LOOP && r->block != child(g->s, outer, LOOP_BODY);
    unsigned earlier = r->earlier[r->fault.statement]++;
    if (!earlier && r->fault.whole_group && gen_has(g, BARRIERS) && !in_loop_head) {
        enum fence fence = r->fault.space == LOCAL ? LOCAL_FENCE : GLOBAL_FENCE;
        gen_insert(g, r->block, position_in(r->block, r->fault.statement), gen_barrier(g, fence));
    } else if (earlier < 2 && r->node->kind == ASSIGNMENT) {
        guard_statement(r, gen_binary(g, EQUAL, gen_query(g, LOCAL_INDEX), gen_uint(g, 0)));
    } else {
        give_up(r);
    }
}

static void repair_fault(struct repair *r)
{
    enum fault_kind kind = r->fault.kind;
    if (kind == BAD_OPERAND)
        repair_operand(r);
    else if (kind == OUT_OF_BOUNDS)
        repair_index(r);
    else if (kind == RACE || (kind == NO_VALUE && r->fault.space == LOCAL))
        repair_race(r);
    else if ((kind == PART_OF_GROUP || kind == MUST_NOT_RUN) && r->node == r->statement)
        guard_statement(r, gen_false(r->g, function_of(r)));
    else
        give_up(r);
    if (kind == BAD_OPERAND)
        r->earlier[r->fault.node]++;
}

void gen_repair(struct generator *g)
{
    struct repair r = {.g = g};
    for (int count = 0; (r.fault = sample_find_fault(g->s)).kind; count++) {
        gen_require(g, count < MOST_REPAIRS);
        sample_survey(g->s, &r.survey);
        r.node = &g->s->nodes[r.fault.node];
        r.statement = &g->s->nodes[r.fault.statement];
        r.block = &g->s->nodes[r.survey.sites[r.fault.statement].parent];
        repair_fault(&r);
    }
}
