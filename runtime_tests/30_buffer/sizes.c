/* Buffer commands transfer all of their bytes, at sizes from one byte to 16 MB. */
#include "lib/buffers.h"

/* Each step works on what the one before it left, shifted so that a lost piece shows. */
static void check_size(size_t size, const unsigned char *data, unsigned char *got)
{
    poclu_trying("%zu bytes", size);
    cl_command_queue q = poclu_queue();
    cl_mem a =
        clCreateBuffer(poclu_context(), CL_MEM_COPY_HOST_PTR, size, (void *)data, &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    memset(got, POCLU_POISON, size + 8);
    CHECK_CL_ERROR(clEnqueueReadBuffer(q, a, CL_TRUE, 0, size, got, 0, NULL, NULL));
    CHECK_BYTES(got, data, size);
    CHECK_UNTOUCHED(got + size, 8);

    cl_mem b = clCreateBuffer(poclu_context(), 0, size, NULL, &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    CHECK_CL_ERROR(clEnqueueWriteBuffer(q, b, size % 2, 0, size, data + 1, 0, NULL, NULL));
    CHECK_CL_ERROR(clEnqueueCopyBuffer(q, b, a, 0, 0, size, 0, NULL, NULL));
    unsigned char *mapped = buffer_map(a, CL_MAP_READ | CL_MAP_WRITE, 0, size);
    CHECK_BYTES(mapped, data + 1, size);
    buffer_unmap(a, memcpy(mapped, data + 2, size));
    CHECK_CL_ERROR(clEnqueueReadBuffer(q, a, CL_FALSE, 0, size, got, 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(q));
    CHECK_BYTES(got, data + 2, size);

    if (poclu_version() >= 120) {
        size_t pattern_size = size % 2 ? 1 : size % 16 ? 2 : 16;
        CHECK_CL_ERROR(clEnqueueFillBuffer(q, b, data, pattern_size, 0, size, 0, NULL, NULL));
        buffer_repeat(got, size, data, pattern_size);
        mapped = buffer_map(b, CL_MAP_READ, 0, size);
        CHECK_BYTES(mapped, got, size);
        buffer_unmap(b, mapped);
    }
    CHECK_CL_ERROR(clReleaseMemObject(a));
    CHECK_CL_ERROR(clReleaseMemObject(b));
}

static void check_sizes(size_t first, size_t last)
{
    const unsigned char *data = poclu_pattern(last + 2, 0);
    unsigned char *got = poclu_alloc(last + 8);
    for (size_t size = first; size <= last; size++)
        check_size(size, data, got);
}

/* A driver that works in pieces has to carry the offsets from one piece to the next. */
static void check_long_ranges_at_offsets(const struct buffer_kind *kind, size_t size)
{
    cl_command_queue q = poclu_queue();
    struct modelled a = buffer_of_kind(kind, size + 300, 0), b = buffer_plain(size + 300, 1);
    unsigned char *host = poclu_pattern(size + 1, 2);
    CHECK_CL_ERROR(clEnqueueWriteBuffer(q, a.mem, CL_TRUE, 129, size, host + 1, 0, NULL, NULL));
    CHECK_CL_ERROR(clEnqueueCopyBuffer(q, a.mem, b.mem, 67, 5, size, 0, NULL, NULL));
    memcpy(a.want + 129, host + 1, size);
    memcpy(b.want + 5, a.want + 67, size);
    buffer_check(&b);
    CHECK_CL_ERROR(clEnqueueReadBuffer(q, a.mem, CL_TRUE, 255, size, host, 0, NULL, NULL));
    CHECK_BYTES(host, a.want + 255, size);
    void *mapped = buffer_map(a.mem, CL_MAP_WRITE, 33, size);
    CHECK_BYTES(mapped, a.want + 33, size);
    buffer_unmap(a.mem, memcpy(mapped, host, size));
    memcpy(a.want + 33, host, size);
    buffer_check(&a);
    for (size_t n = 1; poclu_version() >= 120 && n <= device_largest_type(); n *= 2) {
        poclu_trying("a fill with a pattern of %zu bytes", n);
        CHECK_CL_ERROR(clEnqueueFillBuffer(q, a.mem, host + n, n, n, size / n * n, 0, NULL, NULL));
        buffer_repeat(a.want + n, size / n * n, host + n, n);
        buffer_check(&a);
    }
}

int main(void)
{
    const size_t mb = 1 << 20;

    CASE("tiny")
        check_sizes(1, SIZED(70, 17));
    for (size_t size = 256; size <= mb; size *= 16)
        CASE_IF(buffer_can_have(size + 2), "around_%zu", size)
            check_sizes(size - 1, size + 2);
    CASE_IF(buffer_can_have(17 * mb), "past_16_mb")
        check_sizes(16 * mb + 17, 16 * mb + 17);
    for (const struct buffer_kind *kind = buffer_kinds; kind->name; kind++)
        CASE_IF(FULL_SIZE, "long_ranges.%s", kind->name)
            check_long_ranges_at_offsets(kind, 70001);
    CASE_IF(buffer_can_have(2 * mb), "long_ranges.over_a_megabyte")
        check_long_ranges_at_offsets(buffer_kinds, mb + 4321);
    CASE("many_alive") {
        const size_t many = SIZED(1100, 20), longest = 300;
        const char *data = poclu_pattern(many + longest, 0);
        cl_mem buffers[many];
        /* Each third one is replaced, so that new buffers fill the holes between old ones. */
        for (size_t step = 1; step <= 3; step += 2)
            for (size_t i = 0; i < many; i += step) {
                if (step > 1)
                    CHECK_CL_ERROR(clReleaseMemObject(buffers[i]));
                buffers[i] = clCreateBuffer(poclu_context(), 0, 1 + i % longest, NULL, &poclu_err);
                CHECK_CL_ERROR(poclu_err);
                CHECK_CL_ERROR(clEnqueueWriteBuffer(poclu_queue(), buffers[i], CL_FALSE, 0,
                                                    1 + i % longest, data + i, 0, NULL, NULL));
            }
        for (size_t i = 0; i < many; i++) {
            poclu_trying("buffer %zu", i);
            CHECK_BUFFER(buffers[i], data + i, 1 + i % longest);
        }
        for (size_t i = 0; i < many; i++)
            CHECK_CL_ERROR(clReleaseMemObject(buffers[i]));
    }
    return poclu_done();
}
