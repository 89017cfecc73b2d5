/* Every image command refuses a wrong queue, image, origin or region. Each case breaks one rule. */
#include "lib/transfer.h"

enum rule { PAST_END, PAST_LAST_LAYER, ORIGIN_WRAPS, EMPTY, UNUSED_ORIGIN, UNUSED_REGION };

/* Drivers tend to have separate code for 1D buffer images, so those have separate cases. */
#define ONLY(type) (1u << (type))
static const struct {
    const char *name;
    enum rule first, last;
    unsigned types;
    int version;
} box_cases[] = {
    {"past_end", PAST_END, PAST_END, ~ONLY(ONE_D_BUFFER), 100},
    {"past_last_layer", PAST_LAST_LAYER, PAST_LAST_LAYER, ONLY(ONE_D_ARRAY) | ONLY(TWO_D_ARRAY),
     120},
    {"past_end.1d_buffer", PAST_END, PAST_END, ONLY(ONE_D_BUFFER), 120},
    {"origin_wraps", ORIGIN_WRAPS, ORIGIN_WRAPS, ONLY(TWO_D) | ONLY(THREE_D), 100},
    {"empty", EMPTY, EMPTY, ~ONLY(ONE_D_BUFFER), 120},
    {"unused_axis", UNUSED_ORIGIN, UNUSED_REGION, ~ONLY(ONE_D_BUFFER), 100},
    {"unused_axis.1d_buffer", UNUSED_ORIGIN, UNUSED_REGION, ONLY(ONE_D_BUFFER), 120},
};

static void check_box_rule(enum image_command command, enum rule rule,
                           const struct image_type *type)
{
    struct image image = image_make(type, RGBA8);
    unsigned first = rule >= UNUSED_ORIGIN     ? type->axes
                     : rule == PAST_LAST_LAYER ? type->axes - 1
                                               : 0;
    unsigned end = rule >= EMPTY ? 3 : type->axes - (rule == PAST_END && type->array);

    for (unsigned axis = first; axis < end; axis++) {
        struct transfer it = image_prepare(command, &image, image_whole(&image));
        if (rule == EMPTY || rule == UNUSED_REGION)
            it.region[axis] = rule == EMPTY ? 0 : 2;
        else
            it.origin[axis] = rule == ORIGIN_WRAPS ? SIZE_MAX : 1;
        /* If the driver accepts the command, the case ends before the access out of bounds. */
        if (poclu_since(110))
            it.gate = poclu_gate();
        it.host = poclu_alloc(2 * image_host_size(&image));
        poclu_trying("%s, axis %u", type->name, axis);
        if (rule == UNUSED_ORIGIN && axis == type->axes && poclu_has("cl_khr_mipmap_image"))
            CHECK_STATUS(image_enqueue(&it), CL_INVALID_VALUE, CL_INVALID_MIP_LEVEL);
        else
            CHECK_STATUS(image_enqueue(&it), CL_INVALID_VALUE);
        if (it.gate)
            CHECK_CL_ERROR(clSetUserEventStatus(it.gate, CL_COMPLETE));
    }
    CHECK_IMAGE(&image);
}

static void check_command(enum image_command command)
{
    const char *name = image_command_names[command];
    struct image image;
    struct transfer it;

#define BREAK(rule, version, change, code)                                             \
    CASE_IF(image_has_command(command) && poclu_since(version), "%s.%s", name, rule) { \
        image = image_make(&image_types[TWO_D], RGBA8);                                \
        it = image_prepare(command, &image, image_whole(&image));                      \
        change;                                                                        \
        CHECK_STATUS(image_enqueue(&it), code);                                        \
    }
    BREAK("null_queue", 100, it.queue = NULL, CL_INVALID_COMMAND_QUEUE)
    BREAK("null_image", 100, it.mem = NULL, CL_INVALID_MEM_OBJECT)
    BREAK("buffer_for_image", 100, it.mem = poclu_poisoned_buffer(4096), CL_INVALID_MEM_OBJECT)
    BREAK("foreign_image", 100, it.mem = image_foreign(&image), CL_INVALID_CONTEXT)
    BREAK("null_origin", 300, it.origin = NULL, CL_INVALID_VALUE)
    BREAK("null_region", 300, it.region = NULL, CL_INVALID_VALUE)

    for (size_t i = 0; i < POCLU_COUNT(box_cases); i++)
        CASE_IF(image_has_command(command) && poclu_since(box_cases[i].version), "%s.%s", name,
                box_cases[i].name)
            for (int type = 0; image_types[type].name; type++)
                for (enum rule rule = box_cases[i].first; rule <= box_cases[i].last; rule++)
                    if (box_cases[i].types & ONLY(type) && image_has(&image_types[type]))
                        check_box_rule(command, rule, &image_types[type]);
}

int main(void)
{
    REQUIRE_IMAGES();

    for (enum image_command command = 0; command < IMAGE_COMMAND_COUNT; command++)
        if (command != IMAGE_MAP_WRITE)
            check_command(command);
    return poclu_done();
}
