/* A buffer that is released while a command waits to use it lives until then, and no longer. */
#include "lib/buffers.h"
#include "lib/rectangles.h"

#define SIZE SIZED(1000, 64)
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

static void CL_CALLBACK count(cl_mem buffer, void *counter)
{
    (void)buffer;
    poclu_tick(counter);
}

static cl_int enqueue(cl_command_queue q, enum use use, cl_mem released, cl_mem other, void *host,
                      cl_event after)
{
    const size_t zero[3] = {0}, region[3] = {SIZE / 2, 2, 1};
    struct rect_side in_released = {released, zero, 0, 0}, in_other = {other, zero, 0, 0};
    struct rect_side in_host = {host, zero, 0, 0};
    cl_mem *list = host;
    switch (use) {
    case READ:
        return clEnqueueReadBuffer(q, released, CL_FALSE, 0, SIZE, host, 1, &after, NULL);
    case READ_RECT:
        return rect_enqueue(q, RECT_READ, in_released, in_host, region, after);
    case COPY_FROM:
        return clEnqueueCopyBuffer(q, released, other, 0, 0, SIZE, 1, &after, NULL);
    case RECT_FROM:
        return rect_enqueue(q, RECT_COPY, in_released, in_other, region, after);
    case WRITE:
        return clEnqueueWriteBuffer(q, released, CL_FALSE, 0, SIZE, host, 1, &after, NULL);
    case WRITE_RECT:
        return rect_enqueue(q, RECT_WRITE, in_host, in_released, region, after);
    case COPY_TO:
        return clEnqueueCopyBuffer(q, other, released, 0, 0, SIZE, 1, &after, NULL);
    case RECT_TO:
        return rect_enqueue(q, RECT_COPY, in_other, in_released, region, after);
    case UNMAP:

        return clEnqueueUnmapMemObject(q, released, host, 1, &after, NULL);
    case FILL:
        return clEnqueueFillBuffer(q, released, host, 4, 0, SIZE, 1, &after, NULL);
    default:
        list[0] = other;
        list[1] = released;
        return clEnqueueMigrateMemObjects(q, 2, list, 0, 1, &after, NULL);
    }
}

static void release_in_use(enum use use, bool through_sub_buffer)
{
    cl_command_queue q = poclu_queue();
    void *data = poclu_pattern(SIZE, 0), *host = poclu_alloc(SIZE);
    cl_mem other = poclu_poisoned_buffer(SIZE);
    cl_mem whole = clCreateBuffer(poclu_context(), CL_MEM_COPY_HOST_PTR, SIZE, data, &poclu_err);
    CHECK_CL_ERROR(poclu_err);
    cl_mem released = through_sub_buffer ? buffer_try_sub(whole, 0, 0, SIZE) : whole;
    CHECK_CL_ERROR(poclu_err);
    poclu_counter *destroyed = hold_counter();
    CHECK_CL_ERROR(clSetMemObjectDestructorCallback(whole, count, destroyed));
    if (use == UNMAP)
        host = buffer_map(released, CL_MAP_WRITE, 0, SIZE);

    struct blocker *blocker = hold_block(q);
    CHECK_CL_ERROR(enqueue(q, use, released, other, host, blocker->event));
    CHECK_CL_ERROR(clReleaseMemObject(released));
    if (through_sub_buffer)
        CHECK_CL_ERROR(clReleaseMemObject(whole));
    /* This takes the buffer's memory, if that is free. */
    cl_mem bystander = poclu_buffer(poclu_pattern(SIZE, 1), SIZE);
    CHECK(!poclu_ticks(destroyed) || poclu_event_status(blocker->event) == CL_COMPLETE,
          "the buffer was deleted before the command that uses it could run");

    hold_unblock(blocker);
    CHECK_CL_ERROR(clFinish(q));
    if (use < WRITE)
        CHECK_BYTES(use < COPY_FROM ? host : poclu_read(other, SIZE), data, SIZE);
    CHECK_BUFFER(bystander, poclu_pattern(SIZE, 1), SIZE);
    poclu_await(destroyed, 1);
    CHECK_EQUAL(poclu_ticks(destroyed), 1, "the number of calls of the destructor callback");
}

int main(void)
{
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");
    for (enum use use = 0; use < USES; use++)
        for (int sub = 0; sub < 2; sub++)
            CASE_IF(use < FILL || poclu_since(120), "%s%s", names[use], sub ? ".sub_buffer" : "")
                release_in_use(use, sub);
    return poclu_done();
}
