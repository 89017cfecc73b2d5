/* For systems without processes: programs run one after another, in the runner's own. A failed
 * check still costs only its case, but a crash or a hang ends the run. */
#include "runner.h"

#include <setjmp.h>

const bool processes_exist = false;

static jmp_buf runner;

unsigned process_cores(void)
{
    return 1;
}

int process_interrupted(void)
{
    return 0;
}

struct poclu_record *process_new_record(void)
{
    return must(calloc(1, sizeof(struct poclu_record)));
}

void process_free_record(struct poclu_record *record)
{
    free(record);
}

static void leave(int code)
{
    /* Another thread's stack leads nowhere. */
    if (poclu_thread_number() != 1) {
        fprintf(stderr, "clbringup: case %s failed on a second thread, which ends the run\n",
                poclu_record->name);
        poclu_exit_now(code);
    }
    /* Before the jump, while the memory that unfinished commands use is still there. */
    poclu_reset();
    longjmp(runner, 1);
}

void process_start(struct job *job)
{
    static struct poclu_record idle = {.main_returned = true};
    const struct poclu_settings settings = poclu_settings;

    poclu_guard_process();
    poclu_settings.leave = leave;
    if (!setjmp(runner)) {
        batch_main(job);
        poclu_reset();
    }
    poclu_settings = settings;
    poclu_record = &idle;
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
