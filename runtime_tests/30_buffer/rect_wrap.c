/* clEnqueueCopyBufferRect detects overlap to the byte where a region wraps around a row or slice.
 * Specification: OpenCL_API.html#check-copy-overlap */
#include "lib/buffers.h"
#include "lib/rectangles.h"

enum { SIZE = 7 * 20 };
static const size_t region[3] = {3, 2, 2};
/* Two regions fit side by side in a row or a slice exactly, or miss that by one byte. With these
 * pitches the specification's algorithm reports an overlap exactly when a byte is shared. */
static const size_t pitches[][2] = {{5, 15}, {5, 20}, {6, 18}};

static bool share_a_byte(struct rect_side from, struct rect_side to)
{
    char marks[SIZE] = {0}, seen[SIZE] = {0}, ones[SIZE];
    rect_model(memset(ones, 1, SIZE), from, marks, from, region);
    rect_model(marks, to, seen, to, region);
    return memchr(seen, 1, SIZE);
}

/* The source starts at each byte of a slice (with --small, at a few), and the target at each byte
 * of five around it. */
static void copy_each(size_t row, size_t slice, bool overlapping)
{
    for (size_t source = 2 * slice; source < 3 * slice; source += SIZED(1, 7)) {
        struct modelled buffer = buffer_plain(SIZE, 0);
        for (size_t target = 0; target < 5 * slice; target++) {
            const size_t a[3] = {source % row, source % slice / row, source / slice};
            const size_t b[3] = {target % row, target % slice / row, target / slice};
            struct rect_side from = {buffer.mem, a, row, slice}, to = {buffer.mem, b, row, slice};
            if (share_a_byte(from, to) != overlapping)
                continue;
            poclu_trying("a region of 3x2x2 from (%zu, %zu, %zu) to (%zu, %zu, %zu), with pitches "
                         "%zu and %zu",
                         a[0], a[1], a[2], b[0], b[1], b[2], row, slice);
            CHECK_STATUS(rect_enqueue(poclu_queue(), RECT_COPY, from, to, region, NULL),
                         overlapping ? CL_MEM_COPY_OVERLAP : CL_SUCCESS);
            if (!overlapping)
                rect_model(buffer.want, from, buffer.want, to, region);
            buffer_check(&buffer);
        }
    }
}

int main(void)
{
    REQUIRE(poclu_since(110), "OpenCL 1.1");
    /* The algorithm of older specifications reports some of these as overlapping. */
    CASE_IF(poclu_since(220), "apart")
        for (size_t i = 0; i < POCLU_COUNT(pitches); i++)
            copy_each(pitches[i][0], pitches[i][1], false);
    CASE("overlapping") {
        poclu_invalid_use();
        for (size_t i = 0; i < POCLU_COUNT(pitches); i++)
            copy_each(pitches[i][0], pitches[i][1], true);
    }
    return poclu_done();
}
