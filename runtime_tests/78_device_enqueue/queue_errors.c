/* Bad requests for a device queue are refused, and no call for host queues takes a device queue. */
#include "lib/commands.h"
#include "lib/parents.h"

#define CREATE(...)                                                     \
    clCreateCommandQueueWithProperties(poclu_context(), poclu_device(), \
                                       (cl_queue_properties[]){__VA_ARGS__, 0}, &poclu_err)

static void check_commands(enum command_group group, const char *name)
{
    for (const struct command *command = commands_of(group); command->name; command++) {
        CASE_IF(command_is_supported(command), "%s.%s", name, command->name) {
            struct job *job = job_new(command, parents_queue(0));
            job->event_out = &job->event;
            CHECK_STATUS(command->enqueue(job), CL_INVALID_COMMAND_QUEUE);
            job_check_no_effect(job);
        }
    }
}

int main(void)
{
    parents_require();
    const cl_ulong most = poclu_device_number(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE);
    cl_context context = poclu_context();
    cl_device_id device = poclu_device();

    REJECTS("create.in_order", CL_INVALID_VALUE, CREATE(CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE));
    REJECTS("create.default_on_host", CL_INVALID_VALUE,
            CREATE(CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE_DEFAULT));
    REJECTS("create.size_on_host", CL_INVALID_VALUE, CREATE(CL_QUEUE_SIZE, 16384));
    CASE_IF(poclu_needs(most < CL_UINT_MAX, "a limit on the queue size"), "create.too_large")
        CHECK_STATUS(CREATE(CL_QUEUE_PROPERTIES, ON_DEVICE, CL_QUEUE_SIZE, most + 1),
                     CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES);
    REJECTS("create.by_old_call", CL_INVALID_VALUE,
            clCreateCommandQueue(context, device, ON_DEVICE, &poclu_err));

    CASE_IF(parents_can_replace_default(), "set_default.null_context")
        CHECK_STATUS(clSetDefaultDeviceCommandQueue(NULL, device, parents_queue(0)),
                     CL_INVALID_CONTEXT);
    CASE_IF(parents_can_replace_default(), "set_default.null_device")
        CHECK_STATUS(clSetDefaultDeviceCommandQueue(context, NULL, parents_queue(0)),
                     CL_INVALID_DEVICE);
    CASE_IF(parents_can_replace_default(), "set_default.null_queue")
        CHECK_STATUS(clSetDefaultDeviceCommandQueue(context, device, NULL),
                     CL_INVALID_COMMAND_QUEUE);
    CASE_IF(parents_can_replace_default(), "set_default.host_queue")
        CHECK_STATUS(clSetDefaultDeviceCommandQueue(context, device, poclu_queue()),
                     CL_INVALID_COMMAND_QUEUE);
    CASE_IF(poclu_since(300) && poclu_needs(!parents_can_replace_default(),
                                            "a default device queue that cannot be replaced"),
            "set_default.not_replaceable")
        CHECK_STATUS(clSetDefaultDeviceCommandQueue(context, device, parents_queue(0)),
                     CL_INVALID_OPERATION);

    REJECTS("flush", CL_INVALID_COMMAND_QUEUE, clFlush(parents_queue(0)));
    REJECTS("finish", CL_INVALID_COMMAND_QUEUE, clFinish(parents_queue(0)));
    check_commands(BUFFER_COMMANDS, "buffer");
    check_commands(IMAGE_COMMANDS, "image");
    check_commands(KERNEL_COMMANDS, "kernel");
    return poclu_done();
}
