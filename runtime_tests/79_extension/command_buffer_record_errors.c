/* Each call that records a command returns the listed errors, and those of its enqueue call.
 * Specification: OpenCL_API.html#cl_khr_command_buffer */
#include "lib/commands.h"
#include "lib/devices.h"
#include "lib/recorded.h"

static cl_command_buffer_khr fresh(void)
{
    return recording_new(poclu_queue(), 0);
}

static void refuse(const struct command *command, struct recording recording, cl_int error)
{
    CHECK_STATUS(job_record(job_new(command, poclu_queue()), recording), error);
}

static void null_command_buffer(const struct command *command)
{
    refuse(command, (struct recording){0}, CL_INVALID_COMMAND_BUFFER_KHR);
}

static void finalized(const struct command *command)
{
    cl_command_buffer_khr commands = fresh();
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    refuse(command, (struct recording){.commands = commands}, CL_INVALID_OPERATION);
}

static void other_queue(const struct command *command)
{
    cl_command_queue other = poclu_new_queue(0);
    refuse(command, (struct recording){.commands = fresh(), .queue = other},
           CL_INVALID_COMMAND_QUEUE);
}

static void sync_points(const struct command *command)
{
    const cl_int error = CL_INVALID_SYNC_POINT_WAIT_LIST_KHR;
    cl_command_buffer_khr commands = fresh();
    cl_sync_point_khr list[2];
    CHECK_CL_ERROR(clCommandBarrierWithWaitListKHR(commands, NULL, NULL, 0, NULL, list, NULL));
    poclu_trying("a count with no list");
    refuse(command, (struct recording){.commands = commands, .waits = 1}, error);
    poclu_trying("a list with a count of 0");
    refuse(command, (struct recording){.commands = commands, .wait_list = list}, error);
    for (int step = -1; step <= 1; step += 2) {
        poclu_trying("a sync-point that no command has returned");
        list[1] = list[0] + (cl_uint)step;
        refuse(command, (struct recording){.commands = commands, .waits = 2, .wait_list = list},
               error);
    }
}

static void unknown_property(const struct command *command)
{
    REQUIRE(recording_since(5) || command->traits & IS_KERNEL, "cl_khr_command_buffer 0.9.5");
    refuse(command,
           (struct recording){.commands = fresh(),
                              .properties = (cl_properties[]){NO_SUCH_QUERY, 1, 0}},
           CL_INVALID_VALUE);
}

static void mutable_handle(const struct command *command)
{
    cl_mutable_command_khr handle;
    REQUIRE(!(command->traits & IS_KERNEL) || !poclu_has("cl_khr_command_buffer_mutable_dispatch"),
            "a device without mutable dispatch");
    refuse(command, (struct recording){.commands = fresh(), .handle = &handle}, CL_INVALID_VALUE);
}

static void check_objects(const struct command *command)
{
    for (int i = 0; i < 4; i++) {
        bool is_source = i & 1, is_foreign = i & 2;
        enum command_place place = is_source ? command->from : command->to;
        if (place < AT_BUFFER || command->traits & IS_KERNEL)
            continue;
        CASE_IF(command_is_supported(command), "%s_%s.%s", is_foreign ? "foreign" : "null",
                is_source ? "source" : "target", command->name) {
            struct job *job = job_new(command, poclu_queue());
            *(is_source ? &job->source : &job->target) =
                is_foreign ? command_object(poclu_other_context(), place, OWN_MEMORY, job->want)
                           : NULL;
            CHECK_STATUS(job_record(job, (struct recording){.commands = fresh()}),
                         is_foreign ? CL_INVALID_CONTEXT : CL_INVALID_MEM_OBJECT);
        }
    }
    if (command->from == AT_IMAGE || command->to == AT_IMAGE ||
        command->recorded->type == CL_COMMAND_COPY_BUFFER_RECT)
        CASE_IF(command_is_supported(command), "out_of_bounds.%s", command->name) {
            struct job *job = job_new(command, poclu_queue());
            job->arrays.origin[1] = 1;
            CHECK_STATUS(job_record(job, (struct recording){.commands = fresh()}),
                         CL_INVALID_VALUE);
        }
}

static cl_int copy(size_t from, size_t to, size_t size)
{
    cl_mem buffer = poclu_poisoned_buffer(64);
    return clCommandCopyBufferKHR(fresh(), NULL, NULL, buffer, buffer, from, to, size, NO_SYNC);
}

static cl_int fill(const char *pattern, size_t pattern_size, size_t offset, size_t size)
{
    return clCommandFillBufferKHR(fresh(), NULL, NULL, poclu_poisoned_buffer(64), pattern,
                                  pattern_size, offset, size, NO_SYNC);
}

static cl_int launch(cl_kernel kernel, cl_uint dimensions, size_t local)
{
    return clCommandNDRangeKernelKHR(fresh(), NULL, NULL, kernel, dimensions, NULL, scale_global,
                                     &local, NO_SYNC);
}

int main(void)
{
    static const struct command_rule rules[] = {
        {"null_command_buffer", null_command_buffer, .version = 120},
        {"finalized", finalized, .version = 120},
        {"other_queue", other_queue, .version = 120},
        {"sync_points", sync_points, .version = 120},
        {"unknown_property", unknown_property, .version = 120},
        {"mutable_handle", mutable_handle, .version = 120},
    };
    recording_require();
    commands_apply(rules, POCLU_COUNT(rules), RECORDED_COMMANDS);
    for (const struct command *command = commands_of(RECORDED_COMMANDS); command->name; command++)
        check_objects(command);

    REJECTS("copy.source_past_end", CL_INVALID_VALUE, copy(57, 0, 8));
    REJECTS("copy.target_past_end", CL_INVALID_VALUE, copy(0, 57, 8));
    REJECTS("copy.overlap", CL_MEM_COPY_OVERLAP, copy(0, 7, 8));
    REJECTS("fill.null_pattern", CL_INVALID_VALUE, fill(NULL, 4, 0, 8));
    REJECTS("fill.pattern_of_3", CL_INVALID_VALUE, fill("abc", 3, 0, 6));
    REJECTS("fill.odd_offset", CL_INVALID_VALUE, fill("abcd", 4, 2, 8));
    REJECTS("fill.odd_size", CL_INVALID_VALUE, fill("abcd", 4, 0, 6));
    REJECTS("fill.past_end", CL_INVALID_VALUE, fill("abcd", 4, 60, 8));
    REJECTS("range.null_kernel", CL_INVALID_KERNEL, launch(NULL, 1, 1));
    REJECTS("range.no_dimensions", CL_INVALID_WORK_DIMENSION,
            launch(scale_kernel(data_new()->buffer, 0), 0, 1));
    CASE("range.uneven_groups")
        CHECK_STATUS(launch(scale_kernel(data_new()->buffer, 0), 1, 3), CL_INVALID_WORK_GROUP_SIZE,
                     CL_INVALID_WORK_ITEM_SIZE);
    REJECTS_IF(poclu_needs(!poclu_has_revision("cl_khr_command_buffer_mutable_dispatch", 0, 9, 5),
                           "a device that needs arguments to record"),
               "range.arguments_unset", CL_INVALID_KERNEL_ARGS,
               launch(scale_kernel(NULL, 0), 1, 1));
    CASE("range.foreign_kernel") {
        cl_command_buffer_khr commands =
            recording_new(queue_for(poclu_other_context(), poclu_device()), 0);
        CHECK_STATUS(clCommandNDRangeKernelKHR(commands, NULL, NULL,
                                               scale_kernel(data_new()->buffer, 0), 1, NULL,
                                               scale_global, NULL, NO_SYNC),
                     CL_INVALID_CONTEXT);
    }
    return poclu_done();
}
