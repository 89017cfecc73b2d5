/* An image made from a buffer or from another image shares its bytes, and inherits its flags. */
#include "lib/transfer.h"
#include "lib/query.h"

static cl_mem create(const struct image *image, cl_mem_flags flags, void *host)
{
    cl_image_desc desc = image_describe(image);
    return clCreateImage(poclu_context(), flags, &image->format, &desc, host, &poclu_err);
}

static struct image plan_on_buffer(const struct image_type *type, cl_mem_flags flags)
{
    struct image image = image_plan(type, RGBA8, NULL);
    image.buffer =
        MADE(clCreateBuffer(poclu_context(), flags | CL_MEM_COPY_HOST_PTR, image_host_size(&image),
                            image_host_copy(&image), &poclu_err));
    return image;
}

/* The image starts `start` bytes into `parent`. Writes to either show in the other. */
static void check_sharing(struct image *image, cl_mem parent, size_t start,
                          enum image_command command)
{
    size_t size = image_host_size(image), bytes = image_pixels(image->size) * image->pixel_size;
    struct image seen = *image;
    void *data = image_new_data(image, size / image->pixel_size);

    CHECK_CL_ERROR(
        clEnqueueWriteBuffer(poclu_queue(), parent, CL_TRUE, start, size, data, 0, NULL, NULL));
    image_put(image, image_whole(image), data, image->row_pitch, 0);
    image_check_command(command, image, image_inner(image));

    seen.model = poclu_alloc(bytes);
    image_put(&seen, image_whole(image), (char *)poclu_read(parent, start + size) + start,
              image->row_pitch, 0);
    CHECK_BYTES(seen.model, image->model, bytes);
}

static void check_flags(const struct image_type *type)
{
    static const struct {
        cl_mem_flags buffer, image;
    } wider[] = {{CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE},
                 {CL_MEM_WRITE_ONLY, CL_MEM_READ_ONLY},
                 {CL_MEM_READ_ONLY, CL_MEM_READ_WRITE},
                 {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY},
                 {CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY},
                 {CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY},
                 {CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY},
                 {CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_WRITE_ONLY}},
      narrower[] = {{CL_MEM_READ_WRITE, CL_MEM_READ_ONLY},
                    {CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY},
                    {CL_MEM_READ_ONLY, CL_MEM_READ_ONLY},
                    {0, CL_MEM_HOST_READ_ONLY},
                    {CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_NO_ACCESS}};

    CASE_IF(image_has(type), "%s.narrower_flags", type->name)
        for (size_t i = 0; i < POCLU_COUNT(narrower); i++) {
            struct image image = plan_on_buffer(type, narrower[i].buffer);
            poclu_trying("flags %#x on %#x", (unsigned)narrower[i].image,
                         (unsigned)narrower[i].buffer);
            cl_mem mem = MADE(create(&image, narrower[i].image, NULL));
            CHECK(QUERY(cl_mem_flags, of_mem(mem), CL_MEM_FLAGS) & narrower[i].image,
                  "CL_MEM_FLAGS lacks the flag that the image was created with");
        }
    for (size_t host = 0; host < 2; host++)
        CASE_IF(image_has(type), "%s.wider_%s_access", type->name, host ? "host" : "kernel")
            for (size_t i = 4 * host; i < 4 * host + 4; i++) {
                struct image image = plan_on_buffer(type, wider[i].buffer);
                poclu_trying("flags %#x on %#x", (unsigned)wider[i].image,
                             (unsigned)wider[i].buffer);
                CHECK_STATUS(create(&image, wider[i].image, NULL), CL_INVALID_VALUE);
            }
    CASE_IF(image_has(type), "%s.own_host_ptr", type->name) {
        struct image image = plan_on_buffer(type, 0);
        CHECK_STATUS(create(&image, CL_MEM_ALLOC_HOST_PTR, NULL), CL_INVALID_VALUE);
        CHECK_STATUS(create(&image, CL_MEM_USE_HOST_PTR, image_host_copy(&image)),
                     CL_INVALID_VALUE);
        CHECK_STATUS(create(&image, CL_MEM_COPY_HOST_PTR, image_host_copy(&image)),
                     CL_INVALID_VALUE);
    }
}

static void check_buffer_image(const struct image_type *type)
{
    for (enum image_command command = IMAGE_WRITE; command < IMAGE_COMMAND_COUNT; command++)
        CASE_IF(image_has(type), "%s.shares.%s", type->name, image_command_names[command]) {
            struct image image = image_make(type, RGBA8);
            check_sharing(&image, image.buffer, 0, command);
        }
    CASE_IF(image_has(type), "%s.shares_with_sub_buffer", type->name) {
        struct image image = image_plan(type, RGBA8, NULL);
        cl_buffer_region part = {poclu_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) * SIZED(32, 2),
                                 image_host_size(&image) + 64};
        cl_mem parent = poclu_poisoned_buffer(part.origin + part.size);
        image.buffer =
            MADE(clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &part, &poclu_err));
        image.mem = MADE(create(&image, 0, NULL));
        check_sharing(&image, parent, part.origin, IMAGE_WRITE);
        CHECK_UNTOUCHED(poclu_read(parent, part.origin), part.origin);
    }
    CASE_IF(image_has(type), "%s.associated", type->name) {
        struct image image = image_make(type, RGBA8);
        CHECK_QUERY_POINTER(of_mem(image.mem), CL_MEM_ASSOCIATED_MEMOBJECT, image.buffer);
    }
    CASE_IF(image_has(type), "%s.buffer_too_small", type->name) {
        struct image image = image_plan(type, RGBA8, NULL);
        image.buffer = poclu_poisoned_buffer(image_host_size(&image) - 1);
        CHECK_STATUS(create(&image, 0, NULL), CL_INVALID_IMAGE_SIZE, CL_INVALID_IMAGE_DESCRIPTOR);
    }
    check_flags(type);
}

static const cl_image_format srgba = {CL_sRGBA, CL_UNORM_INT8};

/* A view is an image that is created from another image. */
static bool has_views(void)
{
    return poclu_since(200) && image_has(&image_types[TWO_D_BUFFER]) &&
           poclu_needs(image_access(&image_types[TWO_D], srgba), "sRGB images");
}

int main(void)
{
    REQUIRE_IMAGES();
    REQUIRE(poclu_since(120), "OpenCL 1.2");
    const struct image_type *flat = &image_types[TWO_D], *on_buffer = &image_types[TWO_D_BUFFER];

    check_buffer_image(&image_types[ONE_D_BUFFER]);
    check_buffer_image(on_buffer);
    CASE("1d_buffer.two_formats") {
        struct image image = image_plan(&image_types[ONE_D_BUFFER], RGBA8, (size_t[]){13, 1, 1});
        image_create(&image, 0);
        struct image wide = image_plan(image.type, (cl_image_format){CL_RGBA, CL_UNSIGNED_INT16},
                                       (size_t[]){6, 1, 1});
        wide.buffer = image.buffer;
        wide.model = image.model;
        wide.mem = MADE(create(&wide, 0, NULL));
        image_check_command(IMAGE_WRITE, &wide, image_inner(&wide));
        CHECK_IMAGE(&image);
    }
    CASE_IF(image_has(on_buffer) &&
                poclu_needs(poclu_device_number(CL_DEVICE_IMAGE_PITCH_ALIGNMENT) > 1,
                            "a pitch alignment above 1"),
            "2d_buffer.misaligned_pitch") {
        struct image image = image_plan(on_buffer, RGBA8, NULL);
        image.row_pitch += image.pixel_size;
        image.buffer = poclu_poisoned_buffer(image_host_size(&image));
        CHECK_STATUS(create(&image, 0, NULL), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                     CL_INVALID_IMAGE_DESCRIPTOR);
    }
    CASE_IF(poclu_since(300) &&
                poclu_needs(!image_has(on_buffer), "a device without 2D images from buffers"),
            "2d_buffer.unsupported") {
        struct image image = image_plan(flat, RGBA8, (size_t[]){64, 4, 1});
        image.buffer = poclu_poisoned_buffer(image_host_size(&image));
        CHECK_STATUS(create(&image, 0, NULL), CL_INVALID_OPERATION);
    }

    CASE_IF(has_views(), "view.shares") {
        struct image image = image_make(flat, RGBA8), view = image;
        view.format = srgba;
        view.buffer = image.mem;
        view.mem = MADE(create(&view, CL_MEM_READ_ONLY, NULL));
        CHECK_QUERY_POINTER(of_mem(view.mem), CL_MEM_ASSOCIATED_MEMOBJECT, image.mem);
        image_check_command(IMAGE_WRITE, &image, image_inner(&image));
        CHECK_IMAGE(&view);
        view.variant = image.variant;
        image_check_command(IMAGE_WRITE, &view, image_inner(&view));
        CHECK_IMAGE(&image);
    }
    for (int wrong = 0; wrong < 3; wrong++)
        CASE_IF(has_views(), "view.other_%s",
                (const char *[]){"size", "order", "data_type"}[wrong]) {
            const cl_image_format formats[] = {
                srgba, {CL_RG, CL_UNORM_INT8}, {CL_RGBA, CL_SIGNED_INT8}};
            struct image view = image_make(flat, RGBA8);
            view.size[0] -= wrong == 0;
            view.format = formats[wrong];
            view.buffer = view.mem;
            CHECK_STATUS(create(&view, CL_MEM_READ_ONLY, NULL), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                         CL_INVALID_IMAGE_DESCRIPTOR, CL_IMAGE_FORMAT_NOT_SUPPORTED);
        }
    return poclu_done();
}
