/* The cases on the errors that all commands share, and on what a failed event does to them. Each
 * rule makes a case RULE.COMMAND for each command in commands.c. */
#include "commands.h"

static void check_refused(struct job *job, cl_uint waits, const cl_event *wait_list, cl_int error)
{
    job->waits = waits;
    job->wait_list = wait_list;
    job->event_out = &job->event;
    CHECK_STATUS(job->command->enqueue(job), error);
    if (job->queue)
        CHECK_CL_ERROR(clFinish(job->queue));
}

/* The specification does not say whether a pointer is still mapped after a refused unmap. */
static void check_no_effect(struct job *job)
{
    if (job->command->from != AT_MAPPING) {
        job_check_no_effect(job);
        return;
    }
    CHECK_STATUS(clEnqueueUnmapMemObject(poclu_queue(), job->target, job->mapped, 0, NULL, NULL),
                 CL_SUCCESS, CL_INVALID_VALUE);
    CHECK_CL_ERROR(clFinish(poclu_queue()));
}

static void refuse_list(const struct command *command, cl_uint waits, const cl_event *wait_list,
                        cl_int error)
{
    for (cl_bool blocking = 0; blocking <= (command->traits & CAN_BLOCK); blocking++) {
        struct job *job = job_new(command, poclu_queue());
        job->blocking = blocking;
        check_refused(job, waits, wait_list, error);
        check_no_effect(job);
    }
}

static cl_event finished(cl_command_queue queue, cl_mem buffer)
{
    cl_event done;
    CHECK_CL_ERROR(
        clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 1, poclu_alloc(1), 0, NULL, AUTO(&done)));
    return done;
}

static void refuse_entry(const struct command *command, cl_event bad, cl_int error)
{
    cl_event good = finished(poclu_queue(), poclu_poisoned_buffer(1));
    for (int at = 0; at < 3; at++) {
        poclu_trying("entry %d of 3", at);
        cl_event list[] = {good, good, good};
        list[at] = bad;
        refuse_list(command, 3, list, error);
    }
    poclu_trying("the only entry");
    refuse_list(command, 1, &bad, error);
}

static void null_list(const struct command *command)
{
    refuse_list(command, 1, NULL, CL_INVALID_EVENT_WAIT_LIST);
}

static void zero_count(const struct command *command)
{
    cl_event good = finished(poclu_queue(), poclu_poisoned_buffer(1));
    refuse_list(command, 0, &good, CL_INVALID_EVENT_WAIT_LIST);
}

static void null_entry(const struct command *command)
{
    refuse_entry(command, NULL, CL_INVALID_EVENT_WAIT_LIST);
}

static void refuse_queue(const struct command *command, cl_command_queue queue, cl_int error)
{
    struct job *job = job_new(command, queue);
    check_refused(job, 0, NULL, error);
    check_no_effect(job);
}

static void null_queue(const struct command *command)
{
    refuse_queue(command, NULL, CL_INVALID_COMMAND_QUEUE);
}

static void no_event_on_error(enum command_group group)
{
    for (const struct command *command = commands_of(group); command->name; command++) {
        if (!command_is_supported(command) || command->traits & IS_OLD_MARKER)
            continue;
        poclu_trying("%s", command->name);
        struct job *job = job_new(command, poclu_queue());
        cl_event invalid = NULL;
        poclu_invalid_use();
        if (command->traits & IS_KERNEL) {
            if (!job->source)
                continue;
            /* Its arguments are not set. */
            job->kernel = poclu_kernel(command_program(), "copy");
        } else {
            job->waits = 1;
            job->wait_list = &invalid;
        }
        job->event_out = &job->event;
        CHECK(command->enqueue(job) != CL_SUCCESS,
              "the enqueue succeeded, with an invalid wait list or unset kernel arguments");
        CHECK(!job->event, "the enqueue failed and still returned an event");
        check_no_effect(job);
    }
}

static cl_command_queue foreign_queue(void)
{
    return MADE(clCreateCommandQueue(poclu_other_context(), poclu_device(), 0, &poclu_err));
}

static cl_mem foreign_object(enum command_place place)
{
    return command_object(poclu_other_context(), place, OWN_MEMORY, poclu_alloc(JOB_SIZE));
}

static void check_foreign(const struct command *command)
{

    bool names_objects = !(command->traits & (IS_KERNEL | IS_NATIVE));

    if (!(command->traits & IS_OLD_MARKER)) {
        CASE_IF(command_is_supported(command), "foreign_event.%s", command->name) {
            cl_mem buffer = foreign_object(AT_BUFFER);
            refuse_entry(command, finished(foreign_queue(), buffer), CL_INVALID_CONTEXT);
        }
    }
    if (command->traits & IS_KERNEL || (names_objects && command->from != AT_NOTHING)) {
        CASE_IF(command_is_supported(command), "foreign_queue.%s", command->name)
            refuse_queue(command, foreign_queue(), CL_INVALID_CONTEXT);
    }
    if (!names_objects || command->from < AT_BUFFER || command->to < AT_BUFFER)
        return;
    for (int is_source = 0; is_source < 2; is_source++) {
        CASE_IF(command_is_supported(command), "foreign_%s.%s", is_source ? "source" : "target",
                command->name) {
            struct job *job = job_new(command, poclu_queue());
            if (is_source)
                job->source = foreign_object(command->from);
            else
                job->target = foreign_object(command->to);
            check_refused(job, 0, NULL, CL_INVALID_CONTEXT);
        }
    }
}

void commands_check_errors(enum command_group group)
{
    static const struct command_rule rules[] = {
        {"null_list", null_list, 100, .without = IS_OLD_MARKER},
        {"zero_count", zero_count, 100, .without = IS_OLD_MARKER},
        {"null_entry", null_entry, 100, .without = IS_OLD_MARKER},
        {"null_queue", null_queue, .version = 100},
    };

    commands_apply(rules, POCLU_COUNT(rules), group);
    CASE_IF(poclu_since(300), "no_event_on_error")
        no_event_on_error(group);
    for (const struct command *command = commands_of(group); command->name; command++)
        check_foreign(command);
}

/* All rows at once, each in a queue of its own: after one termination the context may be gone. */
static void terminated(enum command_group group)
{
    struct job *jobs[32];
    size_t count = 0;
    cl_event list[] = {poclu_gate(), poclu_gate()};

    poclu_abandon_process();
    for (const struct command *command = commands_of(group); command->name; command++)
        if (command_is_supported(command) && !(command->traits & IS_OLD_MARKER))
            jobs[count++] = job_new(command, poclu_new_queue(0));
    for (size_t i = 0; i < count; i++)
        job_enqueue(jobs[i], 2, list);
    OPEN_GATE(list[0]);
    CHECK_CL_ERROR(clSetUserEventStatus(list[1], CL_OUT_OF_RESOURCES));

    for (size_t i = 0; i < count; i++) {
        poclu_trying("%s", jobs[i]->command->name);
        hold_check_terminated(jobs[i]->event);
        if (jobs[i]->command->to == AT_HOST)
            CHECK_UNTOUCHED(jobs[i]->host, JOB_SIZE);
    }
}

/* The event fails while the call blocks. Its own code is among those that the call may give. */
static void blocked_by_failure(const struct command *command)
{
    struct job *job = job_new(command, poclu_queue());
    cl_event gate = poclu_gate();

    poclu_abandon_process();
    job->blocking = CL_TRUE;
    job->waits = 1;
    job->wait_list = &gate;
    struct opener *opener = hold_open_later(gate, CL_OUT_OF_RESOURCES);
    cl_int status = command->enqueue(job);
    bool was_failed = hold_was_opened(opener);
    /* Before 3.0 a blocking write had only to take a copy of the data. */
    if (was_failed || command->from != AT_HOST || poclu_version() >= 300)
        CHECK(status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ||
                  status == CL_OUT_OF_RESOURCES,
              "an event in the wait list failed, and the blocking call returned %s, want "
              "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
              poclu_name(status));
}

void commands_check_failure(enum command_group group)
{
    static const struct command_rule rule = {"blocked_by_failure", blocked_by_failure, 110,
                                             .with = CAN_BLOCK, .without = DISCARDS};
    CASE_IF(poclu_since(110), "terminated")
        terminated(group);
    commands_apply(&rule, 1, group);
}
