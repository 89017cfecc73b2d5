/* SVM copies, fills and maps return the listed errors for wrong pointers, sizes and flags. */
#include "lib/svm.h"

static cl_int copy(void *to, const void *from, size_t size)
{
    return clEnqueueSVMMemcpy(poclu_queue(), CL_TRUE, to, from, size, 0, NULL, NULL);
}

static cl_int fill(void *to, const void *pattern, size_t pattern_size, size_t size)
{
    return clEnqueueSVMMemFill(poclu_queue(), to, pattern, pattern_size, size, 0, NULL, NULL);
}

static cl_int map(void *at, cl_map_flags flags, size_t size)
{
    return clEnqueueSVMMap(poclu_queue(), CL_TRUE, flags, at, size, 0, NULL, NULL);
}

int main(void)
{
    svm_require();
    struct shared shared = svm_new(SVM_COARSE, 2048, 0);
    unsigned char *host = poclu_pattern(256, 1);
    /* Aligned for each of the wrong pattern sizes, so that only the size is at fault. */
    unsigned char *at = shared.at + 768 - (uintptr_t)shared.at % 768;

    REJECTS("memcpy.null_dst", CL_INVALID_VALUE, copy(NULL, at, 8));
    REJECTS("memcpy.null_src", CL_INVALID_VALUE, copy(at, NULL, 8));
    REJECTS("memcpy.overlap_by_last_byte", CL_MEM_COPY_OVERLAP, copy(at + 15, at, 16));
    REJECTS("memcpy.overlap_by_first_byte", CL_MEM_COPY_OVERLAP, copy(at, at + 15, 16));
    REJECTS("memcpy.overlap_exactly", CL_MEM_COPY_OVERLAP, copy(at, at, 16));
    REJECTS("memcpy.overlap_on_host", CL_MEM_COPY_OVERLAP, copy(host + 8, host, 16));

    REJECTS("fill.null_pointer", CL_INVALID_VALUE, fill(NULL, host, 4, 8));
    REJECTS("fill.null_pattern", CL_INVALID_VALUE, fill(at, NULL, 4, 8));
    REJECTS("fill.odd_pointer", CL_INVALID_VALUE, fill(at + 1, host, 2, 8));
    REJECTS("fill.half_aligned_pointer", CL_INVALID_VALUE, fill(at + 8, host, 16, 32));
    REJECTS("fill.pattern_of_0", CL_INVALID_VALUE, fill(at, host, 0, 8));
    REJECTS("fill.pattern_of_3", CL_INVALID_VALUE, fill(at, host, 3, 12));
    REJECTS("fill.pattern_of_12", CL_INVALID_VALUE, fill(at, host, 12, 48));
    REJECTS("fill.pattern_of_256", CL_INVALID_VALUE, fill(at, host, 256, 256));
    REJECTS("fill.size_of_a_pattern_and_a_half", CL_INVALID_VALUE, fill(at, host, 16, 24));

    REJECTS("map.null_pointer", CL_INVALID_VALUE, map(NULL, CL_MAP_READ, 8));
    REJECTS("map.size_0", CL_INVALID_VALUE, map(at, CL_MAP_READ, 0));
    REJECTS("map.unknown_flag", CL_INVALID_VALUE, map(at, CL_MAP_READ | 1 << 15, 8));
    REJECTS("map.invalidate_and_read", CL_INVALID_VALUE,
            map(at, CL_MAP_WRITE_INVALIDATE_REGION | CL_MAP_READ, 8));
    REJECTS("map.invalidate_and_write", CL_INVALID_VALUE,
            map(at, CL_MAP_WRITE_INVALIDATE_REGION | CL_MAP_WRITE, 8));
    REJECTS("unmap.null_pointer", CL_INVALID_VALUE,
            clEnqueueSVMUnmap(poclu_queue(), NULL, 0, NULL, NULL));
    svm_free(&shared);
    return poclu_done();
}
