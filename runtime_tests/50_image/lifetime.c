/* A waiting command keeps its image and a copy of its arguments; an image keeps its buffer. */
#include "lib/transfer.h"
#include "lib/query.h"

static void CL_CALLBACK count_death(cl_mem mem, void *counter)
{
    (void)mem;
    poclu_tick(counter);
}

/* Each object has a counter of its own, since a callback may come long after its case. */
static poclu_counter *watch(cl_mem mem)
{
    static poclu_counter counters[4 * IMAGE_COMMAND_COUNT];
    static size_t used;
    poclu_counter *deaths = &counters[used++ % POCLU_COUNT(counters)];

    *deaths = (poclu_counter){0};
    CHECK_CL_ERROR(clSetMemObjectDestructorCallback(mem, count_death, deaths));
    return deaths;
}

/* New images would take over the memory of one that was freed too soon. */
static void reuse_memory(const struct image *like)
{
    for (int i = 0; i < 4; i++) {
        struct image image = image_plan(like->type, like->format, like->size);
        memset(image.model, 0, image_pixels(image.size) * image.pixel_size);
        image_create(&image, 0);
    }
}

static struct transfer hold(enum image_command command, struct image *image)
{
    struct transfer it = image_prepare(command, image, image_inner(image));
    it.gate = poclu_gate();
    CHECK_CL_ERROR(image_enqueue(&it));
    return it;
}

static void check_arguments_are_copied(enum image_command command, const struct image_type *type)
{
    struct image image = image_make(type, RGBA8);
    struct transfer it = hold(command, &image);

    for (unsigned axis = 0; axis < 3; axis++) {
        it.origin[axis] = 0;
        it.region[axis] = 1;
    }
    memset(it.color, 0, sizeof *it.color);
    CHECK_CL_ERROR(clSetUserEventStatus(it.gate, CL_COMPLETE));
    image_complete(&it);
    CHECK_IMAGE(&image);
}

static void check_released_early(enum image_command command, const struct image_type *type)
{
    struct image image = image_make(type, RGBA8);
    poclu_counter *deaths = watch(image.mem);
    struct transfer it = hold(command, &image);
    bool maps = it.mapped;

    if (maps)
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(it.queue, it.mem, it.mapped, 0, NULL, NULL));
    CHECK_CL_ERROR(clReleaseMemObject(image.mem));
    if (image.buffer)
        CHECK_CL_ERROR(clReleaseMemObject(image.buffer));
    reuse_memory(&image);
    CHECK(!poclu_ticks(deaths), "the image was destroyed while a command waited to use it");
    CHECK_CL_ERROR(clSetUserEventStatus(it.gate, CL_COMPLETE));
    if (command < IMAGE_WRITE && !maps)
        image_complete(&it);
    CHECK_CL_ERROR(clFinish(it.queue));
}

int main(void)
{
    REQUIRE_IMAGES();
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");

    for (enum image_command command = 0; command < IMAGE_COMMAND_COUNT; command++) {
        const char *name = image_command_names[command];
        CASE_IF(image_has_command(command), "%s.arguments_are_copied", name)
            for (const struct image_type *type = image_types; type->name; type++)
                if (image_has(type) && !type->from_buffer)
                    check_arguments_are_copied(command, type);
        CASE_IF(image_has_command(command), "%s.released_early", name)
            check_released_early(command, &image_types[TWO_D]);
        CASE_IF(poclu_version() >= 120, "%s.released_early.1d_buffer", name)
            check_released_early(command, &image_types[ONE_D_BUFFER]);
    }
    for (const struct image_type *type = image_types; type->name; type++)
        if (type->from_buffer)
            CASE_IF(image_has(type), "keeps_its_buffer.%s", type->name) {
                struct image image = image_make(type, RGBA8);
                poclu_counter *deaths = watch(image.buffer);
                CHECK_CL_ERROR(clReleaseMemObject(image.buffer));
                reuse_memory(&image);
                image_check_commands(&image, image_inner(&image));
                CHECK(!poclu_ticks(deaths), "the buffer was destroyed under its image");
                CHECK_CL_ERROR(clReleaseMemObject(image.mem));
                poclu_await(deaths, 1);
            }
    CASE("retain_and_release") {
        struct image image = image_make(&image_types[TWO_D], RGBA8);
        poclu_counter *deaths = watch(image.mem);
        CHECK_CL_ERROR(clRetainMemObject(image.mem));
        CHECK_EQUAL(QUERY(cl_uint, of_mem(image.mem), CL_MEM_REFERENCE_COUNT), 2);
        CHECK_CL_ERROR(clReleaseMemObject(image.mem));
        CHECK_EQUAL(QUERY(cl_uint, of_mem(image.mem), CL_MEM_REFERENCE_COUNT), 1);
        image_check_commands(&image, image_inner(&image));
        CHECK(!poclu_ticks(deaths), "the image was destroyed with a reference left");
        CHECK_CL_ERROR(clReleaseMemObject(image.mem));
        poclu_await(deaths, 1);
    }
    CASE_IF(poclu_version() >= 120, "survives_migration") {
        struct image image = image_make(&image_types[TWO_D], RGBA8);
        for (int to_host = 0; to_host < 2; to_host++) {
            image_check_command(IMAGE_FROM_BUFFER, &image, image_inner(&image));
            CHECK_CL_ERROR(clEnqueueMigrateMemObjects(poclu_queue(), 1, &image.mem,
                                                      to_host ? CL_MIGRATE_MEM_OBJECT_HOST : 0, 0,
                                                      NULL, NULL));
            CHECK_IMAGE(&image);
        }
    }
    return poclu_done();
}
