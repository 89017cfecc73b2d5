/* clEnqueueCopyBuffer moves just the bytes asked for, between any two kinds of buffer. */
#include "lib/buffers.h"

static void copy(struct modelled *from, struct modelled *to, size_t from_offset, size_t to_offset,
                 size_t size)
{
    CHECK_CL_ERROR(clEnqueueCopyBuffer(poclu_queue(), from->mem, to->mem, from_offset, to_offset,
                                       size, 0, NULL, NULL));
    memcpy(to->want + to_offset, from->want + from_offset, size);
    buffer_check(to);
}

int main(void)
{
    for (const struct buffer_kind *kind = buffer_kinds; kind->name; kind++) {
        CASE("%s", kind->name) {
            /* Two sources in turn, so that every copy changes what it covers. */
            struct modelled from[] = {buffer_of_kind(kind, 2 * SPAN_ROOM, 0),
                                      buffer_of_kind(kind, SPAN_ROOM, 1)};
            struct modelled to = buffer_of_kind(kind, SPAN_ROOM, 2);
            for (struct span s = {0}; buffer_next_span(&s);)
                copy(&from[s.number % 2], &to, s.other_offset + (s.number % 2 ? 0 : SPAN_ROOM),
                     s.offset, s.size);
            buffer_check(&from[0]);
            buffer_check(&from[1]);
        }
        CASE("%s.to_each_kind", kind->name) {
            const size_t unit = SIZED(100, 10);
            struct modelled from = buffer_of_kind(kind, 3 * unit, 0);
            for (const struct buffer_kind *other = buffer_kinds; other->name; other++) {
                poclu_trying("a copy to the kind %s", other->name);
                struct modelled to = buffer_of_kind(other, 5 * unit, 1);
                copy(&from, &to, 3, 3 * unit + 1, 2 * unit - 1);
                copy(&from, &to, 0, 0, 3 * unit);
            }
        }
        CASE("%s.within", kind->name) {
            struct modelled buffer = buffer_of_kind(kind, 256, 0);
            copy(&buffer, &buffer, 0, 128, 128);
            copy(&buffer, &buffer, 40, 7, 33);
            copy(&buffer, &buffer, 255, 0, 1);
            copy(&buffer, &buffer, 10, 11, 1);
            copy(&buffer, &buffer, 1, 200, 56);
        }
    }
    CASE("chain") {
        const size_t links = SIZED(20, 4), size = SIZED(1000, 100);
        const char *data = poclu_pattern(size, 0);
        cl_mem from = poclu_buffer(data, size);
        for (size_t i = 1; i <= links; i++) {
            cl_mem to = buffer_new(0, size - i, NULL);
            CHECK_CL_ERROR(
                clEnqueueCopyBuffer(poclu_queue(), from, to, 1, 0, size - i, 0, NULL, NULL));
            from = to;
        }
        CHECK_BUFFER(from, data + links, size - links);
    }
    CASE("later_write_leaves_the_copy") {
        const size_t size = SIZED(4096, 64);
        struct modelled from = buffer_plain(size, 0), to = buffer_plain(size, 1);
        copy(&from, &to, 0, 0, size);
        CHECK_CL_ERROR(clEnqueueWriteBuffer(poclu_queue(), from.mem, CL_TRUE, 0, size,
                                            poclu_alloc(size), 0, NULL, NULL));
        buffer_check(&to);
    }
    return poclu_done();
}
