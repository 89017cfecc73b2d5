/* The loop: runs several programs at a time, and reports them in their order. */
#include "runner.h"

/* Programs that may finish behind a slow one, holding their results, before the rest must wait. */
#define MOST_AHEAD 1024

static struct job *oldest, **after_newest = &oldest;
static unsigned started, reported, running;

/* For when the machine dies. The oldest comes first, since a resumed run starts there. */
static void announce(const struct program *next)
{
    char *line = NULL;
    text_add(&line, "clbringup: running");
    for (const struct job *job = oldest; job; job = job->next)
        if (!job->finished)
            text_add(&line, " %s", job->program->name);
    fprintf(stderr, "%s %s\n", line, next->name);
    free(line);
}

static void start_job(const struct program *program, unsigned round)
{
    if (options.announce)
        announce(program);
    *after_newest = job_start(program, round);
    after_newest = &(*after_newest)->next;
    started++;
}

static bool must_stop_at_failure(void)
{
    return options.fail_fast && tally.unexpected;
}

/* Reports all that no earlier program holds back. */
static void report_ready(void)
{
    while (oldest) {
        while (oldest->results && !must_stop_at_failure())
            results_report(job_take_result(oldest));
        if (!oldest->finished || must_stop_at_failure())
            return;
        struct job *job = oldest;
        if (!(oldest = job->next))
            after_newest = &oldest;
        job_free(job);
        reported++;
    }
}

static void show_activity(unsigned total)
{
    char name[NAME_SIZE] = "", progress[64] = "";
    if (oldest && !oldest->finished) {
        double done = 1e-6 * POCLU_LOAD(oldest->record->progress);
        job_name(oldest, name);
        if (done > 0 && oldest->case_seconds > 1)
            snprintf(progress, sizeof progress, "%.0f%%, %.0f s left", 100 * done,
                     oldest->case_seconds * (1 - done) / done);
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
    if (oldest && !oldest->finished && oldest->record->phase == POCLU_IN_CASE)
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
        for (; started < total && running < options.jobs && started - reported < MOST_AHEAD;
             running++)
            start_job(programs[started % count], started / count);

        double seconds = process_wait(oldest);
        running = 0;
        for (struct job *job = oldest; job; job = job->next) {
            job_advance(job, seconds);
            running += !job->finished;
        }
        report_ready();
        show_activity(total);
    }
    return NULL;
}
