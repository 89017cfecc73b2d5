/* Writes a linked sequence as C, for a report and for a reproducer, whose sequence_harness.c.in
 * defines the helpers. Step n has the host memory host[n], the event e[n] and the mapping p[n]. */
#include "sequence.h"

static const char *triple(const size_t *bytes, bool of_image)
{
    return poclu_format("XYZ(%zu, %zu, %zu)", bytes[0] / (of_image ? PIXEL : 1), bytes[1],
                        bytes[2]);
}

/* An origin in an image or of a rectangle, else an offset. */
static const char *place(const struct step *step, const struct side *side)
{
    bool of_image = sequence_is_image(side->object);
    return of_image || step->action == DO_RECTANGLE ? triple(side->origin, of_image)
                                                    : poclu_format("%zu", side->origin[0]);
}

static const char *size_text(const struct step *step)
{
    bool of_image = sequence_is_image(step->from.object) || sequence_is_image(step->to.object);
    return of_image || step->action == DO_RECTANGLE ? triple(step->region, of_image)
                                                    : poclu_format("%zu", step->region[0]);
}

static const char *kind_of(const struct side *side)
{
    return sequence_is_image(side->object) ? "Image" : "Buffer";
}

/* The places, the size and the pitches of a rectangle, in the order that all three calls take. */
static const char *rectangle(const struct step *step, const struct side *a, const struct side *b)
{
    return poclu_format("%s, %s, %s, %zu, %zu, %zu, %zu", place(step, a), place(step, b),
                        size_text(step), a->row_pitch, a->slice_pitch, b->row_pitch,
                        b->slice_pitch);
}

static const char *copy_text(const struct scene *scene, const struct step *step)
{
    const struct side *from = &step->from, *to = &step->to;
    const char *start = poclu_format("q%u, %s, %s", step->queue, scene->shapes[from->object].name,
                                     scene->shapes[to->object].name);
    if (step->action == DO_RECTANGLE)
        return poclu_format("CopyBufferRect(%s, %s", start, rectangle(step, from, to));
    bool from_image = sequence_is_image(from->object), to_image = sequence_is_image(to->object);
    if (from_image && !to_image)
        return poclu_format("CopyImageToBuffer(%s, %s, %s, %s", start, place(step, from),
                            size_text(step), place(step, to));
    return poclu_format("Copy%s%s(%s, %s, %s, %s", kind_of(from),
                        from_image == to_image ? "" : "ToImage", start, place(step, from),
                        place(step, to), size_text(step));
}

/* The call, from after "clEnqueue" up to its wait list. */
static const char *command_text(const struct scene *scene, const struct step *step, unsigned n)
{
    if (step->action >= DO_MARKER)
        return poclu_format("%sWithWaitList(q%u", step->action == DO_MARKER ? "Marker" : "Barrier",
                            step->queue);
    if (step->action == DO_KERNEL)
        return poclu_format("NDRangeKernel(q%u, mix_in, 1, NULL, %s, XYZ(1, 1, 1)", step->queue,
                            triple(step->region, false));
    if (step->from.object != HOST && step->to.object != HOST)
        return copy_text(scene, step);

    const struct side *own = sequence_object_side(step);
    bool reads = own == &step->from, of_image = sequence_is_image(own->object);
    const struct side *host = reads ? &step->to : &step->from;
    const char *name = scene->shapes[own->object].name, *way = reads ? "Read" : "Write";
    const char *start = poclu_format("q%u, %s", step->queue, name);
    const char *blocking = step->blocking ? "CL_TRUE" : "CL_FALSE";
    const char *part = poclu_format("%s, %s", place(step, own), size_text(step));
    switch (step->action) {
    case DO_FILL:
        if (of_image)
            return poclu_format("FillImage(%s, COLOUR(host[%u]), %s", start, n, part);
        return poclu_format("FillBuffer(%s, host[%u], %zu, %s", start, n, step->detail, part);
    case DO_MAP:
        return poclu_format("Map%s(%s, %s, CL_MAP_%s, %s%s", kind_of(own), start, blocking,
                            reads                          ? "READ"
                            : step->detail == CL_MAP_WRITE ? "WRITE"
                                                           : "WRITE_INVALIDATE_REGION",
                            part, of_image ? poclu_format(", &row[%u], &slice[%u]", n, n) : "");
    case DO_UNMAP:
        return poclu_format("UnmapMemObject(%s, p[%u]", start, step->partner);
    case DO_MIGRATE:
        return poclu_format("MigrateMemObjects(q%u, 1, &%s, %s", step->queue, name,
                            step->detail ? "CL_MIGRATE_MEM_OBJECT_HOST" : "0");
    case DO_RECTANGLE:
        return poclu_format("%sBufferRect(%s, %s, %s, host[%u]", way, start, blocking,
                            rectangle(step, own, host), n);
    default:
        return poclu_format("%s%s(%s, %s, %s%s, host[%u]", way, kind_of(own), start, blocking, part,
                            of_image ? poclu_format(", %zu, 0", host->row_pitch) : "", n);
    }
}

/* The host's use of a mapping. */
static const char *use_text(const struct step *map, unsigned n)
{
    const size_t *region = map->region;
    bool of_image = sequence_is_image(sequence_object_side(map)->object);
    const char *host = poclu_format("host[%u]", n), *mapped = poclu_format("p[%u]", n);
    if (of_image) {
        host = poclu_format("%s, %zu, %zu", host, region[0], region[0] * region[1]);
        mapped = poclu_format("%s, row[%u], slice[%u]", mapped, n, n);
    }
    bool reads = map->to.object == HOST;
    return poclu_format("%s(%s, %s, %s);\n", of_image ? "copy_rows" : "memcpy",
                        reads ? host : mapped, reads ? mapped : host,
                        of_image ? triple(region, false) : size_text(map));
}

/* What the host does just before the command. */
static const char *lead_in(const struct scene *scene, const struct step *steps, unsigned n)
{
    const struct step *step = &steps[n];
    if (step->action == DO_UNMAP)
        return use_text(&steps[step->partner], step->partner);
    if (step->action == DO_KERNEL)
        return poclu_format("set_arguments(mix_in, %s, %zu, %s, %zu, %zu);\n",
                            scene->shapes[step->to.object].name, step->to.origin[0],
                            scene->shapes[step->from.object].name, step->from.origin[0],
                            step->detail);
    if (step->action <= DO_MAP && step->from.object == HOST)
        return poclu_format("set_data(host[%u], %zu);\n", n, step->data_at);
    return "";
}

static const char *step_text(const struct scene *scene, const struct step *steps, unsigned n)
{
    const struct step *step = &steps[n];
    if (step->action == DO_MAKE_GATE)
        return poclu_format("e[%u] = MADE(clCreateUserEvent(context, &status));", n);
    if (step->action == DO_OPEN_GATE)
        return poclu_format("OK(clSetUserEventStatus(e[%u], CL_COMPLETE));", step->partner);
    if (step->action == DO_WAIT)
        return poclu_format("OK(clWaitForEvents(1, &e[%u]));", step->partner);
    if (step->action == DO_FINISH)
        return poclu_format("OK(clFinish(q%u));", step->queue);

    const char *waits = "";
    unsigned count = 0;
    for (unsigned j = 0; j < n; j++)
        if (step->waits[j])
            waits = poclu_format("%s%se[%u]", waits, count++ ? ", " : "", j);
    bool maps = step->action == DO_MAP;
    const char *text = poclu_format(
        "%s%s(clEnqueue%s, %u, %s, %s%s));", lead_in(scene, steps, n),
        maps ? poclu_format("p[%u] = MADE", n) : "OK", command_text(scene, step, n), count,
        count ? poclu_format("AFTER(%s)", waits) : "NULL",
        step->needs_event ? poclu_format("&e[%u]", n) : "NULL", maps ? ", &status" : "");
    return step->flush ? poclu_format("%s\nOK(clFlush(q%u));", text, step->queue) : text;
}

static const char *creation_text(const struct scene *scene, enum object o)
{
    static const char *const flags[] = {"CL_MEM_COPY_HOST_PTR", "CL_MEM_USE_HOST_PTR",
                                        "CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR"};
    const struct shape *shape = &scene->shapes[o];
    const size_t *extent = shape->extent;
    if (o >= FIRST_SUB)
        return poclu_format("SubBuffer(%s, 0, CL_BUFFER_CREATE_TYPE_REGION, REGION(%zu, %zu)",
                            scene->shapes[shape->storage].name, shape->start, extent[0]);
    const char *data = poclu_format("set_data(initial[%u], %u)", o, o * INITIAL_SHIFT);
    if (o <= BUFFER_C)
        return poclu_format("Buffer(context, %s, %zu, %s", flags[o], extent[0], data);
    return poclu_format("Image(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &rgba_uint8, "
                        "IMAGE(CL_MEM_OBJECT_IMAGE%dD, %zu, %zu, %zu), %s",
                        o == IMAGE_3D ? 3 : 2, extent[0] / PIXEL, extent[1], extent[2], data);
}

const char *sequence_text(const struct scene *scene, const struct sequence *linked)
{
    const char *text =
        scene->features & WITH_OUT_OF_ORDER ? "/* All queues but q0 are out of order. */\n" : "";
    for (enum object o = 0; o < OBJECTS; o++)
        if (scene->shapes[o].name)
            text = poclu_format("%scl_mem %s = MADE(clCreate%s, &status));\n", text,
                                scene->shapes[o].name, creation_text(scene, o));
    for (unsigned i = 0; i < linked->length; i++)
        text = poclu_format("%s%s%s", text, i ? "\n" : "", step_text(scene, linked->steps, i));
    return text;
}
