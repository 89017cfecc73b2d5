/* The cases on what a command's event reports. Each row of `rules` at the end makes a case
 * RULE.COMMAND for each command in commands.c. */
#include "commands.h"
#include "query.h"

/* Runs the command in each way that it has, and hands each finished job to `check`. */
static void in_each_way(const struct command *command, cl_command_queue_properties properties,
                        void (*check)(struct job *))
{
    for (int way = 0; way < (command->traits & CAN_BLOCK ? 4 : 2); way++) {
        struct job *job = job_new(command, poclu_new_queue(properties));
        cl_uint waits = way & 1;
        job->blocking = way >= 2;
        poclu_trying("%s, with %u events to wait for", way >= 2 ? "blocking" : "not blocking",
                     waits);
        cl_event earlier = job_precede(job, poclu_queue(), NULL);
        poclu_wait(earlier);
        job_enqueue(job, waits, waits ? &earlier : NULL);
        poclu_wait(job->event);
        job_check_effect(job);
        check(job);
    }
}

static void check_owners(struct job *job)
{
    CHECK_QUERY_POINTER(of_event(job->event), CL_EVENT_COMMAND_QUEUE, job->queue);
    if (poclu_version() >= 110)
        CHECK_QUERY_POINTER(of_event(job->event), CL_EVENT_CONTEXT, poclu_context());
    /* The driver may hold references too, and drop them at any time. */
    cl_uint references = 0;
    CHECK_CL_ERROR(
        clGetEventInfo(job->event, CL_EVENT_REFERENCE_COUNT, sizeof references, &references, NULL));
    CHECK_AT_LEAST(references, 1, "CL_EVENT_REFERENCE_COUNT");
}

static void owners(const struct command *command)
{
    in_each_way(command, 0, check_owners);
}

static void check_type(struct job *job)
{
    cl_command_type got = QUERY(cl_command_type, of_event(job->event), CL_EVENT_COMMAND_TYPE);
    CHECK(got == job->command->type, "the event's command type is %s, want %s", poclu_name(got),
          poclu_name(job->command->type));
}

static void type(const struct command *command)
{
    in_each_way(command, 0, check_type);
}

/* A driver that hands a buffer image's commands on to the buffer must still report their type. */
static void types_inside_buffer(enum command_group group)
{
    for (const struct command *command = commands_of(group); command->name; command++) {
        poclu_trying("%s", command->name);
        struct job *job = job_new_in(command, poclu_queue(), INSIDE_BUFFER);
        job_enqueue(job, 0, NULL);
        poclu_wait(job->event);
        check_type(job);
        job_check_effect(job);
    }
}

static void check_not_later(cl_event first, cl_profiling_info early, cl_event second,
                            cl_profiling_info late)
{
    cl_ulong from = hold_time(first, early), to = hold_time(second, late);
    CHECK(from <= to, "%s is %llu, but %s%s is %llu", poclu_name(early), (unsigned long long)from,
          first == second ? "" : "the next command's ", poclu_name(late), (unsigned long long)to);
}

static void check_counters(struct job *job)
{
    for (cl_uint i = CL_PROFILING_COMMAND_QUEUED; i < CL_PROFILING_COMMAND_END; i++)
        check_not_later(job->event, i, job->event, i + 1);
}

static void profiling(const struct command *command)
{
    in_each_way(command, CL_QUEUE_PROFILING_ENABLE, check_counters);
}

/* With no children, a command is complete when it ends, apart from the driver's own work. */
static void profiling_complete(const struct command *command)
{
    struct job *job = job_new(command, poclu_new_queue(CL_QUEUE_PROFILING_ENABLE));
    double start = poclu_now();
    job_enqueue(job, 0, NULL);
    poclu_wait(job->event);
    check_not_later(job->event, CL_PROFILING_COMMAND_END, job->event,
                    CL_PROFILING_COMMAND_COMPLETE);
    hold_check_span(hold_time(job->event, CL_PROFILING_COMMAND_END),
                    hold_time(job->event, CL_PROFILING_COMMAND_COMPLETE), 0, poclu_now() - start);
    job_check_effect(job);
}

static void profiling_between(const struct command *command)
{
    struct job *job = job_new(command, poclu_new_queue(CL_QUEUE_PROFILING_ENABLE));
    double start = poclu_now();
    cl_event before = job_precede(job, job->queue, NULL);
    job_enqueue(job, 0, NULL);
    cl_event after = job_follow(job, job->queue, NULL);
    CHECK_CL_ERROR(clFinish(job->queue));

    check_not_later(before, CL_PROFILING_COMMAND_END, job->event, CL_PROFILING_COMMAND_START);
    check_not_later(job->event, CL_PROFILING_COMMAND_END, after, CL_PROFILING_COMMAND_START);
    hold_check_span(hold_time(job->event, CL_PROFILING_COMMAND_QUEUED),
                    hold_time(job->event, CL_PROFILING_COMMAND_END), 0, poclu_now() - start);
    job_check_effect(job);
}

static void check_no_counters(struct job *job)
{
    for (cl_uint i = CL_PROFILING_COMMAND_QUEUED; i <= CL_PROFILING_COMMAND_END; i++)
        CHECK_STATUS(query_status(of_profiling(job->event), i), CL_PROFILING_INFO_NOT_AVAILABLE);
}

static void profiling_off(const struct command *command)
{
    poclu_invalid_use();
    in_each_way(command, 0, check_no_counters);
}

static void call_back(const struct command *command, cl_int status)
{
    struct job *job = job_new(command, poclu_new_queue(0));
    cl_event gate = poclu_gate();
    job_precede(job, job->queue, gate);
    job_enqueue(job, 0, NULL);
    struct watch *early = hold_watch(job->event, status);
    hold_pause();
    CHECK(status == CL_SUBMITTED || !poclu_ticks(&early->calls),
          "the callback was called while the command was waiting for a user event");

    OPEN_GATE(gate);
    CHECK_CL_ERROR(clFlush(job->queue));
    poclu_await(&early->calls, 1);
    /* The callback for CL_COMPLETE is as good as a wait. */
    if (status != CL_COMPLETE)
        poclu_wait(job->event);
    job_check_effect(job);
    hold_check_called(early, job->event, status);
}

static void callback_complete(const struct command *command)
{
    call_back(command, CL_COMPLETE);
}

static void callback_running(const struct command *command)
{
    call_back(command, CL_RUNNING);
}

static void callback_submitted(const struct command *command)
{
    call_back(command, CL_SUBMITTED);
}

void commands_check_events(enum command_group group)
{
    static const struct command_rule rules[] = {
        {"owners", owners, .version = 100},
        {"type", type, .version = 100},
        {"profiling", profiling, .version = 100},
        {"profiling_between", profiling_between, .version = 100},
        {"profiling_complete", profiling_complete, .version = 200},
        {"profiling_off", profiling_off, .version = 100},
        {"callback_complete", callback_complete, .version = 110},
        {"callback_running", callback_running, .version = 200},
        {"callback_submitted", callback_submitted, .version = 200},
    };
    commands_apply(rules, POCLU_COUNT(rules), group);
    if (group == IMAGE_COMMANDS)
        CASE_IF(poclu_since(120), "type.buffer_image")
            types_inside_buffer(group);
}
