/* clEnqueueMapImage returns usable pitches and the pixels, and an unmap writes them back. */
#include "lib/transfer.h"
#include "lib/query.h"

struct mapping {
    unsigned char *at;
    size_t row_pitch, slice_pitch;
};

static struct mapping map(const struct image *image, struct box box, cl_map_flags flags)
{
    struct mapping it = {NULL, SIZE_MAX, SIZE_MAX};
    image_trying(image, box, poclu_format("map with flags %#x", (unsigned)flags));
    it.at =
        MADE(clEnqueueMapImage(poclu_queue(), image->mem, CL_TRUE, flags, box.origin, box.region,
                               &it.row_pitch, &it.slice_pitch, 0, NULL, NULL, &poclu_err));
    return it;
}

static void unmap(const struct image *image, struct mapping it)
{
    CHECK_CL_ERROR(clEnqueueUnmapMemObject(poclu_queue(), image->mem, it.at, 0, NULL, NULL));
    CHECK_CL_ERROR(clFinish(poclu_queue()));
}

static void check_contents(const struct image *image, struct box box, struct mapping it)
{
    struct image seen = *image;
    size_t size = image_pixels(image->size) * image->pixel_size;
    seen.model = memcpy(poclu_alloc(size), image->model, size);
    image_put(&seen, box, it.at, it.row_pitch, it.slice_pitch);
    CHECK_BYTES(seen.model, image->model, size);
}

static void overwrite(struct image *image, struct box box, struct mapping it)
{
    image_put(image, box, image_new_data(image, image_pixels(box.region)), 0, 0);
    image_get(image, box, it.at, it.row_pitch, it.slice_pitch);
}

static void check_pitches(const struct image_type *type)
{
    struct image image = image_make(type, RGBA8);
    struct box box = image_inner(&image);
    struct mapping it = map(&image, box, CL_MAP_READ);

    CHECK(it.row_pitch != SIZE_MAX, "image_row_pitch was not written");
    /* The rule for the slice pitch names every type but this one. */
    CHECK(it.slice_pitch != SIZE_MAX || type == &image_types[ONE_D_BUFFER],
          "image_slice_pitch was not written");
    if (type->axes > 1)
        CHECK_AT_LEAST(it.row_pitch, box.region[0] * image.pixel_size, "image_row_pitch");
    if (image_has_slices(type))
        CHECK_AT_LEAST(it.slice_pitch, it.row_pitch * (type->axes == 3 ? box.region[1] : 1),
                       "image_slice_pitch");
    else if (type != &image_types[ONE_D_BUFFER])
        CHECK_EQUAL(it.slice_pitch, 0, "image_slice_pitch of an image with no slices");
    unmap(&image, it);
}

static void check_writes(const struct image_type *type, cl_map_flags flags)
{
    struct image image = image_make(type, RGBA8);
    for (int round = 0; round < 3; round++) {
        struct box box = round == 1 ? image_whole(&image) : image_inner(&image);
        struct mapping it = map(&image, box, flags);
        if (flags != CL_MAP_WRITE_INVALIDATE_REGION)
            check_contents(&image, box, it);
        overwrite(&image, box, it);
        unmap(&image, it);
        CHECK_IMAGE(&image);
    }
}

/* Two boxes side by side along the last axis, mapped at once and unmapped in the same order. */
static void check_two_writers(const struct image_type *type)
{
    struct image image = image_make(type, RGBA8);
    struct box first = image_inner(&image), second = first;
    unsigned last = type->axes - 1;

    first.region[last] = 1;
    second.origin[last]++;
    struct mapping a = map(&image, first, CL_MAP_WRITE), b = map(&image, second, CL_MAP_WRITE);
    overwrite(&image, first, a);
    unmap(&image, a);
    overwrite(&image, second, b);
    unmap(&image, b);
    CHECK_IMAGE(&image);
}

static void check_readers(const struct image_type *type)
{
    struct image image = image_make(type, RGBA8);
    const struct box boxes[] = {image_inner(&image), image_whole(&image), image_inner(&image)};
    struct mapping all[3];

    for (cl_uint i = 0; i < 3; i++)
        all[i] = map(&image, boxes[i], CL_MAP_READ);
    CHECK_IMAGE(&image);
    for (cl_uint i = 0; i < 3; i++) {
        check_contents(&image, boxes[i], all[i]);
        unmap(&image, all[i]);
    }
}

int main(void)
{
    REQUIRE_IMAGES();

    for (const struct image_type *type = image_types; type->name; type++) {
        CASE_IF(image_has(type), "pitches.%s", type->name)
            check_pitches(type);
        CASE_IF(image_has(type), "contents.%s", type->name) {
            check_writes(type, CL_MAP_READ | CL_MAP_WRITE);
            if (poclu_since(120))
                check_writes(type, CL_MAP_WRITE_INVALIDATE_REGION);
            check_two_writers(type);
            check_readers(type);
        }
    }
    CASE("count") {
        struct image image = image_make(&image_types[TWO_D], RGBA8);
        struct mapping all[2];
        for (cl_uint i = 0; i < 2; i++) {
            all[i] = map(&image, i ? image_inner(&image) : image_whole(&image), CL_MAP_READ);
            CHECK_MAP_COUNT(image.mem, i + 1);
        }
        for (cl_uint i = 2; i--;) {
            unmap(&image, all[i]);
            CHECK_MAP_COUNT(image.mem, i);
        }
    }
    CASE("no_slice_pitch_or_errcode") {
        struct image image = image_make(&image_types[TWO_D], RGBA8);
        struct box box = image_inner(&image);
        struct mapping it = {NULL, 0, 0};
        it.at = MADE(clEnqueueMapImage(poclu_queue(), image.mem, CL_TRUE, CL_MAP_READ, box.origin,
                                       box.region, &it.row_pitch, NULL, 0, NULL, NULL, NULL));
        check_contents(&image, box, it);
        unmap(&image, it);
    }
    return poclu_done();
}
