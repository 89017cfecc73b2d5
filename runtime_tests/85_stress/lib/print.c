/* Lists the steps of a linked sequence for a failure's message. `make repro` gives them as C. */
#include "sequence.h"

static const char *triple(const size_t *sizes)
{
    return poclu_format("(%zu, %zu, %zu)", sizes[0], sizes[1], sizes[2]);
}

static const char *side_text(const struct scene *scene, const char *word, const struct side *side)
{
    if (side->object == NOWHERE)
        return "";
    const char *text = poclu_format(
        " %s %s at %s", word, side->object == HOST ? "host" : scene->shapes[side->object].name,
        triple(side->origin));
    if (side->row_pitch || side->slice_pitch)
        return poclu_format("%s with pitches %zu and %zu", text, side->row_pitch,
                            side->slice_pitch);
    return text;
}

static const char *step_text(const struct scene *scene, const struct step *step)
{
    static const char *const actions[] = {"transfer", "rectangle", "fill",   "kernel", "map",
                                          "unmap",    "migration", "marker", "barrier"};
    if (step->action == DO_MAKE_GATE)
        return "clCreateUserEvent";
    if (step->action == DO_FINISH)
        return poclu_format("clFinish on queue %u", step->queue);
    if (step->action > DO_MAKE_GATE)
        return poclu_format("%s for step %u",
                            step->action == DO_WAIT ? "clWaitForEvents" : "clSetUserEventStatus",
                            step->partner);

    const char *text = poclu_format("queue %u: %s%s", step->queue,
                                    step->blocking ? "blocking " : "", actions[step->action]);
    if (step->action == DO_UNMAP)
        text = poclu_format("%s of step %u", text, step->partner);
    else if (step->action == DO_MIGRATE)
        text = poclu_format("%s of %s", text, scene->shapes[step->to.object].name);
    else if (step->action < DO_UNMAP)
        text =
            poclu_format("%s of %s%s%s", text, triple(step->region),
                         side_text(scene, "from", &step->from), side_text(scene, "to", &step->to));
    for (unsigned j = 0; j < MOST_STEPS; j++)
        if (step->waits[j])
            text = poclu_format("%s, after step %u", text, j);
    return step->flush ? poclu_format("%s; clFlush", text) : text;
}

const char *sequence_text(const struct scene *scene, const struct sequence *linked)
{
    const char *text = poclu_format(
        "sizes and origins are in bytes, rows and slices%s",
        scene->features & WITH_OUT_OF_ORDER ? "; all queues but 0 are out of order" : "");
    if (scene->features & WITH_COMMAND_BUFFERS)
        text =
            poclu_format("%s; each copy, fill and kernel is in a command-buffer of its own", text);
    for (unsigned i = 0; i < linked->length; i++)
        text = poclu_format("%s\nstep %u: %s", text, i, step_text(scene, &linked->steps[i]));
    return text;
}
