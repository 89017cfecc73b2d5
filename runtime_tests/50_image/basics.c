/* A 2D image gives back the pixels that were written to it. */
#include "lib/model.h"

int main(void)
{
    REQUIRE_IMAGES();

    CASE("write_and_read") {
        const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
        const cl_image_desc desc = {
            .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 4};
        const size_t origin[3] = {0, 0, 0}, region[3] = {4, 4, 1};
        void *want = poclu_pattern(64, 0), *got = poclu_alloc(64);
        cl_mem image =
            MADE(poclu_version() < 120
                     ? clCreateImage2D(poclu_context(), 0, &format, 4, 4, 0, NULL, &poclu_err)
                     : clCreateImage(poclu_context(), 0, &format, &desc, NULL, &poclu_err));

        CHECK_CL_ERROR(clEnqueueWriteImage(poclu_queue(), image, CL_TRUE, origin, region, 0, 0,
                                           want, 0, NULL, NULL));
        CHECK_CL_ERROR(clEnqueueReadImage(poclu_queue(), image, CL_TRUE, origin, region, 0, 0, got,
                                          0, NULL, NULL));
        CHECK_BYTES(got, want, 64);
    }
    return poclu_done();
}
