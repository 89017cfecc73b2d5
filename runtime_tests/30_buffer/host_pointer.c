/* CL_MEM_USE_HOST_PTR keeps the buffer in the host's memory, and CL_MEM_COPY_HOST_PTR does not. */
#include "lib/buffers.h"
#include "lib/rectangles.h"

#define SIZE ((size_t)SIZED(4500, 500))

/* The host's memory starts this far past a page boundary. */
static void check_use(size_t misalignment)
{
    poclu_trying("a host pointer %zu bytes into a page", misalignment);
    char *block = poclu_alloc(SIZE + 3 * 4096), *want = poclu_pattern(SIZE, 0);
    char *host = block + 4096 - (uintptr_t)block % 4096 + misalignment;
    cl_mem buffer = buffer_new(CL_MEM_USE_HOST_PTR, SIZE, memcpy(host, want, SIZE));
    CHECK_BUFFER(buffer, want, SIZE);

    const char *news = poclu_pattern(SIZE, 1);
    CHECK_CL_ERROR(clEnqueueCopyBuffer(poclu_queue(), poclu_buffer(news, SIZE), buffer, 0, 7,
                                       SIZE - 7, 0, NULL, NULL));
    memcpy(want + 7, news, SIZE - 7);
    void *mapped = buffer_map(buffer, CL_MAP_READ | CL_MAP_WRITE, 0, SIZE);
    CHECK_POINTER(mapped, host, "the mapped pointer, which must be host_ptr,");
    CHECK_BYTES(host, want, SIZE);
    host[0] = host[SIZE - 1] = want[0] = want[SIZE - 1] = 0;
    buffer_unmap(buffer, mapped);
    CHECK_BUFFER(buffer, want, SIZE);
    CHECK_UNTOUCHED(block, (size_t)(host - block));
    CHECK_UNTOUCHED(host + SIZE, 64);
}

/* A transfer between a buffer and its own host pointer is how to update one from the other. */
static void check_own_memory(bool as_rectangle)
{
    cl_command_queue q = poclu_queue();
    char *host = poclu_pattern(SIZE, 0), *news = poclu_pattern(SIZE, 1);
    cl_mem buffer = buffer_new(CL_MEM_USE_HOST_PTR, SIZE, host), out = poclu_poisoned_buffer(200);
    const size_t origin[3] = {0, 1, 0}, region[3] = {100, 2, 1}, elsewhere = SIZED(1000, 300);
    struct rect_side in_buffer = {buffer, origin, 0, 0}, in_host = {host, origin, 0, 0};

    CHECK_CL_ERROR(
        clEnqueueCopyBuffer(q, poclu_buffer(news, SIZE), buffer, 0, 0, SIZE, 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(q));
    CHECK_CL_ERROR(as_rectangle ? rect_enqueue(q, RECT_READ, in_buffer, in_host, region, NULL)
                                : clEnqueueReadBuffer(q, buffer, CL_TRUE, 100, 200, host + 100, 0,
                                                      NULL, NULL));
    CHECK_BYTES(host + 100, news + 100, 200);

    memcpy(host + 100, news + elsewhere, 200);
    CHECK_CL_ERROR(as_rectangle ? rect_enqueue(q, RECT_WRITE, in_host, in_buffer, region, NULL)
                                : clEnqueueWriteBuffer(q, buffer, CL_TRUE, 100, 200, host + 100, 0,
                                                       NULL, NULL));
    CHECK_CL_ERROR(clFinish(q));
    CHECK_CL_ERROR(clEnqueueCopyBuffer(q, buffer, out, 100, 0, 200, 0, NULL, NULL));
    CHECK_BUFFER(out, news + elsewhere, 200);
}

int main(void)
{
    CASE("use_page")
        check_use(0);
    CASE("use_unaligned")
        for (size_t misalignment = 1; misalignment < 4096; misalignment *= SIZED(2, 32))
            check_use(misalignment);
    CASE("own_memory")
        check_own_memory(false);
    CASE_IF(poclu_since(110), "own_memory_as_rectangle")
        check_own_memory(true);
    CASE("copies_are_independent") {
        char *host = (char *)poclu_pattern(SIZE, 0) + 1, *want = (char *)poclu_pattern(SIZE, 0) + 1;
        cl_mem first = buffer_new(CL_MEM_COPY_HOST_PTR, SIZE - 1, host);
        cl_mem second = buffer_new(CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, SIZE - 1, host);
        buffer_unmap(first, memset(buffer_map(first, CL_MAP_WRITE, 0, 100), 0, 100));
        CHECK_BUFFER(second, want, SIZE - 1);
        buffer_unmap(second, memset(buffer_map(second, CL_MAP_WRITE, 0, 100), 0, 100));
        CHECK_BYTES(host, want, SIZE - 1);
    }
    CASE("same_pointer_with_new_contents") {
        char *host = poclu_alloc(SIZE);
        for (unsigned round = 0; round < 3; round++) {
            const void *want = poclu_pattern(SIZE, round);
            cl_mem buffer = buffer_new(CL_MEM_COPY_HOST_PTR, SIZE, memcpy(host, want, SIZE));
            CHECK_BUFFER(buffer, want, SIZE);
        }
    }
    return poclu_done();
}
