/* clEnqueueCopyBuffer returns the listed errors. Each case breaks one rule. */
#include "lib/buffers.h"

static cl_int copy(cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size)
{
    return clEnqueueCopyBuffer(poclu_queue(), from, to, from_offset, to_offset, size, 0, NULL,
                               NULL);
}

static cl_int copy_outside(cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                           size_t size)
{
    cl_event guard = buffer_guard();
    return clEnqueueCopyBuffer(poclu_queue(), from, to, from_offset, to_offset, size, BEHIND(guard),
                               NULL);
}

int main(void)
{
    cl_command_queue q = poclu_queue();
    cl_mem a = poclu_poisoned_buffer(64), b = poclu_poisoned_buffer(64);
    size_t unit = buffer_alignment();
    cl_mem big = poclu_poisoned_buffer(4 * unit + 128);

    CASE("valid")
        CHECK_CL_ERROR(clEnqueueCopyBuffer(q, a, b, 0, 0, 64, 0, NULL, NULL));
    REJECTS("past_end", CL_INVALID_VALUE, copy_outside(a, b, 1, 0, 64));
    REJECTS("overlap", CL_MEM_COPY_OVERLAP, clEnqueueCopyBuffer(q, a, a, 0, 8, 16, 0, NULL, NULL));
    REJECTS("null_dst", CL_INVALID_MEM_OBJECT,
            clEnqueueCopyBuffer(q, a, NULL, 0, 0, 64, 0, NULL, NULL));
    REJECTS("null_queue", CL_INVALID_COMMAND_QUEUE,
            clEnqueueCopyBuffer(NULL, a, b, 0, 0, 64, 0, NULL, NULL));
    REJECTS("null_src", CL_INVALID_MEM_OBJECT, copy(NULL, b, 0, 0, 64));
    REJECTS("src_of_other_context", CL_INVALID_CONTEXT,
            copy(buffer_of_other_context(), b, 0, 0, 8));
    REJECTS("dst_of_other_context", CL_INVALID_CONTEXT,
            copy(a, buffer_of_other_context(), 0, 0, 8));
    CASE_IF(poclu_has("__opencl_c_images"), "src_image")
        CHECK_STATUS(copy(buffer_image_instead(), b, 0, 0, 8), CL_INVALID_MEM_OBJECT);
    CASE_IF(poclu_has("__opencl_c_images"), "dst_image")
        CHECK_STATUS(copy(a, buffer_image_instead(), 0, 0, 8), CL_INVALID_MEM_OBJECT);

    REJECTS("past_end_of_dst", CL_INVALID_VALUE, copy_outside(a, b, 0, 1, 64));
    REJECTS("small_src", CL_INVALID_VALUE, copy_outside(a, big, 0, 0, 65));
    REJECTS("small_dst", CL_INVALID_VALUE, copy_outside(big, b, 0, 0, 65));
    REJECTS("src_starts_at_end", CL_INVALID_VALUE, copy_outside(a, big, 64, 0, 1));
    REJECTS("dst_starts_at_end", CL_INVALID_VALUE, copy_outside(big, b, 0, 64, 1));
    REJECTS("src_offset_wraps", CL_INVALID_VALUE, copy_outside(a, b, SIZE_MAX, 0, 2));
    REJECTS("dst_offset_wraps", CL_INVALID_VALUE, copy_outside(a, b, 0, SIZE_MAX, 2));
    REJECTS("size_wraps", CL_INVALID_VALUE, copy_outside(a, b, 2, 2, SIZE_MAX));
    REJECTS("past_end_of_src_sub_buffer", CL_INVALID_VALUE,
            copy_outside(buffer_sub(big, unit, 32), b, 1, 0, 32));
    REJECTS("past_end_of_dst_sub_buffer", CL_INVALID_VALUE,
            copy_outside(a, buffer_sub(big, unit, 32), 0, 1, 32));
    /* Some revisions call this an error and some do not. */
    CASE("size_0_moves_nothing") {
        struct modelled to = buffer_plain(64, 0);
        CHECK_STATUS(copy(a, to.mem, 0, 0, 0), CL_SUCCESS, CL_INVALID_VALUE);
        buffer_check(&to);
    }

    REJECTS("overlap_backward", CL_MEM_COPY_OVERLAP, copy(a, a, 8, 0, 16));
    REJECTS("overlap_exactly", CL_MEM_COPY_OVERLAP, copy(a, a, 8, 8, 16));
    REJECTS("overlap_by_last_byte", CL_MEM_COPY_OVERLAP, copy(a, a, 0, 15, 16));
    REJECTS("overlap_by_first_byte", CL_MEM_COPY_OVERLAP, copy(a, a, 15, 0, 16));
    CASE("overlap_in_sub_buffer") {
        cl_mem sub = buffer_sub(big, unit, 64);
        CHECK_STATUS(copy(sub, sub, 0, 8, 16), CL_MEM_COPY_OVERLAP);
    }
    CASE("overlap_of_siblings") {
        cl_mem low = buffer_sub(big, unit, unit + 64), high = buffer_sub(big, 2 * unit, 64);
        CHECK_STATUS(copy(low, high, unit, 15, 16), CL_MEM_COPY_OVERLAP);
        CHECK_STATUS(copy(high, low, 15, unit, 16), CL_MEM_COPY_OVERLAP);
    }
    return poclu_done();
}
