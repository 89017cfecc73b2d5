/* clEnqueueReadBuffer delivers just the bytes asked for, as they are when its turn comes. */
#include "lib/buffers.h"

static void read_spans(const struct buffer_kind *kind, cl_bool blocking)
{
    struct modelled buffer = buffer_of_kind(kind, SPAN_ROOM, 0);
    char *got = poclu_alloc(SPAN_ROOM + 64), *want = poclu_alloc(SPAN_ROOM + 64);
    for (struct span s = {0}; buffer_next_span(&s);) {
        memset(got, POCLU_POISON, SPAN_ROOM);
        memset(want, POCLU_POISON, SPAN_ROOM);
        CHECK_CL_ERROR(clEnqueueReadBuffer(poclu_queue(), buffer.mem, blocking, s.offset, s.size,
                                           got + s.other_offset, 0, NULL, NULL));
        if (!blocking)
            CHECK_CL_ERROR(clFinish(poclu_queue()));
        memcpy(want + s.other_offset, buffer.want + s.offset, s.size);
        CHECK_BYTES(got, want, SPAN_ROOM + 64);
    }
    buffer_check(&buffer);
}

int main(void)
{
    cl_command_queue q = poclu_queue();

    for (const struct buffer_kind *kind = buffer_kinds; kind->name; kind++)
        CASE("%s", kind->name)
            read_spans(kind, CL_TRUE);
    CASE("non_blocking")
        read_spans(buffer_kinds, CL_FALSE);
    CASE("between_held_writes") {
        cl_mem buffer = poclu_poisoned_buffer(64);
        char *data = poclu_pattern(8 * 64, 0), *got = poclu_alloc(8 * 64);
        cl_event gate = poclu_gate();
        for (size_t at = 0; at < 8 * 64; at += 64) {
            CHECK_CL_ERROR(
                clEnqueueWriteBuffer(q, buffer, CL_FALSE, 0, 64, data + at, 1, &gate, NULL));
            CHECK_CL_ERROR(
                clEnqueueReadBuffer(q, buffer, CL_FALSE, 0, 64, got + at, 0, NULL, NULL));
        }
        CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
        CHECK_CL_ERROR(clFinish(q));
        CHECK_BYTES(got, data, 8 * 64);
    }
    CASE("blocking_after_slow_commands") {
        enum { SIZE = 1 << 19 };
        char *data = poclu_pattern(SIZE, 0), *got = poclu_alloc(16);
        cl_mem buffer = poclu_poisoned_buffer(SIZE);
        for (size_t shift = 1; shift <= 20; shift++)
            CHECK_CL_ERROR(clEnqueueWriteBuffer(q, buffer, CL_FALSE, 0, SIZE - shift, data + shift,
                                                0, NULL, NULL));
        CHECK_CL_ERROR(clEnqueueReadBuffer(q, buffer, CL_TRUE, 0, 16, got, 0, NULL, NULL));
        CHECK_BYTES(got, data + 20, 16);
    }
    return poclu_done();
}
