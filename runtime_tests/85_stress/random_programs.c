/* Random commands over several objects and queues, linked by events, give what a model gives. */
#include "lib/hold.h"
#include "lib/sequence.h"

enum { PROGRAMS = 40, TRIES = 8 };

struct trial {
    struct scene scene;
    cl_command_queue queues[QUEUES];
    struct sequence generated, linked;
    unsigned char *got, *want;
    /* The latest run that went wrong. */
    struct sequence culprit;
    const char *complaint;
};

static bool fails(const struct sequence *generated, struct trial *t)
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
        t->complaint =
            poclu_format("the last of these calls returned %s", poclu_name(refusal.status));
        return true;
    }
    while (t->got[at] == t->want[at])
        at++;
    t->complaint = poclu_format("host[%zu][%zu] is 0x%02x, want 0x%02x, after these calls",
                                at / room, at % room, t->got[at], t->want[at]);
    return true;
}

/* A race need not show each time. */
static bool fails_sometimes(const struct sequence *generated, void *trial)
{
    for (int i = 0; i < TRIES; i++)
        if (fails(generated, trial))
            return true;
    return false;
}

static void run_programs(unsigned features)
{
    struct trial *t = poclu_alloc(sizeof *t);
    t->scene = sequence_scene(features);
    t->got = poclu_alloc(sequence_memory_size(&t->scene));
    t->want = poclu_alloc(sequence_memory_size(&t->scene));
    for (unsigned i = 0; i < QUEUES; i++)
        t->queues[i] = poclu_new_queue(
            i && features & WITH_OUT_OF_ORDER ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);

    for (unsigned program = 1; program <= PROGRAMS; program++) {
        poclu_trying("program %u of seed %llu", program, (unsigned long long)poclu_seed());
        sequence_generate(&t->scene, &t->generated);
        if (!fails(&t->generated, t))
            continue;
        sequence_shrink(&t->generated, fails_sometimes, t);
        FAIL("%s:\n%s", t->complaint, sequence_text(&t->scene, &t->culprit));
    }
}

int main(void)
{
    enum {
        SPREAD = WITH_QUEUES | WITH_OUT_OF_ORDER,
        OBJECT_KINDS = WITH_SUB_BUFFERS | WITH_IMAGES
    };
    /* What a driver gets wrong in one mix leaves the others to show the rest. */
    static const struct {
        const char *name;
        unsigned needs, if_present;
    } mixes[] = {
        {"one_queue", 0, WITH_RECTANGLES},
        {"several_queues", WITH_QUEUES, WITH_RECTANGLES},
        {"out_of_order", SPREAD, WITH_RECTANGLES},
        {"gates", WITH_GATES | WITH_QUEUES, WITH_RECTANGLES},
        {"gates_out_of_order", WITH_GATES | SPREAD, WITH_RECTANGLES},
        {"sub_buffers", WITH_SUB_BUFFERS, WITH_QUEUES},
        {"images", WITH_IMAGES, WITH_QUEUES},
        {"all_but_kernels", WITH_GATES, SPREAD | WITH_RECTANGLES | OBJECT_KINDS},
        {"kernels", WITH_KERNEL, WITH_QUEUES | WITH_SUB_BUFFERS},
        {"kernels_and_gates", WITH_KERNEL | WITH_GATES, SPREAD | WITH_RECTANGLES | WITH_IMAGES}};

    unsigned present = WITH_QUEUES;
    if (poclu_version() >= 110)
        present |= WITH_GATES | WITH_RECTANGLES | WITH_SUB_BUFFERS | WITH_KERNEL;
    if (poclu_version() >= 120 && poclu_has("__opencl_c_images"))
        present |= WITH_IMAGES;
    if (hold_has_out_of_order())
        present |= WITH_OUT_OF_ORDER;

    for (size_t i = 0; i < POCLU_COUNT(mixes); i++) {
        bool all_of_the_mix = (mixes[i].needs & ~present) == 0;
        CASE_IF(all_of_the_mix, "%s", mixes[i].name)
            run_programs(mixes[i].needs | (mixes[i].if_present & present));
    }
    return poclu_done();
}
