#include "trial.h"

#include "lib/hold.h"

enum { SPREAD = WITH_QUEUES | WITH_OUT_OF_ORDER, OBJECT_KINDS = WITH_SUB_BUFFERS | WITH_IMAGES };

/* What a driver gets wrong in one mix leaves the others to show the rest. */
const struct mix trial_mixes[] = {
    {"one_queue", 0, WITH_RECTANGLES},
    {"several_queues", WITH_QUEUES, WITH_RECTANGLES},
    {"out_of_order", SPREAD, WITH_RECTANGLES},
    {"gates", WITH_GATES | WITH_QUEUES, WITH_RECTANGLES},
    {"gates_out_of_order", WITH_GATES | SPREAD, WITH_RECTANGLES},
    {"sub_buffers", WITH_SUB_BUFFERS, WITH_QUEUES},
    {"images", WITH_IMAGES, WITH_QUEUES},
    {"all_but_kernels", WITH_GATES, SPREAD | WITH_RECTANGLES | OBJECT_KINDS},
    {"kernels", WITH_KERNEL, WITH_QUEUES | WITH_SUB_BUFFERS},
    {"kernels_and_gates", WITH_KERNEL | WITH_GATES, SPREAD | WITH_RECTANGLES | WITH_IMAGES},
    {NULL, 0, 0}};

unsigned trial_features(const struct mix *mix)
{
    unsigned present = WITH_QUEUES;
    if (poclu_version() >= 110)
        present |= WITH_GATES | WITH_RECTANGLES | WITH_SUB_BUFFERS | WITH_KERNEL;
    if (poclu_version() >= 120 && poclu_has("__opencl_c_images"))
        present |= WITH_IMAGES;
    if (hold_has_out_of_order())
        present |= WITH_OUT_OF_ORDER;
    return (mix->needs | mix->if_present) & present;
}

struct trial *trial_start(unsigned features)
{
    struct trial *t = poclu_alloc(sizeof *t);
    t->scene = sequence_scene(features);
    t->got = poclu_alloc(sequence_memory_size(&t->scene));
    t->want = poclu_alloc(sequence_memory_size(&t->scene));
    for (unsigned i = 0; i < QUEUES; i++)
        t->queues[i] = poclu_new_queue(
            i && features & WITH_OUT_OF_ORDER ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
    return t;
}

bool trial_fails(struct trial *t, const struct sequence *generated)
{
    poclu_progress(0, 0);
    sequence_link(&t->scene, generated, &t->linked);
    sequence_model(&t->scene, &t->linked, t->want);
    struct refusal refusal = sequence_run(&t->scene, &t->linked, t->queues, t->got);
    size_t room = t->scene.room, at = 0;
    if (refusal.status == CL_SUCCESS && memcmp(t->got, t->want, t->linked.length * room) == 0)
        return false;

    t->culprit = t->linked;
    if (refusal.status != CL_SUCCESS) {
        t->culprit.length = refusal.step + 1;
        t->wrong_at = SIZE_MAX;
        t->complaint =
            poclu_format("the last of these calls returned %s", poclu_name(refusal.status));
        return true;
    }
    while (t->got[at] == t->want[at])
        at++;
    t->wrong_at = at;
    t->complaint = poclu_format("host[%zu][%zu] is 0x%02x, want 0x%02x, after these calls",
                                at / room, at % room, t->got[at], t->want[at]);
    return true;
}
