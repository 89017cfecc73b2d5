/* clGetSupportedImageFormats lists what the version requires, and only what can be created. */
#include "lib/transfer.h"

#define DEPTH_STENCIL 0x10BE /* an extension's, which only older headers have */

static const cl_mem_flags accesses[] = {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE};

/* The whole list, asked for in each legal way. It ends with order 0. */
static cl_image_format *listed(const struct image_type *type, cl_mem_flags flags, cl_uint *count)
{
    cl_context context = poclu_context();
    cl_uint again = UINT32_MAX;

    *count = UINT32_MAX;
    poclu_trying("%s images, flags %#x", type->name, (unsigned)flags);
    CHECK_CL_ERROR(clGetSupportedImageFormats(context, flags, type->type, 0, NULL, count));
    CHECK(*count < 10000, "num_image_formats was not written, or is far too large");
    size_t size = *count * sizeof(cl_image_format);
    cl_image_format *list = poclu_alloc(size + sizeof *list), *longer = poclu_alloc(size + 64);

    CHECK_CL_ERROR(
        clGetSupportedImageFormats(context, flags, type->type, *count + 8, longer, &again));
    CHECK_EQUAL(again, *count, "num_image_formats in a second call");
    if (*count)
        CHECK_CL_ERROR(clGetSupportedImageFormats(context, flags, type->type, *count, list, NULL));
    CHECK_BYTES(list, longer, size);
    CHECK_UNTOUCHED(list + *count, sizeof *list);
    list[*count].image_channel_order = 0;
    return list;
}

static void require(const cl_image_format *list, cl_channel_order order, cl_channel_type data_type)
{
    cl_image_format format = {order, data_type};
    CHECK(image_lists(list, format), "%s is not listed", pixel_name(format));
}

/* The first 9 are required of read_write images, 10 of all, and 12 by OpenCL 2. */
static void require_types(const cl_image_format *list, cl_channel_order order, size_t count)
{
    static const cl_channel_type types[] = {CL_UNORM_INT8,     CL_SIGNED_INT8,   CL_SIGNED_INT16,
                                            CL_SIGNED_INT32,   CL_UNSIGNED_INT8, CL_UNSIGNED_INT16,
                                            CL_UNSIGNED_INT32, CL_HALF_FLOAT,    CL_FLOAT,
                                            CL_UNORM_INT16,    CL_SNORM_INT8,    CL_SNORM_INT16};
    for (size_t i = 0; i < count; i++)
        require(list, order, types[i]);
}

static void check_minimum(const struct image_type *type, cl_mem_flags access)
{
    cl_uint count;
    const cl_image_format *list = listed(type, access, &count);

    require_types(list, CL_RGBA, 10);
    if (poclu_embedded())
        return;
    require(list, CL_BGRA, CL_UNORM_INT8);
    if (poclu_version() / 100 != 2)
        return;
    require_types(list, CL_R, 12);
    require_types(list, CL_RG, 12);
    require_types(list, CL_RGBA, 12);
    if (type->axes - type->array == 2 && type->type != CL_MEM_OBJECT_IMAGE3D) {
        require(list, CL_DEPTH, CL_UNORM_INT16);
        require(list, CL_DEPTH, CL_FLOAT);
    }
    if (access == CL_MEM_READ_ONLY && !type->from_buffer)
        require(list, CL_sRGBA, CL_UNORM_INT8);
}

static void check_each_can_be_made(const struct image_type *type, cl_mem_flags access)
{
    cl_uint count;
    const cl_image_format *list = listed(type, access, &count);
    struct image plan = image_plan(type, RGBA8, (size_t[]){4, 4, 2});

    plan.buffer = type->from_buffer ? poclu_poisoned_buffer(4 * 16) : NULL;
    cl_image_desc desc = image_describe(&plan);
    for (const cl_image_format *format = list; format->image_channel_order; format++) {
        poclu_trying("%s with flags %#x", pixel_name(*format), (unsigned)access);
        /* An extension's format may have rules of its own. */
        if (format->image_channel_order > CL_ABGR || format->image_channel_order == DEPTH_STENCIL)
            continue;
        MADE(image_create_by(image_usual_creator(), poclu_context(), access, format, &desc, NULL,
                             &poclu_err));
    }
}

int main(void)
{
    REQUIRE_IMAGES();
    const struct image_type *flat = &image_types[TWO_D];
    cl_context context = poclu_context();
    /* Far more than any num_entries below, in case the driver writes the whole list. */
    cl_image_format *few = poclu_alloc(1024 * sizeof *few);
    cl_uint count;

    for (const struct image_type *type = image_types; type->name; type++) {
        if (type == &image_types[TWO_D_BUFFER])
            continue;
        CASE_IF(image_has(type), "minimum.%s", type->name)
            for (size_t i = 0; i < (image_can_write(type) ? POCLU_COUNT(accesses) : 1); i++)
                check_minimum(type, accesses[i]);
        CASE_IF(image_has(type), "can_be_made.%s", type->name)
            for (size_t i = 0; i < POCLU_COUNT(accesses); i++)
                check_each_can_be_made(type, accesses[i]);
    }
    CASE_IF(poclu_since(200) && poclu_needs(!poclu_embedded(), "the full profile"),
            "kernel_read_and_write")
        for (const struct image_type *type = image_types; type->name; type++) {
            const cl_image_format *list = listed(type, CL_MEM_KERNEL_READ_AND_WRITE, &count);
            if (!poclu_device_number(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS)) {
                CHECK_EQUAL(
                    count, 0,
                    "the number of read-write formats of a device with no read-write images");
            } else if (image_can_write(type)) {
                require_types(list, CL_R, 9);
                require_types(list, CL_RGBA, 9);
            }
        }
    CASE_IF(poclu_since(300) && poclu_needs(!image_can_write(&image_types[THREE_D]),
                                            "a device without 3D image writes"),
            "no_3d_writes")
        for (size_t i = 1; i < POCLU_COUNT(accesses); i++) {
            listed(&image_types[THREE_D], accesses[i], &count);
            CHECK_EQUAL(count, 0,
                        "the number of writable 3D formats of a device with no 3D image writes");
        }
    CASE("short_list") {
        const cl_image_format *all = listed(flat, CL_MEM_READ_ONLY, &count);
        CHECK_CL_ERROR(
            clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, flat->type, 3, few, NULL));
        CHECK_UNTOUCHED(few + 3, sizeof *few);
        for (size_t i = 0; i < 3; i++)
            require(all, few[i].image_channel_order, few[i].image_channel_data_type);
    }
    CASE("short_list_gives_full_count") {
        cl_uint got = 0;
        listed(flat, CL_MEM_READ_ONLY, &count);
        CHECK_CL_ERROR(
            clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, flat->type, 1, few, &got));
        CHECK_EQUAL(got, count, "num_image_formats");
    }
    CASE("no_outputs")
        CHECK_CL_ERROR(
            clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, flat->type, 0, NULL, NULL));

    REJECTS("null_context", CL_INVALID_CONTEXT,
            clGetSupportedImageFormats(NULL, CL_MEM_READ_ONLY, flat->type, 1, few, &count));
    REJECTS("no_room", CL_INVALID_VALUE,
            clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, flat->type, 0, few, &count));
    REJECTS("buffer_type", CL_INVALID_VALUE,
            clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_BUFFER, 1, few,
                                       &count));
    REJECTS("unknown_type", CL_INVALID_VALUE,
            clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, 0, 1, few, &count));
    REJECTS("unknown_flag", CL_INVALID_VALUE,
            clGetSupportedImageFormats(context, UNKNOWN_MEM_FLAG, flat->type, 1, few, &count));
    REJECTS("two_accesses", CL_INVALID_VALUE,
            clGetSupportedImageFormats(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, flat->type, 1,
                                       few, &count));
    return poclu_done();
}
