/* The cases on when a command may run, and when its call may return. Each row of `rules` at the end
 * makes a case RULE.COMMAND for each command in commands.c. */
#include "commands.h"

#define OUT_OF_ORDER CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE

/* One entry of a wait list is the last to complete. The others do so before or after the call. */
static const struct shape {
    cl_uint count, last;
    bool others_after, is_essential;
} shapes[] = {{1, 0, false, false},   {2, 0, false, true}, {2, 1, false, true},
              {2, 0, true, false},    {2, 1, true, false}, {3, 1, false, false},
              {5, 3, true, true},     {9, 0, true, false}, {35, 34, false, false},
              {260, 259, true, false}};

/* That entry is a user event, or a command in `earlier` that waits for one. */
static void wait_for_each_entry(const struct command *command, cl_command_queue queue,
                                cl_command_queue earlier)
{
    for (const struct shape *shape = shapes; shape < shapes + POCLU_COUNT(shapes); shape++) {
        if (poclu_small() && !shape->is_essential)
            continue;
        poclu_trying("a list of %u, with entry %u completing last", shape->count, shape->last);
        struct job *job = job_new(command, queue);
        cl_event gate = poclu_gate(), *list = poclu_alloc(shape->count * sizeof *list);

        for (cl_uint i = 0; i < shape->count; i++) {
            if (i == shape->last)
                continue;
            if (shape->others_after)
                list[i] = poclu_gate();
            else if (i % 16 == 0)
                poclu_wait(list[i] = hold_any_command(queue, NULL));
            else
                OPEN_GATE(list[i] = poclu_gate());
        }
        list[shape->last] = earlier ? job_precede(job, earlier, gate) : gate;
        job_enqueue(job, shape->count, list);
        for (cl_uint i = 0; shape->others_after && i < shape->count; i++)
            if (i != shape->last)
                OPEN_GATE(list[i]);

        CHECK_HELD(job->event);
        OPEN_GATE(gate);
        if (earlier)
            CHECK_CL_ERROR(clFlush(earlier));
        poclu_wait(job->event);
        job_check_effect(job);
    }
}

static void user_events(const struct command *command)
{
    wait_for_each_entry(command, poclu_new_queue(0), NULL);
}

static void other_queue(const struct command *command)
{
    wait_for_each_entry(command, poclu_new_queue(0), poclu_new_queue(0));
}

static void out_of_order(const struct command *command)
{
    cl_command_queue queue = poclu_new_queue(OUT_OF_ORDER);
    wait_for_each_entry(command, queue, queue);
}

static void open_and_check(struct job *job, cl_event gate)
{
    CHECK_HELD(job->event);
    OPEN_GATE(gate);
    poclu_wait(job->event);
    job_check_effect(job);
}

static void duplicates(const struct command *command)
{
    struct job *job = job_new(command, poclu_new_queue(0));
    cl_event first = poclu_gate(), gate = poclu_gate();
    cl_event earlier = job_precede(job, job->queue, first);
    job_enqueue(job, 6, (cl_event[]){first, first, earlier, gate, earlier, gate});
    OPEN_GATE(first);
    open_and_check(job, gate);
}

static void already_complete(const struct command *command)
{
    struct job *job = job_new(command, poclu_new_queue(0));
    cl_event list[] = {job_precede(job, poclu_queue(), NULL), hold_any_command(job->queue, NULL)};
    poclu_wait(list[0]);
    poclu_wait(list[1]);
    job_enqueue(job, 2, list);
    poclu_wait(job->event);
    job_check_effect(job);
}

/* A wait list adds to the order of the queue, and does not replace it. */
static void after_previous(const struct command *command)
{
    cl_command_queue queue = poclu_new_queue(0);
    cl_event done = poclu_gate();
    OPEN_GATE(done);
    for (cl_uint waits = 0; waits < 2; waits++) {
        poclu_trying("with %u events in its wait list", waits);
        struct job *job = job_new(command, queue);
        cl_event gate = poclu_gate();
        job_precede(job, queue, gate);
        job_enqueue(job, waits, waits ? &done : NULL);
        open_and_check(job, gate);
    }
}

static void after_barrier(const struct command *command)
{
    struct job *job = job_new(command, poclu_new_queue(OUT_OF_ORDER));
    cl_event gate = poclu_gate();
    job_precede(job, job->queue, gate);
    if (poclu_version() >= 120)
        CHECK_CL_ERROR(clEnqueueBarrierWithWaitList(job->queue, 0, NULL, NULL));
    else
        CHECK_CL_ERROR(clEnqueueBarrier(job->queue));
    job_enqueue(job, 0, NULL);
    open_and_check(job, gate);
}

static void check_followed(struct job *job, cl_event gate, cl_event follower)
{
    CHECK_HELD(follower);
    OPEN_GATE(gate);
    CHECK_CL_ERROR(clFlush(job->queue));
    poclu_wait(follower);
    job_check_effect(job);
}

static void before_next(const struct command *command)
{
    struct job *job = job_new(command, poclu_new_queue(0));
    cl_event gate = poclu_gate();
    job_enqueue(job, 1, &gate);
    check_followed(job, gate, job_follow(job, job->queue, NULL));
}

static void before_other_queue(const struct command *command)
{
    cl_command_queue other = poclu_new_queue(0);
    struct job *job = job_new(command, poclu_new_queue(0));
    cl_event gate = poclu_gate();
    job_precede(job, job->queue, gate);
    job_enqueue(job, 0, NULL);
    check_followed(job, gate, job_follow(job, other, job->event));
}

static void before_marker(const struct command *command)
{
    struct job *job = job_new(command, poclu_new_queue(OUT_OF_ORDER));
    cl_event gate = poclu_gate(), marker;
    job_enqueue(job, 1, &gate);
    CHECK_CL_ERROR(clEnqueueMarkerWithWaitList(job->queue, 0, NULL, AUTO(&marker)));
    check_followed(job, gate, marker);
}

static void without_event(const struct command *command)
{
    cl_command_queue other = poclu_new_queue(0);
    struct job *job = job_new(command, poclu_new_queue(0));
    cl_event gate = poclu_gate(), earlier = job_precede(job, other, gate);
    job->waits = 1;
    job->wait_list = &earlier;
    CHECK_CL_ERROR(command->enqueue(job));
    cl_event next = job_follow(job, job->queue, NULL);
    CHECK_HELD(next);
    OPEN_GATE(gate);
    CHECK_CL_ERROR(clFlush(other));
    CHECK_CL_ERROR(clFinish(job->queue));
    job_check_effect(job);
}

static void arguments_copied(const struct command *command)
{
    struct job *job = job_new(command, poclu_new_queue(0));
    cl_event gate = poclu_gate(), first = poclu_gate(), list[] = {first, gate};
    job_enqueue(job, 2, list);
    cl_mem migrated = job->arrays.list[0];
    job_change_arguments(job);
    /* The specification does not promise that a migration copies its list of memory objects. */
    if (command->type == CL_COMMAND_MIGRATE_MEM_OBJECTS)
        job->arrays.list[0] = migrated;
    list[0] = list[1] = first;
    OPEN_GATE(first);
    open_and_check(job, gate);
}

static void objects_released(const struct command *command)
{
    struct job *job = job_new(command, poclu_new_queue(0));
    struct blocker *blocker = hold_block(job->queue);
    job_enqueue(job, 0, NULL);
    cl_event follower = job_follow(job, job->queue, NULL);
    if (job->mapped) {
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(job->queue, job->source, job->mapped, 0, NULL,
                                               AUTO(&follower)));
        job->mapped = NULL;
    }

    if (job->kernel)
        CHECK_CL_ERROR(clReleaseKernel(job->kernel));
    if (job->source)
        CHECK_CL_ERROR(clReleaseMemObject(job->source));
    if (job->target)
        CHECK_CL_ERROR(clReleaseMemObject(job->target));
    job->source = job->target = NULL;
    /* These would take over memory that was freed too soon. */
    for (int i = 0; i < 4; i++)
        poclu_poisoned_buffer(JOB_SIZE);
    hold_unblock(blocker);
    poclu_wait(follower);
    job_check_effect(job);
}

static void block_behind(struct job *job, bool by_list, bool wants_event)
{
    poclu_trying("behind %s, %s an event", by_list ? "its wait list" : "the previous command",
                 wants_event ? "with" : "without");
    const struct command *command = job->command;
    cl_command_queue earlier = by_list ? poclu_new_queue(0) : job->queue;
    cl_event gate = poclu_gate(), list[] = {poclu_gate(), job_precede(job, earlier, gate)};
    /* Before 3.0 a blocking write had only to take a copy of the data. */
    bool must_wait = command->from != AT_HOST || poclu_version() >= 300;

    OPEN_GATE(list[0]);
    struct opener *opener = hold_open_later(gate, CL_COMPLETE);
    if (by_list)
        CHECK_CL_ERROR(clFlush(earlier));
    job->blocking = CL_TRUE;
    job->waits = by_list ? 2 : 0;
    job->wait_list = by_list ? list : NULL;
    job->event_out = wants_event ? AUTO(&job->event) : NULL;
    CHECK_CL_ERROR(command->enqueue(job));
    if (command->from == AT_HOST)
        memset(job->host, 0, JOB_SIZE);
    cl_int status = wants_event ? poclu_event_status(job->event) : CL_COMPLETE;

    CHECK(hold_was_opened(opener) || !must_wait,
          "the blocking call returned before its command could run");
    CHECK(status == CL_COMPLETE || !must_wait,
          "after the blocking call returned, the execution status is %s", hold_status_name(status));
    if (!must_wait)
        CHECK_CL_ERROR(clFinish(job->queue));
    job_check_effect(job);
}

static void blocking(const struct command *command)
{
    for (int i = 0; i < 4; i++)
        block_behind(job_new(command, poclu_new_queue(0)), i & 1, i & 2);
}

static void wait_and_block_in(const struct command *command, enum command_storage storage)
{
    cl_command_queue other = poclu_new_queue(0);
    struct job *job = job_new_in(command, poclu_new_queue(0), storage);
    cl_event gate = poclu_gate(), earlier = job_precede(job, other, gate);
    job_enqueue(job, 1, &earlier);
    CHECK_HELD(job->event);
    OPEN_GATE(gate);
    CHECK_CL_ERROR(clFlush(other));
    poclu_wait(job->event);
    job_check_effect(job);
    if (command->traits & CAN_BLOCK)
        block_behind(job_new_in(command, job->queue, storage), true, true);
}

static void in_host_memory(const struct command *command)
{
    wait_and_block_in(command, HOST_POINTER);
    wait_and_block_in(command, HOST_ALLOCATION);
}

static void inside_buffer(const struct command *command)
{
    wait_and_block_in(command, INSIDE_BUFFER);
}

static void blocking_repeated(const struct command *command)
{
    for (int i = 0; i < SIZED(40, 3); i++) {
        poclu_trying("call %d", i);
        struct job *job = job_new(command, poclu_queue());
        job->blocking = CL_TRUE;
        CHECK_CL_ERROR(command->enqueue(job));
        if (command->from == AT_HOST)
            memset(job->host, 0, JOB_SIZE);
        job_check_effect(job);
    }
}

/* The only case here that flushes behind an unset user event: a driver that runs commands inside
 * clFlush hangs in this one alone, and one that does nothing before a flush shows its faults. */
static void flushed(enum command_group group)
{
    cl_command_queue queue = poclu_new_queue(0), other = poclu_new_queue(0);
    for (const struct command *command = commands_of(group); command->name; command++) {
        if (!command_is_supported(command) || command->traits & IS_OLD_MARKER)
            continue;
        poclu_trying("%s", command->name);
        struct job *job = job_new(command, queue);
        /* A first launch may compile, which has a longer time limit than polling. */
        if (job->kernel) {
            job_enqueue(job, 0, NULL);
            poclu_wait(job->event);
        }
        cl_event gate = poclu_gate(), list[] = {poclu_gate(), job_precede(job, other, gate)};
        CHECK_CL_ERROR(clFlush(other));
        job_enqueue(job, 2, list);
        CHECK_CL_ERROR(clFlush(queue));
        OPEN_GATE(list[0]);
        CHECK_HELD(job->event);
        OPEN_GATE(gate);
        hold_poll(job->event, CL_COMPLETE);
        poclu_wait(job->event);
        job_check_effect(job);
    }
}

void commands_check_waiting(enum command_group group)
{
    static const struct command_rule rules[] = {
        {"already_complete", already_complete, 100, .without = IS_OLD_MARKER},
        {"user_events", user_events, 110, .without = IS_OLD_MARKER},
        {"other_queue", other_queue, 110, .without = IS_OLD_MARKER},
        {"out_of_order", out_of_order, 110, .without = IS_OLD_MARKER, .needs_out_of_order = true},
        {"duplicates", duplicates, 110, .without = IS_OLD_MARKER},
        {"after_previous", after_previous, .version = 110},
        {"after_barrier", after_barrier, 110, .needs_out_of_order = true},
        {"before_next", before_next, 110, .without = IS_OLD_MARKER},
        {"before_other_queue", before_other_queue, .version = 110},
        {"before_marker", before_marker, 120, .without = IS_OLD_MARKER, .needs_out_of_order = true},
        {"without_event", without_event, 110, .without = IS_OLD_MARKER},
        {"arguments_copied", arguments_copied, 110, .without = IS_OLD_MARKER},
        {"objects_released", objects_released, 110, .without = BORROWS_OBJECTS},
        {"blocking", blocking, 110, .with = CAN_BLOCK},
        {"in_host_memory", in_host_memory, 110, .without = IS_OLD_MARKER},
        {"inside_buffer", inside_buffer, 120, .without = IS_OLD_MARKER},
        {"blocking_repeated", blocking_repeated, 100, .with = CAN_BLOCK},
    };
    commands_apply(rules, POCLU_COUNT(rules), group);
    CASE_IF(poclu_since(110), "flushed")
        flushed(group);
}
