/* Every command works on an image in padded host memory, and a mapping points into that memory. */
#include "lib/transfer.h"

static struct image make_padded(const struct image_type *type, cl_mem_flags flags)
{
    struct image image = image_plan(type, RGBA8, NULL);
    image_pad(&image);
    image_create(&image, flags);
    return image;
}

static void check_map_is_in_host_memory(struct image *image, struct box box)
{
    struct layout layout = image_layout(image, image->size, image->row_pitch, image->slice_pitch);
    struct transfer map = image_prepare(IMAGE_MAP_READ, image, box);

    CHECK_CL_ERROR(image_enqueue(&map));
    /* The rule names images that were created with the flag, not those that inherit it. */
    if (image->type->from_buffer) {
        image_complete(&map);
        return;
    }
    CHECK_POINTER(map.mapped, image->host + image_offset(layout, box.origin),
                  "the pointer that clEnqueueMapImage returned");
    /* With these the model's check of the mapping is a check of the host memory. */
    if (image->type->axes - image->type->array > 1)
        CHECK_EQUAL(map.row_pitch, image->row_pitch, "image_row_pitch");
    if (image_has_slices(image->type))
        CHECK_EQUAL(map.slice_pitch, image->slice_pitch, "image_slice_pitch");
    image_complete(&map);
}

int main(void)
{
    REQUIRE_IMAGES();

    for (const struct image_type *type = image_types; type->name; type++) {
        CASE_IF(image_has(type), "commands.%s", type->name)
            for (int used = 0; used < 2; used++) {
                struct image image = make_padded(type, used ? CL_MEM_USE_HOST_PTR : 0);
                image_check_commands(&image, image_inner(&image));
                image_check_commands(&image, image_whole(&image));
            }
        CASE_IF(image_has(type), "map.%s", type->name) {
            struct image image = make_padded(type, CL_MEM_USE_HOST_PTR);
            image_check_command(IMAGE_FROM_BUFFER, &image, image_whole(&image));
            check_map_is_in_host_memory(&image, image_inner(&image));
            check_map_is_in_host_memory(&image, image_whole(&image));
        }
    }
    /* The specification allows both, on conditions that hold here. */
    CASE("read_and_write_in_place") {
        struct image image = make_padded(&image_types[TWO_D], CL_MEM_USE_HOST_PTR);
        struct box all = image_whole(&image);

        image_check_command(IMAGE_FROM_BUFFER, &image, all);
        CHECK_CL_ERROR(clEnqueueReadImage(poclu_queue(), image.mem, CL_TRUE, all.origin, all.region,
                                          image.row_pitch, 0, image.host, 0, NULL, NULL));
        CHECK_BYTES(image.host + image.row_pitch, image_model_at(&image, (size_t[]){0, 1, 0}),
                    image.size[0] * image.pixel_size);
        image.model = image_new_data(&image, image_pixels(image.size));
        image_get(&image, all, image.host, image.row_pitch, 0);
        CHECK_CL_ERROR(clEnqueueWriteImage(poclu_queue(), image.mem, CL_TRUE, all.origin,
                                           all.region, image.row_pitch, 0, image.host, 0, NULL,
                                           NULL));
        image_check_command(IMAGE_TO_BUFFER, &image, all);
    }
    return poclu_done();
}
