/* A command-buffer keeps the objects that it names until it is deleted, and no longer.
 * Specification: OpenCL_API.html#cl_khr_command_buffer */
#include "lib/commands.h"
#include "lib/devices.h"
#include "lib/recorded.h"

static void CL_CALLBACK deleted(cl_mem object, void *counter)
{
    (void)object;
    poclu_tick(counter);
}

static void keeps_memory_objects(const struct command *command)
{
    struct job *job = job_new(command, poclu_queue());
    cl_command_buffer_khr commands = recording_new(job->queue, 0);
    cl_mem objects[] = {job->source, job->target};
    poclu_counter *deletions = hold_counter();
    unsigned count = 0;

    CHECK_CL_ERROR(job_record(job, (struct recording){.commands = commands}));
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    for (size_t i = 0; i < POCLU_COUNT(objects); i++)
        if (objects[i]) {
            CHECK_CL_ERROR(clSetMemObjectDestructorCallback(objects[i], deleted, deletions));
            CHECK_CL_ERROR(clReleaseMemObject(objects[i]));
            count++;
        }
    for (int run = 0; run < 3; run++) {
        hold_pause();
        CHECK(!poclu_ticks(deletions), "a memory object was deleted while a command-buffer had it");
        if (run < 2)
            recording_run(commands, job->queue);
    }
    CHECK_CL_ERROR(clReleaseCommandBufferKHR(commands));
    poclu_await(deletions, count);
}

static void CL_CALLBACK context_deleted(cl_context context, void *counter)
{
    (void)context;
    poclu_tick(counter);
}

int main(void)
{
    static const struct command_rule rule = {"keeps_memory_objects", keeps_memory_objects, 120,
                                             .without = BORROWS_OBJECTS};
    recording_require();

    commands_apply(&rule, 1, RECORDED_COMMANDS);
    CASE("keeps_kernel") {
        struct data *data = data_new();
        cl_kernel kernel = scale_kernel(data->buffer, 8);
        cl_command_buffer_khr commands = recording_new(poclu_queue(), 0);
        scale_record(commands, kernel, NULL);
        CHECK_CL_ERROR(clReleaseKernel(kernel));
        /* This would take over the memory of a kernel that was deleted. */
        scale_kernel(poclu_poisoned_buffer(DATA_SIZE), 1);
        CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
        recording_run(commands, poclu_queue());
        scale_on_host(data, 8);
        CHECK_DATA(data);
    }
    CASE("keeps_queue") {
        struct data *data = data_new();
        cl_command_queue queue = poclu_new_queue(0);
        cl_command_buffer_khr commands = scale_commands(queue, 0, data->buffer, 8);
        cl_event done;
        CHECK_CL_ERROR(clReleaseCommandQueue(queue));
        CHECK_CL_ERROR(clEnqueueCommandBufferKHR(0, NULL, commands, 0, NULL, AUTO(&done)));
        poclu_wait(done);
        scale_on_host(data, 8);
        CHECK_DATA(data);
    }
    CASE("released_while_pending") {
        struct data *data = data_new();
        cl_command_queue queue = poclu_new_queue(0);
        cl_command_buffer_khr commands = scale_commands(queue, 0, data->buffer, 8);
        struct blocker *blocker = hold_block(queue);
        CHECK_CL_ERROR(clEnqueueCommandBufferKHR(0, NULL, commands, 0, NULL, NULL));
        CHECK_CL_ERROR(clReleaseCommandBufferKHR(commands));
        hold_unblock(blocker);
        CHECK_CL_ERROR(clFinish(queue));
        scale_on_host(data, 8);
        CHECK_DATA(data);
    }
    CASE("retained") {
        struct data *data = data_new();
        cl_command_buffer_khr commands = scale_commands(poclu_queue(), 0, data->buffer, 8);
        CHECK_CL_ERROR(clRetainCommandBufferKHR(commands));
        CHECK_CL_ERROR(clReleaseCommandBufferKHR(commands));
        recording_run(commands, poclu_queue());
        scale_on_host(data, 8);
        CHECK_DATA(data);
    }
    /* Finalized or not, it lets go of everything, so that the context can be deleted. */
    for (int runs = 0; runs < 2; runs++)
        CASE_IF(poclu_since(300), "leaves_nothing.%s", runs ? "after_running" : "never_finalized") {
            cl_context context = context_for(poclu_device());
            cl_command_queue queue = queue_for(context, poclu_device());
            cl_mem buffer = buffer_in(context, poclu_alloc(8), 8);
            cl_command_buffer_khr commands = recording_new(queue, 0);
            poclu_counter *deletions = hold_counter();
            CHECK_CL_ERROR(clSetContextDestructorCallback(context, context_deleted, deletions));
            CHECK_CL_ERROR(
                clCommandFillBufferKHR(commands, NULL, NULL, buffer, "x", 1, 0, 8, NO_SYNC));
            if (runs) {
                CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
                recording_run(commands, queue);
            }
            CHECK_CL_ERROR(clReleaseCommandBufferKHR(commands));
            CHECK_CL_ERROR(clReleaseMemObject(buffer));
            CHECK_CL_ERROR(clReleaseCommandQueue(queue));
            CHECK_CL_ERROR(clReleaseContext(context));
            poclu_await(deletions, 1);
        }
    return poclu_done();
}
