/*
 * The edits that make a sample simpler. Each keeps the types and the targets of jumps right, and is
 * taken back if the interpreter then finds a fault. So a shrunk kernel is as valid as the first.
 */
#include "interpreter.h"

struct edit {
    struct sample *s;
    const struct survey *survey;
    node_id id;
    struct node *node, *parent;
    unsigned variant;
};

/* ---- The launch ---- */

static bool lower(unsigned *number, unsigned to)
{
    bool is_lower = to < *number;
    *number = is_lower ? to : *number;
    return is_lower;
}

static bool flatten(struct launch *launch)
{
    if (launch->dimensions == 1)
        return false;
    launch->local[0] = launch->local[0] > 4 ? launch->local[0] : 4;
    for (launch->dimensions = 3; launch->dimensions > 1; launch->dimensions--) {
        launch->local[launch->dimensions - 1] = launch->groups[launch->dimensions - 1] = 1;
        launch->offset[launch->dimensions - 1] = 0;
    }
    return true;
}

static bool needs_newest_language(const struct sample *s, const struct survey *survey)
{
    for (unsigned id = 0; id < s->node_count; id++) {
        const struct node *n = &s->nodes[id];
        if (survey->sites[id].is_used &&
            (n->kind == COLLECTIVE || (n->kind == ATOMIC && n->value) ||
             type_of(s, n)->space == GENERIC))
            return true;
    }
    return false;
}

static bool clear(bool *option)
{
    bool was_set = *option;
    *option = false;
    return was_set;
}

/* The first edits of all. Each of the lower sizes is tried in each dimension. */
enum {
    FLATTEN,
    ONE_GROUP,
    NO_OFFSET = ONE_GROUP + 3,
    SMALLER_GROUP = NO_OFFSET + 3,
    OPTIMIZE = SMALLER_GROUP + 9,
    ANY_SIZE,
    OLD_LANGUAGE,
    LAUNCH_EDITS
};

static bool simplify_launch(struct sample *s, const struct survey *survey, unsigned number)
{
    static const unsigned sizes[] = {64, 4, 2};
    struct launch *launch = &s->launch;
    if (number == FLATTEN)
        return flatten(launch);
    if (number < NO_OFFSET)
        return lower(&launch->groups[number - ONE_GROUP], 1);
    if (number < SMALLER_GROUP)
        return lower(&launch->offset[number - NO_OFFSET], 0);
    if (number < OPTIMIZE)
        return lower(&launch->local[(number - SMALLER_GROUP) % 3],
                     sizes[(number - SMALLER_GROUP) / 3]);
    if (number == OLD_LANGUAGE)
        return !needs_newest_language(s, survey) && clear(&launch->newest_language);
    return clear(number == OPTIMIZE ? &launch->unoptimized : &launch->size_is_required);
}

/* ---- Statements ---- */

static bool is_in_list(const struct edit *e)
{
    return e->parent->kind == BLOCK || e->parent->kind == ARM || e->node->kind == ARM;
}

/* A variable that is used keeps its declaration, and a function the return that ends it. */
static bool remove_statement(const struct edit *e)
{
    const struct site *site = &e->survey->sites[e->id];
    bool ends_function = e->node->kind == JUMP && e->node->count &&
                         e->node->value == site->parent &&
                         e->parent->children[e->parent->count - 1] == e->id;
    bool is_needed = e->node->kind == DECLARATION && e->survey->uses[e->node->variable];
    if (!is_in_list(e) || is_needed || ends_function ||
        (site->depth < 2 ? site->depth : 2u) != e->variant)
        return false;
    sample_remove_child(e->parent, e->id);
    return true;
}

/* Leaves only one of its blocks. The node stays, since jumps may name it. */
static bool unwrap(const struct edit *e)
{
    struct node *n = e->node;
    if (n->kind == LOOP && e->variant == 0) {
        n->children[1] = n->children[LOOP_BODY];
        n->count = 2;
    } else if (n->kind == LOOP) {
        bool was_other = n->form != FOR_LOOP;
        n->form = FOR_LOOP;
        return was_other;
    } else if ((n->kind == IF || n->kind == SWITCH) && e->variant + 1 < n->count &&
               child(e->s, n, e->variant + 1)->count) {
        n->children[0] = n->children[e->variant + 1];
        n->count = 1;
        child(e->s, n, 0)->kind = BLOCK;
    } else {
        return false;
    }
    n->kind = BLOCK;
    return true;
}

/* ---- Expressions ---- */

static bool is_value(const struct edit *e)
{
    return e->node->kind < FIRST_STATEMENT && !e->survey->sites[e->id].is_object && !is_in_list(e);
}

static bool is_plain(const struct node *n)
{
    return n->kind == LITERAL || (n->kind == VARIABLE && n->type == UINT_TYPE) ||
           (n->kind == QUERY && !n->count);
}

/* First whole expressions, and then their parts. */
static bool make_literal(const struct edit *e)
{
    const struct type *type = type_of(e->s, e->node);
    bool is_whole = e->parent->kind >= FIRST_STATEMENT;
    if (!is_value(e) || type->shape != NUMBER || e->node->kind == LITERAL ||
        is_whole != (e->variant == 0) || (e->parent->kind == INDEX && e->node->kind == QUERY))
        return false;
    *e->node =
        (struct node){.kind = LITERAL,
                      .type = e->node->type,
                      .value = sample_small_value(type->scalar, e->parent->kind != INDEX &&
                                                                    e->parent->kind != QUERY)};
    return true;
}

static bool make_local_index(const struct edit *e)
{
    if (!is_value(e) || e->node->type != UINT_TYPE || is_plain(e->node) ||
        e->s->launch.dimensions > 1 || (e->node->kind == QUERY && e->node->form == LOCAL_ID))
        return false;
    *e->node = (struct node){.kind = QUERY, .type = UINT_TYPE, .form = LOCAL_INDEX};
    return true;
}

static const struct node *first_of_type(const struct sample *s, const struct node *n, type_id type)
{
    const struct node *found = n->type == type ? n : NULL;
    for (unsigned i = 0; !found && i < n->count; i++)
        found = first_of_type(s, child(s, n, i), type);
    return found;
}

static bool keep_operand(const struct edit *e)
{
    if (!is_value(e) || e->variant >= e->node->count || e->node->kind == QUERY)
        return false;
    const struct node *operand =
        first_of_type(e->s, child(e->s, e->node, e->variant), e->node->type);
    if (!operand || operand->kind == LITERAL)
        return false;
    *e->node = *operand;
    return true;
}

static bool inline_variable(const struct edit *e)
{
    const struct node *declaration = &e->s->nodes[e->survey->declarations[e->node->variable]];
    if (e->node->kind != VARIABLE || !is_value(e) || e->survey->uses[e->node->variable] > 1 ||
        !declaration->count)
        return false;
    const struct node *value = child(e->s, declaration, 0);
    if (value->kind == LIST || value->kind == CALL || value->kind == COLLECTIVE)
        return false;
    *e->node = *value;
    return true;
}

/* An output of a struct, a vector or a converted value becomes one of the part that it is made of.
 */
static bool narrow_output(const struct edit *e)
{
    struct sample *s = e->s;
    if (e->node->kind != ASSIGNMENT || child(s, e->node, 0)->kind != INDEX ||
        s->type_count == MOST_TYPES)
        return false;
    struct node *element = child(s, e->node, 0), *buffer = child(s, element, 0);
    struct node *stored = child(s, e->node, 1), *whole = stored;
    if (stored->kind == VARIABLE && e->survey->uses[stored->variable] == 1)
        whole = child(s, &s->nodes[e->survey->declarations[stored->variable]], 0);
    if (s->variables[buffer->variable].data != POISON_DATA || e->variant >= whole->count ||
        (whole->kind != LIST && whole->kind != VECTOR && whole->kind != CONVERSION) ||
        type_of(s, child(s, whole, e->variant))->shape == ARRAY)
        return false;

    *whole = *child(s, whole, e->variant);
    if (whole != stored)
        s->variables[stored->variable].type = whole->type;
    stored->type = element->type = whole->type;
    buffer->type = sample_add_type(s, (struct type){.shape = ARRAY, .element = whole->type});
    s->variables[buffer->variable].type = buffer->type;
    return true;
}

static bool cancel_address(const struct edit *e)
{
    if (e->node->kind != DEREFERENCE || child(e->s, e->node, 0)->kind != ADDRESS)
        return false;
    *e->node = *child(e->s, child(e->s, e->node, 0), 0);
    return true;
}

static bool shorten_list(const struct edit *e)
{
    if (e->node->kind != LIST || e->node->count == 1)
        return false;
    e->node->count = 1;
    return true;
}

/* ---- The order of the edits: those that remove the most come first. ---- */

static const struct pass {
    bool (*apply)(const struct edit *);
    unsigned variant;
} passes[] = {
    {remove_statement, 0}, {remove_statement, 1}, {remove_statement, 2}, {unwrap, 0},
    {unwrap, 1},           {make_literal, 0},     {shorten_list, 0},     {keep_operand, 0},
    {keep_operand, 1},     {keep_operand, 2},     {make_literal, 1},     {make_local_index, 0},
    {inline_variable, 0},  {cancel_address, 0},   {narrow_output, 0},    {narrow_output, 1},
    {narrow_output, 2},    {narrow_output, 3},    {narrow_output, 4}};

const unsigned sample_edit_count = LAUNCH_EDITS + POCLU_COUNT(passes) * MOST_NODES;

/* Only what this edit left unused goes with it, since a declaration alone may cause the failure. */
static bool is_left_over(const struct sample *s, const struct node *n, const struct survey *before,
                         const struct survey *now)
{
    if (n->kind == DECLARATION)
        return before->uses[n->variable] && !now->uses[n->variable] &&
               !(n->count && child(s, n, 0)->kind >= CALL);
    return n->kind == BLOCK && !n->count;
}

static void remove_leftovers(struct sample *s, const struct survey *before)
{
    struct survey survey;
    for (bool removed = true; removed;) {
        removed = false;
        sample_survey(s, &survey);
        for (unsigned id = 1; id < s->node_count; id++) {
            const struct node *n = &s->nodes[id];
            struct node *parent = &s->nodes[survey.sites[id].parent];
            if ((parent->kind == BLOCK || parent->kind == ARM) &&
                is_left_over(s, n, before, &survey)) {
                sample_remove_child(parent, (node_id)id);
                removed = true;
            }
        }
    }
}

/* From the last node back, so that a value's uses go before the statements that set it. */
static bool edit_node(struct sample *s, const struct survey *survey, unsigned number)
{
    const struct pass *pass = &passes[number / MOST_NODES];
    node_id id = (node_id)(MOST_NODES - 1 - number % MOST_NODES), parent = survey->sites[id].parent;
    const struct edit edit = {s, survey, id, &s->nodes[id], &s->nodes[parent], pass->variant};
    return parent && pass->apply(&edit);
}

bool sample_edit(void *sample, unsigned number)
{
    static struct sample before;
    struct sample *s = sample;
    struct survey survey;
    bool is_of_launch = number < LAUNCH_EDITS;
    number -= is_of_launch ? 0 : LAUNCH_EDITS;
    if (!is_of_launch && MOST_NODES - number % MOST_NODES > s->node_count)
        return false;
    sample_survey(s, &survey);
    before = *s;
    if (!(is_of_launch ? simplify_launch : edit_node)(s, &survey, number))
        return false;
    remove_leftovers(s, &survey);
    if (sample_find_fault(s).kind == NO_FAULT)
        return true;
    *s = before;
    return false;
}
