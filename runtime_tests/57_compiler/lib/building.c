/* The generator's random numbers, and the parts that it builds with. */
#include "generator.h"

/* splitmix64 */
cl_ulong gen_random(struct generator *g)
{
    cl_ulong x = g->random += 0x9e3779b97f4a7c15u;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9u;
    x = (x ^ x >> 27) * 0x94d049bb133111ebu;
    return x ^ x >> 31;
}

unsigned gen_below(struct generator *g, unsigned limit)
{
    gen_require(g, limit > 0);
    return (unsigned)(gen_random(g) % limit);
}

bool gen_chance(struct generator *g, unsigned percent)
{
    return gen_below(g, 100) < percent;
}

bool gen_has(const struct generator *g, enum feature feature)
{
    return g->features & WITH(feature);
}

struct node *gen_node(struct generator *g, enum kind kind, type_id type)
{
    gen_require(g, g->s->node_count < MOST_NODES);
    struct node *n = &g->s->nodes[g->s->node_count++];
    n->kind = kind;
    n->type = type;
    return n;
}

void gen_insert(struct generator *g, struct node *parent, unsigned position,
                const struct node *new_child)
{
    gen_require(g, parent->count < MOST_CHILDREN);
    for (unsigned i = parent->count++; i > position; i--)
        parent->children[i] = parent->children[i - 1];
    parent->children[position] = id_of(g->s, new_child);
}

struct node *gen_add(struct generator *g, struct node *parent, const struct node *new_child)
{
    gen_insert(g, parent, parent->count, new_child);
    return parent;
}

struct node *gen_literal(struct generator *g, type_id type, cl_ulong bits)
{
    struct node *n = gen_node(g, LITERAL, type);
    n->value = bits;
    return n;
}

struct node *gen_uint(struct generator *g, unsigned value)
{
    return gen_literal(g, UINT_TYPE, value);
}

struct node *gen_use(struct generator *g, unsigned variable)
{
    struct node *n = gen_node(g, VARIABLE, g->s->variables[variable].type);
    n->variable = (unsigned char)variable;
    return n;
}

struct node *gen_query(struct generator *g, enum query query)
{
    struct node *n = gen_node(g, QUERY, UINT_TYPE);
    n->form = query;
    return n;
}

struct node *gen_binary(struct generator *g, enum operation operation, struct node *a,
                        struct node *b)
{
    struct node *n = gen_node(g, OPERATION, operation >= FIRST_TEST ? INT_TYPE : a->type);
    n->form = operation;
    return gen_add(g, gen_add(g, n, a), b);
}

struct node *gen_assignment(struct generator *g, struct node *object, enum operation operation,
                            struct node *value)
{
    struct node *n = gen_node(g, ASSIGNMENT, 0);
    n->form = operation;
    return gen_add(g, gen_add(g, n, object), value);
}

struct node *gen_guarded(struct generator *g, struct node *condition, struct node *statement)
{
    struct node *n = gen_add(g, gen_node(g, IF, 0), condition);
    gen_add(g, n, gen_node(g, BLOCK, 0));
    gen_add(g, n, gen_node(g, BLOCK, 0));
    if (statement)
        gen_add(g, child(g->s, n, 1), statement);
    return n;
}

struct node *gen_barrier(struct generator *g, enum fence fence)
{
    struct node *n = gen_node(g, BARRIER, 0);
    n->form = fence;
    g->barriers_left--;
    g->functions[g->scope.function].has_barrier = true;
    return n;
}

type_id gen_type(struct generator *g, struct type type)
{
    gen_require(g, g->s->type_count < MOST_TYPES);
    return sample_add_type(g->s, type);
}

unsigned gen_variable(struct generator *g, struct variable variable, unsigned traits)
{
    unsigned id = g->s->variable_count++;
    gen_require(g, id < MOST_VARIABLES);
    variable.function = (unsigned char)g->scope.function;
    g->s->variables[id] = variable;
    g->traits[id] = (unsigned char)traits;
    return id;
}

void gen_make_visible(struct generator *g, unsigned variable)
{
    g->visible[g->scope.visible_count++] = (unsigned char)variable;
}

struct node *gen_declaration(struct generator *g, unsigned variable, struct node *initializer)
{
    struct node *n = gen_node(g, DECLARATION, 0);
    n->variable = (unsigned char)variable;
    gen_make_visible(g, variable);
    return initializer ? gen_add(g, n, initializer) : n;
}
