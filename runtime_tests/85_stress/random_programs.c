/* Random commands over several objects and queues, linked by events, give what a model gives.
 * Specification: OpenCL_API.html#_execution_model */
#include "lib/command_buffers.h"
#include "lib/hold.h"
#include "lib/sequence.h"

#define PROGRAMS SIZED(40u, 4u)
enum { SPREAD = WITH_QUEUES | WITH_OUT_OF_ORDER, OBJECT_KINDS = WITH_SUB_BUFFERS | WITH_IMAGES };

/* What a driver gets wrong in one mix leaves the others to show the rest. */
static const struct mix {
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
    {"kernels_and_gates", WITH_KERNEL | WITH_GATES, SPREAD | WITH_RECTANGLES | WITH_IMAGES},
    {"command_buffers", WITH_COMMAND_BUFFERS | WITH_GATES,
     WITH_QUEUES | WITH_RECTANGLES | WITH_IMAGES},
    {"command_buffers_with_kernels", WITH_COMMAND_BUFFERS | WITH_KERNEL, WITH_QUEUES | WITH_GATES}};

static bool device_has(unsigned features)
{
    return (!(features & (WITH_GATES | WITH_RECTANGLES | WITH_SUB_BUFFERS | WITH_KERNEL)) ||
            poclu_since(110)) &&
           (!(features & WITH_IMAGES) || (poclu_since(120) && poclu_has("__opencl_c_images"))) &&
           (!(features & WITH_OUT_OF_ORDER) ||
            poclu_needs(hold_has_out_of_order(), "out-of-order queues")) &&
           (!(features & WITH_COMMAND_BUFFERS) || recording_allows(0));
}

int main(void)
{
    poclu_apart_start();
    for (const struct mix *mix = mixes; mix < mixes + POCLU_COUNT(mixes); mix++)
        CASE_IF(device_has(mix->needs), "%s", mix->name) {
            unsigned features = mix->needs;
            for (unsigned feature = 1; feature <= mix->if_present; feature *= 2)
                features |= device_has(feature) ? feature & mix->if_present : 0;
            if (features & WITH_COMMAND_BUFFERS)
                poclu_covers("cl_khr_command_buffer");
            struct scene scene = sequence_scene(features);
            struct sequence *generated = poclu_alloc(sizeof *generated);
            struct shrinkable kind = shrinkable_sequence;
            kind.seconds *= features & WITH_KERNEL ? 2 : 1; /* for the build */
            for (unsigned program = 0; program < PROGRAMS; program++) {
                sequence_generate(&scene, generated);
                check_and_shrink(&kind, generated);
            }
        }
    return poclu_done();
}
