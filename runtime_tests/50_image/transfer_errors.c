/* Reads, writes, fills and copies of images return their listed errors. */
#include "lib/transfer.h"

static struct image image;

static struct transfer prepare(enum image_command command, int type)
{
    image = image_make(&image_types[type], RGBA8);
    return image_prepare(command, &image, image_whole(&image));
}

static void check_host_errors(enum image_command command)
{
    const char *name = image_command_names[command];

    CASE("%s.null_ptr", name) {
        struct transfer it = prepare(command, TWO_D);
        it.host = NULL;
        CHECK_STATUS(image_enqueue(&it), CL_INVALID_VALUE);
    }
    /* The rule is older, but it had no error code. */
    CASE_IF(poclu_since(300), "%s.slice_pitch_without_slices", name)
        for (int type = ONE_D; type <= TWO_D; type += TWO_D - ONE_D) {
            struct transfer it = prepare(command, type);
            it.slice_pitch = image_host_size(&image);
            CHECK_STATUS(image_enqueue(&it), CL_INVALID_VALUE);
        }
}

static cl_int copy_at(enum image_command command, cl_mem buffer, size_t offset)
{
    struct box all = image_whole(&image);
    return command == IMAGE_TO_BUFFER
               ? clEnqueueCopyImageToBuffer(poclu_queue(), image.mem, buffer, all.origin,
                                            all.region, offset, 0, NULL, NULL)
               : clEnqueueCopyBufferToImage(poclu_queue(), buffer, image.mem, offset, all.origin,
                                            all.region, 0, NULL, NULL);
}

static void check_buffer_errors(enum image_command command)
{
    const char *name = image_command_names[command];

    CASE("%s.null_buffer", name) {
        prepare(command, TWO_D);
        CHECK_STATUS(copy_at(command, NULL, 0), CL_INVALID_MEM_OBJECT);
    }
    CASE("%s.image_for_buffer", name) {
        struct image large = image_plan(&image_types[TWO_D], RGBA8, (size_t[]){128, 8, 1});
        image_create(&large, 0);
        prepare(command, TWO_D);
        CHECK_STATUS(copy_at(command, large.mem, 0), CL_INVALID_MEM_OBJECT);
    }
    CASE("%s.foreign_buffer", name) {
        cl_mem buffer = MADE(clCreateBuffer(poclu_other_context(), 0, 4096, NULL, &poclu_err));
        prepare(command, TWO_D);
        CHECK_STATUS(copy_at(command, buffer, 0), CL_INVALID_CONTEXT);
    }
    CASE_IF(poclu_since(120), "%s.own_buffer", name) {
        prepare(command, ONE_D_BUFFER);
        CHECK_STATUS(copy_at(command, image.buffer, 0), CL_INVALID_MEM_OBJECT);
    }
    CASE("%s.past_end", name)
        for (int type = 0; image_types[type].name; type++) {
            if (!image_has(&image_types[type]))
                continue;
            prepare(command, type);
            size_t size = image_pixels(image.size) * image.pixel_size;
            CHECK_STATUS(copy_at(command, poclu_poisoned_buffer(size - 1), 0), CL_INVALID_VALUE);
            CHECK_STATUS(copy_at(command, poclu_poisoned_buffer(size), 4), CL_INVALID_VALUE);
        }
    CASE("%s.offset_wraps", name) {
        cl_mem buffer = prepare(command, TWO_D).other;
        CHECK_STATUS(copy_at(command, buffer, SIZE_MAX - 3), CL_INVALID_VALUE);
    }
}

/* The boxes share one corner pixel, or all of their pixels. */
static void check_overlap(const struct image_type *type)
{
    size_t low[3] = {0}, high[3] = {0}, region[3] = {1, 1, 1};
    const size_t *origins[][2] = {{low, high}, {high, low}, {high, high}};
    struct image made = image_plan(type, RGBA8, (size_t[]){13, 7, 5});
    image_create(&made, 0);
    cl_mem mem = made.mem;

    for (unsigned axis = 0; axis < type->axes; axis++) {
        region[axis] = 3;
        high[axis] = 2;
    }
    for (size_t i = 0; i < POCLU_COUNT(origins); i++)
        CHECK_STATUS(clEnqueueCopyImage(poclu_queue(), mem, mem, origins[i][0], origins[i][1],
                                        region, 0, NULL, NULL),
                     CL_MEM_COPY_OVERLAP);
}

int main(void)
{
    REQUIRE_IMAGES();
    /* Each has RGBA8's size of pixel, and shares its order or its data type. */
    const cl_image_format others[] = {{CL_RGBA, CL_UNSIGNED_INT8}, {CL_BGRA, CL_UNORM_INT8}};

    check_host_errors(IMAGE_READ);
    check_host_errors(IMAGE_WRITE);
    check_buffer_errors(IMAGE_TO_BUFFER);
    check_buffer_errors(IMAGE_FROM_BUFFER);
    CASE_IF(image_has_command(IMAGE_FILL), "fill.null_color") {
        struct transfer it = prepare(IMAGE_FILL, TWO_D);
        it.color = NULL;
        CHECK_STATUS(image_enqueue(&it), CL_INVALID_VALUE);
    }
    for (size_t i = 0; i < POCLU_COUNT(others); i++)
        CASE_IF(poclu_needs(image_access(&image_types[TWO_D], others[i]), pixel_name(others[i])),
                "copy.other_%s", i ? "order" : "data_type") {
            struct transfer it = prepare(IMAGE_COPY_OUT, TWO_D);
            it.other = image_make(&image_types[TWO_D], others[i]).mem;
            CHECK_STATUS(image_enqueue(&it), CL_IMAGE_FORMAT_MISMATCH);
        }
    for (const struct image_type *type = image_types; type->name; type++)
        CASE_IF(image_has(type), "copy.overlap.%s", type->name)
            check_overlap(type);
    return poclu_done();
}
