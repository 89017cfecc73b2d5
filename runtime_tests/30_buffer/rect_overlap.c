/* A rectangular copy within one buffer is refused if the two regions share a byte, and only then.
 */
#include "lib/buffers.h"
#include "lib/rectangles.h"

enum { ROW = 11, ROWS = 8, SLICE = ROW * ROWS, SIZE = 8 * SLICE };
static const size_t region[3] = {3, 2, 2}, centre[3] = {4, 3, 3};

/* Moves the target all round the source. Bit n of `apart` asks for those clear of it on axis n. */
static void copy_around(unsigned apart)
{
    struct modelled buffer = buffer_plain(SIZE, 0);
    size_t at[3];
    if (!apart)
        poclu_invalid_use();
    for (at[2] = 1; at[2] <= 5; at[2]++)
        for (at[1] = 1; at[1] <= 5; at[1]++)
            for (at[0] = 1; at[0] <= 7; at[0]++) {
                unsigned clear = 0;
                for (unsigned n = 0; n < 3; n++)
                    if (at[n] + region[n] <= centre[n] || centre[n] + region[n] <= at[n])
                        clear |= 1u << n;
                if (clear != apart)
                    continue;
                poclu_trying("3x2x2 bytes from (4, 3, 3) to (%zu, %zu, %zu)", at[0], at[1], at[2]);
                struct rect_side from = {buffer.mem, centre, ROW, SLICE}, to = from;
                to.origin = at;
                CHECK_STATUS(rect_enqueue(poclu_queue(), RECT_COPY, from, to, region, NULL),
                             apart ? CL_SUCCESS : CL_MEM_COPY_OVERLAP);
                if (apart)
                    rect_model(buffer.want, from, buffer.want, to, region);
                buffer_check(&buffer);
            }
}

static void check_overlaps(struct rect_side from, struct rect_side to, const size_t *size)
{
    poclu_invalid_use();
    CHECK_STATUS(rect_enqueue(poclu_queue(), RECT_COPY, from, to, size, NULL), CL_MEM_COPY_OVERLAP);
}

int main(void)
{
    static const char *const names[] = {"overlapping", "apart_in_x",  "apart_in_y",
                                        "apart_in_xy", "apart_in_z",  "apart_in_xz",
                                        "apart_in_yz", "apart_in_xyz"};
    const size_t zero[3] = {0}, next_row[3] = {0, 1, 0};
    cl_command_queue q = poclu_queue();
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");
    size_t unit = buffer_alignment();
    cl_mem parent = poclu_poisoned_buffer(4 * unit + SIZE);

    for (unsigned apart = 0; apart < POCLU_COUNT(names); apart++)
        CASE("%s", names[apart])
            copy_around(apart);
    CASE("pitches_0") {
        struct rect_side from = {parent, zero, 0, 0}, to = {parent, next_row, 0, 0};
        check_overlaps(from, to, region);
    }
    CASE("end_of_row_reaches_next_row") {
        const size_t row_end[3] = {ROW - 1, 0, 0};
        struct rect_side from = {parent, row_end, ROW, SLICE}, to = {parent, next_row, ROW, SLICE};
        check_overlaps(from, to, region);
    }
    CASE("in_sub_buffer") {
        cl_mem sub = buffer_sub(parent, unit, SIZE);
        struct rect_side from = {sub, zero, ROW, SLICE}, to = {sub, next_row, ROW, SLICE};
        check_overlaps(from, to, region);
    }
    CASE("siblings") {
        const size_t flat[3] = {3, 2, 1};
        struct rect_side from = {buffer_sub(parent, 0, 4 * unit), next_row, unit, 0};
        struct rect_side to = {buffer_sub(parent, unit, 3 * unit), zero, unit, 0};
        check_overlaps(from, to, flat);
    }
    CASE("disjoint_siblings") {
        struct modelled whole = buffer_plain(3 * unit, 0);
        struct rect_side from = {buffer_sub(whole.mem, unit, unit), zero, 4, 12}, to = from;
        to.memory = buffer_sub(whole.mem, 2 * unit, unit);
        CHECK_CL_ERROR(rect_enqueue(q, RECT_COPY, from, to, region, NULL));
        rect_model(whole.want + unit, from, whole.want + 2 * unit, to, region);
        buffer_check(&whole);
    }
    return poclu_done();
}
