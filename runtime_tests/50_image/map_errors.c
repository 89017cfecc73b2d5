/* Mapping and unmapping an image return their listed errors. */
#include "lib/model.h"

static size_t row_pitch, slice_pitch;

static void *map(const struct image *image, cl_map_flags flags, size_t *row, size_t *slice)
{
    struct box box = image_inner(image);
    return clEnqueueMapImage(poclu_queue(), image->mem, CL_TRUE, flags, box.origin, box.region, row,
                             slice, 0, NULL, NULL, &poclu_err);
}

static cl_int unmap(cl_mem image, void *mapped)
{
    return clEnqueueUnmapMemObject(poclu_queue(), image, mapped, 0, NULL, NULL);
}

int main(void)
{
    REQUIRE_IMAGES();
    struct image image = image_make(&image_types[TWO_D], RGBA8);

    REJECTS("null_row_pitch", CL_INVALID_VALUE, map(&image, CL_MAP_READ, NULL, &slice_pitch));
    for (const struct image_type *type = image_types; type->name; type++)
        if (image_has_slices(type))
            CASE_IF(image_has(type), "null_slice_pitch.%s", type->name) {
                struct image sliced = image_make(type, RGBA8);
                CHECK_STATUS(map(&sliced, CL_MAP_READ, &row_pitch, NULL), CL_INVALID_VALUE);
            }
    REJECTS("unknown_flag", CL_INVALID_VALUE,
            map(&image, CL_MAP_READ | UNKNOWN_MEM_FLAG, &row_pitch, NULL));
    CASE_IF(poclu_since(120), "invalidate_with_other_flag")
        for (cl_map_flags flag = CL_MAP_READ; flag <= CL_MAP_WRITE; flag++)
            CHECK_STATUS(map(&image, flag | CL_MAP_WRITE_INVALIDATE_REGION, &row_pitch, NULL),
                         CL_INVALID_VALUE);
    CASE_IF(poclu_since(120), "overlapping_writers") {
        void *mapped = MADE(map(&image, CL_MAP_WRITE, &row_pitch, NULL));
        CHECK_STATUS(map(&image, CL_MAP_WRITE, &row_pitch, NULL), CL_INVALID_OPERATION);
        CHECK_CL_ERROR(unmap(image.mem, mapped));
    }

    REJECTS("unmap_never_mapped", CL_INVALID_VALUE, unmap(image.mem, poclu_alloc(64)));
    CASE("unmap_other_pointer") {
        char *mapped = MADE(map(&image, CL_MAP_READ, &row_pitch, NULL));
        CHECK_STATUS(unmap(image.mem, mapped + 4), CL_INVALID_VALUE);
        CHECK_STATUS(unmap(image_make(image.type, RGBA8).mem, mapped), CL_INVALID_VALUE);
        CHECK_CL_ERROR(unmap(image.mem, mapped));
    }
    CASE("unmap_twice") {
        void *mapped = MADE(map(&image, CL_MAP_READ, &row_pitch, NULL));
        CHECK_CL_ERROR(unmap(image.mem, mapped));
        CHECK_CL_ERROR(clFinish(poclu_queue()));
        CHECK_STATUS(unmap(image.mem, mapped), CL_INVALID_VALUE);
    }
    return poclu_done();
}
