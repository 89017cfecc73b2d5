/* Orders the steps that share storage, with as few events as the specification needs. */
#include "sequence.h"

struct linker {
    const struct scene *scene;
    struct sequence *out;
    /* follows[i][j]: step i cannot start before step j has ended. */
    bool follows[MOST_STEPS][MOST_STEPS];
    bool ended[MOST_STEPS];   /* as far as the host knows */
    bool pending[MOST_STEPS]; /* a gate that is shut, or a map with no unmap yet */
};

static bool is_command(const struct step *step)
{
    return step->action < DO_MAKE_GATE;
}

static bool share_storage(const struct scene *scene, struct side a, struct side b)
{
    return a.object < OBJECTS && b.object < OBJECTS &&
           scene->shapes[a.object].storage == scene->shapes[b.object].storage;
}

static bool conflict(const struct scene *scene, const struct step *a, const struct step *b)
{
    return is_command(a) && is_command(b) &&
           (share_storage(scene, a->to, b->to) || share_storage(scene, a->to, b->from) ||
            share_storage(scene, a->from, b->to));
}

static void add_with_forerunners(const struct linker *linker, bool *set, unsigned step)
{
    set[step] = true;
    for (unsigned j = 0; j < step; j++)
        set[j] |= linker->follows[step][j];
}

static unsigned append(struct linker *linker, struct step step)
{
    linker->out->steps[linker->out->length] = step;
    return linker->out->length++;
}

static unsigned append_call(struct linker *linker, enum action action, unsigned queue,
                            unsigned partner)
{
    return append(linker, (struct step){.action = action,
                                        .queue = queue,
                                        .partner = partner,
                                        .from.object = NOWHERE,
                                        .to.object = NOWHERE});
}

/* The host opens them all before it blocks, since a driver may run everything in one line. */
static void open_gates(struct linker *linker, unsigned most)
{
    for (unsigned i = linker->out->length; most && i--;)
        if (linker->pending[i] && linker->out->steps[i].action == DO_MAKE_GATE) {
            linker->pending[i] = false;
            append_call(linker, DO_OPEN_GATE, 0, i);
            most--;
        }
}

static void wait_for(struct linker *linker, unsigned command)
{
    if (linker->ended[command])
        return;
    open_gates(linker, MOST_STEPS);
    append_call(linker, DO_WAIT, 0, command);
    linker->out->steps[command].needs_event = true;
    add_with_forerunners(linker, linker->ended, command);
}

/* Waits through the latest marker that will do, to put markers to the test. */
static void depend(struct linker *linker, unsigned step, unsigned on)
{
    struct step *steps = linker->out->steps;
    unsigned through = on;
    for (unsigned k = on + 1; k < step; k++)
        if (steps[k].action == DO_MARKER && linker->follows[k][on])
            through = k;
    steps[step].waits[through] = steps[through].needs_event = true;
    steps[through].flush |=
        is_command(&steps[through]) && steps[through].queue != steps[step].queue;
    add_with_forerunners(linker, linker->follows[step], through);
}

static void append_command(struct linker *linker, struct step step)
{
    const struct step *steps = linker->out->steps;
    unsigned gate = step.gated ? append_call(linker, DO_MAKE_GATE, 0, 0) : 0;
    if (step.blocking)
        open_gates(linker, MOST_STEPS);
    unsigned i = append(linker, step);
    bool in_order = !(linker->scene->features & WITH_OUT_OF_ORDER) || step.queue == 0;
    /* With a wait list, a marker or a barrier waits for that alone. */
    bool follows_all = in_order || (step.action >= DO_MARKER && !step.gated);

    memcpy(linker->follows[i], linker->ended, sizeof linker->ended);
    for (unsigned j = 0; j < i; j++)
        if (is_command(&steps[j]) && steps[j].queue == step.queue &&
            (follows_all || steps[j].action == DO_BARRIER))
            add_with_forerunners(linker, linker->follows[i], j);
    for (unsigned j = i; j--;)
        if (!linker->follows[i][j] && conflict(linker->scene, &step, &steps[j]))
            depend(linker, i, j);
    if (step.gated) {
        linker->pending[gate] = true;
        depend(linker, i, gate);
    }
    linker->pending[i] = step.action == DO_MAP;
    /* Early revisions let a blocking write return as soon as it has taken the data. */
    if (step.blocking && (step.action == DO_MAP || step.to.object == HOST))
        add_with_forerunners(linker, linker->ended, i);
}

/* Ends the maps that stand in the way of a step, or with NULL all of them. */
static void unmap_before(struct linker *linker, const struct step *step)
{
    for (unsigned i = 0; i < linker->out->length; i++) {
        const struct step *map = &linker->out->steps[i];
        if (!linker->pending[i] || map->action != DO_MAP ||
            (step && !conflict(linker->scene, step, map)))
            continue;
        linker->pending[i] = false;
        wait_for(linker, i);
        append_command(linker, (struct step){.action = DO_UNMAP,
                                             .queue = map->queue,
                                             .from = map->from,
                                             .to = map->to,
                                             .partner = i});
    }
}

static void finish(struct linker *linker, unsigned queue)
{
    open_gates(linker, MOST_STEPS);
    unsigned end = append_call(linker, DO_FINISH, queue, 0);
    for (unsigned j = 0; j < end; j++)
        if (is_command(&linker->out->steps[j]) && linker->out->steps[j].queue == queue)
            add_with_forerunners(linker, linker->ended, j);
}

void sequence_link(const struct scene *scene, const struct sequence *generated,
                   struct sequence *linked)
{
    struct linker linker = {.scene = scene, .out = linked};
    unsigned latest = MOST_STEPS;
    linked->length = 0;

    for (const struct step *step = generated->steps; step < generated->steps + generated->length;
         step++) {
        if (is_command(step)) {
            unmap_before(&linker, step);
            append_command(&linker, *step);
            latest = linked->length - 1;
        } else if (step->action == DO_OPEN_GATE) {
            open_gates(&linker, 1);
        } else if (step->action == DO_FINISH) {
            finish(&linker, step->queue);
        } else if (latest < MOST_STEPS) {
            wait_for(&linker, latest);
        }
    }
    unmap_before(&linker, NULL);
    for (unsigned i = linked->length; i--;)
        if (is_command(&linked->steps[i]) && !linker.ended[i])
            finish(&linker, linked->steps[i].queue);
}
