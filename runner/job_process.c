/* A job as its process sees it. */
#include "runner.h"

static const struct program *running;

static bool list_skips_case(const char *case_name)
{
    char name[NAME_SIZE];
    result_name(name, running, case_name);
    return expect_skips(name);
}

void job_main(const struct job *job, program_runner run, void (*post)(const struct poclu_news *))
{
    /* With no fork, the job moves on while its program runs. */
    const struct program *const *programs = job->programs;
    const unsigned resume_after = job->program.resume_after;
    const unsigned count = job->shares && !resume_after ? job->count : 1;
    FILE *trace = poclu_settings.trace;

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
        run(running, expect_skips(running->name), trace, post);
        if (!poclu_settings.hands_over)
            return;
        poclu_hand_over();
    }
}
