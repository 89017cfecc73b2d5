/* What a failure's message says about its sample. */
#include "trial.h"

enum { SHOWN_NUMBERS = 8 };

static const char *sizes_text(const struct launch *launch, const unsigned *sizes,
                              const unsigned *factors)
{
    const char *text = "";
    for (unsigned d = 0; d < launch->dimensions; d++)
        text = poclu_format("%s%s%u", text, d ? " x " : "", sizes[d] * (factors ? factors[d] : 1));
    return text;
}

static const char *argument_text(const struct memory *m, unsigned id)
{
    const struct variable *v = &m->sample->variables[id];
    const char *text = poclu_format("\n%c%u =", v->prefix, id);
    for (size_t at = 0, shown = 0; at < m->storage[id].size; at++) {
        enum scalar scalar = sample_scalar_at(m->sample, v->type, at);
        if (scalar == SCALARS)
            continue;
        if (shown++ == SHOWN_NUMBERS)
            return poclu_format("%s ...", text);
        text =
            poclu_format("%s %s", text,
                         sample_number_text(
                             scalar, memory_decode(m->sample, m->storage[id].bytes + at, scalar)));
    }
    return text;
}

const char *sample_description(const void *sample)
{
    const struct sample *s = sample;
    const struct launch *launch = &s->launch;
    const char *text = poclu_format(
        "%soptions \"%s\", global size %s, local size %s", sample_source(s), sample_options(s),
        sizes_text(launch, launch->local, launch->groups), sizes_text(launch, launch->local, NULL));
    if (launch->offset[0] || launch->offset[1] || launch->offset[2])
        text = poclu_format("%s, offset %s", text, sizes_text(launch, launch->offset, NULL));
    struct memory *m = memory_create(s);
    for (unsigned i = 0, id; (id = sample_parameter(s, 0, i)); i++)
        if (m->survey.uses[id] && s->variables[id].space != LOCAL &&
            s->variables[id].data != POISON_DATA)
            text = poclu_format("%s%s", text, argument_text(m, id));
    memory_destroy(m);
    return text;
}

static const char *barrier_text(const struct sample *s, const struct survey *survey, node_id id)
{
    while (id && s->nodes[id].kind != LOOP && s->nodes[id].kind != IF &&
           s->nodes[id].kind != SWITCH)
        id = survey->sites[id].parent;
    return !id ? "barrier" : s->nodes[id].kind == LOOP ? "barrier in loop" : "conditional barrier";
}

static bool is_endless(const struct sample *s, const struct survey *survey, const struct node *loop)
{
    for (unsigned id = 1; id < s->node_count; id++)
        if (survey->sites[id].is_used && s->nodes[id].kind == JUMP &&
            s->nodes[id].value == id_of(s, loop))
            return false;
    return child(s, loop, LOOP_CONDITION)->kind == LITERAL;
}

static const char *construct(const struct sample *s, const struct survey *survey,
                             const struct node *n)
{
    static const char *const by_kind[] = {[CALL] = "call",
                                          [COLLECTIVE] = "collective",
                                          [SWITCH] = "switch",
                                          [ATOMIC] = "atomic",
                                          [PRINT] = "printf"};
    static const char *const by_shape[] = {
        [STRUCT] = "struct", [UNION] = "union", [POINTER] = "pointer"};
    const struct type *type = type_of(s, n);
    if (n->kind == BARRIER)
        return barrier_text(s, survey, id_of(s, n));
    if (n->kind == LOOP)
        return is_endless(s, survey, n) ? "endless loop" : "loop";
    if (n->kind == JUMP && !n->count)
        return survey->sites[n->value].parent ? "jump" : "return";
    if (n->kind == ATOMIC && n->value)
        return "sub-group";
    if (by_kind[n->kind])
        return by_kind[n->kind];
    if (type->shape == NUMBER)
        return type->count > 1 ? "vector" : is_float(type->scalar) ? "float" : NULL;
    return by_shape[type->shape];
}

const char *sample_gist(const void *sample)
{
    static const char *const in_order[] = {"barrier",
                                           "conditional barrier",
                                           "barrier in loop",
                                           "collective",
                                           "sub-group",
                                           "loop",
                                           "endless loop",
                                           "switch",
                                           "jump",
                                           "return",
                                           "call",
                                           "printf",
                                           "atomic",
                                           "pointer",
                                           "struct",
                                           "union",
                                           "vector",
                                           "float"};
    const struct sample *s = sample;
    struct survey survey;
    const char *text = s->launch.unoptimized ? "-cl-opt-disable" : "";
    sample_survey(s, &survey);
    for (size_t i = 0; i < POCLU_COUNT(in_order); i++)
        for (unsigned id = 1; id < s->node_count; id++) {
            const char *name =
                survey.sites[id].is_used ? construct(s, &survey, &s->nodes[id]) : NULL;
            if (name && strcmp(name, in_order[i]) == 0) {
                text = poclu_format("%s%s%s", text, *text ? " + " : "", name);
                break;
            }
        }
    return *text ? text : "integers";
}
