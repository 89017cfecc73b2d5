/* Makes the scene, and random steps that are each valid on their own. */
#include "sequence.h"

enum { RANDOM_STEPS = LONGEST_GENERATED - FIRST_SUB, DATA_SHIFTS = 4096 };

struct scene sequence_scene(unsigned features)
{
    size_t alignment = (size_t)poclu_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
    size_t unit = alignment > 256 ? alignment : 256;
    struct scene scene = {features,
                          poclu_version(),
                          {{"buffer_a", BUFFER_A, 0, {4 * unit, 1, 1}},
                           {"buffer_b", BUFFER_B, 0, {3 * unit + 5, 1, 1}},
                           {"buffer_c", BUFFER_C, 0, {701, 1, 1}},
                           {"image_a", IMAGE_A, 0, {16 * PIXEL, 8, 1}},
                           {"image_b", IMAGE_B, 0, {7 * PIXEL, 11, 1}},
                           {"image_3d", IMAGE_3D, 0, {5 * PIXEL, 4, 3}},
                           {"sub_a1", BUFFER_A, unit, {2 * unit + 3, 1, 1}},
                           {"sub_a2", BUFFER_A, 2 * unit, {2 * unit, 1, 1}},
                           {"sub_b", BUFFER_B, unit, {unit + 17, 1, 1}}},
                          4 * unit,
                          poclu_pattern(4 * unit + DATA_SHIFTS, 0)};
    for (enum object o = IMAGE_A; o < OBJECTS; o++)
        if (!(features & (sequence_is_image(o) ? WITH_IMAGES : WITH_SUB_BUFFERS)))
            scene.shapes[o].name = NULL;
    if (features & WITH_IMAGES && !poclu_device_number(CL_DEVICE_IMAGE3D_MAX_DEPTH))
        scene.shapes[IMAGE_3D].name = NULL;
    return scene;
}

bool sequence_is_image(enum object object)
{
    return object >= IMAGE_A && object <= IMAGE_3D;
}

static size_t below(size_t limit)
{
    return (size_t)(poclu_random() % limit);
}

/* Both ends come up often, since most mistakes are made there. */
static size_t up_to(size_t most)
{
    size_t kind = below(4);
    return kind == 0 ? 0 : kind == 1 ? most : below(most + 1);
}

static enum object any_object(const struct scene *scene, bool or_image, enum object apart_from)
{
    for (;;) {
        enum object o = (enum object)below(OBJECTS);
        if (scene->shapes[o].name && (or_image || !sequence_is_image(o)) &&
            (apart_from >= OBJECTS ||
             scene->shapes[o].storage != scene->shapes[apart_from].storage))
            return o;
    }
}

static size_t bytes_in(const struct scene *scene, enum object object)
{
    return object < OBJECTS ? scene->shapes[object].extent[0] : scene->room;
}

/* A box where a side is an image, else a row of whole patterns or bytes. */
static void place_plainly(const struct scene *scene, struct step *step)
{
    struct side *sides[] = {&step->from, &step->to};
    bool boxed = sequence_is_image(step->from.object) || sequence_is_image(step->to.object);
    size_t most[3] = {boxed ? 8 * PIXEL : scene->room, boxed ? 4 : 1, boxed ? 2 : 1};
    size_t grain = boxed ? PIXEL : step->action == DO_FILL && step->detail > 1 ? step->detail : 1;

    for (int axis = 0; axis < 3; axis++) {
        size_t unit = axis ? 1 : grain;
        for (int s = 0; s < 2; s++) {
            enum object o = sides[s]->object;
            if (o < OBJECTS && sequence_is_image(o) == boxed &&
                scene->shapes[o].extent[axis] < most[axis])
                most[axis] = scene->shapes[o].extent[axis];
        }
        step->region[axis] = unit * (1 + up_to(most[axis] / unit - 1));
    }
    for (int s = 0; s < 2; s++) {
        enum object o = sides[s]->object;
        if (sequence_is_image(o)) {
            for (int axis = 0; axis < 3; axis++) {
                size_t unit = axis ? 1 : PIXEL;
                sides[s]->origin[axis] =
                    unit * up_to((scene->shapes[o].extent[axis] - step->region[axis]) / unit);
            }
        } else if (o < OBJECTS) {
            size_t size = step->region[0] * step->region[1] * step->region[2];
            sides[s]->origin[0] = grain * up_to((bytes_in(scene, o) - size) / grain);
        } else if (boxed && step->action == DO_TRANSFER && below(2)) {
            sides[s]->row_pitch = step->region[0] + PIXEL * below(4);
        }
    }
}

/* Small enough for the smallest buffer. */
static void place_rectangle(const struct scene *scene, struct step *step)
{
    struct side *sides[] = {&step->from, &step->to};
    size_t *region = step->region;
    region[0] = 1 + below(9);
    region[1] = 1 + below(4);
    region[2] = 1 + below(3);
    for (int s = 0; s < 2; s++) {
        size_t row = region[0] + below(4), slice = row * (region[1] + below(2));
        size_t slices = bytes_in(scene, sides[s]->object) / slice;
        sides[s]->row_pitch = row == region[0] && below(2) ? 0 : row;
        sides[s]->slice_pitch = slice == row * region[1] && below(2) ? 0 : slice;
        sides[s]->origin[0] = up_to(row - region[0]);
        sides[s]->origin[1] = up_to(slice / row - region[1]);
        sides[s]->origin[2] = up_to(slices - region[2]);
    }
}

static bool is_available(const struct scene *scene, enum action action)
{
    switch (action) {
    case DO_RECTANGLE:
        return scene->features & WITH_RECTANGLES;
    case DO_KERNEL:
        return scene->features & WITH_KERNEL;
    case DO_OPEN_GATE:
        return scene->features & WITH_GATES;
    case DO_FILL:
    case DO_MIGRATE:
    case DO_MARKER:
    case DO_BARRIER:
        return scene->version >= 120;
    default:
        return true;
    }
}

static void choose_operands(const struct scene *scene, struct step *step)
{
    bool or_image = step->action != DO_RECTANGLE && step->action != DO_KERNEL;
    enum object first = any_object(scene, or_image, NOWHERE);
    bool may_copy = step->action == DO_TRANSFER || step->action == DO_RECTANGLE;
    bool copies = step->action == DO_KERNEL || (may_copy && below(2));
    bool reads = (may_copy || step->action == DO_MAP) && below(2);
    enum object second = copies ? any_object(scene, or_image, first) : HOST;
    step->from.object = reads ? first : second;
    step->to.object = reads ? second : first;
    step->blocking = !copies && (may_copy || step->action == DO_MAP) && !below(6);

    if (step->action == DO_FILL)
        step->detail = sequence_is_image(first) ? PIXEL : (size_t)1 << below(7);
    else if (step->action == DO_KERNEL)
        step->detail = below(256);
    else if (step->action == DO_MIGRATE)
        step->detail = below(2) ? CL_MIGRATE_MEM_OBJECT_HOST : 0;
    else if (step->action == DO_MAP && reads)
        step->detail = CL_MAP_READ;
    else if (step->action == DO_MAP)
        step->detail =
            scene->version >= 120 && below(2) ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_WRITE;

    if (step->action == DO_RECTANGLE)
        place_rectangle(scene, step);
    else
        place_plainly(scene, step);
}

void sequence_generate(const struct scene *scene, struct sequence *made)
{
    static const enum action actions[] = {
        DO_TRANSFER,  DO_TRANSFER,  DO_TRANSFER,  DO_TRANSFER, DO_TRANSFER, DO_TRANSFER,
        DO_RECTANGLE, DO_RECTANGLE, DO_RECTANGLE, DO_FILL,     DO_FILL,     DO_KERNEL,
        DO_KERNEL,    DO_KERNEL,    DO_MAP,       DO_MAP,      DO_MIGRATE,  DO_MARKER,
        DO_BARRIER,   DO_OPEN_GATE, DO_WAIT,      DO_FINISH};
    unsigned queues = scene->features & WITH_QUEUES ? QUEUES : 1;

    made->features = scene->features;
    for (made->length = 0; made->length < RANDOM_STEPS;) {
        struct step step = {.action = actions[below(POCLU_COUNT(actions))]};
        if (!is_available(scene, step.action))
            continue;
        step.queue = (unsigned)below(queues);
        step.data_at = below(DATA_SHIFTS);
        step.from.object = step.to.object = NOWHERE;
        if (step.action <= DO_MIGRATE)
            choose_operands(scene, &step);
        step.gated = scene->features & WITH_GATES && step.action < DO_MAKE_GATE && !step.blocking &&
                     !below(5);
        made->steps[made->length++] = step;
    }
    for (enum object o = 0; o < FIRST_SUB; o++)
        if (scene->shapes[o].name) {
            struct step *read = &made->steps[made->length++];
            *read = (struct step){.action = DO_TRANSFER, .from.object = o, .to.object = HOST};
            read->queue = (unsigned)below(queues);
            memcpy(read->region, scene->shapes[o].extent, sizeof read->region);
        }
}
