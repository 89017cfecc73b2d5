/* The host-access flags refuse just the host's reads, writes and maps that they name. */
#include "lib/buffers.h"
#include "lib/rectangles.h"

enum { SIZE = 64 };
enum use { READ, READ_RECT, MAP_READ, WRITE, WRITE_RECT, MAP_WRITE, INVALIDATE, MAP_BOTH, USES };
static const char *const use_names[] = {"read",       "read_rect", "map_read",   "write",
                                        "write_rect", "map_write", "invalidate", "map_read_write"};
static const size_t zero[3] = {0}, region[3] = {SIZE / 2, 2, 1};

/* Moves SIZE bytes between the buffer and the host. */
static void attempt(enum use use, cl_mem buffer, void *host, cl_int want)
{
    static const cl_map_flags map_flags[USES] = {[MAP_READ] = CL_MAP_READ,
                                                 [MAP_WRITE] = CL_MAP_WRITE,
                                                 [INVALIDATE] = CL_MAP_WRITE_INVALIDATE_REGION,
                                                 [MAP_BOTH] = CL_MAP_READ | CL_MAP_WRITE};
    cl_command_queue q = poclu_queue();
    struct rect_side in_buffer = {buffer, zero, 0, 0}, in_host = {host, zero, 0, 0};
    if (use == READ) {
        CHECK_STATUS(clEnqueueReadBuffer(q, buffer, CL_TRUE, 0, SIZE, host, 0, NULL, NULL), want);
    } else if (use == WRITE) {
        CHECK_STATUS(clEnqueueWriteBuffer(q, buffer, CL_TRUE, 0, SIZE, host, 0, NULL, NULL), want);
    } else if (use == READ_RECT) {
        CHECK_STATUS(rect_enqueue(q, RECT_READ, in_buffer, in_host, region, NULL), want);
    } else if (use == WRITE_RECT) {
        CHECK_STATUS(rect_enqueue(q, RECT_WRITE, in_host, in_buffer, region, NULL), want);
    } else if (want != CL_SUCCESS) {
        CHECK_STATUS(clEnqueueMapBuffer(q, buffer, CL_TRUE, map_flags[use], 0, SIZE, 0, NULL, NULL,
                                        &poclu_err),
                     want);
    } else {
        void *mapped = buffer_map(buffer, map_flags[use], 0, SIZE);
        memcpy(use == MAP_READ ? host : mapped, use == MAP_READ ? mapped : host, SIZE);
        buffer_unmap(buffer, mapped);
    }
}

static void check_contents(cl_mem buffer, const void *want)
{
    cl_mem out = poclu_poisoned_buffer(SIZE);
    CHECK_CL_ERROR(clEnqueueCopyBuffer(poclu_queue(), buffer, out, 0, 0, SIZE, 0, NULL, NULL));
    CHECK_BUFFER(out, want, SIZE);
}

static void check_use(enum use use, cl_mem_flags flag, cl_mem buffer)
{
    bool allowed = use < WRITE ? flag == CL_MEM_HOST_READ_ONLY
                               : flag == CL_MEM_HOST_WRITE_ONLY && use != MAP_BOTH;
    void *host = poclu_pattern(SIZE, 1);
    attempt(use, buffer, host, allowed ? CL_SUCCESS : CL_INVALID_OPERATION);
    check_contents(buffer, poclu_pattern(SIZE, allowed && use >= WRITE));
    CHECK_BYTES(host, poclu_pattern(SIZE, !(allowed && use < WRITE)), SIZE);
}

static cl_mem make(cl_mem_flags flag)
{
    return buffer_new(flag | CL_MEM_COPY_HOST_PTR, SIZE, poclu_pattern(SIZE, 0));
}

int main(void)
{
    static const cl_mem_flags flags[] = {CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY,
                                         CL_MEM_HOST_NO_ACCESS};
    static const char *const names[] = {"read_only", "write_only", "no_access"};
    REQUIRE(poclu_version() >= 120, "OpenCL 1.2");

    for (size_t f = 0; f < POCLU_COUNT(flags); f++) {
        for (enum use use = 0; use < USES; use++) {
            CASE("%s.%s", names[f], use_names[use])
                check_use(use, flags[f], make(flags[f]));
            CASE("%s.%s.inherited", names[f], use_names[use])
                check_use(use, flags[f], buffer_sub(make(flags[f]), 0, SIZE));
            CASE("%s.%s.sub_buffer_only", names[f], use_names[use]) {
                cl_mem parent = make(0);
                cl_mem sub = MADE(buffer_try_sub(parent, flags[f], 0, SIZE));
                attempt(use, parent, poclu_pattern(SIZE, 0), CL_SUCCESS);
                check_use(use, flags[f], sub);
            }
        }
        CASE("%s.fill_and_copy", names[f]) {
            cl_mem buffer = make(flags[f]);
            char *want = poclu_pattern(SIZE, 1);
            struct rect_side from = {poclu_buffer(want, SIZE), zero, 0, 0},
                             to = {buffer, zero, 0, 0};
            CHECK_CL_ERROR(rect_enqueue(poclu_queue(), RECT_COPY, from, to, region, NULL));
            CHECK_CL_ERROR(
                clEnqueueFillBuffer(poclu_queue(), buffer, want, 4, 8, 16, 0, NULL, NULL));
            CHECK_CL_ERROR(rect_enqueue(poclu_queue(), RECT_COPY, to, from, region, NULL));
            buffer_repeat(want + 8, 16, want, 4);
            CHECK_BUFFER(from.memory, want, SIZE);
        }
    }
    return poclu_done();
}
