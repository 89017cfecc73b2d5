/* A waiting command keeps its image and a copy of its arguments, and an image keeps its buffer. */
#include "lib/hold.h"
#include "lib/transfer.h"
#include "lib/query.h"

static void CL_CALLBACK count_deletion(cl_mem mem, void *counter)
{
    (void)mem;
    poclu_tick(counter);
}

static poclu_counter *watch(cl_mem mem)
{
    poclu_counter *deletions = hold_counter();
    CHECK_CL_ERROR(clSetMemObjectDestructorCallback(mem, count_deletion, deletions));
    return deletions;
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

static void check_arguments_are_copied(enum image_command command, const struct image_type *type)
{
    struct image image = image_make(type, RGBA8);
    struct transfer it = image_prepare(command, &image, image_inner(&image));

    it.gate = poclu_gate();
    CHECK_CL_ERROR(image_enqueue(&it));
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
    poclu_counter *deletions = watch(image.mem);
    struct transfer it = image_prepare(command, &image, image_inner(&image));
    struct blocker *blocker = hold_block(it.queue);

    it.gate = blocker->event;
    CHECK_CL_ERROR(image_enqueue(&it));
    bool maps = it.mapped;
    if (maps)
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(it.queue, it.mem, it.mapped, 0, NULL, NULL));
    CHECK_CL_ERROR(clReleaseMemObject(image.mem));
    if (image.buffer)
        CHECK_CL_ERROR(clReleaseMemObject(image.buffer));
    reuse_memory(&image);
    CHECK(!poclu_ticks(deletions) || poclu_event_status(it.gate) == CL_COMPLETE,
          "the image was deleted before a command that uses it could start");
    hold_unblock(blocker);
    if (command < IMAGE_WRITE && !maps)
        image_complete(&it);
    CHECK_CL_ERROR(clFinish(it.queue));
}

int main(void)
{
    REQUIRE_IMAGES();
    REQUIRE(poclu_since(110), "OpenCL 1.1");

    for (enum image_command command = 0; command < IMAGE_COMMAND_COUNT; command++) {
        const char *name = image_command_names[command];
        CASE_IF(image_has_command(command), "%s.arguments_are_copied", name)
            for (const struct image_type *type = image_types; type->name; type++)
                if (image_has(type) && !type->from_buffer)
                    check_arguments_are_copied(command, type);
        CASE_IF(image_has_command(command), "%s.released_early", name)
            check_released_early(command, &image_types[TWO_D]);
        CASE_IF(poclu_since(120), "%s.released_early.1d_buffer", name)
            check_released_early(command, &image_types[ONE_D_BUFFER]);
    }
    for (const struct image_type *type = image_types; type->name; type++)
        if (type->from_buffer)
            CASE_IF(image_has(type), "keeps_its_buffer.%s", type->name) {
                struct image image = image_make(type, RGBA8);
                poclu_counter *deletions = watch(image.buffer);
                CHECK_CL_ERROR(clReleaseMemObject(image.buffer));
                reuse_memory(&image);
                image_check_commands(&image, image_inner(&image));
                CHECK(!poclu_ticks(deletions),
                      "the buffer was deleted while an image still uses it");
                CHECK_CL_ERROR(clReleaseMemObject(image.mem));
                poclu_await(deletions, 1);
            }
    CASE_IF(poclu_since(120), "destructor_callback.1d_buffer") {
        struct image image = image_make(&image_types[ONE_D_BUFFER], RGBA8);
        poclu_counter *deletions = watch(image.mem);
        CHECK_CL_ERROR(clReleaseMemObject(image.mem));
        CHECK_CL_ERROR(clReleaseMemObject(image.buffer));
        poclu_await(deletions, 1);
    }
    CASE("retain_and_release") {
        struct image image = image_make(&image_types[TWO_D], RGBA8);
        poclu_counter *deletions = watch(image.mem);
        CHECK_CL_ERROR(clRetainMemObject(image.mem));
        CHECK_QUERY(cl_uint, of_mem(image.mem), CL_MEM_REFERENCE_COUNT, 2);
        CHECK_CL_ERROR(clReleaseMemObject(image.mem));
        CHECK_QUERY(cl_uint, of_mem(image.mem), CL_MEM_REFERENCE_COUNT, 1);
        image_check_commands(&image, image_inner(&image));
        CHECK(!poclu_ticks(deletions), "the image was deleted with a reference left");
        CHECK_CL_ERROR(clReleaseMemObject(image.mem));
        poclu_await(deletions, 1);
    }
    CASE_IF(poclu_since(120), "survives_migration") {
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
