/* The calls that take a buffer refuse an image. */
#include "lib/model.h"

int main(void)
{
    REQUIRE_IMAGES();
    cl_command_queue q = poclu_queue();
    cl_mem image = image_make(&image_types[TWO_D], RGBA8).mem, buffer = poclu_poisoned_buffer(64);
    const size_t at[3] = {0, 0, 0}, region[3] = {4, 1, 1};
    const cl_int refused = CL_INVALID_MEM_OBJECT;
    void *host = poclu_alloc(64);

    REJECTS("read", refused, clEnqueueReadBuffer(q, image, CL_TRUE, 0, 4, host, 0, NULL, NULL));
    REJECTS("write", refused, clEnqueueWriteBuffer(q, image, CL_TRUE, 0, 4, host, 0, NULL, NULL));
    REJECTS("copy_out", refused, clEnqueueCopyBuffer(q, image, buffer, 0, 0, 4, 0, NULL, NULL));
    REJECTS("copy_in", refused, clEnqueueCopyBuffer(q, buffer, image, 0, 0, 4, 0, NULL, NULL));
    REJECTS("map", refused,
            clEnqueueMapBuffer(q, image, CL_TRUE, CL_MAP_READ, 0, 4, 0, NULL, NULL, &poclu_err));
    CASE_IF(poclu_since(110), "read_rect")
        CHECK_STATUS(clEnqueueReadBufferRect(q, image, CL_TRUE, at, at, region, 0, 0, 0, 0, host, 0,
                                             NULL, NULL),
                     refused);
    CASE_IF(poclu_since(110), "write_rect")
        CHECK_STATUS(clEnqueueWriteBufferRect(q, image, CL_TRUE, at, at, region, 0, 0, 0, 0, host,
                                              0, NULL, NULL),
                     refused);
    CASE_IF(poclu_since(110), "copy_rect")
        for (int out = 0; out < 2; out++)
            CHECK_STATUS(clEnqueueCopyBufferRect(q, out ? image : buffer, out ? buffer : image, at,
                                                 at, region, 0, 0, 0, 0, 0, NULL, NULL),
                         refused);
    CASE_IF(poclu_since(110), "sub_buffer")
        CHECK_STATUS(clCreateSubBuffer(image, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                       &(cl_buffer_region){0, 4}, &poclu_err),
                     refused);
    CASE_IF(poclu_since(120), "fill")
        CHECK_STATUS(clEnqueueFillBuffer(q, image, host, 4, 0, 4, 0, NULL, NULL), refused);
    return poclu_done();
}
