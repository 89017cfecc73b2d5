/* clEnqueueReadImage and clEnqueueWriteImage follow the host's pitches and skip its padding. */
#include "lib/model.h"

#define GUARD 64

/* Whole images go by blocking calls, and inner boxes by the others. */
static cl_bool blocks(struct box box)
{
    return box.origin[0] == 0;
}

static void check_read(struct image *image, struct box box, size_t row_pitch, size_t slice_pitch,
                       size_t size)
{
    void *got = poclu_alloc(size), *want = poclu_alloc(size);
    CHECK_CL_ERROR(clEnqueueReadImage(poclu_queue(), image->mem, blocks(box), box.origin,
                                      box.region, row_pitch, slice_pitch, got, 0, NULL, NULL));
    if (!blocks(box))
        CHECK_CL_ERROR(clFinish(poclu_queue()));
    image_get(image, box, want, row_pitch, slice_pitch);
    CHECK_BYTES(got, want, size);
}

static void check_write(struct image *image, struct box box, size_t row_pitch, size_t slice_pitch,
                        size_t size)
{
    void *data = image_new_data(image, size / image->pixel_size + 1);
    CHECK_CL_ERROR(clEnqueueWriteImage(poclu_queue(), image->mem, blocks(box), box.origin,
                                       box.region, row_pitch, slice_pitch, data, 0, NULL, NULL));
    image_put(image, box, data, row_pitch, slice_pitch);
    CHECK_IMAGE(image);
}

/* Padding in pixels after a row and in rows after a slice; UNSET passes a pitch of 0. */
enum { UNSET = -1 };
static const int row_paddings[][2] = {{0, UNSET},  {1, UNSET}, {4, UNSET},
                                      {51, UNSET}, {0, 0},     {3, 0}};
static const int slice_paddings[][2] = {{UNSET, 1}, {0, 2}, {3, 1}, {4, 3}};

static void check(const struct image_type *type, bool write, const int padding[2], bool inner)
{
    for (const cl_image_format *format = image_few_formats(type, ANY_ACCESS);
         format->image_channel_order; format++) {
        struct image image = image_make(type, *format);
        struct box box = inner ? image_inner(&image) : image_whole(&image);
        size_t row = (box.region[0] + (padding[0] > 0 ? padding[0] : 0)) * image.pixel_size;
        size_t row_pitch = padding[0] == UNSET ? 0 : row, slice_pitch = 0;

        if (padding[1] != UNSET && image_has_slices(type))
            slice_pitch = row * ((type->axes == 3 ? box.region[1] : 1) + padding[1]);
        size_t size = image_layout(&image, box.region, row, slice_pitch).step[2] * box.region[2];
        image_trying(&image, box, poclu_format("pitches %zu and %zu", row_pitch, slice_pitch));
        (write ? check_write : check_read)(&image, box, row_pitch, slice_pitch, size + GUARD);
    }
}

int main(void)
{
    REQUIRE_IMAGES();

    for (const struct image_type *type = image_types; type->name; type++)
        for (int write = 0; write < 2; write++) {
            const char *name = write ? "write" : "read";
            CASE_IF(image_has(type), "%s.rows.%s", name, type->name)
                for (size_t i = 0; i < 2 * POCLU_COUNT(row_paddings); i++)
                    check(type, write, row_paddings[i / 2], i % 2);
            if (image_has_slices(type))
                CASE_IF(image_has(type), "%s.slices.%s", name, type->name)
                    for (size_t i = 0; i < 2 * POCLU_COUNT(slice_paddings); i++)
                        check(type, write, slice_paddings[i / 2], i % 2);
        }
    /* Unlike an image's own pitches, these need not be multiples of anything. */
    for (int write = 0; write < 2; write++)
        CASE_IF(image_has(&image_types[THREE_D]), "%s.slice_pitch_splits_row",
                write ? "write" : "read") {
            struct image image = image_make(&image_types[THREE_D], RGBA8);
            struct box box = image_inner(&image);
            size_t row = (box.region[0] + 2) * image.pixel_size, slice = row * box.region[1] + 8;
            (write ? check_write : check_read)(&image, box, row, slice,
                                               slice * box.region[2] + GUARD);
        }
    return poclu_done();
}
