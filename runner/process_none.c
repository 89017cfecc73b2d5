/* For systems without processes: programs run one after another, in the runner's own. A failed
 * check still costs only its case, but a crash or a hang ends the run. */
#include "runner.h"

#include <setjmp.h>

static jmp_buf runner;
static const struct poclu_news *heard;
static struct job *running, *watched;

/* The watchdog leaves a job alone while the runner changes it. */
static void watch(struct job *job)
{
    poclu_lock();
    POCLU_STORE(watched, job);
    poclu_unlock();
}

static void on_tick(void)
{
    poclu_lock();
    struct job *job = POCLU_LOAD(watched);
    const double limit = job ? time_limit_passed(job, 0.1) : 0;
    if (limit > 0) {
        poclu_report_death(POCLU_TIMEOUT, "a hang");
        fprintf(stderr, "ended after %g s; on a slow device, give --timeout-scale\n", limit);
        _Exit(POCLU_EXIT_FAIL);
    }
    poclu_unlock();
}

int process_interrupted(void)
{
    return 0;
}

static void leave(int code)
{
    /* Another thread's stack leads nowhere. */
    if (poclu_thread_number() != 1) {
        fprintf(stderr, "clbringup: a failure on a second thread ends the run:\n%s\n",
                heard->message);
        _Exit(code);
    }
    /* Before the jump, while the memory that unfinished commands use is still there. */
    poclu_reset();
    longjmp(runner, 1);
}

/* Results are reported at once, since a small board has no room for those of a whole program. */
static void hear(const struct poclu_news *news)
{
    watch(NULL);
    heard = news;
    job_hear(running, (struct poclu_news *)news); /* poclu has no more use for it */
    schedule_report_early(running);
    watch(running);
}

void process_start(struct job *job)
{
    FILE *const trace = poclu_settings.trace;

    if (!running)
        poclu_start_ticks(on_tick);
    running = job;
    job->process = (struct process){.id = 1, .record = poclu_record};
    poclu_guard_process(false);
    poclu_settings.leave = leave;
    poclu_settings.goes_on_after_failure = true;
    watch(job);
    if (!setjmp(runner)) {
        job_main(job, run_program_here, hear);
        poclu_reset();
    }
    watch(NULL);
    poclu_settings.trace = trace;
    poclu_record->main_returned = true;
}

bool process_read_news(struct process *process, struct poclu_news *news)
{
    (void)process, (void)news;
    return false;
}

bool process_reap(struct process *process)
{
    process->id = 0;
    return true;
}

double process_wait(struct job *jobs)
{
    (void)jobs;
    return 0;
}

void process_read_output(struct process *process)
{
    (void)process;
}

bool process_has_ended(struct process *process)
{
    snprintf(process->ending, sizeof process->ending, "exit(0)");
    return true;
}

void process_kill(struct process *process)
{
    (void)process;
}

void process_run_wrapped(const char *command)
{
    die("this build cannot start a command such as %s", command);
}
