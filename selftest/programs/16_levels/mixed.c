/* Valid and invalid use, "side by side"?? The rest of this comment is not shown.
 * Specification: OpenCL_API.html#_buffer_objects */
#include "poclu.h"

static cl_int copy(cl_mem from, cl_mem to, size_t size)
{
    return clEnqueueCopyBuffer(poclu_queue(), from, to, 0, 0, size, 0, NULL, NULL);
}

int main(void)
{
    const char *data = poclu_pattern(64, 0);
    cl_mem buffer = poclu_buffer(data, 64);
    size_t size;

    REJECTS("invalid", CL_INVALID_MEM_OBJECT, clRetainMemObject(NULL));
    CASE("both") {
        CHECK_CL_ERROR(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL));
        CHECK_EQUAL(size, 64, "the buffer's size");
        CHECK_STATUS(clEnqueueMarker(poclu_queue(), NULL), CL_INVALID_VALUE);
    }
    CASE("valid") {
        cl_mem to = poclu_poisoned_buffer(64);
        CHECK_CL_ERROR(copy(buffer, to, 64));
        CHECK_BUFFER(to, data, 64);
    }
    return poclu_done();
}
