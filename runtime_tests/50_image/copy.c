/* Copies go between images of any two types, within one image, and to any place in a buffer. */
#include "lib/model.h"

static void copy(struct image *from, const size_t *from_origin, struct image *to, struct box box)
{
    struct box source = box;
    void *pixels = poclu_alloc(image_pixels(box.region) * from->pixel_size);

    memcpy(source.origin, from_origin, sizeof source.origin);
    image_trying(to, box,
                 poclu_format("from %s at %zu,%zu,%zu", from->type->name, from_origin[0],
                              from_origin[1], from_origin[2]));
    CHECK_CL_ERROR(clEnqueueCopyImage(poclu_queue(), from->mem, to->mem, from_origin, box.origin,
                                      box.region, 0, NULL, NULL));
    image_get(from, source, pixels, 0, 0);
    image_put(to, box, pixels, 0, 0);
    CHECK_IMAGE(to);
    CHECK_IMAGE(from);
}

/* The images differ in size, and so do the two origins along every axis. */
static void check_pair(const struct image_type *from_type, const struct image_type *to_type)
{
    const cl_image_format *common = image_few_formats(to_type, ANY_ACCESS);
    unsigned axes = from_type->axes < to_type->axes ? from_type->axes : to_type->axes;

    /* The second axis of a 1D array counts images, and that of the other types rows. */
    if ((from_type == &image_types[ONE_D_ARRAY]) != (to_type == &image_types[ONE_D_ARRAY]))
        axes = 1;
    for (const cl_image_format *format = image_few_formats(from_type, ANY_ACCESS);
         format->image_channel_order; format++) {
        if (!image_lists(common, *format))
            continue;
        struct image from = image_make(from_type, *format);
        struct image to =
            image_plan(to_type, *format, (size_t[]){SIZED(16, 12), SIZED(9, 7), SIZED(6, 4)});
        struct box source = image_inner(&from), box = {{0}, {1, 1, 1}};

        to.model = image_new_data(&to, image_pixels(to.size));
        image_create(&to, 0);
        for (unsigned axis = 0; axis < 3; axis++) {
            box.region[axis] = axis < axes ? source.region[axis] : 1;
            box.origin[axis] = to.size[axis] - box.region[axis];
        }
        copy(&from, source.origin, &to, box);
    }
}

/* Boxes that touch do not overlap, even where their rows alternate in memory. */
static void check_within(const struct image_type *type, unsigned axis)
{
    struct image image = image_make(type, RGBA8);
    struct box low = image_whole(&image), high = low;

    high.origin[axis] = high.region[axis] = low.region[axis] = image.size[axis] / 2;
    copy(&image, low.origin, &image, high);
    high.origin[axis]++;
    copy(&image, high.origin, &image, low);
}

/* The box lies `offset` bytes into the buffer, which starts `start` bytes into its parent. */
static void check_buffer(struct image *image, size_t start, size_t offset, size_t spare)
{
    struct box box = image_inner(image);
    size_t size = start + offset + image_pixels(box.region) * image->pixel_size + spare;
    unsigned char *want = poclu_pattern(size, ++image->variant);
    /* The access flags restrict only kernels, not a copy. */
    const cl_mem_flags access[] = {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};
    cl_mem parent =
        MADE(clCreateBuffer(poclu_context(), access[image->variant % 3] | CL_MEM_COPY_HOST_PTR,
                            size, want, &poclu_err));
    cl_mem buffer = parent;

    image_trying(image, box, poclu_format("offset %zu, sub-buffer at %zu", offset, start));
    if (start)
        buffer = MADE(clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                        &(cl_buffer_region){start, size - start}, &poclu_err));
    CHECK_CL_ERROR(clEnqueueCopyBufferToImage(poclu_queue(), buffer, image->mem, offset, box.origin,
                                              box.region, 0, NULL, NULL));
    image_put(image, box, want + start + offset, 0, 0);
    CHECK_IMAGE(image);

    box.origin[0] = 0;
    CHECK_CL_ERROR(clEnqueueCopyImageToBuffer(poclu_queue(), image->mem, buffer, box.origin,
                                              box.region, offset, 0, NULL, NULL));
    image_get(image, box, want + start + offset, 0, 0);
    CHECK_BUFFER(parent, want, size);
}

int main(void)
{
    REQUIRE_IMAGES();

    for (const struct image_type *type = image_types; type->name; type++) {
        CASE_IF(image_has(type), "from.%s", type->name)
            for (const struct image_type *to = image_types; to->name; to++)
                if (image_has(to) && !to->from_buffer)
                    check_pair(type, to);
        if (type->from_buffer)
            CASE_IF(image_has(type), "to.%s", type->name)
                for (const struct image_type *from = image_types; from->name; from++)
                    if (image_has(from))
                        check_pair(from, type);
        CASE_IF(image_has(type), "within.%s", type->name)
            for (unsigned axis = 0; axis < type->axes; axis++)
                check_within(type, axis);
        CASE_IF(image_has(type), "buffer_offset.%s", type->name) {
            static const size_t offsets[] = {0, 4, 64, 4100, 1, 7};
            struct image image = image_make(type, RGBA8);
            for (size_t i = 0; i < 2 * POCLU_COUNT(offsets); i++)
                check_buffer(&image, 0, offsets[i / 2], i % 2 * 33);
            image = image_make(type, (cl_image_format){CL_RGBA, CL_UNSIGNED_INT32});
            check_buffer(&image, 0, 48, 0);
        }
    }
    CASE_IF(poclu_since(110), "sub_buffer") {
        struct image image = image_make(&image_types[TWO_D], RGBA8);
        size_t alignment = poclu_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
        check_buffer(&image, alignment, 0, 0);
        check_buffer(&image, 3 * alignment, 20, 33);
    }
    return poclu_done();
}
