/* Processes by fork with no exec: running ourselves again fails under qemu. */
#define _DEFAULT_SOURCE /* MAP_ANONYMOUS */
#include "console.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#define TICK_MILLISECONDS 20
#define KILL_SECONDS 2
#define NEWS_HEAD offsetof(struct poclu_news, message)
#define INBOX_SIZE (2 * (sizeof(size_t) + sizeof(struct poclu_news)))

static const int caught[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static int wake[2] = {-1, -1};
static volatile sig_atomic_t interrupted;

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
    if (wake[0] >= 0)
        return;
    open_pipe(wake);
    fcntl(wake[1], F_SETFL, O_NONBLOCK);
    for (size_t i = 0; i < POCLU_COUNT(caught); i++) {
        /* Under nohup, a hang-up stays ignored. */
        sigaction(caught[i], NULL, &before);
        if (caught[i] != SIGHUP || before.sa_handler != SIG_IGN)
            sigaction(caught[i], &action, NULL);
    }
#ifdef __linux__
    /* So that we can wait for a driver's helpers too, which may still hold the device. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    /* These become errors of write(), which the runner reports. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static int news_pipe;

/* A piece of news is its size, and then itself up to the end of its message. */
static void send_news(const struct poclu_news *news)
{
    const size_t size = NEWS_HEAD + strnlen(news->message, sizeof news->message - 1) + 1;
    char frame[sizeof size + sizeof *news];
    memcpy(frame, &size, sizeof size);
    memcpy(frame + sizeof size, news, size);
    for (size_t sent = 0; sent < sizeof size + size;) {
        const ssize_t written = write(news_pipe, frame + sent, sizeof size + size - sent);
        if (written < 0 && errno != EINTR)
            _exit(POCLU_EXIT_FAIL);
        sent += written > 0 ? (size_t)written : 0;
    }
}

static void be_child(struct process *process, int output, pid_t runner)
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
    dup2(poclu_settings.trace ? STDERR_FILENO : output, STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    close(output);
    poclu_record = process->record;
    poclu_guard_process(true);
}

bool process_fork(struct process *process)
{
    int output[2], news[2];
    catch_signals();
    open_pipe(output);
    open_pipe(news);
    void *record = mmap(NULL, sizeof *process->record, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    *process = (struct process){.output = output[0],
                                .news = news[0],
                                .record = must(record == MAP_FAILED ? NULL : record),
                                .inbox = must(malloc(INBOX_SIZE))};
    fflush(NULL);

    const pid_t runner = getpid(), child = fork();
    if (child < 0)
        die("cannot fork: %s", strerror(errno));
    if (child == 0) {
        close(output[0]);
        close(news[0]);
        fcntl(news_pipe = news[1], F_SETFD, FD_CLOEXEC);
        be_child(process, output[1], runner);
        return true;
    }
#ifdef MADV_DONTFORK
    /* The driver of one job must not be able to write over the record of another. */
    madvise(record, sizeof *process->record, MADV_DONTFORK);
#endif
    setpgid(child, child);
    close(output[1]);
    close(news[1]);
    process->id = child;
    return false;
}

void process_start(struct job *job)
{
    catch_signals();
    struct console *console = options.console ? console_open() : NULL;
    if (process_fork(&job->process)) {
        if (options.console)
            relay_job(console, job, send_news);
        job_main(job, run_program_here, send_news);
        exit(0);
    }
    job->process.console = console;
}

static void close_pipe(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

bool process_read_news(struct process *process, struct poclu_news *news)
{
    size_t size;
    if (process->news >= 0 && process->inbox_size < INBOX_SIZE / 2) {
        const ssize_t got = read(process->news, process->inbox + process->inbox_size,
                                 INBOX_SIZE - process->inbox_size);
        if (got == 0)
            close_pipe(&process->news);
        process->inbox_size += got > 0 ? (size_t)got : 0;
    }
    if (process->inbox_size < sizeof size)
        return false;
    memcpy(&size, process->inbox, sizeof size);
    if (size <= NEWS_HEAD || size > NEWS_HEAD + sizeof news->message) {
        snprintf(process->ending, sizeof process->ending, "a stray write to the results");
        return false;
    }
    if (process->inbox_size < sizeof size + size)
        return false;
    memcpy(news, process->inbox + sizeof size, size);
    news->message[size - NEWS_HEAD - 1] = 0;
    process->inbox_size -= sizeof size + size;
    memmove(process->inbox, process->inbox + sizeof size + size, process->inbox_size);
    return true;
}

/* Keeps the end. Reads a bounded amount, so that a flood cannot keep the runner from its clocks. */
void process_read_output(struct process *process)
{
    static char chunk[1 << 16];
    for (int reads = 0; reads < 64 && process->output >= 0; reads++) {
        ssize_t got = read(process->output, chunk, sizeof chunk);
        if (got == 0)
            close_pipe(&process->output);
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
    struct pollfd watched[2 * MOST_JOBS + 1] = {{.fd = wake[0], .events = POLLIN}};
    nfds_t count = 1;
    bool running = false;
    char signals[64];

    for (struct job *job = jobs; job; job = job->next) {
        running |= job->process.id != 0;
        if (job->state != JOB_RUNNING)
            continue;
        watched[count++] = (struct pollfd){.fd = job->process.output, .events = POLLIN};
        watched[count++] = (struct pollfd){.fd = job->process.news, .events = POLLIN};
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
    kill(-(pid_t)process->id, SIGKILL);
    kill((pid_t)process->id, SIGKILL);
    process->killed_at = poclu_now();
}

/* A process that is stuck inside a kernel module never ends. */
bool process_reap(struct process *process)
{
    pid_t gone;
    while ((gone = waitpid(-(pid_t)process->id, NULL, WNOHANG)) > 0)
        continue;
    if (gone == 0 && poclu_now() - process->killed_at < KILL_SECONDS)
        return false;
    if (process->console)
        console_close(process->console);
    close_pipe(&process->output);
    close_pipe(&process->news);
    munmap(process->record, sizeof *process->record);
    free(process->inbox);
    *process = (struct process){0};
    return true;
}

bool process_has_ended(struct process *process)
{
    if (process->ending[0])
        return true;
    /* It stays unreaped until its group is killed, so that its number cannot be reused. */
    siginfo_t end = {.si_signo = 0};
    if (waitid(P_PID, (id_t)process->id, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || !end.si_pid)
        return false;
    if (process->console)
        console_explain_end(process);
    else if (end.si_code == CLD_EXITED)
        snprintf(process->ending, sizeof process->ending, "exit(%d)", end.si_status);
    else
        snprintf(process->ending, sizeof process->ending, "%s", poclu_signal_name(end.si_status));
    return true;
}

void process_run_wrapped(const char *command)
{
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    die("cannot run /bin/sh: %s", strerror(errno));
}
