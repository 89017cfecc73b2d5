/* Buffer transfers, each timed on the host from its enqueue to its end. Bytes count once. */
#include "lib/measure.h"

/* Larger sizes, up to the device's limit, run when they are asked for: 'transfer:*'. */
#define USUAL_LARGEST (64 << 20)

enum kind { READ, WRITE, READ_PINNED, WRITE_PINNED, COPY, FILL, MAP, KINDS };

struct work {
    enum kind kind;
    size_t size;
    cl_mem buffer, other;
    char *host;
};

static const cl_uchar fill_pattern[4] = {1, 2, 3, 4};

static char *map(cl_mem buffer, cl_map_flags flags, size_t size)
{
    return MADE(clEnqueueMapBuffer(poclu_queue(), buffer, CL_TRUE, flags, 0, size, 0, NULL, NULL,
                                   &poclu_err));
}

static void sample(void *opaque, double *seconds)
{
    const struct work *w = opaque;
    cl_command_queue q = poclu_queue();
    double start = poclu_now();
    if (w->kind == READ || w->kind == READ_PINNED) {
        CHECK_CL_ERROR(
            clEnqueueReadBuffer(q, w->buffer, CL_TRUE, 0, w->size, w->host, 0, NULL, NULL));
    } else if (w->kind == WRITE || w->kind == WRITE_PINNED) {
        CHECK_CL_ERROR(
            clEnqueueWriteBuffer(q, w->buffer, CL_TRUE, 0, w->size, w->host, 0, NULL, NULL));
    } else if (w->kind == COPY) {
        CHECK_CL_ERROR(clEnqueueCopyBuffer(q, w->other, w->buffer, 0, 0, w->size, 0, NULL, NULL));
    } else if (w->kind == FILL) {
        CHECK_CL_ERROR(
            clEnqueueFillBuffer(q, w->buffer, fill_pattern, 4, 0, w->size, 0, NULL, NULL));
    } else {
        /* A map alone moves nothing on some devices, so the data is copied out of it too. */
        char *mapped = map(w->buffer, CL_MAP_READ, w->size);
        memcpy(w->host, mapped, w->size);
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(q, w->buffer, mapped, 0, NULL, NULL));
    }
    CHECK_CL_ERROR(clFinish(q));
    *seconds = poclu_now() - start;
}

static void run(const char *name, enum kind kind, size_t size)
{
    bool to_host = kind == READ || kind == READ_PINNED || kind == MAP;
    char *want = poclu_pattern(size, 0), *host = poclu_alloc(size);
    struct work work = {kind, size, poclu_buffer(to_host ? want : host, size), NULL, host};

    if (kind == COPY)
        work.other = poclu_buffer(want, size);
    if (kind == READ_PINNED || kind == WRITE_PINNED) {
        work.other =
            MADE(clCreateBuffer(poclu_context(), CL_MEM_ALLOC_HOST_PTR, size, NULL, &poclu_err));
        work.host = memset(map(work.other, CL_MAP_READ | CL_MAP_WRITE, size), POCLU_POISON, size);
    }
    if (kind == WRITE || kind == WRITE_PINNED)
        memcpy(work.host, want, size);
    for (size_t at = 0; kind == FILL && at < size; at += 4)
        memcpy(want + at, fill_pattern, 4);

    const struct series *series = measure(sample, &work, USUAL_BUDGET);
    if (!to_host)
        CHECK_CL_ERROR(clEnqueueReadBuffer(poclu_queue(), work.buffer, CL_TRUE, 0, size,
                                           memset(host, POCLU_POISON, size), 0, NULL, NULL));
    CHECK_BYTES(to_host ? work.host : host, want, size);
    if (work.host != host)
        CHECK_CL_ERROR(
            clEnqueueUnmapMemObject(poclu_queue(), work.other, work.host, 0, NULL, NULL));
    report_rate(name, series, (double)size, (double)size);
}

/* As in "4", "64K" or "16M". */
static const char *size_name(cl_ulong bytes)
{
    static const char *const units[] = {"", "K", "M", "G"};
    size_t unit = 0;
    for (; unit + 1 < POCLU_COUNT(units) && bytes % 1024 == 0; unit++)
        bytes /= 1024;
    return poclu_format("%llu%s", (unsigned long long)bytes, units[unit]);
}

int main(void)
{
    static const char *const names[] = {"read", "write", "read_pinned", "write_pinned",
                                        "copy", "fill",  "map"};
    /* Two buffers and two copies on the host must fit, in what may be the same memory. */
    cl_ulong largest = poclu_device_number(CL_DEVICE_GLOBAL_MEM_SIZE) / 6;
    cl_ulong limits[] = {poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE), SIZE_MAX / 16,
                         chosen_by_name() ? CL_ULONG_MAX : USUAL_LARGEST};
    for (size_t i = 0; i < POCLU_COUNT(limits); i++)
        largest = limits[i] < largest ? limits[i] : largest;

    for (enum kind kind = 0; kind < KINDS; kind++)
        for (cl_ulong size = 4; size <= largest; size *= size < (4 << 20) ? 16 : 4) {
            const char *name = poclu_format("%s.%s", names[kind], size_name(size));
            CASE_IF(kind != FILL || poclu_since(120), "%s", name)
                run(name, kind, (size_t)size);
        }
    return poclu_done();
}
