/* Shows a linked sequence as calls. Step n has the host memory host[n] and the event e[n]. */
#include "sequence.h"

static const char *triple(const size_t *bytes, bool of_image)
{
    return poclu_format("{%zu, %zu, %zu}", bytes[0] / (of_image ? PIXEL : 1), bytes[1], bytes[2]);
}

static const char *side_text(const struct scene *scene, const struct step *step, unsigned number,
                             const struct side *side)
{
    const char *name =
        side->object == HOST ? poclu_format("host[%u]", number) : scene->shapes[side->object].name;
    if (step->action == DO_RECTANGLE)
        return poclu_format("%s at %s pitches %zu %zu", name, triple(side->origin, false),
                            side->row_pitch, side->slice_pitch);
    if (sequence_is_image(side->object))
        return poclu_format("%s at %s", name, triple(side->origin, true));
    if (side->row_pitch)
        return poclu_format("%s pitch %zu", name, side->row_pitch);
    return side->origin[0] ? poclu_format("%s + %zu", name, side->origin[0]) : name;
}

static const char *transfer_name(const struct step *step)
{
    const char *from = sequence_is_image(step->from.object) ? "Image" : "Buffer";
    const char *to = sequence_is_image(step->to.object) ? "Image" : "Buffer";
    const char *rect = step->action == DO_RECTANGLE ? "Rect" : "";
    if (step->to.object == HOST)
        return poclu_format("Read%s%s", from, rect);
    if (step->from.object == HOST)
        return poclu_format("Write%s%s", to, rect);
    return strcmp(from, to) ? poclu_format("Copy%sTo%s", from, to)
                            : poclu_format("Copy%s%s", to, rect);
}

/* The call up to its wait list. */
static const char *command_text(const struct scene *scene, const struct step *step, unsigned number)
{
    const char *q = poclu_format("q%u%s", step->queue, step->blocking ? ", blocking" : "");
    if (step->action >= DO_MARKER)
        return poclu_format("%sWithWaitList(%s", step->action == DO_MARKER ? "Marker" : "Barrier",
                            q);

    const struct side *own = sequence_object_side(step);
    bool of_image = sequence_is_image(step->from.object) || sequence_is_image(step->to.object);
    const char *kind = of_image ? "Image" : "Buffer", *name = scene->shapes[own->object].name;
    const char *from = side_text(scene, step, number, &step->from),
               *to = side_text(scene, step, number, &step->to);
    const char *size = of_image || step->action == DO_RECTANGLE
                           ? triple(step->region, of_image)
                           : poclu_format("%zu", step->region[0]);
    const char *map_flag = step->detail == CL_MAP_READ    ? "READ"
                           : step->detail == CL_MAP_WRITE ? "WRITE"
                                                          : "WRITE_INVALIDATE_REGION";
    switch (step->action) {
    case DO_FILL:
        return poclu_format("Fill%s(%s, %s, size %s, pattern of %zu", kind, q, to, size,
                            step->detail);
    case DO_KERNEL:
        return poclu_format("NDRangeKernel(%s, mix_in(%s, %s, %zu), size %s", q, to, from,
                            step->detail, size);
    case DO_MAP:
        return poclu_format("Map%s(%s, %s, size %s, CL_MAP_%s", kind, q,
                            own == &step->to ? to : from, size, map_flag);
    case DO_UNMAP:
        return poclu_format("UnmapMemObject(%s, %s, p[%u]", q, name, step->partner);
    case DO_MIGRATE:
        return poclu_format("MigrateMemObjects(%s, %s, to the %s", q, name,
                            step->detail ? "host" : "device");
    default:
        return poclu_format("%s(%s, from %s, to %s, size %s", transfer_name(step), q, from, to,
                            size);
    }
}

static const char *step_text(const struct scene *scene, const struct step *step, unsigned number)
{
    unsigned partner = step->partner;
    if (step->action == DO_MAKE_GATE)
        return poclu_format("e[%u] = clCreateUserEvent(context);", number);
    if (step->action == DO_OPEN_GATE)
        return poclu_format("clSetUserEventStatus(e[%u], CL_COMPLETE);", partner);
    if (step->action == DO_WAIT)
        return poclu_format("clWaitForEvents(1, &e[%u]);", partner);
    if (step->action == DO_FINISH)
        return poclu_format("clFinish(q%u);", step->queue);

    const char *text = step->action == DO_MAP ? poclu_format("p[%u] = ", number) : "";
    if (step->action == DO_UNMAP)
        text = poclu_format(step->to.object == HOST ? "copy(from p[%u], to host[%u]);\n"
                                                    : "copy(from host[%u], to p[%u]);\n",
                            partner, partner);
    text = poclu_format("%sclEnqueue%s", text, command_text(scene, step, number));
    for (unsigned j = 0; j < number; j++)
        if (step->waits[j])
            text = poclu_format("%s, after e[%u]", text, j);
    if (step->needs_event)
        text = poclu_format("%s, &e[%u]", text, number);
    return poclu_format(step->flush ? "%s);\nclFlush(q%u);" : "%s);", text, step->queue);
}

const char *sequence_text(const struct scene *scene, const struct sequence *linked)
{
    static const char *const storage[] = {"CL_MEM_COPY_HOST_PTR", "CL_MEM_USE_HOST_PTR",
                                          "CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR"};
    const char *calls = "", *text = scene->features & WITH_OUT_OF_ORDER
                                        ? "/* All queues but q0 are out of order. */\n"
                                        : "";
    bool used[NOWHERE + 1] = {false};
    for (unsigned i = 0; i < linked->length; i++) {
        calls =
            poclu_format("%s%s%s", calls, i ? "\n" : "", step_text(scene, &linked->steps[i], i));
        used[linked->steps[i].from.object] = used[linked->steps[i].to.object] = true;
    }
    for (enum object o = FIRST_SUB; o < OBJECTS; o++)
        used[scene->shapes[o].storage] |= used[o];

    for (enum object o = 0; o < OBJECTS; o++) {
        const struct shape *shape = &scene->shapes[o];
        if (!used[o])
            continue;
        if (o >= FIRST_SUB)
            text = poclu_format("%s%s = clCreateSubBuffer(%s, origin %zu, size %zu);\n", text,
                                shape->name, scene->shapes[shape->storage].name, shape->start,
                                shape->extent[0]);
        else if (o > BUFFER_C)
            text = poclu_format("%s%s = clCreateImage(CL_RGBA, CL_UNSIGNED_INT8, size %s);\n", text,
                                shape->name, triple(shape->extent, true));
        else
            text = poclu_format("%s%s = clCreateBuffer(%s, size %zu);\n", text, shape->name,
                                storage[o], shape->extent[0]);
    }
    return poclu_format("%s%s", text, calls);
}
