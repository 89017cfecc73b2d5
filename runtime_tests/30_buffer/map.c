/* A mapped region has the buffer's latest data, and the unmap stores what the host wrote there. */
#include "lib/buffers.h"

static const struct access {
    const char *name;
    cl_map_flags flags;
    int version;
} accesses[] = {{"read", CL_MAP_READ, 100},
                {"write", CL_MAP_WRITE, 100},
                {"read_write", CL_MAP_READ | CL_MAP_WRITE, 100},
                {"invalidate", CL_MAP_WRITE_INVALIDATE_REGION, 120}};

static void map_spans(const struct buffer_kind *kind, cl_map_flags flags, unsigned blocking_every)
{
    cl_command_queue q = poclu_queue();
    struct modelled buffer = buffer_of_kind(kind, SPAN_ROOM, 0);
    const char *data = poclu_pattern(3 * SPAN_ROOM, 1);

    for (struct span s = {0}; buffer_next_span(&s);) {
        if (kind != buffer_kinds && s.number % 5 != 1)
            continue;
        cl_bool blocking = blocking_every && s.number % blocking_every == 0;
        /* New contents each time show up a stale copy on the host. */
        const char *fresh = data + s.number;
        CHECK_CL_ERROR(
            clEnqueueWriteBuffer(q, buffer.mem, CL_FALSE, 0, SPAN_ROOM, fresh, 0, NULL, NULL));
        memcpy(buffer.want, fresh, SPAN_ROOM);
        char *mapped = MADE(clEnqueueMapBuffer(q, buffer.mem, blocking, flags, s.offset, s.size, 0,
                                               NULL, NULL, &poclu_err));
        if (!blocking)
            CHECK_CL_ERROR(clFinish(q));
        if (buffer.host)
            CHECK_POINTER(mapped, buffer.host + s.offset,
                          "the mapped pointer, which must be host_ptr plus the offset,");

        bool discards = flags == CL_MAP_WRITE_INVALIDATE_REGION;
        if (!discards)
            CHECK_BYTES(mapped, buffer.want + s.offset, s.size);
        if (flags != CL_MAP_READ) {
            /* Bytes that the host leaves alone keep their values, unless they were discarded. */
            size_t kept = !discards && s.number % 2 ? s.size / 2 : 0;
            memcpy(mapped + kept, fresh + SPAN_ROOM, s.size - kept);
            memcpy(buffer.want + s.offset + kept, fresh + SPAN_ROOM, s.size - kept);
        }
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(q, buffer.mem, mapped, 0, NULL, NULL));
        buffer_check(&buffer);
    }
}

int main(void)
{
    for (const struct access *a = accesses; a < accesses + POCLU_COUNT(accesses); a++) {
        for (const struct buffer_kind *kind = buffer_kinds; kind->name; kind++)
            CASE_IF(poclu_since(a->version), "%s.%s", a->name, kind->name)
                map_spans(kind, a->flags, kind == buffer_kinds ? 1 : 3);
        CASE_IF(poclu_since(a->version), "%s.non_blocking", a->name)
            map_spans(&buffer_kinds[1], a->flags, 0);
    }
    CASE("first_use") {
        cl_mem buffer = buffer_new(0, 100, NULL);
        const void *data = poclu_pattern(100, 0);
        buffer_unmap(buffer, memcpy(buffer_map(buffer, CL_MAP_WRITE, 0, 100), data, 100));
        CHECK_BUFFER(buffer, data, 100);
    }
    CASE("null_errcode") {
        cl_mem buffer = poclu_poisoned_buffer(8);
        buffer_unmap(buffer, MADE(clEnqueueMapBuffer(poclu_queue(), buffer, CL_TRUE, CL_MAP_READ, 0,
                                                     8, 0, NULL, NULL, NULL)));
    }
    return poclu_done();
}
