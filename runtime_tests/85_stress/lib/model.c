/* What a sequence must do: its steps one after another, on host memory. */
#include "sequence.h"

/* Each step's host memory comes first, and then each object's storage. */
size_t sequence_memory_size(const struct scene *scene)
{
    return (MOST_STEPS + FIRST_SUB) * scene->room;
}

unsigned char *sequence_storage(const struct scene *scene, unsigned char *hosts, enum object object)
{
    const struct shape *shape = &scene->shapes[object];
    return hosts + (MOST_STEPS + shape->storage) * scene->room + shape->start;
}

void sequence_prepare(const struct scene *scene, const struct sequence *linked,
                      unsigned char *hosts)
{
    for (unsigned i = 0; i < linked->length; i++) {
        const struct step *step = &linked->steps[i];
        if (step->from.object == HOST)
            memcpy(hosts + i * scene->room, scene->data + step->data_at, scene->room);
        else
            memset(hosts + i * scene->room, POCLU_POISON, scene->room);
    }
    for (enum object o = 0; o < FIRST_SUB; o++)
        memcpy(sequence_storage(scene, hosts, o), scene->data + INITIAL_SHIFT * o, scene->room);
}

const struct side *sequence_object_side(const struct step *step)
{
    return step->from.object == HOST ? &step->to : &step->from;
}

static size_t offset_of(struct side side, const size_t *region, size_t y, size_t z)
{
    size_t row = side.row_pitch ? side.row_pitch : region[0];
    size_t slice = side.slice_pitch ? side.slice_pitch : row * region[1];
    return side.origin[0] + row * (side.origin[1] + y) + slice * (side.origin[2] + z);
}

void sequence_copy(unsigned char *to_bytes, struct side to, const unsigned char *from_bytes,
                   struct side from, const size_t *region)
{
    for (size_t row = 0; row < region[1] * region[2]; row++) {
        size_t y = row % region[1], z = row / region[1];
        memcpy(to_bytes + offset_of(to, region, y, z), from_bytes + offset_of(from, region, y, z),
               region[0]);
    }
}

static unsigned char *locate(const struct scene *scene, unsigned char *hosts, unsigned step,
                             struct side *side)
{
    if (side->object == HOST)
        return hosts + step * scene->room;
    if (sequence_is_image(side->object)) {
        side->row_pitch = scene->shapes[side->object].extent[0];
        side->slice_pitch = side->row_pitch * scene->shapes[side->object].extent[1];
    }
    return sequence_storage(scene, hosts, side->object);
}

/* Nothing may touch a mapped object, so a map has its whole effect at once. */
void sequence_model(const struct scene *scene, const struct sequence *linked, unsigned char *hosts)
{
    sequence_prepare(scene, linked, hosts);
    for (unsigned i = 0; i < linked->length; i++) {
        const struct step *step = &linked->steps[i];
        if (step->action > DO_MAP)
            continue;
        struct side from = step->from, to = step->to;
        const size_t *region = step->region;
        unsigned char *source = locate(scene, hosts, i, &from),
                      *target = locate(scene, hosts, i, &to);

        if (step->action == DO_FILL) {
            for (size_t row = 0; row < region[1] * region[2]; row++)
                for (size_t x = 0; x < region[0]; x += step->detail)
                    memcpy(target + offset_of(to, region, row % region[1], row / region[1]) + x,
                           source, step->detail);
        } else if (step->action == DO_KERNEL) {
            source += from.origin[0];
            target += to.origin[0];
            for (size_t x = 0; x < region[0]; x++)
                target[x] = (unsigned char)(3 * target[x] + source[x] + step->detail);
        } else {
            sequence_copy(target, to, source, from, region);
        }
    }
}
