/* The types of a sample, and the sizes of its objects. */
#include "sample.h"

static const unsigned widths[] = {1, 2, 3, 4, 8, 16};

const char *const sample_scalar_names[SCALARS] = {"char", "uchar", "short", "ushort", "int",
                                                  "uint", "long",  "ulong", "float",  "double"};

unsigned sample_scalar_size(enum scalar scalar)
{
    static const unsigned char sizes[SCALARS] = {1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
    return sizes[scalar];
}

type_id sample_number_type(enum scalar scalar, unsigned lanes)
{
    unsigned width = 0;
    while (widths[width] != lanes)
        width++;
    return (type_id)(1 + scalar * POCLU_COUNT(widths) + width);
}

void sample_add_number_types(struct sample *s)
{
    s->type_count = 1;
    for (enum scalar scalar = CHAR; scalar < SCALARS; scalar++)
        for (size_t i = 0; i < POCLU_COUNT(widths); i++) {
            unsigned size = sample_scalar_size(scalar) * (widths[i] == 3 ? 4 : widths[i]);
            s->types[s->type_count++] = (struct type){.shape = NUMBER,
                                                      .scalar = scalar,
                                                      .count = widths[i],
                                                      .size = size,
                                                      .alignment = size};
        }
}

static unsigned round_up(unsigned size, unsigned alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static void place_members(const struct sample *s, struct type *type)
{
    type->alignment = 1;
    for (unsigned i = 0; i < type->count; i++) {
        const struct type *member = &s->types[type->members[i]];
        unsigned alignment = type->packed ? 1 : member->alignment;
        type->offsets[i] = type->shape == UNION ? 0 : round_up(type->size, alignment);
        if (type->size < type->offsets[i] + member->size)
            type->size = type->offsets[i] + member->size;
        if (type->alignment < alignment)
            type->alignment = alignment;
    }
    if (type->asked_alignment > type->alignment)
        type->alignment = type->asked_alignment;
    type->size = round_up(type->size, type->alignment);
}

type_id sample_add_type(struct sample *s, struct type type)
{
    for (type_id id = 0; type.element && id < s->type_count; id++) {
        const struct type *old = &s->types[id];
        if (old->shape == type.shape && old->element == type.element && old->count == type.count &&
            old->space == type.space)
            return id;
    }
    if (type.shape == ARRAY) {
        type.size = type.count * s->types[type.element].size;
        type.alignment = s->types[type.element].alignment;
    } else if (type.shape != POINTER) {
        place_members(s, &type);
    }
    s->types[s->type_count] = type;
    return (type_id)s->type_count++;
}

enum scalar sample_scalar_at(const struct sample *s, type_id id, size_t offset)
{
    const struct type *type = &s->types[id];
    if (type->shape == ARRAY)
        return sample_scalar_at(s, type->element, offset % s->types[type->element].size);
    if (type->shape == NUMBER) {
        unsigned size = sample_scalar_size(type->scalar);
        return offset % size == 0 && offset / size < type->count ? type->scalar : SCALARS;
    }
    unsigned members = type->shape == UNION ? 1 : type->count;
    for (unsigned i = 0; i < members; i++)
        if (offset >= type->offsets[i] &&
            offset < type->offsets[i] + s->types[type->members[i]].size)
            return sample_scalar_at(s, type->members[i], offset - type->offsets[i]);
    return SCALARS;
}

size_t sample_group_size(const struct sample *s)
{
    return s->launch.local[0] * s->launch.local[1] * s->launch.local[2];
}

size_t sample_group_count(const struct sample *s)
{
    return s->launch.groups[0] * s->launch.groups[1] * s->launch.groups[2];
}

size_t sample_variable_size(const struct sample *s, unsigned variable)
{
    const struct variable *v = &s->variables[variable];
    const struct type *type = &s->types[v->type];
    if (type->shape != ARRAY || type->count)
        return type->size;
    size_t items = sample_group_size(s) * (v->space == LOCAL ? 1 : sample_group_count(s));
    return items * s->types[type->element].size;
}
