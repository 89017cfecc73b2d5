/* For systems without processes: programs run one after another, in the runner's own. A failed
 * check still costs only its case, but a crash or a hang ends the run. */
#include "runner.h"

#include <setjmp.h>

static jmp_buf runner;
static struct job *running;

int process_interrupted(void)
{
    return 0;
}

static void leave(int code)
{
    /* Another thread's stack leads nowhere. */
    if (poclu_thread_number() != 1) {
        fprintf(stderr, "clbringup: a failure on a second thread ends the run:\n%s\n",
                running->final.last ? running->final.last->message : "");
        _Exit(code);
    }
    /* Before the jump, while the memory that unfinished commands use is still there. */
    poclu_reset();
    longjmp(runner, 1);
}

static void hear(const struct poclu_news *news)
{
    static struct poclu_news copy;
    copy = *news;
    job_hear(running, &copy);
}

void process_start(struct job *job)
{
    const struct poclu_settings settings = poclu_settings;

    running = job;
    job->process = (struct process){.id = 1, .record = poclu_record};
    poclu_guard_process(false);
    poclu_settings.leave = leave;
    poclu_settings.goes_on_after_failure = true;
    if (!setjmp(runner)) {
        job_main(job, run_program_here, hear);
        poclu_reset();
    }
    poclu_settings = settings;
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
