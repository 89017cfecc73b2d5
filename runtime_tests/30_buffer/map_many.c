/* Each map is counted and ends by its own unmap, while other maps and commands go on around it. */
#include "lib/buffers.h"
#include "lib/query.h"

#define MAPS ((size_t)SIZED(40, 5))
#define PIECE 37
#define SIZE (MAPS * PIECE)

static void map_pieces_for_writing(const struct buffer_kind *kind)
{
    struct modelled buffer = buffer_of_kind(kind, SIZE, 0);
    const char *data = poclu_pattern(SIZE, 1);
    char *mapped[MAPS];
    for (size_t i = 0; i < MAPS; i++) {
        mapped[i] = buffer_map(buffer.mem, CL_MAP_WRITE, i * PIECE, PIECE);
        CHECK_BYTES(mapped[i], buffer.want + i * PIECE, PIECE);
        memcpy(mapped[i], data + i * PIECE, PIECE / 2);
    }
    for (size_t n = 0; n < MAPS; n++) {
        size_t i = (n * 7 + 3) % MAPS;
        memcpy(mapped[i] + PIECE / 2, data + i * PIECE + PIECE / 2, PIECE - PIECE / 2);
        buffer_unmap(buffer.mem, mapped[i]);
    }
    memcpy(buffer.want, data, SIZE);
    buffer_check(&buffer);
}

/* The maps start `step` bytes apart and overlap. */
static void map_again_for_reading(size_t step, bool counting)
{
    struct modelled buffer = buffer_plain(SIZE, 0);
    char *mapped[MAPS];
    for (size_t i = 0; i < MAPS; i++) {
        mapped[i] = buffer_map(buffer.mem, CL_MAP_READ, i * step, 100);
        if (counting)
            CHECK_MAP_COUNT(buffer.mem, i + 1);
    }
    for (size_t i = 0; i < MAPS; i++) {
        CHECK_BYTES(mapped[i], buffer.want + i * step, 100);
        buffer_unmap(buffer.mem, mapped[i]);
        if (counting)
            CHECK_MAP_COUNT(buffer.mem, MAPS - 1 - i);
    }
}

int main(void)
{
    cl_command_queue q = poclu_queue();

    for (const struct buffer_kind *kind = buffer_kinds; kind->name; kind++) {
        CASE("count.%s", kind->name) {
            cl_mem buffer = buffer_of_kind(kind, SIZE, 0).mem;
            void *mapped = buffer_map(buffer, CL_MAP_WRITE, 8, 8);
            CHECK_MAP_COUNT(buffer, 1);
            buffer_unmap(buffer, mapped);
            CHECK_MAP_COUNT(buffer, 0);
        }
        CASE("adjacent_writes.%s", kind->name)
            map_pieces_for_writing(kind);
        CASE("held_map_sees_held_write.%s", kind->name) {
            cl_mem buffer = buffer_of_kind(kind, SIZE, 0).mem;
            const char *data = poclu_pattern(SIZE, 1);
            cl_event gate = poclu_gate();
            CHECK_CL_ERROR(
                clEnqueueWriteBuffer(q, buffer, CL_FALSE, 0, SIZE, data, 1, &gate, NULL));
            void *mapped = MADE(clEnqueueMapBuffer(q, buffer, CL_FALSE, CL_MAP_READ, 5, 99, 0, NULL,
                                                   NULL, &poclu_err));
            CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
            CHECK_CL_ERROR(clFinish(q));
            CHECK_BYTES(mapped, data + 5, 99);
            buffer_unmap(buffer, mapped);
        }
    }
    CASE("same_range_for_reading")
        map_again_for_reading(0, false);
    CASE("overlapping_for_reading")
        map_again_for_reading(3, false);
    CASE("same_pointer_other_size") {
        const char *want = poclu_pattern(SIZE, 0);
        cl_mem buffer = buffer_new(CL_MEM_USE_HOST_PTR, SIZE, poclu_pattern(SIZE, 0));
        void *part = buffer_map(buffer, CL_MAP_READ, 0, SIZE - 42);
        void *whole = buffer_map(buffer, CL_MAP_READ, 0, SIZE);
        CHECK_BYTES(whole, want, SIZE);
        buffer_unmap(buffer, part);
        buffer_unmap(buffer, whole);
    }
    CASE("count.same_range")
        map_again_for_reading(0, true);
    CASE("count.overlapping")
        map_again_for_reading(3, true);
    CASE("commands_read_while_mapped_for_reading") {
        struct modelled from = buffer_plain(SIZE, 0);
        cl_mem to = poclu_poisoned_buffer(SIZE);
        void *mapped = buffer_map(from.mem, CL_MAP_READ, 0, SIZE);
        CHECK_CL_ERROR(clEnqueueCopyBuffer(q, from.mem, to, 0, 0, SIZE, 0, NULL, NULL));
        buffer_check(&from);
        CHECK_BUFFER(to, from.want, SIZE);
        CHECK_BYTES(mapped, from.want, SIZE);
        buffer_unmap(from.mem, mapped);
    }
    CASE("mapping_as_host_memory") {
        struct modelled from = buffer_plain(SIZE, 0);
        cl_mem pinned = buffer_new(CL_MEM_ALLOC_HOST_PTR, SIZE, NULL);
        cl_mem to = poclu_poisoned_buffer(SIZE);
        void *mapped = buffer_map(pinned, CL_MAP_READ | CL_MAP_WRITE, 0, SIZE);
        CHECK_CL_ERROR(clEnqueueReadBuffer(q, from.mem, CL_TRUE, 0, SIZE, mapped, 0, NULL, NULL));
        CHECK_CL_ERROR(clEnqueueWriteBuffer(q, to, CL_TRUE, 0, SIZE, mapped, 0, NULL, NULL));
        buffer_unmap(pinned, mapped);
        CHECK_BUFFER(to, from.want, SIZE);
        CHECK_BUFFER(pinned, from.want, SIZE);
    }
    CASE("unmap_on_another_queue") {
        struct modelled buffer = buffer_plain(SIZE, 0);
        cl_command_queue other = poclu_new_queue(0);
        void *mapped = memset(buffer_map(buffer.mem, CL_MAP_WRITE, 9, 99), 0, 99);
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(other, buffer.mem, mapped, 0, NULL, NULL));
        CHECK_CL_ERROR(clFinish(other));
        memset(buffer.want + 9, 0, 99);
        buffer_check(&buffer);
    }
    CASE("stream_without_waiting") {
        struct modelled buffer = buffer_plain(SIZE, 0);
        for (size_t i = 0; i < SIZED(1100, 8); i++) {
            void *mapped = MADE(clEnqueueMapBuffer(q, buffer.mem, CL_FALSE, CL_MAP_READ, i, PIECE,
                                                   0, NULL, NULL, &poclu_err));
            CHECK_CL_ERROR(clEnqueueUnmapMemObject(q, buffer.mem, mapped, 0, NULL, NULL));
            CHECK_CL_ERROR(clFlush(q));
        }
        CHECK_CL_ERROR(clFinish(q));
        CHECK_MAP_COUNT(buffer.mem, 0);
        buffer_check(&buffer);
    }
    return poclu_done();
}
