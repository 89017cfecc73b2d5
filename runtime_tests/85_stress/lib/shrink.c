/* Cuts a failing sequence down, for as long as it still fails. */
#include "sequence.h"

struct shrinker {
    struct sequence *best, *trial;
    bool (*fails)(const struct sequence *, void *);
    void *context;
};

static bool keep_if_failing(const struct shrinker *shrinker)
{
    bool fails = shrinker->fails(shrinker->trial, shrinker->context);
    if (fails)
        *shrinker->best = *shrinker->trial;
    return fails;
}

static bool drop_runs_of(const struct shrinker *shrinker, unsigned count)
{
    struct sequence *trial = shrinker->trial;
    bool shrunk = false;
    for (unsigned first = 0; first + count <= shrinker->best->length;) {
        *trial = *shrinker->best;
        trial->length -= count;
        memmove(&trial->steps[first], &trial->steps[first + count],
                (trial->length - first) * sizeof *trial->steps);
        if (keep_if_failing(shrinker))
            shrunk = true;
        else
            first += count;
    }
    return shrunk;
}

/* Takes away what the failure does not need: a gate, or a queue other than the first. */
static bool simplify(const struct shrinker *shrinker, unsigned index)
{
    struct step *step = &shrinker->trial->steps[index];
    bool simpler = false;
    *shrinker->trial = *shrinker->best;
    if (step->gated) {
        step->gated = false;
        simpler = keep_if_failing(shrinker);
    }
    *shrinker->trial = *shrinker->best;
    if (step->queue) {
        step->queue = 0;
        simpler |= keep_if_failing(shrinker);
    }
    return simpler;
}

void sequence_shrink(struct sequence *generated, bool (*fails)(const struct sequence *, void *),
                     void *context)
{
    const struct shrinker shrinker = {generated, poclu_alloc(sizeof *generated), fails, context};
    for (bool shrunk = true; shrunk;) {
        shrunk = false;
        for (unsigned count = generated->length / 2; count; count /= 2)
            shrunk |= drop_runs_of(&shrinker, count);
        for (unsigned i = 0; i < generated->length; i++)
            shrunk |= simplify(&shrinker, i);
    }
}

struct scene sequence_narrow(const struct scene *scene, const struct sequence *linked)
{
    struct scene narrow = *scene;
    bool used[NOWHERE + 1] = {false};
    narrow.features &= ~(unsigned)WITH_KERNEL;
    for (const struct step *step = linked->steps; step < linked->steps + linked->length; step++) {
        used[step->from.object] = used[step->to.object] = true;
        narrow.features |= step->action == DO_KERNEL ? WITH_KERNEL : 0;
    }
    for (enum object o = OBJECTS; o--;) {
        used[scene->shapes[o].storage] |= used[o];
        if (!used[o])
            narrow.shapes[o].name = NULL;
    }
    return narrow;
}
