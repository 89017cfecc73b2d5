/* One program in the process that runs it, once poclu's settings say which of its cases. */
#include "runner.h"

static void (*pass_on)(const struct poclu_news *);
static FILE *trace;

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

void run_program_here(const struct program *program, bool is_skipped, FILE *trace_to,
                      void (*post)(const struct poclu_news *))
{
    pass_on = post;
    trace = trace_to;
    poclu_settings.post = post_and_steer_trace;
    poclu_settings.trace = poclu_settings.resume_after ? NULL : trace;
    if (poclu_settings.trace)
        fprintf(trace, "program %s\n", program->name);
    poclu_run_main(is_skipped ? skip_program : program->main, program->name);
}
