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
