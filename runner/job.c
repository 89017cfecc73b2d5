/* Takes one program through its cases. When its process dies in a case, a new one goes on from the
 * next. Results come from the shared record, never from an exit code or from stdout. */
#include "runner.h"

void job_name(const struct job *job, char *name)
{
    /* The driver may have written over the name's end. */
    char current[POCLU_NAME_SIZE];
    snprintf(current, sizeof current, "%.*s", POCLU_NAME_SIZE - 1, job->record->name);
    result_name(name, job->program, current);
}

/* A result that the runner makes, where the record stands now. */
static struct result *own_result(const struct job *job, const char *case_name,
                                 enum poclu_verdict verdict, const char *symptom,
                                 const char *message)
{
    struct result *result = result_new(job->program, case_name, verdict, symptom, message);
    result->position = job->record ? job->record->cases_seen : 0;
    return result;
}

struct job *job_create(const struct program *program, unsigned round, enum part part)
{
    struct job *job = must(calloc(1, sizeof *job));
    *job = (struct job){.program = program,
                        .round = round,
                        .part = part,
                        .results_end = &job->results,
                        .process.output = -1};
    if (list_status(&expected, program->name) == POCLU_SKIP) {
        job_add_result(
            job, own_result(job, "", POCLU_SKIP, "", "the list of known failures says to skip it"));
        job->state = JOB_FINISHED;
    }
    return job;
}

static void drop_record(struct job *job)
{
    if (job->record)
        process_free_record(job->record);
    job->record = NULL;
}

void job_launch(struct job *job)
{
    /* New records each time: a process that could not be killed may still write to the old. */
    for (struct job *each = job; each; each = each->heir) {
        drop_record(each);
        each->record = process_new_record();
    }
    job->record->resume_at = job->cases_done_at_launch = job->cases_done;
    job->log_read = job->epoch = job->calls = 0;
    job->case_seconds = job->limited_seconds = job->call_seconds = 0;
    job->state = JOB_RUNNING;
    process_start(job);
}

/* Whatever the process has written for the heirs is void. */
static void drop_process(struct job *job)
{
    process_kill(&job->process);
    free(job->process.history);
    job->process = (struct process){.output = -1};
    for (struct job *each = job; each; each = each->heir)
        drop_record(each);
}

static void finish(struct job *job)
{
    drop_process(job);
    job_flush_doubted(job);
    job->state = JOB_FINISHED;
    if (job->heir)
        job->heir->state = JOB_READY;
}

static void go_on_in_new_process(struct job *job)
{
    drop_process(job);
    job->state = JOB_READY;
}

static void resume_or_finish(struct job *job, bool resumable)
{
    /* The second test keeps a record that the driver wrote over from looping forever. */
    if (resumable && (job->cases_done > job->cases_done_at_launch || job->process.history))
        go_on_in_new_process(job);
    else
        finish(job);
}

/* False if a result did not stand, and the job has lost its process for that. */
static bool add_result(struct job *job, struct result *result)
{
    if (job_add_result(job, result))
        return true;
    go_on_in_new_process(job);
    return false;
}

static bool read_log(struct job *job)
{
    struct poclu_record *record = job->record;
    unsigned size = POCLU_LOAD(record->log_size);
    struct poclu_posted posted;

    while (size < sizeof record->log && job->log_read + sizeof posted < size) {
        const char *start = record->log + job->log_read;
        memcpy(&posted, start, sizeof posted);
        if (posted.size <= sizeof posted || posted.size > size - job->log_read ||
            (unsigned)posted.verdict >= POCLU_VERDICTS)
            break;
        const char *name = start + sizeof posted, *symptom = name + strlen(name) + 1;
        struct result *result =
            result_new(job->program, name, posted.verdict, symptom, symptom + strlen(symptom) + 1);
        result->seconds = posted.seconds;
        result->position = posted.cases_seen;
        if (!add_result(job, result))
            return false;
        job->log_read += posted.size;
        job->case_seconds = 0;
    }
    return true;
}

static struct result *death(const struct job *job, enum poclu_verdict verdict, const char *how)
{
    static char symptom[POCLU_TEXT_SIZE], message[POCLU_TEXT_SIZE];
    poclu_explain(job->record, how, symptom, message);
    struct result *result = own_result(job, job->record->name, verdict, symptom, message);
    result->seconds = job->case_seconds;
    return result;
}

static void add_implied_pass(struct job *job, const char *case_name)
{
    struct result *result = own_result(job, case_name, POCLU_PASS, "", "");
    result->implied = true;
    job_add_result(job, result);
}

static void on_success(struct job *job, bool handed_over)
{
    hangs_note_sound_waits(job->record);
    if (!job->has_own_result && (selects_every_case(job->program) || job->doubted))
        add_implied_pass(job, "");
    if (selects_every_case(job->program))
        add_implied_pass(job, POCLU_TEARDOWN);
    if (handed_over) {
        job->heir->process = job->process;
        job->heir->state = JOB_RUNNING;
        text_add_word(&job->heir->process.history, job->program->name);
        job->process = (struct process){.output = -1};
        job->heir = NULL;
    }
    finish(job);
}

bool job_has_left(const struct job *job)
{
    return job->record->phase == POCLU_LEFT || job->record->phase == POCLU_LEFT_FOR_GOOD;
}

static void on_end(struct job *job, bool handed_over)
{
    const struct poclu_record *record = job->record;
    const char *how = job->process.ending;

    if (job->log_read != record->log_size) {
        if (add_result(job, death(job, POCLU_CRASH, "a wild write over the results")))
            finish(job);
    } else if (job_has_left(job)) {
        resume_or_finish(job, record->phase == POCLU_LEFT);
    } else if (handed_over || (record->main_returned && strcmp(how, "exit(0)") == 0)) {
        on_success(job, handed_over);
    } else if (add_result(job, death(job, POCLU_CRASH, how))) {
        resume_or_finish(job, record->phase == POCLU_IN_CASE);
    }
}

static void on_hang(struct job *job, double limit)
{
    unsigned log_read = job->log_read;

    process_kill(&job->process);
    if (!read_log(job))
        return;
    if (job_has_left(job)) {
        on_end(job, false);
        return;
    }
    /* The case ended just as its time did, and the one that was killed is innocent. */
    if (job->log_read != log_read || job->record->phase == POCLU_HANDED_OVER) {
        go_on_in_new_process(job);
        return;
    }
    struct result *result = death(job, POCLU_TIMEOUT, "a hang");
    text_add(&result->message, "\nended after %g s; on a slow device, give --timeout-scale", limit);
    bool is_news = result_is_unexpected(result), in_case = job->record->phase == POCLU_IN_CASE;
    if (!add_result(job, result))
        return;
    if (is_news && hangs_note(job) && in_case) {
        const char *why =
            "after several hangs in a row, the later cases of this program were not run";
        drop_process(job);
        job_add_result(job, own_result(job, "", POCLU_BLOCKED, "too many hangs in a row", why));
        in_case = false;
    }
    resume_or_finish(job, in_case);
}

static void update_clocks(struct job *job, double seconds)
{
    unsigned epoch = POCLU_LOAD(job->record->epoch), calls = POCLU_LOAD(job->record->calls);
    job->case_seconds += seconds;
    job->limited_seconds = epoch == job->epoch ? job->limited_seconds + seconds : 0;
    job->call_seconds =
        epoch == job->epoch && calls == job->calls ? job->call_seconds + seconds : 0;
    job->epoch = epoch;
    job->calls = calls;
}

void job_advance(struct job *job, double seconds)
{
    char name[NAME_SIZE];
    if (job->state != JOB_RUNNING)
        return;
    /* In this order: a process that has gone on ends as its heir's, and its log is then whole. */
    bool ended = process_has_ended(&job->process);
    bool handed_over = job->heir && POCLU_LOAD(job->record->phase) == POCLU_HANDED_OVER;
    update_clocks(job, seconds);
    if (!read_log(job))
        return;
    if (ended || handed_over) {
        on_end(job, handed_over);
        return;
    }
    job_name(job, name);
    double limit = hangs_limit_passed(job, name);
    if (limit > 0)
        on_hang(job, limit);
}

void job_stop(struct job *job)
{
    if (job->state == JOB_FINISHED)
        return;
    if (job->state == JOB_RUNNING) {
        process_kill(&job->process);
        read_log(job);
    }
    finish(job);
}

void job_free(struct job *job)
{
    job_stop(job);
    for (struct result *result; (result = job_take_result(job));)
        result_free(result);
    free(job->names_seen);
    free(job);
}

struct job *job_run(const struct program *program)
{
    struct job *job = job_create(program, 0, ALL_CASES);
    while (job->state != JOB_FINISHED && !process_interrupted()) {
        if (job->state == JOB_READY)
            job_launch(job);
        job_advance(job, process_wait(job));
    }
    job_stop(job);
    return job;
}
