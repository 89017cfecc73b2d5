/* What the shrinker needs: a sequence judged by the model, and the edits that make it simpler. */
#include "sequence.h"

enum { SHOWN_BYTES = 16 };
enum edit { DROP_STEP, DROP_GATE, USE_FIRST_QUEUE, EDITS };

static struct sequence linked;

/* Links the sequence, and returns its scene without the objects and the kernel that it does not
 * use. */
static struct scene prepare(const struct sequence *generated)
{
    struct scene scene = sequence_scene(generated->features);
    bool used[NOWHERE + 1] = {false};
    sequence_link(&scene, generated, &linked);
    scene.features &= ~(unsigned)WITH_KERNEL;
    for (const struct step *step = linked.steps; step < linked.steps + linked.length; step++) {
        used[step->from.object] = used[step->to.object] = true;
        scene.features |= step->action == DO_KERNEL ? WITH_KERNEL : 0;
    }
    for (enum object o = OBJECTS; o--;) {
        used[scene.shapes[o].storage] |= used[o];
        if (!used[o])
            scene.shapes[o].name = NULL;
    }
    return scene;
}

static struct mismatch attempt(const void *generated)
{
    /* With no fork, all attempts are in one case, so they share their memory. */
    static unsigned char *got;
    const struct scene scene = prepare(generated);
    size_t size = sequence_memory_size(&scene), at = 0;
    if (!got && !(got = poclu_aligned_alloc(sizeof(cl_long16), 2 * size)))
        poclu_block("the test cannot get %zu bytes of host memory", 2 * size);
    unsigned char *want = got + size;

    sequence_model(&scene, &linked, want);
    sequence_run(&scene, &linked, got);
    if (memcmp(got, want, linked.length * scene.room) == 0)
        return (struct mismatch){0};
    while (got[at] == want[at])
        at++;
    size_t byte = at % scene.room, rest = scene.room - byte;
    return (struct mismatch){poclu_format("the commands give wrong data; in the host memory of "
                                          "step %zu, byte %zu is 0x%02x, want 0x%02x",
                                          at / scene.room, byte, got[at], want[at]),
                             got + at, want + at, rest < SHOWN_BYTES ? rest : SHOWN_BYTES};
}

/* Each kind of edit goes from the last step back, so that dropping one renumbers none that is left.
 */
static bool edit(void *generated, unsigned number)
{
    struct sequence *sequence = generated;
    unsigned index = LONGEST_GENERATED - 1 - number % LONGEST_GENERATED;
    struct step *step = &sequence->steps[index];
    if (index >= sequence->length)
        return false;
    const struct step before = *step;
    switch (number / LONGEST_GENERATED) {
    case DROP_STEP:
        memmove(step, step + 1, (--sequence->length - index) * sizeof *step);
        return true;
    case DROP_GATE:
        step->gated = false;
        return before.gated;
    default:
        step->queue = 0;
        return before.queue != 0;
    }
}

static const char *describe(const void *generated)
{
    const struct scene scene = prepare(generated);
    return sequence_text(&scene, &linked);
}

const struct shrinkable shrinkable_sequence = {.size = sizeof(struct sequence),
                                               .seconds = 10,
                                               .repeats = 7,
                                               .attempt = attempt,
                                               .edit = edit,
                                               .edit_count = EDITS * LONGEST_GENERATED,
                                               .describe = describe};
