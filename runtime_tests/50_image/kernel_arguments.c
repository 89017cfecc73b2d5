/* A kernel gets the image and sampler arguments that were set when it was enqueued, as many as the
 * device allows, and clSetKernelArg refuses wrong ones. */
#include "lib/hold.h"
#include "lib/kernels.h"
#include "lib/parts.h"
#include "image_arguments.cl.h"

#define BYTES ((cl_image_format){CL_RGBA, CL_UNSIGNED_INT8})
enum { FROM, SAMPLER, SHIFT, TO };

static cl_kernel kernel_named(const char *name)
{
    return parts_kernel(image_arguments_cl, NULL, name);
}

static struct image new_image(unsigned variant, cl_mem_flags flags)
{
    struct image image = image_plan(&image_types[TWO_D], BYTES, NULL);
    image.model = pixel_data(BYTES, image_pixels(image.size), variant);
    image_create(&image, flags);
    return image;
}

static cl_sampler new_sampler(cl_addressing_mode mode)
{
    return image_sampler((struct sampling){CL_FALSE, mode, CL_FILTER_NEAREST});
}

/* Enqueues a copy that moves each row one pixel to the left, and does the same to the model. */
static void shift(cl_kernel kernel, const struct image *from, cl_sampler sampler, bool border,
                  struct image *to)
{
    const size_t local[] = {1, 1}, row = from->size[0] * 4;
    const cl_int one = 1;

    CHECK_CL_ERROR(clSetKernelArg(kernel, FROM, sizeof(cl_mem), &from->mem));
    CHECK_CL_ERROR(clSetKernelArg(kernel, SAMPLER, sizeof(cl_sampler), &sampler));
    CHECK_CL_ERROR(clSetKernelArg(kernel, SHIFT, sizeof one, &one));
    CHECK_CL_ERROR(clSetKernelArg(kernel, TO, sizeof(cl_mem), &to->mem));
    CHECK_CL_ERROR(
        clEnqueueNDRangeKernel(poclu_queue(), kernel, 2, NULL, to->size, local, 0, NULL, NULL));
    for (size_t i = 0; i < row * to->size[1]; i++)
        to->model[i] = i % row < row - 4 ? from->model[i + 4] : border ? 0 : from->model[i];
}

enum released { NOTHING, IMAGES, SAMPLERS };

static void check_waiting(enum released released)
{
    struct image from[2], to[2];
    cl_sampler samplers[2];
    cl_kernel kernel = kernel_named("copy");

    for (int i = 0; i < 2; i++) {
        samplers[i] = new_sampler(i ? CL_ADDRESS_CLAMP : CL_ADDRESS_CLAMP_TO_EDGE);
        from[i] = new_image(i, CL_MEM_READ_ONLY);
        to[i] = new_image(2, CL_MEM_WRITE_ONLY);
    }
    struct blocker *blocker = hold_block(poclu_queue());
    for (int i = 0; i < 2; i++)
        shift(kernel, &from[i], samplers[i], i, &to[i]);
    for (int i = 0; i < 2 && released != NOTHING; i++) {
        CHECK_CL_ERROR(released == IMAGES ? clReleaseMemObject(from[i].mem)
                                          : clReleaseSampler(samplers[i]));
        /* These take over the memory of what was freed too soon. */
        new_sampler(i ? CL_ADDRESS_CLAMP_TO_EDGE : CL_ADDRESS_CLAMP);
        new_image(3, CL_MEM_READ_ONLY);
    }
    hold_unblock(blocker);
    CHECK_IMAGE(&to[0]);
    CHECK_IMAGE(&to[1]);
}

static void check_rejected(cl_uint index, size_t size, void *object, cl_int code, cl_int other_code)
{
    void *room[2] = {object, object};
    cl_kernel kernel = kernel_named("copy");

    if (code == other_code)
        CHECK_STATUS(clSetKernelArg(kernel, index, size, room), code);
    else
        CHECK_STATUS(clSetKernelArg(kernel, index, size, room), code, other_code);
}

static void check_errors(void)
{
    const cl_int bad_mem = CL_INVALID_MEM_OBJECT, bad_size = CL_INVALID_ARG_SIZE;
    /* Older specifications also call a wrong object "not a valid value". */
    const cl_int bad_value = CL_INVALID_ARG_VALUE;
    const size_t size = sizeof(cl_mem);

    CASE("null_image")
        check_rejected(FROM, size, NULL, bad_mem, bad_value);
    CASE("null_image_pointer")
        CHECK_STATUS(clSetKernelArg(kernel_named("copy"), TO, size, NULL), bad_mem, bad_value);
    CASE("buffer_for_image")
        check_rejected(FROM, size, poclu_poisoned_buffer(4096), bad_mem, bad_value);
    CASE_IF(poclu_since(310), "other_type_of_image")
        check_rejected(FROM, size, image_make(&image_types[THREE_D], BYTES).mem, bad_mem, bad_mem);
    CASE_IF(poclu_since(310), "foreign_image") {
        struct image image = new_image(0, 0);
        check_rejected(FROM, size, image_foreign(&image), CL_INVALID_CONTEXT, CL_INVALID_CONTEXT);
    }
    CASE("image_size") {
        check_rejected(FROM, size - 1, new_image(0, 0).mem, bad_size, bad_size);
        check_rejected(TO, 2 * size, new_image(0, 0).mem, bad_size, bad_size);
    }
    CASE_IF(poclu_since(120), "write_only_image_for_reading")
        check_rejected(FROM, size, new_image(0, CL_MEM_WRITE_ONLY).mem, bad_value, bad_value);
    CASE_IF(poclu_since(120), "read_only_image_for_writing")
        check_rejected(TO, size, new_image(0, CL_MEM_READ_ONLY).mem, bad_value, bad_value);
    CASE("null_sampler")
        check_rejected(SAMPLER, size, NULL, CL_INVALID_SAMPLER, CL_INVALID_SAMPLER);
    CASE("null_sampler_pointer")
        CHECK_STATUS(clSetKernelArg(kernel_named("copy"), SAMPLER, size, NULL), CL_INVALID_SAMPLER,
                     bad_value);
    CASE("sampler_size") {
        check_rejected(SAMPLER, size - 1, new_sampler(CL_ADDRESS_NONE), bad_size, bad_size);
        check_rejected(SAMPLER, 2 * size, new_sampler(CL_ADDRESS_NONE), bad_size, bad_size);
    }
}

/* Images are told apart by their widths, which costs a compiler far less than a read of each. */
static void check_most_images(const char *access, cl_device_info limit, cl_mem_flags flags)
{
    cl_ulong room = poclu_device_number(CL_DEVICE_MAX_PARAMETER_SIZE) / 8 - 1;
    cl_uint count =
        (cl_uint)(poclu_device_number(limit) < room ? poclu_device_number(limit) : room);
    const char *parameters = "", *body = "";
    struct poclu_arg *args =
        memset(poclu_alloc((count + 2) * sizeof *args), 0, (count + 2) * sizeof *args);
    struct image *images = poclu_alloc(count * sizeof *images);
    cl_int *got = poclu_alloc(count * sizeof *got);

    for (cl_uint i = 0; i < count; i++) {
        parameters = poclu_format("%s, %s image2d_t image%u", parameters, access, i);
        body = poclu_format("%s    widths[%u] = get_image_width(image%u);\n", body, i, i);
        images[i] = image_plan(&image_types[TWO_D], BYTES, (size_t[]){i + 1, 1, 1});
        image_create(&images[i], flags);
        args[i + 1] = ARG_VALUE(images[i].mem);
    }
    args[0] = ARG_OUT(got, count);
    const char *source =
        poclu_format("kernel void most(global int *widths%s)\n{\n%s}\n", parameters, body);
    poclu_launch(poclu_kernel(poclu_build(source, NULL), "most"), ITEMS(1), args);
    for (cl_uint i = 0; i < count; i++)
        CHECK_EQUAL(got[i], i + 1, "get_image_width of an image argument");
}

/* As many as the full profile promises. Every third gives the border, whose red is 0. */
static void check_most_samplers(void)
{
    cl_ulong limit = poclu_device_number(CL_DEVICE_MAX_SAMPLERS);
    cl_uint count = limit < 16 ? (cl_uint)limit : 16, got[16] = {0};
    const char *parameters = "", *body = "";
    struct image image = new_image(0, CL_MEM_READ_ONLY);
    struct poclu_arg args[16 + 3] = {ARG_OUT(got, count), ARG_VALUE(image.mem)};
    cl_sampler samplers[16];

    for (cl_uint i = 0; i < count; i++) {
        parameters = poclu_format("%s, sampler_t sampler%u", parameters, i);
        body = poclu_format("%s    reds[%u] = read_imageui(image, sampler%u, (int2)(-1, 0)).x;\n",
                            body, i, i);
        samplers[i] = new_sampler(i % 3 ? CL_ADDRESS_CLAMP_TO_EDGE : CL_ADDRESS_CLAMP);
        args[i + 2] = ARG_VALUE(samplers[i]);
    }
    const char *source = poclu_format(
        "kernel void most(global uint *reds, image2d_t image%s)\n{\n%s}\n", parameters, body);
    poclu_launch(poclu_kernel(poclu_build(source, NULL), "most"), ITEMS(1), args);
    for (cl_uint i = 0; i < count; i++)
        CHECK_EQUAL(got[i], i % 3 ? image.model[0] : 0,
                    "the red that was read through a sampler argument");
}

int main(void)
{
    REQUIRE_IMAGES();

    CASE("chain") {
        struct image images[] = {new_image(0, 0), new_image(1, 0)};
        cl_sampler samplers[] = {new_sampler(CL_ADDRESS_CLAMP_TO_EDGE),
                                 new_sampler(CL_ADDRESS_CLAMP)};
        cl_kernel kernel = kernel_named("copy");
        for (int i = 0; i < 6; i++)
            shift(kernel, &images[i % 2], samplers[i % 3 == 1], i % 3 == 1, &images[!(i % 2)]);
        CHECK_IMAGE(&images[0]);
        CHECK_IMAGE(&images[1]);
    }
    CASE_IF(poclu_since(110), "set_again_while_waiting")
        check_waiting(NOTHING);
    CASE_IF(poclu_since(110), "image_released_while_waiting")
        check_waiting(IMAGES);
    CASE_IF(poclu_since(110), "sampler_released_while_waiting")
        check_waiting(SAMPLERS);
    CASE("each_image_with_each_sampler") {
        struct image images[] = {new_image(0, 0), new_image(1, 0)};
        cl_sampler edge = new_sampler(CL_ADDRESS_CLAMP_TO_EDGE),
                   border = new_sampler(CL_ADDRESS_CLAMP);
        cl_uint got[16], want[16] = {0};

        for (size_t i = 0; i < 8; i++)
            want[i / 4 * 8 + i % 4] = image_model_at(&images[i / 4], (size_t[]){0, 1, 0})[i % 4];
        LAUNCH(kernel_named("each_with_each"), ITEMS(1), ARG_VALUE(images[0].mem), ARG_VALUE(edge),
               ARG_OUT(got, 16), ARG_VALUE(images[1].mem), ARG_VALUE(border));
        CHECK_ARRAY(got, want, 16);
    }
    CASE("most_read_images")
        check_most_images("read_only", CL_DEVICE_MAX_READ_IMAGE_ARGS, CL_MEM_READ_ONLY);
    CASE("most_write_images")
        check_most_images("write_only", CL_DEVICE_MAX_WRITE_IMAGE_ARGS, CL_MEM_WRITE_ONLY);
    CASE("most_samplers")
        check_most_samplers();
    check_errors();
    return poclu_done();
}
