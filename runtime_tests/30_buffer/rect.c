/* Rectangular reads, writes and copies follow each origin and pitch, and derive a pitch of 0. */
#include "lib/buffers.h"
#include "lib/rectangles.h"

enum fit { EXACT, SPARE };
enum pitches { BOTH_0, TIGHT, ROW_ONLY, SLICE_ONLY, PADDED, PITCHES };
static const char *const pitch_names[] = {"pitches_0", "tight", "row_pitch_only",
                                          "slice_pitch_only", "padded"};
static const size_t origins[][3] = {{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 0, 2}, {1, 2, 1}};
static const size_t regions[][3] = {{4, 3, 2}, {7, 5, 1}, {9, 1, 1}, {1, 4, 3}, {16, 1, 4}};

static struct rect_side side(enum pitches pitches, const size_t *origin, const size_t *region,
                             size_t padding)
{
    bool pads_rows = pitches == ROW_ONLY || pitches == PADDED;
    size_t row = region[0] + (pads_rows ? padding : 0);
    size_t slice = row * (region[1] + (pitches == TIGHT ? 0 : padding));
    return (struct rect_side){NULL, origin, pads_rows || pitches == TIGHT ? row : 0,
                              pitches == BOTH_0 || pitches == ROW_ONLY ? 0 : slice};
}

/* Each side's memory ends with the region's last byte, or has a slice and a row to spare. */
static void transfer(enum rect_command command, const struct buffer_kind *kind, enum fit fit,
                     struct rect_side from, struct rect_side to, const size_t *region, bool held)
{
    poclu_trying("region %zux%zux%zu from (%zu, %zu, %zu) with pitches %zu and %zu to "
                 "(%zu, %zu, %zu) with pitches %zu and %zu",
                 region[0], region[1], region[2], from.origin[0], from.origin[1], from.origin[2],
                 from.row_pitch, from.slice_pitch, to.origin[0], to.origin[1], to.origin[2],
                 to.row_pitch, to.slice_pitch);
    const size_t deeper[3] = {region[0], region[1] + 1, region[2] + 1};
    size_t from_size = rect_end(from, fit == EXACT ? region : deeper);
    size_t to_size = rect_end(to, fit == EXACT ? region : deeper);
    void *got = poclu_alloc(to_size + 64);
    struct modelled target = {.mem = got, .want = poclu_alloc(to_size + 64)};
    if (command != RECT_READ)
        target = buffer_of_kind(kind, to_size, 1);
    struct modelled source = {0};
    if (command != RECT_WRITE)
        source = buffer_of_kind(kind, from_size, 0);
    void *data = source.mem ? source.want : poclu_pattern(from_size, 0);
    from.memory = source.mem ? (void *)source.mem : data;
    to.memory = target.mem;
    rect_model(data, from, target.want, to, region);

    /* The driver has to take its own copy of these. */
    size_t arrays[3][3];
    from.origin = memcpy(arrays[0], from.origin, sizeof arrays[0]);
    to.origin = memcpy(arrays[1], to.origin, sizeof arrays[1]);
    region = memcpy(arrays[2], region, sizeof arrays[2]);
    cl_event gate = held ? poclu_gate() : NULL;
    CHECK_CL_ERROR(rect_enqueue(poclu_queue(), command, from, to, region, gate));
    memset(arrays, 0, sizeof arrays);
    if (held) {
        CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
        CHECK_CL_ERROR(clFinish(poclu_queue()));
    } else if (command == RECT_WRITE) {
        memset(data, 0, from_size);
    }
    if (command == RECT_READ)
        CHECK_BYTES(got, target.want, to_size + 64);
    else
        buffer_check(&target);
}

static void transfer_padded(enum rect_command command, const struct buffer_kind *kind, enum fit fit,
                            const size_t *region, bool held)
{
    transfer(command, kind, fit, side(PADDED, origins[4], region, 3),
             side(PADDED, (size_t[]){2, 1, 2}, region, 5), region, held);
}

/* Every pair of pitches meets every region, and every pair of origins; with --small, one. */
static void transfer_from(enum rect_command command, enum pitches pitches)
{
    static const struct buffer_kind copied = {"copied", CL_MEM_COPY_HOST_PTR, 0, false};
    for (enum pitches other = 0; other < PITCHES; other++)
        for (size_t i = 0; i < 5; i++)
            for (size_t j = 0; j < 5; j++) {
                if (poclu_small() &&
                    (i != ((size_t)other + pitches) % 5 || j != (i + pitches + 1) % 5))
                    continue;
                const size_t *region = regions[(i + j + other) % 5];
                transfer(command, &copied, SPARE, side(pitches, origins[i], region, 3),
                         side(other, origins[j], region, 4), region, false);
            }
}

int main(void)
{
    static const size_t big[][3] = {{66001, 2, 1}, {1, 66001, 1}, {1, 1, 4099}, {129, 33, 17}};
    const size_t *zero = origins[0], *box = regions[0];
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");

    for (enum rect_command c = 0; c < RECT_COMMANDS; c++) {
        const char *name = rect_command_names[c];
        for (enum pitches p = 0; p < PITCHES; p++)
            CASE("%s.%s", name, pitch_names[p])
                transfer_from(c, p);
        for (const struct buffer_kind *kind = buffer_kinds; kind->name; kind++)
            CASE("%s.%s", name, kind->name)
                transfer_padded(c, kind, SPARE, box, false);
        CASE("%s.non_blocking", name)
            transfer_padded(c, buffer_kinds, SPARE, box, true);
        CASE("%s.whole_buffer", name)
            for (size_t i = 0; i < POCLU_COUNT(regions); i++)
                transfer(c, buffer_kinds, EXACT, side(TIGHT, zero, regions[i], 0),
                         side(BOTH_0, zero, regions[i], 0), regions[i], false);
        CASE("%s.no_padding_after_last_row", name)
            for (size_t i = 0; i < POCLU_COUNT(regions); i++)
                transfer_padded(c, buffer_kinds, EXACT, regions[i], false);
        CASE("%s.same_pitches", name)
            transfer(c, buffer_kinds, SPARE, side(PADDED, zero, box, 4), side(PADDED, zero, box, 4),
                     box, false);
        CASE_IF(FULL_SIZE, "%s.large_regions", name)
            for (size_t i = 0; i < POCLU_COUNT(big); i++)
                transfer(c, buffer_kinds, SPARE, side(ROW_ONLY, origins[1], big[i], 2),
                         side(PADDED, origins[1], big[i], 3), big[i], false);
        CASE_IF(buffer_can_have(8 << 20), "%s.over_a_megabyte", name)
            transfer_padded(c, buffer_kinds, SPARE, (size_t[]){1031, 67, 17}, false);
        CASE_IF(FULL_SIZE, "%s.large_pitches", name)
            transfer(c, buffer_kinds, SPARE, (struct rect_side){NULL, origins[1], 66001, 3 * 66001},
                     (struct rect_side){NULL, origins[2], 65536, 4 * 65536}, box, false);
    }
    for (int at_target = 0; at_target < 2; at_target++)
        CASE("copy.sub_buffer_%s_only", at_target ? "target" : "source") {
            const struct buffer_kind sub_buffer = {"sub_buffer", CL_MEM_COPY_HOST_PTR, 0, true};
            struct modelled a = buffer_of_kind(at_target ? buffer_kinds : &sub_buffer, 64, 0);
            struct modelled b = buffer_of_kind(at_target ? &sub_buffer : buffer_kinds, 64, 1);
            struct rect_side from = {a.mem, origins[1], 8, 32}, to = {b.mem, origins[2], 0, 0};
            CHECK_CL_ERROR(rect_enqueue(poclu_queue(), RECT_COPY, from, to, box, NULL));
            rect_model(a.want, from, b.want, to, box);
            buffer_check(&b);
        }
    CASE("first_use") {
        const size_t square[3] = {8, 8, 1};
        struct rect_side host = {poclu_pattern(64, 0), zero, 8, 64}, a = host, b = host;
        a.memory = buffer_new(0, 64, NULL);
        b.memory = buffer_new(0, 64, NULL);
        CHECK_CL_ERROR(rect_enqueue(poclu_queue(), RECT_WRITE, host, a, square, NULL));
        CHECK_CL_ERROR(rect_enqueue(poclu_queue(), RECT_COPY, a, b, square, NULL));
        CHECK_BUFFER(b.memory, host.memory, 64);
    }
    return poclu_done();
}
