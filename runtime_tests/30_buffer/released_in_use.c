/* A buffer that is released while a command waits to use it lives until then, and no longer. */
#include "lib/buffers.h"
#include "lib/rectangles.h"

enum { SIZE = 1000 };
/* Those before WRITE bring the buffer's bytes out. */
enum use {
    READ,
    READ_RECT,
    COPY_FROM,
    RECT_FROM,
    WRITE,
    WRITE_RECT,
    COPY_TO,
    RECT_TO,
    UNMAP,
    FILL,
    MIGRATE,
    USES
};
static const char *const names[] = {"read",  "read_rect",  "copy_from", "copy_rect_from",
                                    "write", "write_rect", "copy_to",   "copy_rect_to",
                                    "unmap", "fill",       "migrate"};

static poclu_counter destroyed;

static void CL_CALLBACK count(cl_mem buffer, void *counter)
{
    (void)buffer;
    poclu_tick(counter);
}

static cl_int enqueue(cl_command_queue q, enum use use, cl_mem doomed, cl_mem other, void *host,
                      cl_event gate)
{
    static const size_t zero[3] = {0}, region[3] = {SIZE / 2, 2, 1};
    struct rect_side in_doomed = {doomed, zero, 0, 0}, in_other = {other, zero, 0, 0};
    struct rect_side in_host = {host, zero, 0, 0};
    cl_mem *list = host;
    switch (use) {
    case READ:
        return clEnqueueReadBuffer(q, doomed, CL_FALSE, 0, SIZE, host, 1, &gate, NULL);
    case READ_RECT:
        return rect_enqueue(q, RECT_READ, in_doomed, in_host, region, gate);
    case COPY_FROM:
        return clEnqueueCopyBuffer(q, doomed, other, 0, 0, SIZE, 1, &gate, NULL);
    case RECT_FROM:
        return rect_enqueue(q, RECT_COPY, in_doomed, in_other, region, gate);
    case WRITE:
        return clEnqueueWriteBuffer(q, doomed, CL_FALSE, 0, SIZE, host, 1, &gate, NULL);
    case WRITE_RECT:
        return rect_enqueue(q, RECT_WRITE, in_host, in_doomed, region, gate);
    case COPY_TO:
        return clEnqueueCopyBuffer(q, other, doomed, 0, 0, SIZE, 1, &gate, NULL);
    case RECT_TO:
        return rect_enqueue(q, RECT_COPY, in_other, in_doomed, region, gate);
    case UNMAP:
        host = buffer_map(doomed, CL_MAP_WRITE, 0, SIZE);
        return clEnqueueUnmapMemObject(q, doomed, host, 1, &gate, NULL);
    case FILL:
        return clEnqueueFillBuffer(q, doomed, host, 4, 0, SIZE, 1, &gate, NULL);
    default:
        list[0] = other;
        list[1] = doomed;
        return clEnqueueMigrateMemObjects(q, 2, list, 0, 1, &gate, NULL);
    }
}

static void release_in_use(enum use use, bool through_sub_buffer)
{
    cl_command_queue q = poclu_queue();
    void *data = poclu_pattern(SIZE, 0), *host = poclu_alloc(SIZE);
    cl_mem other = poclu_poisoned_buffer(SIZE);
    cl_mem whole = clCreateBuffer(poclu_context(), CL_MEM_COPY_HOST_PTR, SIZE, data, &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    cl_mem doomed = through_sub_buffer ? buffer_try_sub(whole, 0, 0, SIZE) : whole;
    CHECK_CL_ERROR(poclu_err);
    unsigned before = poclu_ticks(&destroyed);
    CHECK_CL_ERROR(clSetMemObjectDestructorCallback(whole, count, &destroyed));

    cl_event gate = poclu_gate();
    CHECK_CL_ERROR(enqueue(q, use, doomed, other, host, gate));
    CHECK_CL_ERROR(clReleaseMemObject(doomed));
    if (through_sub_buffer)
        CHECK_CL_ERROR(clReleaseMemObject(whole));
    /* This takes the buffer's memory, if that is free. */
    cl_mem bystander = poclu_buffer(poclu_pattern(SIZE, 1), SIZE);
    CHECK(poclu_ticks(&destroyed) == before, "the buffer was destroyed before its command ran");

    CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
    CHECK_CL_ERROR(clFinish(q));
    if (use < WRITE)
        CHECK_BYTES(use < COPY_FROM ? host : poclu_read(other, SIZE), data, SIZE);
    CHECK_BUFFER(bystander, poclu_pattern(SIZE, 1), SIZE);
    poclu_await(&destroyed, before + 1);
    CHECK_EQUAL(poclu_ticks(&destroyed), before + 1);
}

int main(void)
{
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");
    for (enum use use = 0; use < USES; use++)
        for (int sub = 0; sub < 2; sub++)
            CASE_IF(use < FILL || poclu_version() >= 120, "%s%s", names[use],
                    sub ? ".sub_buffer" : "")
                release_in_use(use, sub);
    return poclu_done();
}
