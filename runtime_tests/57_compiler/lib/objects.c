/* Generates expressions that name an object: a variable, or a path into one. */
#include "generator.h"

static bool is_wanted(const struct generator *g, type_id type, struct wish wish)
{
    return wish.type ? type == wish.type : g->s->types[type].shape == NUMBER;
}

/* A pointer into a union could break the aliasing rules, and one into a packed struct be unaligned.
 */
static bool contains(const struct generator *g, type_id outer, struct wish wish)
{
    const struct type *type = &g->s->types[outer];
    if (is_wanted(g, outer, wish))
        return true;
    if (type->element)
        return contains(g, type->element, wish);
    if (type->shape == NUMBER ||
        (wish.use == TO_POINT_AT && (type->shape == UNION || type->packed)))
        return false;
    for (unsigned i = 0; i < type->count; i++)
        if (contains(g, type->members[i], wish))
            return true;
    return false;
}

static bool suits(const struct generator *g, unsigned variable, struct wish wish)
{
    const struct variable *v = &g->s->variables[variable];
    const struct type *type = &g->s->types[v->type];
    unsigned traits = g->traits[variable];
    enum space space = type->shape == POINTER && v->type != wish.type ? type->space : v->space;
    if (!contains(g, v->type, wish))
        return false;
    if (wish.use == TO_READ)
        return !g->wants_uniform || traits & UNIFORM;
    if (wish.use == TO_WRITE)
        return space != CONSTANT && !(traits & READ_ONLY) &&
               !(traits & UNIFORM && g->scope.is_divergent);
    return (traits & ADDRESSABLE || type->shape == POINTER) &&
           (space == wish.space || (wish.space == GENERIC && space != CONSTANT));
}

struct node *gen_element(struct generator *g, struct node *array, struct node *index)
{
    return gen_add(g, gen_add(g, gen_node(g, INDEX, type_of(g->s, array)->element), array), index);
}

struct node *gen_own_element(struct generator *g, unsigned variable)
{
    struct node *index =
        gen_query(g, g->s->variables[variable].space == LOCAL ? LOCAL_INDEX : GLOBAL_INDEX);
    return gen_element(g, gen_use(g, variable), index);
}

static struct node *other_local_index(struct generator *g)
{
    struct node *own = gen_query(g, LOCAL_INDEX), *size = gen_query(g, GROUP_SIZE);
    switch (gen_below(g, 6)) {
    case 0:
        return gen_uint(g, 0);
    case 1:
        return gen_binary(g, SHIFT_RIGHT, own, gen_uint(g, 1));
    case 2:
        return gen_binary(g, SUBTRACT, gen_binary(g, SUBTRACT, size, gen_uint(g, 1)), own);
    case 3:
        return gen_binary(g, REMAINDER, gen_number(g, UINT_TYPE, 0), size);
    default:
        return gen_binary(g, REMAINDER, gen_binary(g, ADD, own, gen_uint(g, 1 + gen_below(g, 3))),
                          size);
    }
}

struct node *gen_other_element(struct generator *g, unsigned variable)
{
    struct node *index = other_local_index(g);
    if (g->s->variables[variable].space != LOCAL) {
        struct node *own = gen_query(g, GLOBAL_INDEX);
        index = gen_binary(g, ADD, gen_binary(g, SUBTRACT, own, gen_query(g, LOCAL_INDEX)), index);
    }
    return gen_element(g, gen_use(g, variable), index);
}

static struct node *shared_element(struct generator *g, unsigned variable, struct wish wish)
{
    bool is_exchanged = g->s->variables[variable].space == LOCAL || gen_has(g, GLOBAL_EXCHANGE);
    if (g->wants_uniform || (wish.use == TO_POINT_AT && gen_chance(g, 30)))
        return gen_element(g, gen_use(g, variable), gen_uint(g, 0));
    if ((is_exchanged || g->traits[variable] & READ_ONLY) &&
        gen_chance(g, wish.use == TO_READ ? 50 : 10))
        return gen_other_element(g, variable);
    return gen_own_element(g, variable);
}

static struct node *pointed_at(struct generator *g, struct node *pointer)
{
    const struct type *type = type_of(g->s, pointer);
    if (gen_chance(g, 60))
        return gen_add(g, gen_node(g, DEREFERENCE, type->element), pointer);
    if (type->space != PRIVATE && gen_chance(g, 50))
        return gen_element(g, pointer, gen_query(g, LOCAL_INDEX));
    return gen_element(g, pointer, gen_small(g, 2, false));
}

static struct node *member_of(struct generator *g, struct node *outer, struct wish wish)
{
    const struct type *type = type_of(g->s, outer);
    unsigned which = gen_below(g, type->count);
    while (!contains(g, type->members[which], wish))
        which = (which + 1) % type->count;
    struct node *n = gen_node(g, MEMBER, type->members[which]);
    n->value = which;
    return gen_add(g, n, outer);
}

struct node *gen_part_of(struct generator *g, unsigned variable, struct wish wish)
{
    struct node *n = gen_use(g, variable);
    while (!is_wanted(g, n->type, wish)) {
        const struct type *type = type_of(g->s, n);
        if (type->shape == POINTER)
            n = pointed_at(g, n);
        else if (type->shape != ARRAY)
            n = member_of(g, n, wish);
        else if (!type->count)
            n = shared_element(g, variable, wish);
        else if (gen_chance(g, 55))
            n = gen_element(g, n, gen_uint(g, gen_below(g, type->count)));
        else
            n = gen_element(g, n, gen_small(g, type->count, false));
    }
    return n;
}

/* The latest variables are the likeliest, so that few go unused. */
struct node *gen_object(struct generator *g, struct wish wish)
{
    unsigned candidates[MOST_VARIABLES], count = 0;
    for (unsigned i = 0; i < g->scope.visible_count; i++)
        if (suits(g, g->visible[i], wish))
            candidates[count++] = g->visible[i];
    if (!count)
        return NULL;
    unsigned one = gen_below(g, count), another = gen_below(g, count);
    return gen_part_of(g, candidates[one > another ? one : another], wish);
}

static struct node *address(struct generator *g, type_id pointer)
{
    const struct type *type = &g->s->types[pointer];
    struct node *object = gen_object(g, (struct wish){type->element, TO_POINT_AT, type->space});
    return object ? gen_add(g, gen_node(g, ADDRESS, pointer), object) : NULL;
}

struct node *gen_pointer(struct generator *g, type_id type)
{
    struct node *n = gen_chance(g, 25) ? gen_object(g, (struct wish){.type = type}) : NULL;
    n = n ? n : address(g, type);
    struct node *other = n && gen_chance(g, 25) ? address(g, type) : NULL;
    if (!other)
        return n;
    struct node *choice = gen_node(g, CHOICE, type);
    gen_add(g, choice, gen_condition(g, false));
    return gen_add(g, gen_add(g, choice, n), other);
}
