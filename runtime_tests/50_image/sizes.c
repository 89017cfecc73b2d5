/* Every command works on images of one pixel, on large ones, and at the device's limits. */
#include "lib/transfer.h"

#define LARGE (1100u << 10)

static size_t large_size(void)
{
    cl_ulong most = poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) / 2;
    return most < LARGE ? (size_t)most : LARGE;
}

static void check_size(const struct image_type *type, const size_t size[3])
{
    struct image image = image_plan(type, RGBA8, size);
    struct box far = image_whole(&image);
    size_t width = 0;

    image_trying(&image, far, "create");
    image_create(&image, 0);
    CHECK_CL_ERROR(clGetImageInfo(image.mem, CL_IMAGE_WIDTH, sizeof width, &width, NULL));
    CHECK_EQUAL(width, size[0], "CL_IMAGE_WIDTH");
    image_check_commands(&image, far);
    for (unsigned axis = 0; axis < 3; axis++) {
        far.region[axis] = image.size[axis] > 2 ? 2 : 1;
        far.origin[axis] = image.size[axis] - far.region[axis];
    }
    image_check_commands(&image, far);
}

/* Only the end of this image is touched, so that its memory need not all exist. */
static void check_longest_buffer_image(size_t width)
{
    cl_mem buffer = MADE(clCreateBuffer(poclu_context(), 0, 4 * width, NULL, &poclu_err));
    cl_image_desc desc = {.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = width};
    const size_t origin[3] = {width - 4}, region[3] = {4, 1, 1};
    void *want = poclu_pattern(16, 0), *got = poclu_alloc(16);

    desc.buffer = buffer;
    cl_mem image = MADE(clCreateImage(poclu_context(), 0, &RGBA8, &desc, NULL, &poclu_err));
    CHECK_CL_ERROR(clEnqueueWriteImage(poclu_queue(), image, CL_TRUE, origin, region, 0, 0, want, 0,
                                       NULL, NULL));
    CHECK_CL_ERROR(
        clEnqueueReadBuffer(poclu_queue(), buffer, CL_TRUE, 4 * origin[0], 16, got, 0, NULL, NULL));
    CHECK_BYTES(got, want, 16);
}

int main(void)
{
    REQUIRE_IMAGES();
    const struct image_type *in_buffer = &image_types[ONE_D_BUFFER];
    /* clCreateImage3D needs two slices. */
    size_t thin = poclu_version() < 120 ? 2 : 1;

    for (const struct image_type *type = image_types; type->name; type++) {
        CASE_IF(image_has(type), "small.%s", type->name) {
            const size_t sizes[][3] = {{1, 1, thin}, {1, 3, 2}, {3, 1, 2}, {3, 2, thin}, {8, 8, 8}};
            for (size_t i = 0; i < POCLU_COUNT(sizes); i++)
                check_size(type, sizes[i]);
        }
        if (type != in_buffer)
            CASE_IF(FULL_SIZE && image_has(type), "limits.%s", type->name)
                for (unsigned axis = 0; axis < type->axes; axis++) {
                    size_t size[3] = {2, 2, 2};
                    size[axis] = image_limit(type, axis);
                    struct image plan = image_plan(type, RGBA8, size);
                    if (image_host_size(&plan) <=
                        poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) / 2)
                        check_size(type, size);
                }
        if (type != &image_types[ONE_D])
            CASE_IF(FULL_SIZE && image_has(type), "large.%s", type->name) {
                const size_t sizes[][3] = {{65536, 1, 1}, {1031, 1, 1}, {131, 67, 1}};
                size_t size[3], last = type->axes - 1;
                memcpy(size, sizes[last], sizeof size);
                size[last] = 1;
                size[last] = large_size() / 4 / image_pixels(size) - 1;
                if (size[last] > image_limit(type, last))
                    size[last] = image_limit(type, last);
                check_size(type, size);
            }
    }
    CASE_IF(FULL_SIZE && poclu_needs(poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) >= 64 << 20,
                                     "allocations of 64 MB"),
            "over_16_megabytes") {
        struct image image =
            image_plan(&image_types[TWO_D], (cl_image_format){CL_RGBA, CL_UNSIGNED_INT32},
                       (size_t[]){1025, 1027, 1});
        image_create(&image, 0);
        image_check_command(IMAGE_WRITE, &image, image_inner(&image));
    }
    CASE_IF(FULL_SIZE && image_has(in_buffer), "limits.1d_buffer") {
        cl_ulong width = image_limit(in_buffer, 0);
        cl_ulong most = poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
        cl_ulong spare = poclu_device_number(CL_DEVICE_GLOBAL_MEM_SIZE) / 8;
        REQUIRE(4 * width <= most && 4 * width <= spare && width <= SIZE_MAX / 64,
                "enough memory for an image of CL_DEVICE_IMAGE_MAX_BUFFER_SIZE");
        check_longest_buffer_image((size_t)width);
    }
    return poclu_done();
}
