/* Commands and kernels reach each level of a mipmapped image, and leave the other levels alone.
 * Specification: OpenCL_API.html#image-mipmap-access */
#include "lib/parts.h"
#include "lib/query.h"
#include "lib/transfer.h"
#include "image_mipmaps.cl.h"

#define LEVELS 3
#define EACH_PIXEL(image) RANGE(.global = {(image)->size[0], (image)->size[1]}, .local = {1, 1})

/* A model for each level. Sizes are halved and rounded down, but not the number of layers. */
static struct image *make_levels(const struct image_type *type)
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    struct image *levels = poclu_alloc(LEVELS * sizeof *levels),
                 base = image_plan(type, format, NULL);
    cl_image_desc desc = image_describe(&base);

    desc.num_mip_levels = LEVELS;
    cl_mem mem = MADE(clCreateImage(poclu_context(), image_access(type, format), &format, &desc,
                                    NULL, &poclu_err));
    for (unsigned level = 0; level < LEVELS; level++) {
        levels[level] = image_plan(type, format, base.size);
        levels[level].mem = mem;
        levels[level].level = level;
        levels[level].variant = 40 * level;
        image_check_command(IMAGE_WRITE, &levels[level], image_whole(&levels[level]));
        for (unsigned axis = 0; axis < type->axes - type->array; axis++)
            base.size[axis] /= 2;
    }
    return levels;
}

static void check_levels(const struct image *levels)
{
    for (unsigned level = 0; level < LEVELS; level++) {
        poclu_trying("a read of level %u", level);
        CHECK_IMAGE(&levels[level]);
    }
}

static void check_commands(const struct image_type *type)
{
    struct image *levels = make_levels(type);

    CHECK_QUERY(cl_uint, of_image(levels->mem), CL_IMAGE_NUM_MIP_LEVELS, LEVELS);
    for (struct image *level = levels; level < levels + LEVELS; level++) {
        struct box last_column = image_whole(level);
        last_column.origin[0] = level->size[0] - 1;
        last_column.region[0] = 1;
        image_check_commands(level, image_whole(level));
        image_check_commands(level, last_column);
        check_levels(levels);
    }
}

static cl_kernel kernel_named(const char *name)
{
    return parts_kernel(image_mipmaps_cl, poclu_c_option(), name);
}

static void check_read(const struct image *level, cl_float lod)
{
    size_t size = image_host_size(level);
    unsigned char *got = poclu_alloc(size);
    cl_sampler sampler = MADE(clCreateSampler(poclu_context(), CL_TRUE, CL_ADDRESS_CLAMP_TO_EDGE,
                                              CL_FILTER_NEAREST, &poclu_err));

    poclu_trying("read_imageui with a lod of %g", lod);
    LAUNCH(kernel_named("read_level"), EACH_PIXEL(level), ARG_VALUE(level->mem), ARG_VALUE(sampler),
           ARG_VALUE(lod), ARG_OUT(got, size));
    CHECK_BYTES(got, level->model, size);
}

int main(void)
{
    REQUIRE_IMAGES();
    REQUIRE(poclu_has("cl_khr_mipmap_image") && poclu_since(120), "cl_khr_mipmap_image");
    const struct image_type *flat = &image_types[TWO_D];
    poclu_covers("cl_khr_mipmap_image");

    for (const struct image_type *type = image_types; type->name; type++)
        if (!type->from_buffer)
            CASE_IF(image_has(type), "commands.%s", type->name)
                check_commands(type);
    CASE("kernel_query") {
        cl_int count;
        LAUNCH(kernel_named("count_levels"), RANGE(.global = {1}),
               ARG_VALUE(make_levels(flat)->mem), ARG_OUT(&count, 1));
        CHECK_EQUAL(count, LEVELS, "get_image_num_mip_levels");
    }
    CASE("kernel_read") {
        const struct image *levels = make_levels(flat);
        for (int level = 0; level < LEVELS; level++)
            check_read(&levels[level], (cl_float)level);
        /* The lod is clamped to the last level. */
        check_read(&levels[LEVELS - 1], LEVELS + 4);
    }
    CASE_IF(poclu_has("cl_khr_mipmap_image_writes"), "kernel_write") {
        struct image *levels = make_levels(flat);
        poclu_covers("cl_khr_mipmap_image_writes");
        for (cl_int lod = 0; lod < LEVELS; lod++) {
            struct image *level = &levels[lod];
            level->model = image_new_data(level, image_pixels(level->size));
            LAUNCH(kernel_named("write_level"), EACH_PIXEL(level), ARG_VALUE(level->mem),
                   ARG_VALUE(lod), ARG_IN(level->model, image_host_size(level)));
            check_levels(levels);
        }
    }
    /* Such an origin is also out of bounds, which is the second code. */
    CASE("past_last_level") {
        struct image past = make_levels(flat)[LEVELS - 1];
        past.level = LEVELS;
        for (enum image_command command = 0; command < IMAGE_COMMAND_COUNT; command++) {
            struct transfer it = image_prepare(command, &past, (struct box){{0}, {1, 1, 1}});
            CHECK_STATUS(image_enqueue(&it), CL_INVALID_MIP_LEVEL, CL_INVALID_VALUE);
        }
    }
    return poclu_done();
}
