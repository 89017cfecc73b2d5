/* The CL_MEM_HOST_* flags forbid reads, writes and maps as they say, and never a copy or a fill. */
#include "lib/transfer.h"

static const struct {
    const char *name;
    cl_mem_flags flag;
    bool can_read, can_write;
} accesses[] = {{"read_only", CL_MEM_HOST_READ_ONLY, true, false},
                {"write_only", CL_MEM_HOST_WRITE_ONLY, false, true},
                {"no_access", CL_MEM_HOST_NO_ACCESS, false, false}};

static struct image make(const struct image_type *type, cl_mem_flags flag)
{
    struct image image = image_plan(type, RGBA8, NULL);
    image_create(&image, flag);
    return image;
}

static void run(enum image_command command, struct image *image, struct box box)
{
    struct transfer transfer = image_prepare(command, image, box);
    if (command == IMAGE_FILL)
        *transfer.color = (union color){.f = {1, 1, 1, 1}};
    CHECK_CL_ERROR(image_enqueue(&transfer));
    /* The model's own check of a fill would read the image. */
    if (command == IMAGE_FILL)
        image_put(image, box, memset(transfer.pixels, 0xff, image_pixels(box.region) * 4), 0, 0);
    else
        image_complete(&transfer);
}

static bool is_allowed(size_t access, enum image_command command)
{
    return !image_is_host_command(command) ||
           (command < IMAGE_WRITE ? accesses[access].can_read : accesses[access].can_write);
}

/* An image in a buffer inherits the flag. */
static void check_forbidden(enum image_command command, cl_mem_flags flag)
{
    for (const struct image_type *type = image_types; type->name; type++)
        if (image_has(type)) {
            struct image image = make(type, flag);
            struct transfer transfer = image_prepare(command, &image, image_inner(&image));
            CHECK_STATUS(image_enqueue(&transfer), CL_INVALID_OPERATION);
        }
}

int main(void)
{
    REQUIRE_IMAGES();
    REQUIRE(poclu_since(120), "OpenCL 1.2");

    for (size_t i = 0; i < POCLU_COUNT(accesses); i++) {
        CASE("%s.allowed", accesses[i].name) {
            struct image image = make(&image_types[TWO_D], accesses[i].flag);
            for (enum image_command command = 0; command < IMAGE_COMMAND_COUNT; command++)
                if (is_allowed(i, command)) {
                    run(command, &image, image_inner(&image));
                    run(IMAGE_TO_BUFFER, &image, image_whole(&image));
                }
        }
        for (enum image_command command = 0; command < IMAGE_COMMAND_COUNT; command++)
            if (!is_allowed(i, command))
                CASE("%s.%s", accesses[i].name, image_command_names[command])
                    check_forbidden(command, accesses[i].flag);
        if (!accesses[i].can_write)
            CASE("%s.map_invalidate", accesses[i].name) {
                struct image image = make(&image_types[TWO_D], accesses[i].flag);
                struct box all = image_whole(&image);
                size_t pitch;
                CHECK_STATUS(clEnqueueMapImage(poclu_queue(), image.mem, CL_TRUE,
                                               CL_MAP_WRITE_INVALIDATE_REGION, all.origin,
                                               all.region, &pitch, NULL, 0, NULL, NULL, &poclu_err),
                             CL_INVALID_OPERATION);
            }
    }
    return poclu_done();
}
