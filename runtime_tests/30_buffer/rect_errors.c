/* The rectangular transfers return the listed errors, for a mistake on either side. */
#include "lib/buffers.h"
#include "lib/rectangles.h"

/* The region just fits a buffer of SIZE bytes, with pitches 8 and 32. */
enum { SIZE = 32 + 2 * 8 + 4 };
static const size_t region[3] = {4, 3, 2}, zero[3] = {0};
static const struct mistake {
    const char *name;
    int version;
    bool needs_buffer;
    size_t origin[3], row_pitch, slice_pitch;
} mistakes[] = {{"short_row_pitch", 110, false, {0}, 3, 12},
                {"short_row_pitch_alone", 110, false, {0}, 3, 0},
                {"short_odd_slice_pitch", 110, false, {0}, 8, 23},
                /* Before OpenCL 3.1, a read or a write refuses only a pitch with both faults. */
                {"short_slice_pitch", 310, false, {0}, 8, 16},
                {"short_slice_pitch_alone", 310, false, {0}, 0, 8},
                {"odd_slice_pitch", 310, false, {0}, 8, 25},
                {"past_end_in_x", 110, true, {1, 0, 0}, 8, 32},
                {"past_end_in_y", 110, true, {0, 1, 0}, 8, 32},
                {"past_end_in_z", 110, true, {0, 0, 1}, 8, 32},
                {"past_end_by_row_pitch", 110, true, {0}, 10, 0},
                {"past_end_by_slice_pitch", 110, true, {0}, 8, 40},
                {"past_end_with_pitches_0", 110, true, {1, 1, 2}, 0, 0},
                {"origin_wraps", 110, true, {SIZE_MAX, 0, 0}, 8, 32}};

static void check_side(enum rect_command command, bool at_target, const struct rect_side *valid)
{
    const char *name =
        poclu_format("%s.%s", rect_command_names[command], at_target ? "to" : "from");
    bool is_buffer = command != (at_target ? RECT_READ : RECT_WRITE);
    struct rect_side sides[2] = {valid[0], valid[1]}, *side = &sides[at_target];
#define TRANSFER() rect_enqueue(poclu_queue(), command, sides[0], sides[1], region, buffer_guard())

    for (const struct mistake *m = mistakes; m < mistakes + POCLU_COUNT(mistakes); m++) {
        *side = (struct rect_side){side->memory, m->origin, m->row_pitch, m->slice_pitch};
        if (is_buffer || !m->needs_buffer)
            CASE_IF(command == RECT_COPY || poclu_since(m->version), "%s.%s", name, m->name)
                CHECK_STATUS(TRANSFER(), CL_INVALID_VALUE);
    }
    *side = valid[at_target];
    side->origin = NULL;
    CASE_IF(poclu_since(300), "%s.null_origin", name)
        CHECK_STATUS(TRANSFER(), CL_INVALID_VALUE);
    side->origin = zero;
    side->memory = NULL;
    CASE("%s.null", name)
        CHECK_STATUS(TRANSFER(), is_buffer ? CL_INVALID_MEM_OBJECT : CL_INVALID_VALUE);
    if (!is_buffer)
        return;
    CASE("%s.past_end_of_sub_buffer", name) {
        side->memory = buffer_sub(poclu_poisoned_buffer(2 * SIZE), 0, 4 * 3 * 2 - 1);
        CHECK_STATUS(TRANSFER(), CL_INVALID_VALUE);
    }
    CASE("%s.other_context", name) {
        side->memory = buffer_of_other_context();
        CHECK_STATUS(TRANSFER(), CL_INVALID_CONTEXT);
    }
    CASE_IF(poclu_has("__opencl_c_images"), "%s.image", name) {
        side->memory = buffer_image_instead();
        CHECK_STATUS(TRANSFER(), CL_INVALID_MEM_OBJECT);
    }
}

static cl_int copy_within(size_t to_row_pitch, size_t to_slice_pitch)
{
    const size_t far[3] = {0, 0, 4};
    struct rect_side from = {poclu_poisoned_buffer(1024), zero, 8, 48};
    struct rect_side to = {from.memory, far, to_row_pitch, to_slice_pitch};
    return rect_enqueue(poclu_queue(), RECT_COPY, from, to, region, NULL);
}

int main(void)
{
    cl_command_queue q = poclu_queue();
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");
    void *host = poclu_alloc(1024);
    void *a = poclu_poisoned_buffer(SIZE), *b = poclu_poisoned_buffer(SIZE);

    for (enum rect_command c = 0; c < RECT_COMMANDS; c++) {
        const char *name = rect_command_names[c];
        const struct rect_side valid[] = {{c == RECT_WRITE ? host : a, zero, 4, 12},
                                          {c == RECT_READ ? host : b, zero, 4, 12}};
        CASE("%s.valid", name)
            CHECK_CL_ERROR(rect_enqueue(q, c, valid[0], valid[1], region, NULL));
        CASE("%s.null_queue", name)
            CHECK_STATUS(rect_enqueue(NULL, c, valid[0], valid[1], region, NULL),
                         CL_INVALID_COMMAND_QUEUE);
        CASE_IF(poclu_since(300), "%s.null_region", name)
            CHECK_STATUS(rect_enqueue(q, c, valid[0], valid[1], NULL, NULL), CL_INVALID_VALUE);
        for (int axis = 0; axis < 3; axis++)
            CASE("%s.empty_in_%c", name, "xyz"[axis]) {
                size_t empty[3] = {2, 2, 2};
                empty[axis] = 0;
                CHECK_STATUS(rect_enqueue(q, c, valid[0], valid[1], empty, NULL), CL_INVALID_VALUE);
            }
        check_side(c, false, valid);
        check_side(c, true, valid);
    }
    REJECTS("copy.one_buffer_other_pitches", CL_INVALID_VALUE, copy_within(16, 64));
    /* Before OpenCL 3.1, only a difference in both is refused. */
    CASE_IF(poclu_since(310), "copy.one_buffer_other_row_pitch")
        CHECK_STATUS(copy_within(16, 48), CL_INVALID_VALUE);
    CASE_IF(poclu_since(310), "copy.one_buffer_other_slice_pitch")
        CHECK_STATUS(copy_within(8, 64), CL_INVALID_VALUE);
    return poclu_done();
}
