#include "memory.h"

/* The accesses to a byte since the last barrier. Mixed ones count as writing. */
struct history {
    unsigned fences;
    unsigned short who;
    unsigned char how; /* 0 if there was none */
};
enum { SEVERAL = CL_USHRT_MAX };

/* Not from poclu_alloc(), since one case may interpret thousands of kernels. */
static void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory)
        FAIL("the interpreter cannot get %zu bytes of host memory", count * size);
    return memory;
}

static size_t position(const struct memory *m, struct place at)
{
    bool is_private = m->sample->variables[at.variable].space == PRIVATE;
    return at.offset + (is_private ? m->item * m->storage[at.variable].size : 0);
}

static cl_ulong initial_value(const struct sample *s, struct place at, enum scalar scalar)
{
    cl_ulong random = ((cl_ulong)s->data_seed << 32 | at.variable << 24) + at.offset;
    for (int round = 0; round < 3; round++)
        random = (random ^ random >> 31) * 0xbf58476d1ce4e5b9u;
    random ^= random >> 32;
    switch (s->variables[at.variable].data) {
    case RANDOM_DATA:
        return sample_some_value(scalar, random);
    case SMALL_DATA:
        return sample_small_value(scalar, 1 + (unsigned)(random % 4));
    case POISON_DATA:
        return CL_ULONG_MAX / 255 * POCLU_POISON;
    default:
        return 0;
    }
}

static void fill_argument(struct memory *m, unsigned variable)
{
    const struct variable *v = &m->sample->variables[variable];
    size_t copies = v->space == PRIVATE ? sample_group_size(m->sample) : 1;
    for (struct place at = {.variable = variable}; at.offset < m->storage[variable].size;
         at.offset++) {
        enum scalar scalar = sample_scalar_at(m->sample, v->type, at.offset);
        for (m->item = 0; scalar != SCALARS && m->item < copies; m->item++)
            memory_store(m, at, scalar, initial_value(m->sample, at, scalar));
    }
    m->item = 0;
}

static bool is_argument(const struct variable *v)
{
    return v->is_parameter && v->function == 0 && v->space != LOCAL;
}

struct memory *memory_create(const struct sample *s)
{
    struct memory *m = zeroed(1, sizeof *m);
    m->sample = s;
    sample_survey(s, &m->survey);
    for (unsigned id = 1; id < s->variable_count; id++) {
        if (!m->survey.uses[id] && !m->survey.declarations[id])
            continue;
        const struct variable *v = &s->variables[id];
        size_t size = sample_variable_size(s, id), copies = v->space ? 1 : sample_group_size(s);
        m->storage[id] = (struct storage){
            .size = size,
            .bytes = zeroed(copies, size + 1),
            .is_defined = zeroed(copies * size, sizeof(bool)),
            .by_items = zeroed(v->space == PRIVATE ? 0 : size, sizeof(struct history)),
            .by_groups = zeroed(v->space == GLOBAL ? size : 0, sizeof(struct history)),
            .pointers =
                zeroed(s->types[v->type].shape == POINTER ? copies : 0, sizeof(struct place))};
        if (is_argument(v))
            fill_argument(m, id);
    }
    return m;
}

void memory_destroy(struct memory *m)
{
    for (struct storage *storage = m->storage; storage < m->storage + MOST_VARIABLES; storage++) {
        free(storage->bytes);
        free(storage->is_defined);
        free(storage->by_items);
        free(storage->by_groups);
        free(storage->pointers);
    }
    free(m);
}

void memory_start_group(struct memory *m, unsigned group)
{
    m->group = group;
    m->fences[LOCAL]++;
    m->fences[GLOBAL]++;
    for (unsigned id = 1; id < m->sample->variable_count; id++) {
        const struct variable *v = &m->sample->variables[id];
        if (v->space == LOCAL && m->storage[id].size)
            memory_forget(m, (struct place){.variable = id}, m->storage[id].size);
        if (v->space == PRIVATE && is_argument(v))
            fill_argument(m, id);
    }
}

/* Several may read a byte, or apply the same atomic function to it. */
static bool is_ordered(struct history *history, unsigned fences, unsigned who, unsigned how)
{
    if (!history->how || history->fences != fences) {
        *history = (struct history){fences, (unsigned short)who, (unsigned char)how};
        return true;
    }
    if (history->how != how)
        history->how = WRITING;
    if (history->who != who)
        history->who = SEVERAL;
    return history->who != SEVERAL || history->how != WRITING;
}

bool memory_access(struct memory *m, struct place at, size_t size, unsigned how)
{
    const struct storage *storage = &m->storage[at.variable];
    enum space space = m->sample->variables[at.variable].space;
    if (space != LOCAL && space != GLOBAL)
        return true;
    for (size_t i = at.offset; i < at.offset + size; i++)
        if (!is_ordered(&storage->by_items[i], m->fences[space], m->item, how) ||
            (space == GLOBAL && !is_ordered(&storage->by_groups[i], 0, m->group, how)))
            return false;
    return true;
}

cl_ulong memory_decode(const struct sample *s, const unsigned char *bytes, enum scalar scalar)
{
    unsigned size = sample_scalar_size(scalar);
    cl_ulong bits = 0;
    for (unsigned i = 0; i < size; i++)
        bits = bits << 8 | bytes[s->big_endian ? i : size - 1 - i];
    return sample_wrap(scalar, bits);
}

bool memory_load(const struct memory *m, struct place at, enum scalar scalar, cl_ulong *bits)
{
    const struct storage *storage = &m->storage[at.variable];
    *bits = memory_decode(m->sample, storage->bytes + position(m, at), scalar);
    return !memchr(storage->is_defined + position(m, at), false, sample_scalar_size(scalar));
}

void memory_store(struct memory *m, struct place at, enum scalar scalar, cl_ulong bits)
{
    const struct storage *storage = &m->storage[at.variable];
    size_t size = sample_scalar_size(scalar), start = position(m, at);
    for (size_t i = 0; i < size; i++, bits >>= 8)
        storage->bytes[start + (m->sample->big_endian ? size - 1 - i : i)] = (unsigned char)bits;
    memset(storage->is_defined + start, true, size);
}

bool memory_copy(struct memory *m, struct place to, struct place from, size_t size)
{
    const struct storage *target = &m->storage[to.variable], *source = &m->storage[from.variable];
    memmove(target->bytes + position(m, to), source->bytes + position(m, from), size);
    memmove(target->is_defined + position(m, to), source->is_defined + position(m, from), size);
    return memchr(target->is_defined + position(m, to), true, size) != NULL;
}

void memory_forget(struct memory *m, struct place at, size_t size)
{
    memset(m->storage[at.variable].is_defined + position(m, at), false, size);
}
