/* A job as its process sees it. */
#include "runner.h"

static const struct program *running;
static void (*pass_on)(const struct poclu_news *);
static FILE *trace;

static bool list_skips_case(const char *case_name)
{
    char name[NAME_SIZE];
    result_name(name, running, case_name);
    return expect_skips(name);
}

static int skip_program(int argc, char **argv)
{
    (void)argc, (void)argv;
    poclu_fail_as(POCLU_SKIP, "", "the list of known failures says to skip it");
}

/* A trace ends with the failure, and not with the set-up of cases that were not chosen. */
static void post_and_steer_trace(const struct poclu_news *news)
{
    pass_on(news);
    if (news->topic == POCLU_RESULT && news->verdict >= POCLU_FAIL)
        poclu_settings.trace = NULL;
    else if (news->topic == POCLU_CASE_BEGINS && strcmp(news->name, POCLU_TEARDOWN) != 0)
        poclu_settings.trace = trace;
}

void job_main(const struct job *job, void (*post)(const struct poclu_news *))
{
    /* With no fork, the job moves on while its program runs. */
    const struct program *const *programs = job->programs;
    const unsigned resume_after = job->program.resume_after;
    const unsigned count = job->shares && !resume_after ? job->count : 1;

    pass_on = post;
    trace = poclu_settings.trace;
    poclu_settings.post = post_and_steer_trace;
    poclu_settings.skips_case = list_skips_case;
    poclu_settings.was_reported = results_have_symptom;
    poclu_settings.seed += job->round;
    for (int id = 0; id < POCLU_ENTRY_COUNT; id++) {
        const struct result *cause = job->program.broken_calls[id];
        poclu_settings.broken_by[id] = cause ? cause->name : NULL;
    }
    for (unsigned i = 0; i < count; i++) {
        running = programs[i];
        select_cases_of(running, resume_after);
        poclu_settings.hands_over = i + 1 < count;
        poclu_settings.trace = resume_after ? NULL : trace;
        if (poclu_settings.trace)
            fprintf(trace, "program %s\n", running->name);
        poclu_run_main(expect_skips(running->name) ? skip_program : running->main, running->name);
        if (!poclu_settings.hands_over)
            return;
        poclu_hand_over();
    }
}
