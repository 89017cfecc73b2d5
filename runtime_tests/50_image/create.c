/* Each call that creates an image makes each type, from no data or from host memory with any
 * pitches, and under every flag. */
#include "lib/transfer.h"

static void create(enum creator creator, struct image *image, cl_mem_flags flags, cl_int *status)
{
    bool has_host = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    cl_image_desc desc = image_describe(image);

    poclu_trying("%s, %s %s, flags %#x, pitches %zu and %zu", image_creator_names[creator],
                 image->type->name, pixel_name(image->format), (unsigned)flags, image->row_pitch,
                 image->slice_pitch);
    image->host = has_host ? image_host_copy(image) : NULL;
    image->mem = MADE(image_create_by(creator, poclu_context(), flags, &image->format, &desc,
                                      image->host, status));
    /* A copy is taken at once. */
    if (flags & CL_MEM_COPY_HOST_PTR)
        memset(image->host, 0, image_host_size(image));
}

/* Which pitches are given, and whether with padding. */
enum { ROWS = 1, SLICES = 2, EXACT = 4 };

static void check_pitches(enum creator creator, const struct image_type *type, int given)
{
    for (const cl_image_format *format = image_few_formats(type, CL_MEM_READ_ONLY);
         format->image_channel_order; format++)
        for (int used = 0; used < 2; used++) {
            struct image image = image_plan(type, *format, NULL);
            size_t row = (image.size[0] + (given & ROWS ? 3 : 0)) * image.pixel_size;
            size_t rows = (type->axes == 3 ? image.size[1] : 1) + (given & SLICES ? 2 : 0);

            image.row_pitch = given & (ROWS | EXACT) ? row : 0;
            image.slice_pitch = given & (SLICES | EXACT) && image_has_slices(type) ? row * rows : 0;
            create(creator, &image,
                   CL_MEM_READ_ONLY | (used ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR),
                   &poclu_err);
            CHECK_IMAGE(&image);
        }
}

/* The access flags restrict only kernels, so every command must work under each. */
static void check_flags(enum creator creator, const struct image_type *type)
{
    static const cl_mem_flags access[] = {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE,
                                          0},
                              memory[] = {0, CL_MEM_ALLOC_HOST_PTR, CL_MEM_COPY_HOST_PTR,
                                          CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR,
                                          CL_MEM_USE_HOST_PTR};

    for (size_t a = 0; a < (image_can_write(type) ? POCLU_COUNT(access) : 1); a++)
        for (size_t m = 0; m < POCLU_COUNT(memory); m++) {
            struct image image = image_plan(type, RGBA8, NULL);
            create(creator, &image, access[a] | memory[m], &poclu_err);
            if (!image.host)
                image_check_command(IMAGE_WRITE, &image, image_whole(&image));
            CHECK_IMAGE(&image);
            image_check_commands(&image, image_inner(&image));
        }
}

int main(void)
{
    REQUIRE_IMAGES();

    for (const struct image_type *type = image_types; type->name; type++) {
        if (type->from_buffer)
            continue;
        CASE_IF(image_has(type), "flags.%s", type->name)
            for (enum creator creator = 0; creator < CREATOR_COUNT; creator++)
                if (image_has_creator(creator, type))
                    check_flags(creator, type);
        CASE_IF(image_has(type), "row_pitch.%s", type->name)
            for (enum creator creator = 0; creator < CREATOR_COUNT; creator++)
                if (image_has_creator(creator, type)) {
                    check_pitches(creator, type, 0);
                    check_pitches(creator, type, EXACT);
                    check_pitches(creator, type, ROWS);
                }
        if (image_has_slices(type))
            CASE_IF(image_has(type), "slice_pitch.%s", type->name)
                for (enum creator creator = 0; creator < CREATOR_COUNT; creator++)
                    if (image_has_creator(creator, type)) {
                        check_pitches(creator, type, SLICES);
                        check_pitches(creator, type, SLICES | ROWS);
                    }
    }
    CASE("no_errcode")
        for (enum creator creator = 0; creator < CREATOR_COUNT; creator++)
            if (image_has_creator(creator, &image_types[TWO_D])) {
                struct image image = image_plan(&image_types[TWO_D], RGBA8, NULL);
                create(creator, &image, CL_MEM_COPY_HOST_PTR, NULL);
                CHECK_IMAGE(&image);
            }
    CASE_IF(poclu_since(120), "unused_sizes_are_ignored")
        for (const struct image_type *type = image_types; type->name; type++) {
            if (type->from_buffer || !image_has(type))
                continue;
            struct image image = image_plan(type, RGBA8, NULL);
            cl_image_desc desc = image_describe(&image);
            desc.image_height += desc.image_height ? 0 : 3;
            desc.image_depth += desc.image_depth ? 0 : 3;
            desc.image_array_size += desc.image_array_size ? 0 : 3;
            poclu_trying("%s", type->name);
            /* Room to spare, in case the driver does count them. */
            void *host = memcpy(poclu_alloc(27 * image_host_size(&image)), image.model,
                                image_host_size(&image));
            image.mem = MADE(clCreateImage(poclu_context(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                           &image.format, &desc, host, &poclu_err));
            CHECK_IMAGE(&image);
        }
    CASE("many_at_once") {
        const unsigned count = SIZED(300, 10);
        struct image *images = poclu_alloc(count * sizeof *images);
        for (unsigned i = 0; i < count; i++) {
            images[i] =
                image_plan(&image_types[TWO_D], RGBA8, (size_t[]){1 + i % 17, 1 + i % 5, 1});
            images[i].model = pixel_data(RGBA8, image_pixels(images[i].size), i);
            image_create(&images[i], CL_MEM_READ_ONLY);
        }
        for (unsigned i = 0; i < count; i++)
            CHECK_IMAGE(&images[i]);
    }
    return poclu_done();
}
