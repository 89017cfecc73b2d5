/* Recorded copies and fills honour every offset, origin and pitch, and touch nothing else.
 * Specification: OpenCL_API.html#cl_khr_command_buffer */
#include "lib/devices.h"
#include "lib/recorded.h"

/* Each object has SIZE bytes. An image is WIDTH by HEIGHT pixels of four bytes. */
enum { WIDTH = 16, HEIGHT = 12, ROW = 4 * WIDTH, SIZE = ROW * HEIGHT };

static cl_command_buffer_khr commands;
static unsigned char *from, *want;

static cl_mem object(bool is_image, void *data)
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = WIDTH, .image_height = HEIGHT};
    /* Copies and fills ignore what kernels may do with an object. */
    cl_mem_flags flags =
        CL_MEM_COPY_HOST_PTR |
        (data == from ? CL_MEM_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS : CL_MEM_READ_ONLY);
    return is_image ? MADE(clCreateImage(poclu_context(), flags, &format, &shape, data, &poclu_err))
                    : MADE(clCreateBuffer(poclu_context(), flags, SIZE, data, &poclu_err));
}

static void start(void)
{
    commands = recording_new(poclu_queue(), 0);
    from = poclu_pattern(SIZE, 1);
    want = poclu_alloc(SIZE);
}

static void copy_rows(size_t to, size_t to_pitch, size_t at, size_t pitch, size_t bytes,
                      size_t rows)
{
    for (size_t y = 0; y < rows; y++)
        memcpy(want + to + y * to_pitch, from + at + y * pitch, bytes);
}

static void finish(cl_mem target, bool is_image)
{
    unsigned char *got = poclu_alloc(SIZE);
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    recording_run(commands, poclu_queue());
    if (is_image)
        CHECK_CL_ERROR(clEnqueueReadImage(poclu_queue(), target, CL_TRUE, (size_t[3]){0},
                                          (size_t[]){WIDTH, HEIGHT, 1}, 0, 0, got, 0, NULL, NULL));
    CHECK_BYTES(is_image ? got : poclu_read(target, SIZE), want, SIZE);
}

static void check_buffers(void)
{
    CASE("copy") {
        start();
        cl_mem target = object(false, want);
        CHECK_CL_ERROR(clCommandCopyBufferKHR(commands, NULL, NULL, object(false, from), target, 13,
                                              70, 201, NO_SYNC));
        copy_rows(70, 0, 13, 0, 201, 1);
        finish(target, false);
    }
    CASE("copy_within_buffer") {
        start();
        cl_mem target = object(false, memcpy(want, from, SIZE));
        CHECK_CL_ERROR(
            clCommandCopyBufferKHR(commands, NULL, NULL, target, target, 5, 105, 100, NO_SYNC));
        copy_rows(105, 0, 5, 0, 100, 1);
        finish(target, false);
    }
    CASE("copy_rect") {
        start();
        cl_mem target = object(false, want);
        CHECK_CL_ERROR(clCommandCopyBufferRectKHR(commands, NULL, NULL, object(false, from), target,
                                                  (size_t[]){1, 2, 3}, (size_t[]){4, 1, 2},
                                                  (size_t[]){7, 3, 2}, 11, 66, 13, 91, NO_SYNC));
        for (size_t z = 0; z < 2; z++)
            copy_rows(4 + 13 + (2 + z) * 91, 13, 1 + 2 * 11 + (3 + z) * 66, 11, 7, 3);
        finish(target, false);
    }
    CASE("copy_rect_without_pitches") {
        start();
        cl_mem target = object(false, want);
        CHECK_CL_ERROR(clCommandCopyBufferRectKHR(commands, NULL, NULL, object(false, from), target,
                                                  (size_t[]){0, 0, 1}, (size_t[]){0, 0, 2},
                                                  (size_t[]){7, 3, 2}, 0, 0, 0, 0, NO_SYNC));
        copy_rows(42, 0, 21, 0, 42, 1);
        finish(target, false);
    }
    CASE("fill")
        for (size_t size = 1; size <= device_largest_type(); size *= 2) {
            poclu_trying("a pattern of %zu bytes", size);
            start();
            cl_mem target = object(false, want);
            CHECK_CL_ERROR(clCommandFillBufferKHR(commands, NULL, NULL, target, from, size,
                                                  2 * size, 3 * size, NO_SYNC));
            copy_rows(2 * size, size, 0, 0, size, 3);
            finish(target, false);
        }
    CASE("sub_buffers") {
        size_t origin = poclu_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
        REQUIRE(origin + 128 <= SIZE, "a smaller CL_DEVICE_MEM_BASE_ADDR_ALIGN");
        start();
        cl_mem parts[2], whole[] = {object(false, from), object(false, want)};
        for (int i = 0; i < 2; i++)
            parts[i] = MADE(clCreateSubBuffer(whole[i], 0, CL_BUFFER_CREATE_TYPE_REGION,
                                              &(cl_buffer_region){origin, 128}, &poclu_err));
        CHECK_CL_ERROR(
            clCommandCopyBufferKHR(commands, NULL, NULL, parts[0], parts[1], 3, 9, 40, NO_SYNC));
        CHECK_CL_ERROR(
            clCommandFillBufferKHR(commands, NULL, NULL, parts[1], from, 4, 64, 8, NO_SYNC));
        copy_rows(origin + 9, 0, origin + 3, 0, 40, 1);
        copy_rows(origin + 64, 4, 0, 0, 4, 2);
        finish(whole[1], false);
    }
}

static void check_images(void)
{
    static const size_t source[] = {3, 1, 0}, origin[] = {2, 4, 0}, region[] = {5, 6, 1};
    const size_t at = 3 * 4 + ROW, to = 2 * 4 + 4 * ROW;

    CASE_IF(poclu_has("__opencl_c_images"), "image_copy") {
        start();
        cl_mem target = object(true, want);
        CHECK_CL_ERROR(clCommandCopyImageKHR(commands, NULL, NULL, object(true, from), target,
                                             source, origin, region, NO_SYNC));
        copy_rows(to, ROW, at, ROW, 20, 6);
        finish(target, true);
    }
    CASE_IF(poclu_has("__opencl_c_images"), "image_to_buffer") {
        start();
        cl_mem target = object(false, want);
        CHECK_CL_ERROR(clCommandCopyImageToBufferKHR(commands, NULL, NULL, object(true, from),
                                                     target, source, region, 36, NO_SYNC));
        copy_rows(36, 20, at, ROW, 20, 6);
        finish(target, false);
    }
    CASE_IF(poclu_has("__opencl_c_images"), "image_from_buffer") {
        start();
        cl_mem target = object(true, want);
        CHECK_CL_ERROR(clCommandCopyBufferToImageKHR(commands, NULL, NULL, object(false, from),
                                                     target, 36, origin, region, NO_SYNC));
        copy_rows(to, ROW, 36, 20, 20, 6);
        finish(target, true);
    }
    CASE_IF(poclu_has("__opencl_c_images"), "image_fill") {
        start();
        cl_mem target = object(true, want);
        const cl_uint color[] = {from[0], from[1], from[2], from[3]};
        CHECK_CL_ERROR(
            clCommandFillImageKHR(commands, NULL, NULL, target, color, origin, region, NO_SYNC));
        for (size_t y = 0; y < 6; y++)
            copy_rows(to + y * ROW, 4, 0, 0, 4, 5);
        finish(target, true);
    }
}

static void check_svm(void)
{
    cl_command_queue queue = poclu_queue();
    unsigned char *svm = clSVMAlloc(poclu_context(), CL_MEM_READ_WRITE, 2 * SIZE, 0), pattern[8],
                  *got = poclu_alloc(SIZE);
    CHECK(svm, "clSVMAlloc returned NULL");
    start();
    memcpy(pattern, from, sizeof pattern);
    CHECK_CL_ERROR(
        clCommandSVMMemcpyKHR(commands, NULL, NULL, svm + 7, svm + SIZE + 3, 90, NO_SYNC));
    CHECK_CL_ERROR(
        clCommandSVMMemFillKHR(commands, NULL, NULL, svm + 128, pattern, 8, 40, NO_SYNC));
    memset(pattern, 0, sizeof pattern);
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    CHECK_CL_ERROR(clEnqueueSVMMemcpy(queue, CL_TRUE, svm, want, SIZE, 0, NULL, NULL));
    CHECK_CL_ERROR(clEnqueueSVMMemcpy(queue, CL_TRUE, svm + SIZE, from, SIZE, 0, NULL, NULL));
    recording_run(commands, queue);
    CHECK_CL_ERROR(clEnqueueSVMMemcpy(queue, CL_TRUE, got, svm, SIZE, 0, NULL, NULL));
    CHECK_CL_ERROR(clReleaseCommandBufferKHR(commands));
    clSVMFree(poclu_context(), svm);
    copy_rows(7, 0, 3, 0, 90, 1);
    copy_rows(128, 8, 0, 0, 8, 5);
    CHECK_BYTES(got, want, SIZE);
}

int main(void)
{
    recording_require();
    check_buffers();
    check_images();
    CASE_IF(recording_since(4) && poclu_since(200) &&
                poclu_needs(poclu_device_number(CL_DEVICE_SVM_CAPABILITIES), "SVM"),
            "svm")
        check_svm();
    return poclu_done();
}
