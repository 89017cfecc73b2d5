/* A command-buffer runs what was recorded, as it was then, at each enqueue and at no other time.
 * Specification: OpenCL_API.html#cl_khr_command_buffer */
#include "lib/commands.h"
#include "lib/recorded.h"

/* The call must copy its arrays and the kernel's arguments, but not the data in memory objects. */
static void recorded_then_changed(const struct command *command)
{
    struct job *job = job_new(command, poclu_new_queue(0));
    cl_command_buffer_khr commands = recording_new(job->queue, 0);
    CHECK_CL_ERROR(job_record(job, (struct recording){.commands = commands}));
    job_change_arguments(job);
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    CHECK_CL_ERROR(clFinish(job->queue));
    job_check_no_effect(job);
    for (int run = 0; run < 3; run++) {
        poclu_trying("enqueue %d", run);
        if (job->source)
            job_precede(job, job->queue, NULL);
        recording_run(commands, job->queue);
        job_check_effect(job);
    }
}

static void check_range(cl_uint dimensions, const struct poclu_range *range)
{
    cl_mem out = poclu_poisoned_buffer(RANGE_SIZE);
    cl_kernel kernel = describe_kernel(out);
    cl_command_buffer_khr commands = recording_new(poclu_queue(), 0);
    describe_require(kernel, range->local[0] * range->local[1]);
    CHECK_CL_ERROR(clCommandNDRangeKernelKHR(commands, NULL, NULL, kernel, dimensions,
                                             range->offset[0] ? range->offset : NULL, range->global,
                                             range->local[0] ? range->local : NULL, NO_SYNC));
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    recording_run(commands, poclu_queue());
    describe_check(out, dimensions, range);
}

int main(void)
{
    static const struct command_rule rule = {"recorded_then_changed", recorded_then_changed,
                                             .version = 120};
    recording_require();
    cl_command_queue queue = poclu_queue();

    CASE("empty") {
        cl_command_buffer_khr commands = recording_new(queue, 0);
        cl_event done;
        CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
        CHECK_CL_ERROR(clEnqueueCommandBufferKHR(0, NULL, commands, 0, NULL, AUTO(&done)));
        poclu_wait(done);
    }
    CASE("many_enqueues") {
        struct data *data = data_new();
        cl_command_buffer_khr commands = scale_commands(queue, 0, data->buffer, 7);
        for (int i = 0; i < 100; i++) {
            recording_run(commands, queue);
            scale_on_host(data, 7);
        }
        CHECK_DATA(data);
    }
    commands_apply(&rule, 1, RECORDED_COMMANDS);
    CASE("arguments_of_each_launch") {
        struct data *data[] = {data_new(), data_new()};
        cl_command_buffer_khr commands = recording_new(queue, 0);
        cl_kernel kernel = scale_kernel(NULL, 0);
        for (cl_uint i = 0; i < 5; i++) {
            scale_set(kernel, data[i % 2]->buffer, i);
            scale_record(commands, kernel, NULL);
            scale_on_host(data[i % 2], i);
        }
        CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
        recording_run(commands, queue);
        CHECK_DATA(data[0]);
        CHECK_DATA(data[1]);
    }
    /* Neither recording nor running changes the kernel object, or the state of the queue. */
    CASE("queue_used_while_recording") {
        struct data *data = data_new();
        cl_command_buffer_khr commands = recording_new(queue, 0);
        cl_kernel kernel = scale_kernel(data->buffer, 5);
        scale_record(commands, kernel, NULL);
        recording_run(scale_commands(queue, 0, data->buffer, 9), queue);
        scale_on_host(data, 9);
        CHECK_DATA(data);
        CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
        recording_run(commands, queue);
        CHECK_CL_ERROR(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, scale_global, scale_local, 0,
                                              NULL, NULL));
        scale_on_host(data, 5);
        scale_on_host(data, 5);
        CHECK_DATA(data);
    }
    CASE("range_1d")
        check_range(1, RANGE(.global = {1}));
    CASE("range_2d")
        check_range(2, RANGE(.global = {4, 9}, .local = {2, 3}, .offset = {5, 1}));
    CASE("range_3d")
        check_range(3, RANGE(.global = {6, 3, 5}, .local = {2, 3, 1}, .offset = {1, 2, 7}));
    CASE_IF(recording_has_capability(CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR,
                                     "printf in command-buffers"),
            "printf") {
        static const char source[] =
            "kernel void test(global int *out) { out[0] = printf(\"%s\", \"\"); }\n";
        cl_kernel kernel = poclu_kernel(poclu_build(source, NULL), "test");
        cl_mem out = poclu_poisoned_buffer(sizeof(cl_int));
        cl_command_buffer_khr commands = recording_new(queue, 0);
        CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof out, &out));
        CHECK_CL_ERROR(clCommandNDRangeKernelKHR(commands, NULL, NULL, kernel, 1, NULL, scale_local,
                                                 NULL, NO_SYNC));
        CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
        recording_run(commands, queue);
        CHECK_EQUAL(*(cl_int *)poclu_read(out, sizeof(cl_int)), 0, "the result of printf");
    }
    return poclu_done();
}
