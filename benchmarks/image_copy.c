/* Copies of RGBA8 images. The image's bytes count once, though a copy reads and writes them. */
#include "lib/measure.h"

#define IN_A_ROW 16

enum direction { BUFFER_TO_IMAGE, IMAGE_TO_BUFFER, IMAGE_TO_IMAGE, DIRECTIONS };

struct work {
    enum direction direction;
    cl_mem from, to;
    size_t region[3];
    int copies;
};

static const size_t origin[3];

static void sample(void *opaque, double *seconds)
{
    const struct work *w = opaque;
    cl_command_queue q = poclu_queue();
    double start = poclu_now();
    for (int i = 0; i < w->copies; i++)
        CHECK_CL_ERROR(
            w->direction == BUFFER_TO_IMAGE
                ? clEnqueueCopyBufferToImage(q, w->from, w->to, 0, origin, w->region, 0, NULL, NULL)
            : w->direction == IMAGE_TO_BUFFER
                ? clEnqueueCopyImageToBuffer(q, w->from, w->to, origin, w->region, 0, 0, NULL, NULL)
                : clEnqueueCopyImage(q, w->from, w->to, origin, origin, w->region, 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(q));
    *seconds = poclu_now() - start;
}

static cl_mem make(bool is_image, void *data, size_t side)
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc image = {CL_MEM_OBJECT_IMAGE2D, side, side, .image_depth = 1};
    const cl_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    if (!is_image)
        return poclu_buffer(data, 4 * side * side);
    if (poclu_version() < 120)
        return MADE(
            clCreateImage2D(poclu_context(), flags, &format, side, side, 0, data, &poclu_err));
    return MADE(clCreateImage(poclu_context(), flags, &format, &image, data, &poclu_err));
}

static void run(const char *name, enum direction direction, size_t side, int copies)
{
    size_t size = 4 * side * side;
    void *data = poclu_pattern(size, 0), *got = poclu_alloc(size);
    struct work work = {direction,
                        make(direction != BUFFER_TO_IMAGE, data, side),
                        make(direction != IMAGE_TO_BUFFER, got, side),
                        {side, side, 1},
                        copies};
    const struct series *series = measure(sample, &work, USUAL_BUDGET);

    if (direction == IMAGE_TO_BUFFER)
        got = poclu_read(work.to, size);
    else
        CHECK_CL_ERROR(clEnqueueReadImage(poclu_queue(), work.to, CL_TRUE, origin, work.region, 0,
                                          0, got, 0, NULL, NULL));
    CHECK_BYTES(got, data, size);
    report_rate(name, series, (double)size * copies, (double)size);
}

static bool fits(size_t side)
{
    return side <= poclu_device_number(CL_DEVICE_IMAGE2D_MAX_WIDTH) &&
           side <= poclu_device_number(CL_DEVICE_IMAGE2D_MAX_HEIGHT) &&
           4 * side * side <= poclu_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
}

int main(void)
{
    static const char *const names[] = {"buffer_to_image", "image_to_buffer", "image_to_image"};
    REQUIRE(poclu_has("__opencl_c_images"), "images");

    for (enum direction direction = 0; direction < DIRECTIONS; direction++)
        for (int copies = 1; copies <= IN_A_ROW; copies *= IN_A_ROW)
            for (size_t side = 256; side <= 2048; side *= 2) {
                const char *name =
                    poclu_format("%s%s.%zu", names[direction], copies > 1 ? "_x16" : "", side);
                CASE_IF(poclu_needs(fits(side), "images of this size"), "%s", name)
                    run(name, direction, side, copies);
            }
    return poclu_done();
}
