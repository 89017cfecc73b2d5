/* Programs of one stage share a process, and with it the driver's start and a context, for as long
 * as nothing goes wrong. Cases that the list expects to fail would end it, so they run apart. */
#include "runner.h"

static int listed_as(const struct program *program, const char *case_name)
{
    char name[NAME_SIZE];
    result_name(name, program, case_name);
    return list_status(&expected, name);
}

/* A line for a set-up or a teardown speaks of a program that has a process to itself. */
static bool can_share(const struct program *program)
{
    return program->shares && !options.isolate && listed_as(program, "") == UNLISTED &&
           listed_as(program, POCLU_TEARDOWN) == UNLISTED;
}

/* Jobs are dealt to lanes in turn, so the same command always gives the same batches. */
struct lanes {
    unsigned count, dealt;
    struct job *last[MOST_JOBS];
};

static struct job *deal(struct lanes *lanes, struct job *job)
{
    struct job **last = &lanes->last[lanes->dealt++ % lanes->count];
    if (*last) {
        (*last)->heir = job;
        job->state = JOB_IS_HEIR;
    }
    return *last = job;
}

struct job *batches_plan(const struct program **programs, unsigned round, unsigned *covered)
{
    struct lanes unlisted = {.count = options.jobs}, listed = {.count = (options.jobs + 1) / 2};
    const size_t stage_length = strcspn(programs[0]->name, "/") + 1;
    struct job *jobs = NULL, **end = &jobs;
    unsigned count = 0;

    while (programs[count] && strncmp(programs[count]->name, programs[0]->name, stage_length) == 0)
        count++;
    for (unsigned i = 0; i < count; i++, end = &(*end)->next) {
        if (count == 1 || !can_share(programs[i])) {
            *end = job_create(programs[i], round, ALL_CASES);
            continue;
        }
        if (list_has_failing_case(&expected, programs[i]->name)) {
            *end = deal(&listed, job_create(programs[i], round, LISTED_CASES));
            end = &(*end)->next;
        }
        *end = deal(&unlisted, job_create(programs[i], round, UNLISTED_CASES));
    }
    *covered = count;
    return jobs;
}

static const struct job *running;
static bool (*is_selected)(const char *case_name);

static int running_listed_as(const char *case_name)
{
    return listed_as(running->program, case_name);
}

static bool is_in_part(const char *case_name)
{
    return (!is_selected || is_selected(case_name)) &&
           (running_listed_as(case_name) >= POCLU_FAIL) == (running->part == LISTED_CASES);
}

void batch_main(const struct job *job)
{
    poclu_settings.listed_as = running_listed_as;
    poclu_settings.seed += job->round;
    poclu_settings.attended = true;
    for (running = job;; running = running->heir) {
        select_cases_of(running->program);
        is_selected = poclu_settings.wants_case;
        if (running->part != ALL_CASES)
            poclu_settings.wants_case = is_in_part;
        poclu_settings.goes_on_after_skip = running->part != ALL_CASES;
        poclu_settings.goes_on_after_failure = running->part == LISTED_CASES;
        poclu_settings.hands_over = running->heir;
        poclu_record = running->record;
        if (poclu_settings.trace)
            fprintf(poclu_settings.trace, "program %s\n", running->program->name);
        poclu_run_main(running->program->main, running->program->name);
        if (!poclu_settings.hands_over)
            return;
        poclu_hand_over();
    }
}
