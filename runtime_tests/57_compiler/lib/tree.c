/* Finds what a sample's kernel uses, and where each node stands. */
#include "sample.h"

void sample_remove_child(struct node *parent, node_id which)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < parent->count; i++)
        if (parent->children[i] != which)
            parent->children[kept++] = parent->children[i];
    parent->count = (unsigned char)kept;
}

static node_id copy_tree(struct sample *s, struct node *old, node_id id)
{
    node_id copy = (node_id)s->node_count++;
    struct node *n = &s->nodes[copy];
    *n = old[id];
    /* An old statement keeps its new index for the jumps within it. */
    old[id].value = copy;
    if (n->kind == JUMP)
        n->value = old[n->value].value;
    for (unsigned i = 0; i < n->count; i++)
        n->children[i] = copy_tree(s, old, n->children[i]);
    return copy;
}

void sample_renumber(struct sample *s)
{
    static struct node old[MOST_NODES];
    memcpy(old, s->nodes, sizeof old);
    s->node_count = 1;
    s->constants = copy_tree(s, old, s->constants);
    for (unsigned function = 0; function < MOST_FUNCTIONS && s->bodies[function]; function++)
        s->bodies[function] = copy_tree(s, old, s->bodies[function]);
}

unsigned sample_parameter(const struct sample *s, unsigned function, unsigned position)
{
    for (unsigned v = 1; v < s->variable_count; v++)
        if (s->variables[v].is_parameter && s->variables[v].function == function && !position--)
            return v;
    return 0;
}

static bool first_child_is_object(const struct node *n, bool is_object)
{
    if (n->kind == INDEX || n->kind == MEMBER || n->kind == SWIZZLE)
        return is_object;
    return n->kind == ASSIGNMENT || n->kind == ATOMIC || n->kind == ADDRESS;
}

static void visit(const struct sample *s, struct survey *survey, node_id id, struct site site)
{
    const struct node *n = &s->nodes[id];
    site.is_used = true;
    survey->sites[id] = site;
    if (n->kind == DECLARATION)
        survey->declarations[n->variable] = id;
    else
        survey->uses[n->variable]++;
    if (n->kind == CALL && !survey->sites[s->bodies[n->value]].is_used)
        visit(s, survey, s->bodies[n->value], (struct site){0});

    for (unsigned i = 0; i < n->count; i++) {
        /* An unused parameter is left out of the source, with its arguments. */
        if (n->kind == CALL && !survey->uses[sample_parameter(s, (unsigned)n->value, i)])
            continue;
        struct site inner = {.parent = id,
                             .depth = site.depth + (n->kind > BLOCK),
                             .is_object = i == 0 && first_child_is_object(n, site.is_object)};
        visit(s, survey, n->children[i], inner);
    }
}

void sample_survey(const struct sample *s, struct survey *survey)
{
    memset(survey, 0, sizeof *survey);
    visit(s, survey, s->constants, (struct site){0});
    visit(s, survey, s->bodies[0], (struct site){0});
}
