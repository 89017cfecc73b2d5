#include "buffers.h"

#define HOST_GUARD 128

const struct buffer_kind buffer_kinds[] = {
    {"plain", CL_MEM_READ_WRITE, 0, false},
    {"read_only", CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, 0, false},
    {"write_only", CL_MEM_WRITE_ONLY, 0, false},
    {"alloc_host_ptr", CL_MEM_ALLOC_HOST_PTR, 0, false},
    {"use_host_ptr", CL_MEM_USE_HOST_PTR, 0, false},
    {"unaligned_host_ptr", CL_MEM_USE_HOST_PTR, 1, false},
    {"sub_buffer", CL_MEM_COPY_HOST_PTR, 0, true},
    {"sub_buffer_of_host_ptr", CL_MEM_USE_HOST_PTR, 0, true},
    {NULL, 0, 0, false}};

struct modelled buffer_of_kind(const struct buffer_kind *kind, size_t size, unsigned variant)
{
    size_t margin = kind->is_sub_buffer ? buffer_alignment() : 0, whole_size = size + 2 * margin;
    unsigned char *data = poclu_pattern(whole_size, variant), *host = NULL;
    struct modelled made = {.want = data + margin, .margin = margin, .size = size};

    if (kind->flags & CL_MEM_USE_HOST_PTR) {
        host = poclu_alloc(whole_size + 3 * HOST_GUARD);
        host = memcpy(host + HOST_GUARD + kind->host_misalignment, data, whole_size);
        made.host = host + margin;
    } else if (kind->flags & CL_MEM_COPY_HOST_PTR) {
        host = poclu_pattern(whole_size, variant);
    }
    made.whole = buffer_new(kind->flags, whole_size, host);
    if (!host)
        CHECK_CL_ERROR(clEnqueueWriteBuffer(poclu_queue(), made.whole, CL_TRUE, 0, whole_size, data,
                                            0, NULL, NULL));
    made.mem = kind->is_sub_buffer ? buffer_sub(made.whole, margin, size) : made.whole;
    made.scratch = poclu_alloc(whole_size);
    return made;
}

struct modelled buffer_plain(size_t size, unsigned variant)
{
    return buffer_of_kind(buffer_kinds, size, variant);
}

void buffer_check(const struct modelled *buffer)
{
    size_t size = buffer->size + 2 * buffer->margin;
    memset(buffer->scratch, POCLU_POISON, size);
    poclu_inside(); /* the read only shows what the call under test did */
    CHECK_CL_ERROR(clEnqueueReadBuffer(poclu_queue(), buffer->whole, CL_TRUE, 0, size,
                                       buffer->scratch, 0, NULL, NULL));
    CHECK_BYTES(buffer->scratch, buffer->want - buffer->margin, size);
    if (buffer->host) {
        CHECK_UNTOUCHED(buffer->host - buffer->margin - HOST_GUARD, HOST_GUARD);
        CHECK_UNTOUCHED(buffer->host - buffer->margin + size, HOST_GUARD);
    }
}

bool buffer_next_span(struct span *span)
{
    const size_t usual[] = {0, 1, 3, 4, 16, 66, 128, 1001, 4096, 4097, SPAN_ROOM - 1, SPAN_ROOM};
    const size_t small[] = {0, 1, 3, 4, 66, 128, SPAN_ROOM}, *edges = SIZED(usual, small);
    const size_t count = SIZED(POCLU_COUNT(usual), POCLU_COUNT(small));
    if (++span->last_edge == count)
        span->last_edge = ++span->first_edge + 1;
    if (span->last_edge == count)
        return false;

    span->offset = edges[span->first_edge];
    span->size = edges[span->last_edge] - span->offset;
    size_t slack = SPAN_ROOM - span->size;
    const size_t others[] = {0, slack, span->offset, slack / 2, slack / 128 * 64};
    span->other_offset = others[span->number++ % POCLU_COUNT(others)];
    poclu_trying("%zu bytes at offset %zu (any other side at %zu)", span->size, span->offset,
                 span->other_offset);
    return true;
}

size_t buffer_alignment(void)
{
    size_t bits = (size_t)poclu_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN);
    CHECK(bits >= 8, "CL_DEVICE_MEM_BASE_ADDR_ALIGN is %zu bits", bits);
    return bits / 8;
}

cl_mem buffer_new(cl_mem_flags flags, size_t size, void *host)
{
    return MADE(clCreateBuffer(poclu_context(), flags, size, host, &poclu_err));
}

cl_mem buffer_try_sub(cl_mem parent, cl_mem_flags flags, size_t origin, size_t size)
{
    REQUIRE(poclu_version() >= 110, "sub-buffers (OpenCL 1.1)");
    const cl_buffer_region region = {origin, size};
    return clCreateSubBuffer(parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region, &poclu_err);
}

cl_mem buffer_sub(cl_mem parent, size_t origin, size_t size)
{
    return MADE(buffer_try_sub(parent, 0, origin, size));
}

void *buffer_map(cl_mem buffer, cl_map_flags flags, size_t offset, size_t size)
{
    return MADE(clEnqueueMapBuffer(poclu_queue(), buffer, CL_TRUE, flags, offset, size, 0, NULL,
                                   NULL, &poclu_err));
}

void buffer_unmap(cl_mem buffer, void *mapped)
{
    CHECK_CL_ERROR(clEnqueueUnmapMemObject(poclu_queue(), buffer, mapped, 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(poclu_queue()));
}

bool buffer_can_have(size_t size)
{
    return (size < 1024 || FULL_SIZE) &&
           poclu_needs(size <= poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) &&
                           size <= poclu_device_number(CL_DEVICE_GLOBAL_MEM_SIZE) / 2,
                       poclu_format("memory for two buffers of %zu bytes", size));
}

size_t buffer_long_transfer(void)
{
    if (poclu_small())
        return 1 << 10;
    return poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) >= 16 << 20 ? 1 << 22 : 1 << 18;
}

struct opener *buffer_stall_queue(void)
{
    cl_event gate = poclu_gate();
    hold_any_command(poclu_queue(), gate);
    return hold_open_later(gate, CL_COMPLETE);
}

void buffer_repeat(void *to, size_t size, const void *pattern, size_t pattern_size)
{
    memcpy(to, pattern, pattern_size);
    for (size_t done = pattern_size; done < size; done *= 2)
        memcpy((char *)to + done, to, done < size - done ? done : size - done);
}

cl_event buffer_guard(void)
{
    return poclu_version() >= 110 ? poclu_gate() : NULL;
}

void buffer_end_guard(cl_event guard)
{
    if (guard)
        OPEN_GATE(guard);
}

cl_mem buffer_of_other_context(void)
{
    return MADE(clCreateBuffer(poclu_other_context(), CL_MEM_READ_WRITE, 4096, NULL, &poclu_err));
}

cl_mem buffer_image_instead(void)
{
    const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 32, .image_height = 32};
    if (poclu_version() < 120)
        return MADE(clCreateImage2D(poclu_context(), 0, &format, 32, 32, 0, NULL, &poclu_err));
    return MADE(clCreateImage(poclu_context(), 0, &format, &shape, NULL, &poclu_err));
}
