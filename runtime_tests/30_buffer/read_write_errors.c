/* clEnqueueReadBuffer and clEnqueueWriteBuffer return the listed errors, and then move nothing. */
#include "lib/buffers.h"

static const struct range {
    const char *name;
    size_t offset, size;
} outside[] = {{"too_long", 0, 65},
               {"past_end", 1, 64},
               {"starts_at_end", 64, 1},
               {"starts_past_end", 1000, 1},
               {"offset_wraps", SIZE_MAX, 2},
               {"size_wraps", 2, SIZE_MAX},
               {"high_offset", SIZE_MAX / 2 + 1, 1}};

static cl_int transfer(bool writes, cl_command_queue q, cl_mem buffer, size_t offset, size_t size,
                       void *host)
{
    if (writes)
        return clEnqueueWriteBuffer(q, buffer, CL_TRUE, offset, size, host, 0, NULL, NULL);
    return clEnqueueReadBuffer(q, buffer, CL_TRUE, offset, size, host, 0, NULL, NULL);
}

static void check_outside(bool writes, const struct range *range, void *host)
{
    cl_command_queue q = poclu_queue();
    struct modelled buffer = buffer_plain(64, 0);
    cl_event guard = buffer_guard();
    CHECK_STATUS(writes ? clEnqueueWriteBuffer(q, buffer.mem, CL_FALSE, range->offset, range->size,
                                               host, BEHIND(guard), NULL)
                        : clEnqueueReadBuffer(q, buffer.mem, CL_FALSE, range->offset, range->size,
                                              host, BEHIND(guard), NULL),
                 CL_INVALID_VALUE);
    buffer_end_guard(guard);
    buffer_check(&buffer);
    CHECK_UNTOUCHED(host, 4096);
}

int main(void)
{
    cl_command_queue q = poclu_queue();
    void *host = poclu_alloc(4096);

    for (int writes = 0; writes < 2; writes++) {
        const char *name = writes ? "write" : "read";
        for (const struct range *r = outside; r < outside + POCLU_COUNT(outside); r++)
            CASE("%s.%s", name, r->name)
                check_outside(writes, r, host);
        CASE("%s.past_end_of_sub_buffer", name) {
            cl_mem sub = buffer_sub(poclu_poisoned_buffer(128), 0, 64);
            CHECK_STATUS(transfer(writes, q, sub, 1, 64, host), CL_INVALID_VALUE);
        }
        /* Some revisions call this an error and some do not. */
        CASE("%s.size_0_moves_nothing", name) {
            struct modelled buffer = buffer_plain(64, 0);
            CHECK_STATUS(transfer(writes, q, buffer.mem, 8, 0, host), CL_SUCCESS, CL_INVALID_VALUE);
            buffer_check(&buffer);
            CHECK_UNTOUCHED(host, 4096);
        }
        CASE("%s.null_ptr", name)
            CHECK_STATUS(transfer(writes, q, poclu_poisoned_buffer(64), 0, 64, NULL),
                         CL_INVALID_VALUE);
        CASE("%s.null_queue", name)
            CHECK_STATUS(transfer(writes, NULL, poclu_poisoned_buffer(64), 0, 64, host),
                         CL_INVALID_COMMAND_QUEUE);
        CASE("%s.null_buffer", name)
            CHECK_STATUS(transfer(writes, q, NULL, 0, 64, host), CL_INVALID_MEM_OBJECT);
        CASE_IF(poclu_has("__opencl_c_images"), "%s.image", name)
            CHECK_STATUS(transfer(writes, q, buffer_image_instead(), 0, 64, host),
                         CL_INVALID_MEM_OBJECT);
        CASE("%s.other_context", name)
            CHECK_STATUS(transfer(writes, q, buffer_of_other_context(), 0, 64, host),
                         CL_INVALID_CONTEXT);
    }
    return poclu_done();
}
