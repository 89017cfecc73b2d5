/* clGetImageInfo and clGetMemObjectInfo describe images of every type. */
#include "lib/model.h"
#include "lib/query.h"

static void check_shape(const struct image *image)
{
    struct queried it = of_image(image->mem);
    cl_image_desc desc = image_describe(image);
    size_t count;
    const cl_image_format *format = query_array(it, CL_IMAGE_FORMAT, sizeof *format, &count);

    CHECK_EQUAL(count, 1, "the number of formats in CL_IMAGE_FORMAT");
    CHECK_EQUAL(format->image_channel_order, image->format.image_channel_order,
                "the channel order in CL_IMAGE_FORMAT");
    CHECK_EQUAL(format->image_channel_data_type, image->format.image_channel_data_type,
                "the channel data type in CL_IMAGE_FORMAT");
    CHECK_QUERY(size_t, it, CL_IMAGE_ELEMENT_SIZE, image->pixel_size);
    CHECK_QUERY(size_t, it, CL_IMAGE_WIDTH, desc.image_width);
    CHECK_QUERY(size_t, it, CL_IMAGE_HEIGHT, desc.image_height);
    CHECK_QUERY(size_t, it, CL_IMAGE_DEPTH, desc.image_depth);
    if (poclu_version() < 120)
        return;
    CHECK_QUERY(size_t, it, CL_IMAGE_ARRAY_SIZE, desc.image_array_size);
    CHECK_QUERY_POINTER(it, CL_IMAGE_BUFFER, image->buffer);
    CHECK_QUERY(cl_uint, it, CL_IMAGE_NUM_MIP_LEVELS, 0);
    CHECK_QUERY(cl_uint, it, CL_IMAGE_NUM_SAMPLES, 0);
}

/* Before 3.0 the specification let a driver report a wider pitch of its own. */
static void check_pitch(const struct image *image, cl_image_info query, size_t want)
{
    size_t got = QUERY(size_t, of_image(image->mem), query);
    CHECK(got == want || (poclu_version() < 300 && want && got >= want), "%s is %zu, want %zu",
          poclu_name(query), got, want);
}

static void check_pitches(const struct image_type *type)
{
    for (int padded = 0; padded < 2; padded++) {
        struct image image = image_plan(type, (cl_image_format){CL_RGBA, CL_UNORM_INT16}, NULL);
        if (padded) {
            image_pad(&image);
            image.slice_pitch *= 2;
        }
        poclu_trying("made with pitches %zu and %zu", image.row_pitch, image.slice_pitch);
        image_create(&image, padded ? CL_MEM_USE_HOST_PTR : 0);

        struct layout layout = image_layout(&image, image.size, image.row_pitch, image.slice_pitch);
        check_pitch(&image, CL_IMAGE_ROW_PITCH,
                    image_layout(&image, image.size, image.row_pitch, 0).step[1]);
        check_pitch(&image, CL_IMAGE_SLICE_PITCH,
                    image_has_slices(type) ? layout.step[type->axes - 1] : 0);
    }
}

static void check_mem(const struct image_type *type, cl_mem_flags flags)
{
    struct image image = image_plan(type, RGBA8, NULL);
    poclu_trying("flags %#x", (unsigned)flags);
    image_create(&image, flags);
    struct queried it = of_mem(image.mem);
    size_t count;

    CHECK_QUERY(cl_mem_object_type, it, CL_MEM_TYPE, type->type);
    CHECK_AT_LEAST(QUERY(size_t, it, CL_MEM_SIZE), image_pixels(image.size) * image.pixel_size,
                   "CL_MEM_SIZE");
    CHECK_QUERY_POINTER(it, CL_MEM_CONTEXT, poclu_context());
    CHECK_QUERY(cl_uint, it, CL_MEM_MAP_COUNT, 0);
    CHECK_QUERY(cl_uint, it, CL_MEM_REFERENCE_COUNT, 1);
    if (!type->from_buffer)
        CHECK_QUERY(cl_mem_flags, it, CL_MEM_FLAGS, flags);
    if (!type->from_buffer && flags & CL_MEM_USE_HOST_PTR)
        CHECK_QUERY_POINTER(it, CL_MEM_HOST_PTR, image.host);
    if (poclu_since(110) && !type->from_buffer)
        CHECK_QUERY_POINTER(it, CL_MEM_ASSOCIATED_MEMOBJECT, NULL);
    if (poclu_since(110))
        CHECK_QUERY(size_t, it, CL_MEM_OFFSET, 0);
    if (poclu_since(200))
        CHECK_QUERY(cl_bool, it, CL_MEM_USES_SVM_POINTER, CL_FALSE);
    if (poclu_since(300)) {
        query_array(it, CL_MEM_PROPERTIES, sizeof(cl_mem_properties), &count);
        CHECK_EQUAL(count, 0, "the number of entries in CL_MEM_PROPERTIES");
    }
}

int main(void)
{
    REQUIRE_IMAGES();
    const struct image_type *flat = &image_types[TWO_D];

    for (const struct image_type *type = image_types; type->name; type++) {
        CASE_IF(image_has(type), "shape.%s", type->name)
            for (const cl_image_format *format = image_formats(type, ANY_ACCESS);
                 format->image_channel_order; format++) {
                poclu_trying("%s", pixel_name(*format));
                struct image image = image_make(type, *format);
                check_shape(&image);
            }
        CASE_IF(image_has(type), "pitches.%s", type->name)
            check_pitches(type);
        CASE_IF(image_has(type), "mem.%s", type->name) {
            check_mem(type, image_access(type, RGBA8) | CL_MEM_COPY_HOST_PTR);
            check_mem(type, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR);
            check_mem(type, CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR |
                                (poclu_since(120) ? CL_MEM_HOST_READ_ONLY : 0));
        }
    }
    for (size_t given = 0; given < 2; given++)
        CASE_IF(poclu_since(300), "%s_properties", given ? "empty" : "null") {
            const cl_mem_properties empty[] = {0};
            struct image image = image_plan(flat, RGBA8, NULL);
            cl_image_desc desc = image_describe(&image);
            size_t count;
            image.mem = MADE(clCreateImageWithProperties(poclu_context(), given ? empty : NULL, 0,
                                                         &image.format, &desc, NULL, &poclu_err));
            const void *got =
                query_array(of_mem(image.mem), CL_MEM_PROPERTIES, sizeof *empty, &count);
            CHECK_EQUAL(count, given, "the number of entries in CL_MEM_PROPERTIES");
            CHECK_BYTES(got, empty, count * sizeof *empty);
            check_shape(&image);
        }
    CASE("clCreateImage2D_3D")
        for (const struct image_type *type = flat; type->name; type++) {
            if (!image_has_creator(BY_2D_OR_3D, type))
                continue;
            struct image image = image_plan(type, RGBA8, NULL);
            cl_image_desc desc = image_describe(&image);
            image.mem = MADE(image_create_by(BY_2D_OR_3D, poclu_context(), CL_MEM_READ_ONLY,
                                             &image.format, &desc, NULL, &poclu_err));
            check_shape(&image);
            CHECK_QUERY(cl_mem_object_type, of_mem(image.mem), CL_MEM_TYPE, type->type);
            CHECK_QUERY(cl_mem_flags, of_mem(image.mem), CL_MEM_FLAGS, CL_MEM_READ_ONLY);
        }
    CASE_IF(poclu_since(120), "copied_host_ptr_is_forgotten")
        for (const struct image_type *type = image_types; type->name; type++)
            if (image_has(type) && !type->from_buffer)
                CHECK_QUERY_POINTER(of_mem(image_make(type, RGBA8).mem), CL_MEM_HOST_PTR, NULL);
    CASE("no_outputs")
        CHECK_CL_ERROR(clGetImageInfo(image_make(flat, RGBA8).mem, CL_IMAGE_WIDTH, 0, NULL, NULL));
    CASE("short_room") {
        struct queried it = of_image(image_make(flat, RGBA8).mem);
        cl_image_info last = poclu_since(120) ? CL_IMAGE_NUM_SAMPLES : CL_IMAGE_DEPTH;
        for (cl_image_info query = CL_IMAGE_FORMAT; query <= last; query++)
            query_check_short_room(it, query);
    }
    REJECTS("unknown_query", CL_INVALID_VALUE,
            query_status(of_image(image_make(flat, RGBA8).mem), NO_SUCH_QUERY));
    REJECTS("null_image", CL_INVALID_MEM_OBJECT, query_status(of_image(NULL), CL_IMAGE_WIDTH));
    REJECTS("buffer", CL_INVALID_MEM_OBJECT,
            query_status(of_image(poclu_poisoned_buffer(64)), CL_IMAGE_WIDTH));
    return poclu_done();
}
