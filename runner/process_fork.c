/* A process for each program, by fork with no exec: running ourselves again fails under qemu. */
#define _DEFAULT_SOURCE /* MAP_ANONYMOUS */
#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#define TICK_MILLISECONDS 20
#define KILL_SECONDS 2

const bool processes_exist = true;

static const int caught[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static int wake[2] = {-1, -1};
static volatile sig_atomic_t interrupted;

unsigned process_cores(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores > MOST_JOBS ? MOST_JOBS : (unsigned)cores;
}

int process_interrupted(void)
{
    return interrupted;
}

static void on_signal(int number)
{
    int saved = errno;
    if (number != SIGCHLD)
        interrupted = number;
    ssize_t written = write(wake[1], "", 1);
    (void)written; /* a full pipe wakes the runner too */
    errno = saved;
}

static void open_pipe(int ends[2])
{
    if (pipe(ends) != 0)
        die("cannot make a pipe: %s", strerror(errno));
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
}

static void catch_signals(void)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, before;
    open_pipe(wake);
    fcntl(wake[1], F_SETFL, O_NONBLOCK);
    for (size_t i = 0; i < POCLU_COUNT(caught); i++) {
        /* Under nohup, a hang-up stays ignored. */
        sigaction(caught[i], NULL, &before);
        if (caught[i] != SIGHUP || before.sa_handler != SIG_IGN)
            sigaction(caught[i], &action, NULL);
    }
    /* These become errors of write(), which the runner reports. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

struct poclu_record *process_new_record(void)
{
    void *record = mmap(NULL, sizeof(struct poclu_record), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return must(record == MAP_FAILED ? NULL : record);
}

void process_free_record(struct poclu_record *record)
{
    munmap(record, sizeof *record);
}

static POCLU_NORETURN void be_child(const struct job *job, int output, pid_t runner)
{
    setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (getppid() != runner)
        _exit(1);
    for (size_t i = 0; i < POCLU_COUNT(caught); i++)
        signal(caught[i], SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
    close(wake[0]);
    close(wake[1]);

    /* With --trace the driver's output belongs between the calls. It never goes to stdout. */
    dup2(options.trace ? STDERR_FILENO : output, STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    close(output);
    batch_main(job);
    exit(0);
}

void process_start(struct job *job)
{
    int ends[2];
    if (wake[0] < 0)
        catch_signals();
    open_pipe(ends);
    fflush(NULL);

    pid_t runner = getpid(), child = fork();
    if (child < 0)
        die("cannot fork: %s", strerror(errno));
    if (child == 0) {
        close(ends[0]);
        be_child(job, ends[1], runner);
    }
    setpgid(child, child);
    close(ends[1]);
    job->process.id = child;
    job->process.output = ends[0];
}

/* Keeps the end. Reads a bounded amount, so that a flood cannot keep the runner from its clocks. */
void process_read_output(struct process *process)
{
    static char chunk[1 << 16];
    for (int reads = 0; reads < 64 && process->output >= 0; reads++) {
        ssize_t got = read(process->output, chunk, sizeof chunk);
        if (got == 0) {
            close(process->output);
            process->output = -1;
        }
        if (got <= 0)
            break;
        size_t fresh = (size_t)got < OUTPUT_TAIL ? (size_t)got : OUTPUT_TAIL;
        size_t kept =
            process->output_size < OUTPUT_TAIL - fresh ? process->output_size : OUTPUT_TAIL - fresh;
        memmove(process->output_tail, process->output_tail + process->output_size - kept, kept);
        memcpy(process->output_tail + kept, chunk + got - fresh, fresh);
        process->output_size = kept + fresh;
    }
}

double process_wait(struct job *jobs)
{
    static double before;
    struct pollfd watched[MOST_JOBS + 1] = {{.fd = wake[0], .events = POLLIN}};
    nfds_t count = 1;
    bool running = false;
    char signals[64];

    for (struct job *job = jobs; job; job = job->next) {
        running |= job->state == JOB_RUNNING;
        if (job->state == JOB_RUNNING && job->process.output >= 0)
            watched[count++] = (struct pollfd){.fd = job->process.output, .events = POLLIN};
    }
    poll(watched, count, running ? TICK_MILLISECONDS : 0);
    while (read(wake[0], signals, sizeof signals) == sizeof signals)
        continue;
    for (struct job *job = jobs; job; job = job->next)
        if (job->state == JOB_RUNNING)
            process_read_output(&job->process);

    /* Time for which the runner itself was stopped is not held against a test. */
    double now = poclu_now(), passed = now - before;
    before = now;
    return passed < 1 ? passed : 1e-3 * TICK_MILLISECONDS;
}

/* The whole group goes: a driver's helpers may outlive it, and hold its pipe. */
void process_kill(struct process *process)
{
    pid_t child = (pid_t)process->id;
    if (!child)
        return;
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    /* A process that is stuck inside a kernel module never ends. */
    for (double start = poclu_now();
         waitpid(child, NULL, WNOHANG) == 0 && poclu_now() - start < KILL_SECONDS;)
        poclu_sleep(1e-3);
    process_read_output(process);
    if (process->output >= 0)
        close(process->output);
    process->output = -1;
    process->id = 0;
}

bool process_has_ended(struct process *process)
{
    if (process->ending[0])
        return true;
    /* It stays unreaped until its group is killed, so that its number cannot be reused. */
    siginfo_t end = {.si_signo = 0};
    if (waitid(P_PID, (id_t)process->id, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || !end.si_pid)
        return false;
    if (end.si_code == CLD_EXITED)
        snprintf(process->ending, sizeof process->ending, "exit(%d)", end.si_status);
    else
        snprintf(process->ending, sizeof process->ending, "%s", poclu_signal_name(end.si_status));
    process_kill(process);
    return true;
}

void process_run_wrapped(const char *command)
{
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    die("cannot run /bin/sh: %s", strerror(errno));
}
