/* The loop: runs several programs at a time, and reports them in their order. */
#include "runner.h"

/* Programs that may finish behind a slow one, holding their results, before the rest must wait. */
#define MOST_AHEAD 1024

static struct job *oldest, **after_newest = &oldest;
static unsigned planned, reported; /* programs */

/* For when the machine dies. The oldest comes first, since a resumed run starts there. */
static void announce(const struct job *next)
{
    char *line = NULL;
    text_add(&line, "clbringup: running");
    for (const struct job *job = oldest; job != next; job = job->next)
        if (job->state != JOB_FINISHED)
            text_add(&line, " %s", job->program->name);
    fprintf(stderr, "%s %s\n", line, next->program->name);
    free(line);
}

static struct job *first_job(int state)
{
    struct job *job = oldest;
    while (job && (int)job->state != state)
        job = job->next;
    return job;
}

static void plan_stage(const struct program **programs, unsigned count)
{
    unsigned covered;
    *after_newest = batches_plan(programs + planned % count, planned / count, &covered);
    while (*after_newest)
        after_newest = &(*after_newest)->next;
    planned += covered;
}

/* The earliest job goes first, since the report waits for it. */
static void launch_jobs(const struct program **programs, unsigned count)
{
    unsigned running = 0;
    for (const struct job *job = oldest; job; job = job->next)
        running += job->state == JOB_RUNNING;

    while (running < options.jobs) {
        struct job *job = first_job(JOB_READY);
        if (job) {
            if (options.announce && !job->cases_done)
                announce(job);
            job_launch(job);
            running++;
        } else if (planned < count * options.repeat && planned - reported < MOST_AHEAD) {
            plan_stage(programs, count);
        } else {
            return;
        }
    }
}

static bool must_stop_at_failure(void)
{
    return options.fail_fast && tally.unexpected;
}

/* Reports all that no earlier program holds back. */
static void report_ready(void)
{
    while (oldest) {
        struct job *job = oldest;
        const bool is_listed = job->part == LISTED_CASES;
        for (struct result *result;
             !is_listed && !must_stop_at_failure() && (result = job_take_result(job));)
            results_report(result);
        if (job->state != JOB_FINISHED || must_stop_at_failure())
            return;
        if (!(oldest = job->next))
            after_newest = &oldest;
        if (is_listed)
            job_merge_listed(oldest, job);
        job_free(job);
        reported += !is_listed;
    }
}

static void show_activity(unsigned total)
{
    char name[NAME_SIZE] = "", progress[64] = "";
    const struct job *job = first_job(JOB_RUNNING);
    if (job) {
        double done = 1e-6 * POCLU_LOAD(job->record->progress);
        job_name(job, name);
        if (done > 0 && job->case_seconds > 1)
            snprintf(progress, sizeof progress, "%.0f%%, %.0f s left", 100 * done,
                     job->case_seconds * (1 - done) / done);
    }
    results_activity(name, reported, total, progress);
}

static const char *reason_to_stop(void)
{
    if (process_interrupted())
        return "Interrupted.";
    if (ferror(stdout) || (options.announce && ferror(stderr)))
        return "The report cannot be written.";
    return must_stop_at_failure() ? "Stopped at the first failure." : hangs_reason_to_stop();
}

/* Keeps what has come in so far, and says how to go on. */
static const char *cut_short(const char *reason, const struct program *next)
{
    static char *text;
    char name[NAME_SIZE];

    text_add(&text, "%s", reason);
    if (oldest && oldest->state == JOB_RUNNING && oldest->part != LISTED_CASES &&
        oldest->record->phase == POCLU_IN_CASE)
        job_name(oldest, name);
    else
        snprintf(name, sizeof name, "%s", oldest ? oldest->program->name : next->name);
    if (!must_stop_at_failure()) {
        text_add(&text, "\nGo on with: %s --from", options.command);
        text_add_word(&text, name);
        text_add(&text, "%s", options.arguments);
    }
    for (struct job *job = oldest; job; job = job->next)
        job_stop(job);
    report_ready();
    return text;
}

const char *schedule_run(const struct program **programs)
{
    unsigned count = 0;
    while (programs[count])
        count++;
    unsigned total = count * options.repeat;

    while (reported < total) {
        const char *reason = reason_to_stop();
        if (reason)
            return cut_short(reason, programs[reported % count]);
        launch_jobs(programs, count);
        show_activity(total);
        double seconds = process_wait(oldest);
        for (struct job *job = oldest; job; job = job->next)
            job_advance(job, seconds);
        report_ready();
    }
    return NULL;
}
