/* clEnqueueWriteBuffer changes just the bytes asked for, and none of the host's. */
#include "lib/buffers.h"

static void write_spans(const struct buffer_kind *kind, unsigned blocking_every)
{
    struct modelled buffer = buffer_of_kind(kind, SPAN_ROOM, 0);
    const char *data = poclu_pattern(2 * SPAN_ROOM, 1);
    for (struct span s = {0}; buffer_next_span(&s);) {
        cl_bool blocking = blocking_every && s.number % blocking_every == 0;
        const char *from = data + s.other_offset + s.number;
        memcpy(buffer.want + s.offset, from, s.size);
        CHECK_CL_ERROR(clEnqueueWriteBuffer(poclu_queue(), buffer.mem, blocking, s.offset, s.size,
                                            from, 0, NULL, NULL));
        buffer_check(&buffer);
    }
    CHECK_BYTES(data, poclu_pattern(2 * SPAN_ROOM, 1), 2 * SPAN_ROOM);
}

int main(void)
{
    cl_command_queue q = poclu_queue();

    CASE("offset") {
        cl_mem buffer = poclu_poisoned_buffer(64);
        char *data = poclu_pattern(16, 0), *want = poclu_alloc(64);
        CHECK_CL_ERROR(clEnqueueWriteBuffer(q, buffer, CL_TRUE, 48, 16, data, 0, NULL, NULL));
        memcpy(want + 48, data, 16);
        CHECK_BUFFER(buffer, want, 64);
    }
    for (const struct buffer_kind *kind = buffer_kinds; kind->name; kind++)
        CASE("%s", kind->name)
            write_spans(kind, kind == buffer_kinds ? 1 : 2);
    CASE("non_blocking")
        write_spans(buffer_kinds, 0);
    CASE("blocking_frees_the_source") {
        size_t most = buffer_long_transfer();
        char *want = poclu_pattern(most, 0), *source = poclu_alloc(most);
        cl_mem buffer = poclu_buffer(source, most);
        for (size_t size = 4; size <= most; size *= 16) {
            poclu_trying("%zu bytes", size);
            memcpy(source, want, size);
            struct opener *opener = buffer_stall_queue();
            CHECK_CL_ERROR(
                clEnqueueWriteBuffer(q, buffer, CL_TRUE, 0, size, source, 0, NULL, NULL));
            memset(source, 0, size);
            hold_was_opened(opener);
            CHECK_BUFFER(buffer, want, size);
        }
    }
    CASE("many_held_pieces") {
        struct modelled buffer = buffer_plain(SIZED(SPAN_ROOM, 300), 0);
        const char *data = poclu_pattern(2 * buffer.size, 1);
        cl_event gate = poclu_gate();
        for (size_t i = 0; i < SIZED(300, 12); i++) {
            size_t offset = i * 23, size = 1 + i % 47;
            CHECK_CL_ERROR(clEnqueueWriteBuffer(q, buffer.mem, CL_FALSE, offset, size,
                                                data + 31 * i, !i, i ? NULL : &gate, NULL));
            memcpy(buffer.want + offset, data + 31 * i, size);
        }
        CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
        buffer_check(&buffer);
    }
    CASE("repeated_with_read") {
        cl_mem buffer = poclu_poisoned_buffer(16);
        for (cl_uint i = 0; i < SIZED(1100, 8); i++) {
            cl_uint sent = i, got = ~i;
            CHECK_CL_ERROR(clEnqueueWriteBuffer(q, buffer, CL_TRUE, 4, 4, &sent, 0, NULL, NULL));
            sent = 0;
            CHECK_CL_ERROR(clEnqueueReadBuffer(q, buffer, CL_TRUE, 4, 4, &got, 0, NULL, NULL));
            CHECK_EQUAL(got, i, "the value read after a blocking write");
        }
    }
    return poclu_done();
}
