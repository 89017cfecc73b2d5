/* clEnqueueReadBuffer reads just the bytes asked for, as they are after the earlier commands. */
#include "lib/buffers.h"

static void read_spans(const struct buffer_kind *kind, unsigned blocking_every)
{
    struct modelled buffer = buffer_of_kind(kind, SPAN_ROOM, 0);
    char *got = poclu_alloc(SPAN_ROOM + 64), *want = poclu_alloc(SPAN_ROOM + 64);
    for (struct span s = {0}; buffer_next_span(&s);) {
        cl_bool blocking = blocking_every && s.number % blocking_every == 0;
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
            read_spans(kind, kind == buffer_kinds ? 1 : 2);
    CASE("non_blocking")
        read_spans(buffer_kinds, 0);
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
    CASE("blocking_waits_for_its_turn") {
        size_t most = buffer_long_transfer();
        char *want = poclu_pattern(most, 0), *got = poclu_alloc(most);
        cl_mem buffer = poclu_buffer(want, most);
        for (size_t size = 4; size <= most; size *= 16) {
            poclu_trying("%zu bytes", size);
            struct opener *opener = buffer_stall_queue();
            CHECK_CL_ERROR(clEnqueueReadBuffer(q, buffer, CL_TRUE, 0, size, got, 0, NULL, NULL));
            CHECK(hold_was_opened(opener), "the read returned before an earlier command could run");
            CHECK_BYTES(got, want, size);
        }
    }
    return poclu_done();
}
