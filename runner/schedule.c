/* The loop: runs several jobs at a time, and reports them in their order. */
#include "runner.h"

/* Programs that may finish behind a slow one, holding their results, before the rest must wait. */
#define MOST_AHEAD 1024
/* The same for every -j, so that the same programs meet. */
#define MOST_SHARING 6

static struct job *oldest, **after_newest = &oldest;
static unsigned planned; /* programs */

static bool can_share(const struct program *program)
{
    return program->shares && !options.isolate && !prerequisite_in(program);
}

static bool belong_together(const struct program *a, const struct program *b)
{
    if (level_of(a) == POCLU_BASICS || level_of(b) == POCLU_BASICS)
        return level_of(a) == level_of(b);
    return strncmp(a->name, b->name, strcspn(a->name, "/") + 1) == 0;
}

static void plan_job(const struct program **programs, unsigned round)
{
    unsigned count = 1;
    while (count < MOST_SHARING && programs[count] && can_share(programs[0]) &&
           can_share(programs[count]) && belong_together(programs[0], programs[count]))
        count++;
    *after_newest = job_create(programs, count, round);
    after_newest = &(*after_newest)->next;
    planned += count;
}

/* For when the machine dies. The oldest comes first, since a resumed run starts there. */
static void announce(const struct job *next)
{
    char *line = NULL;
    text_add(&line, "clbringup: running");
    for (const struct job *job = oldest; job != next; job = job->next)
        if (job->count)
            text_add(&line, " %s", job->programs[0]->name);
    fprintf(stderr, "%s %s\n", line, next->programs[0]->name);
    free(line);
}

/* The earliest job goes first, since the report waits for it. None passes a prerequisite. */
static void launch_jobs(const struct program **programs, unsigned count)
{
    unsigned busy = 0, ahead = 0;
    for (const struct job *job = oldest; job; job = job->next)
        busy += job->process.id != 0;

    for (struct job **link = &oldest; busy < options.jobs && ahead++ < MOST_AHEAD;) {
        if (!*link && planned < count * options.repeat)
            plan_job(programs + planned % count, planned / count);
        struct job *job = *link;
        if (!job)
            return;
        const bool is_prerequisite = job->count && prerequisite_in(job->programs[0]);
        if (job->state == JOB_READY) {
            if (options.announce && !job->program.resume_after)
                announce(job);
            job_launch(job);
            busy++;
        }
        if (is_prerequisite)
            return;
        link = &job->next;
    }
}

/* Reports all that no earlier job holds back. */
static void report_ready(void)
{
    while (oldest) {
        struct job *job = oldest;
        for (struct result *result; !results_reason_to_stop() && (result = job_take_result(job));)
            results_report(result);
        if (job->state != JOB_FINISHED || results_reason_to_stop())
            return;
        if (!(oldest = job->next))
            after_newest = &oldest;
        job_free(job);
    }
}

void schedule_report_early(const struct job *job)
{
    if (job == oldest)
        report_ready();
}

static void show_activity(unsigned total)
{
    char name[NAME_SIZE] = "", progress[64] = "";
    unsigned left = 0;
    for (const struct job *job = oldest; job; job = job->next)
        left += job->count;
    if (oldest && oldest->state == JOB_RUNNING) {
        const double done = 1e-6 * POCLU_LOAD(oldest->process.record->progress);
        result_name(name, oldest->programs[0], oldest->program.case_name);
        if (done > 0 && done <= 1 && oldest->clock.in_case > 1)
            snprintf(progress, sizeof progress, "%.0f%%, %.0f s left", 100 * done,
                     oldest->clock.in_case * (1 - done) / done);
    }
    results_activity(name, planned - left, total, progress);
}

static const char *reason_to_stop(void)
{
    if (process_interrupted())
        return "Interrupted.";
    if (remote.gone)
        return remote.gone;
    if (ferror(stdout) || (options.announce && ferror(stderr)))
        return "The report cannot be written.";
    return results_reason_to_stop();
}

/* Where to go on: the first case whose result has not been reported. NULL after the last. */
static const char *first_unreported(const struct program *unplanned)
{
    static char name[NAME_SIZE];
    const struct job *job = oldest;
    while (job && !job->final.first && !job->count)
        job = job->next;
    if (!job)
        return unplanned->name;
    if (job->final.first)
        return job->final.first->program->name;
    const bool in_case = !job->handed_over && strcmp(job->program.case_name, POCLU_TEARDOWN) != 0;
    result_name(name, job->programs[-(int)job->handed_over], in_case ? job->program.case_name : "");
    return name;
}

/* Keeps what has come in so far, and says how to go on. */
static const char *cut_short(const char *reason, const struct program *unplanned)
{
    static char *text;
    text_add(&text, "%s", reason);
    if (!(options.fail_fast && tally.unexpected)) {
        text_add(&text, "\nGo on with: %s --from", options.command);
        text_add_word(&text, first_unreported(unplanned));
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
    const unsigned total = count * options.repeat;

    while (count && (planned < total || oldest)) {
        const char *reason = reason_to_stop();
        if (reason)
            return cut_short(reason, programs[planned % count]);
        launch_jobs(programs, count);
        show_activity(total);
        const double seconds = process_wait(oldest);
        for (struct job *job = oldest; job; job = job->next)
            job_advance(job, seconds);
        report_ready();
    }
    return NULL;
}
