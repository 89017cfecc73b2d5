/* clEnqueueFillBuffer returns the listed errors, and then fills nothing. */
#include "lib/buffers.h"

enum { SIZE = 768 };
static const struct mistake {
    const char *name;
    size_t pattern_size, offset, size;
} mistakes[] = {{"too_long", 4, 0, SIZE + 4},
                {"past_end", 1, 1, SIZE},
                {"starts_at_end", 4, SIZE, 4},
                {"offset_wraps", 4, SIZE_MAX - 3, 8},
                {"pattern_of_0", 0, 0, 64},
                {"pattern_of_3", 3, 0, 96},
                {"pattern_of_12", 12, 0, 96},
                {"pattern_of_96", 96, 0, 96},
                {"pattern_of_256", 256, 0, 256},
                {"odd_offset", 2, 1, 64},
                {"offset_of_half_a_pattern", 16, 8, 64},
                {"odd_size", 2, 0, 63},
                {"size_of_half_a_pattern", 16, 0, 8},
                {"size_of_a_pattern_and_a_half", 16, 0, 24}};

static cl_int fill(cl_command_queue queue, cl_mem buffer, const void *pattern)
{
    return clEnqueueFillBuffer(queue, buffer, pattern, 4, 0, 64, 0, NULL, NULL);
}

int main(void)
{
    cl_command_queue q = poclu_queue();
    REQUIRE(poclu_version() >= 120, "OpenCL 1.2");
    const void *pattern = poclu_pattern(256, 1);
    cl_mem valid = poclu_poisoned_buffer(SIZE);

    for (const struct mistake *m = mistakes; m < mistakes + POCLU_COUNT(mistakes); m++)
        CASE("%s", m->name) {
            struct modelled buffer = buffer_plain(SIZE, 0);
            cl_event guard = buffer_guard();
            CHECK_STATUS(clEnqueueFillBuffer(q, buffer.mem, pattern, m->pattern_size, m->offset,
                                             m->size, BEHIND(guard), NULL),
                         CL_INVALID_VALUE);
            buffer_end_guard(guard);
            buffer_check(&buffer);
        }
    REJECTS("past_end_of_sub_buffer", CL_INVALID_VALUE, fill(q, buffer_sub(valid, 0, 63), pattern));
    REJECTS("null_pattern", CL_INVALID_VALUE, fill(q, valid, NULL));
    REJECTS("null_queue", CL_INVALID_COMMAND_QUEUE, fill(NULL, valid, pattern));
    REJECTS("null_buffer", CL_INVALID_MEM_OBJECT, fill(q, NULL, pattern));
    REJECTS("other_context", CL_INVALID_CONTEXT, fill(q, buffer_of_other_context(), pattern));
    CASE_IF(poclu_has("__opencl_c_images"), "image")
        CHECK_STATUS(fill(q, buffer_image_instead(), pattern), CL_INVALID_MEM_OBJECT);
    return poclu_done();
}
