/* clEnqueueFillBuffer repeats a pattern of each size over just the range asked for. */
#include "lib/buffers.h"

static void fill(struct modelled *buffer, const void *pattern, size_t pattern_size, size_t offset,
                 size_t size)
{
    poclu_trying("a pattern of %zu bytes over %zu at offset %zu", pattern_size, size, offset);
    CHECK_CL_ERROR(clEnqueueFillBuffer(poclu_queue(), buffer->mem, pattern, pattern_size, offset,
                                       size, 0, NULL, NULL));
    buffer_repeat(buffer->want + offset, size, pattern, pattern_size);
    buffer_check(buffer);
}

int main(void)
{
    REQUIRE(poclu_version() >= 120, "OpenCL 1.2");
    /* In patterns: where the range starts, and its length. */
    const size_t room = SIZED(300, 10),
                 ranges[][2] = {{0, room}, {0, 1},  {1, 1},   {room - 1, 1}, {1, 2},
                                {3, 7},    {0, 33}, {32, 64}, {5, 257},      {43, 257}};
    const char *patterns = poclu_pattern(512, 1);
    size_t largest = device_largest_type();

    for (size_t size = 1; size <= 128; size *= 2)
        CASE_IF(size < 128 || poclu_has("__opencl_c_int64"), "pattern_of_%zu", size) {
            struct modelled buffer = buffer_plain(room * size, 0);
            for (size_t i = 0; i < POCLU_COUNT(ranges) && ranges[i][1] <= room; i++)
                fill(&buffer, patterns + 128 + i * size % 256, size, ranges[i][0] * size,
                     ranges[i][1] * size);
        }
    for (const struct buffer_kind *kind = buffer_kinds; kind->name; kind++)
        CASE("%s", kind->name) {
            struct modelled buffer = buffer_of_kind(kind, SIZED(1027, 131), 0);
            for (size_t size = SIZED(largest, 16); size; size /= 2)
                fill(&buffer, patterns + size, size, 3 * size, 5 * size);
        }
    /* A driver may turn a pattern that looks uniform into a shorter one. */
    CASE("nearly_uniform_patterns") {
        struct modelled buffer = buffer_plain(1024, 0);
        for (size_t size = 1; size <= largest; size *= 2)
            for (int background = 0; background <= 0xff; background += 0xff) {
                char *pattern = memset(poclu_alloc(size), background, size);
                fill(&buffer, pattern, size, size, 4 * size);
                pattern[size - 1] = 0x12;
                fill(&buffer, pattern, size, 2 * size, 4 * size);
            }
    }
    CASE("pattern_is_copied_at_once") {
        struct modelled buffer = buffer_plain(1024, 0);
        cl_event gate = poclu_gate();
        char *pattern = poclu_alloc(largest);
        for (size_t size = 1; size <= largest; size *= 2) {
            memcpy(pattern, patterns + size, size);
            CHECK_CL_ERROR(clEnqueueFillBuffer(poclu_queue(), buffer.mem, pattern, size, 4 * size,
                                               3 * size, 1, &gate, NULL));
            buffer_repeat(buffer.want + 4 * size, 3 * size, pattern, size);
        }
        memset(pattern, 0, largest);
        CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
        buffer_check(&buffer);
    }
    CASE("first_use") {
        cl_mem buffer = buffer_new(0, 400, NULL);
        void *want = poclu_alloc(400);
        CHECK_CL_ERROR(
            clEnqueueFillBuffer(poclu_queue(), buffer, patterns, 4, 0, 400, 0, NULL, NULL));
        buffer_repeat(want, 400, patterns, 4);
        CHECK_BUFFER(buffer, want, 400);
    }
    return poclu_done();
}
