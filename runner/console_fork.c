/* Runs the command of --console, and keeps a target behind it ready for the next process. */
#define _DEFAULT_SOURCE /* MAP_ANONYMOUS */
#include "console.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Seconds. --timeout-scale applies to the first two, down to the third. */
#define SILENCE_LIMIT 20
#define START_LIMIT 180
#define LEAST_LIMIT 5
/* Input stops a boot loader's countdown, so the target is asked only when the line is quiet. */
#define QUIET_BEFORE_ASKING 2
#define FIRST_REPEAT 0.1
#define SLOWEST_REPEAT 1
#define STOP_LIMIT 2
#define RETRY_PAUSE 1
#define TICK_MILLISECONDS 20

static struct console *consoles[MOST_JOBS], *writing;
static pid_t runner;
static unsigned losses;
static char last_output[OUTPUT_TAIL];

static double limit(double seconds)
{
    return fmax(seconds * poclu_settings.time_scale, LEAST_LIMIT);
}

bool console_is_silent(const struct console *console)
{
    return poclu_now() - console->last_heard > limit(SILENCE_LIMIT);
}

static void put(char c)
{
    if (writing->last_size < sizeof writing->last)
        writing->last[writing->last_size++] = c;
}

struct line console_begin(struct console *console, enum line_kind kind)
{
    struct line line = {kind, console->session, console->questions, .put = put};
    writing = console;
    console->last_size = 0;
    line_begin(&line);
    return line;
}

/* What does not fit into the pipe is as good as lost on the line. */
static void repeat(struct console *console, double next_after)
{
    const ssize_t written = write(console->to, console->last, console->last_size);
    (void)written;
    console->repeat_after = fmin(next_after, SLOWEST_REPEAT);
    console->repeat_at = poclu_now() + console->repeat_after;
}

void console_send(struct console *console, struct line *line)
{
    line_end(line);
    repeat(console, FIRST_REPEAT);
}

static bool read_chunk(struct console *console)
{
    struct pollfd input = {.fd = console->from, .events = POLLIN};
    if (poll(&input, 1, TICK_MILLISECONDS) <= 0)
        return false;
    const ssize_t got = read(console->from, console->chunk, sizeof console->chunk);
    console->is_closed = got <= 0;
    console->unread = console->chunk_size = got > 0 ? (size_t)got : 0;
    return got > 0;
}

bool console_hear(struct console *console, struct line *line, void (*output)(const char *))
{
    if (!console->unread && console->session && poclu_now() >= console->repeat_at)
        repeat(console, 2 * console->repeat_after);
    if (!console->unread && !read_chunk(console))
        return false;
    while (console->unread) {
        if (!line_collect(&console->inbox, console->chunk[console->chunk_size - console->unread--]))
            continue;
        char *start = line_find(console->text);
        const bool is_whole = start && line_parse(line, start);
        if (start)
            *strstr(console->text, LINE_MARK) = 0;
        if (console->text[0])
            output(console->text);
        if (is_whole && line->kind >= LINE_GREETING)
            return true;
        if (start && !is_whole)
            console->repeat_at = fmin(console->repeat_at, poclu_now() + 1e-3 * TICK_MILLISECONDS);
    }
    return false;
}

/* A terminal program or a debugger gets the time to let go of its device. */
static void stop_command(struct console *console)
{
    const pid_t group = (pid_t)console->command;
    if (!group)
        return;
    close(console->to);
    kill(-group, SIGTERM);
    kill(group, SIGTERM);
    for (const double start = poclu_now();
         waitpid(-group, NULL, WNOHANG) >= 0 && poclu_now() - start < 2 * STOP_LIMIT;
         poclu_sleep(1e-3))
        if (poclu_now() - start > STOP_LIMIT)
            kill(-group, SIGKILL);
    close(console->from);
    console->command = 0;
}

static void stop_commands(void)
{
    for (size_t i = 0; i < MOST_JOBS && consoles[i] && getpid() == runner; i++)
        stop_command(consoles[i]);
}

static void start_command(struct console *console)
{
    int to[2], from[2];
    if (pipe(to) != 0 || pipe(from) != 0)
        die("cannot make a pipe: %s", strerror(errno));
    fcntl(to[1], F_SETFD, FD_CLOEXEC);
    fcntl(from[0], F_SETFD, FD_CLOEXEC);
    fcntl(to[1], F_SETFL, O_NONBLOCK);
    const pid_t child = fork();
    if (child < 0)
        die("cannot fork: %s", strerror(errno));
    if (child == 0) {
        setsid();
        signal(SIGPIPE, SIG_DFL);
        signal(SIGTERM, SIG_DFL);
        dup2(to[0], STDIN_FILENO);
        dup2(from[1], STDOUT_FILENO);
        dup2(from[1], STDERR_FILENO);
        close(to[0]);
        close(from[1]);
        execl("/bin/sh", "sh", "-c", options.console, (char *)NULL);
        _exit(127);
    }
    close(to[0]);
    close(from[1]);
    *console = (struct console){.command = child,
                                .to = to[1],
                                .from = from[0],
                                .last_heard = poclu_now(),
                                .losses = losses,
                                .inbox = {console->text, sizeof console->text, 0}};
    last_output[0] = 0;
}

static double last_output_at;

static void keep_output(const char *text)
{
    /* Whole lines make room for it. */
    while (last_output[0] && strlen(last_output) + strlen(text) + 4 > sizeof last_output) {
        const char *second = last_output + 1 + strcspn(last_output + 1, "\n");
        memmove(last_output, second, strlen(second) + 1);
    }
    poclu_append(last_output, sizeof last_output, "\n| %s", text);
    last_output_at = poclu_now();
}

/* No line of an earlier session, or an earlier run, may count in this one. */
static void send_start(struct console *console)
{
    static cl_ulong last;
    const double seeds[] = {(double)getpid(), (double)time(NULL), poclu_now()};
    if (!last)
        last = poclu_hash(POCLU_HASH_START, seeds, sizeof seeds) >> 1;
    console->session = ++last;
    console->questions = 0;
    struct line line = console_begin(console, LINE_START);
    line_start(&line, &poclu_settings);
    console_send(console, &line);
    if (console->last_size >= console->greeting.room)
        die("the paths and names in the options are too long for the target");
}

static void take_greeting(struct console *console, struct line *line)
{
    line_greeting(line, &console->greeting);
    if (console->greeting.build != line_build())
        die("the target runs another version of clbringup; build both from the same sources");
    console->is_greeted = true;
    remote.sessions = console->greeting.sessions;
}

/* Returns NULL, or what went wrong. */
static const char *start_session(struct console *console, double deadline)
{
    console->session = 0;
    console->last_heard = poclu_now();
    console->repeat_at = poclu_now() + QUIET_BEFORE_ASKING;
    for (struct line line; poclu_now() < deadline && !process_interrupted();) {
        if (console->is_greeted && !console->session)
            send_start(console);
        if (!console->session && poclu_now() > console->repeat_at) {
            line = console_begin(console, LINE_WHO);
            console_send(console, &line);
            console->repeat_at = poclu_now() + QUIET_BEFORE_ASKING;
        }
        const bool has_line = console_hear(console, &line, keep_output);
        if (has_line && line.kind == LINE_GREETING)
            take_greeting(console, &line);
        if (has_line && line.kind == LINE_NEXT && line.session == console->session)
            return NULL;
        if (!console->session && last_output_at > console->last_heard)
            console->repeat_at = (console->last_heard = last_output_at) + QUIET_BEFORE_ASKING;
        if (console->is_closed)
            return "the command ended";
        if (console_is_silent(console))
            return "the line stays silent";
    }
    return "it does not answer";
}

static struct console *free_console(void)
{
    size_t i = 0;
    while (consoles[i] && consoles[i]->is_busy)
        i++;
    if (!consoles[0]) {
        runner = getpid();
        atexit(remote.stop = stop_commands);
    }
    if (!consoles[i]) {
        void *memory = mmap(NULL, sizeof(struct console), PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        consoles[i] = must(memory == MAP_FAILED ? NULL : memory);
    }
    return consoles[i];
}

static void note_unexplained_loss(const char *when)
{
    free(remote.unexplained);
    remote.unexplained = NULL;
    text_add(
        &remote.unexplained,
        "The target was lost %s. No case did it again alone; the target's own log may say why.",
        when);
}

static void give_up(const char *why, bool was_met)
{
    char *output = text_clean(last_output, strlen(last_output), true), *text = NULL;
    text_add(&text, "%s: %s.%s%s",
             was_met ? "The target did not come back"
                     : "no target that runs 'clbringup --serve' answers on the console",
             why, output[0] ? " Its last output:" : "", output);
    free(output);
    remote.gone = text;
    if (!was_met)
        die_without_device(text);
}

struct console *console_open(void)
{
    struct console *console = free_console();
    const bool was_met = console != consoles[0] || console->is_greeted;
    const double deadline = poclu_now() + limit(START_LIMIT);
    unsigned retries = 0;

    while (!remote.gone && !process_interrupted()) {
        const bool was_running = console->command;
        if (!was_running)
            start_command(console);
        const char *why = start_session(console, deadline);
        if (!why) {
            console->is_busy = true;
            console->has_ended_well = console->is_lost = console->is_doubted = false;
            console->questions = 1;
            snprintf(console->ending, sizeof console->ending, "a broken exchange with the target");
            return console;
        }
        if (process_interrupted())
            break;
        if (was_running && console->losses == losses && console->has_ended_well)
            losses++, note_unexplained_loss("between two processes");
        stop_command(console);
        if (!was_met || poclu_now() + 2 * RETRY_PAUSE >= deadline)
            give_up(why, was_met);
        else if (!was_running && !retries++)
            fprintf(stderr, "clbringup: waiting for the target, for up to %.0f s\n",
                    deadline - poclu_now());
        else if (!was_running)
            poclu_sleep(RETRY_PAUSE);
    }
    return NULL;
}

/* A board that dies takes all its processes with it. Then they run again, one at a time. */
static void note_loss(struct console *lost)
{
    unsigned busy = 0;
    for (size_t i = 0; i < MOST_JOBS && consoles[i]; i++)
        busy += consoles[i]->is_busy;
    losses++;
    if (busy == 1 || !lost->greeting.sessions) {
        free(remote.unexplained);
        remote.unexplained = NULL;
        return;
    }
    for (size_t i = 0; i < MOST_JOBS && consoles[i]; i++)
        consoles[i]->is_doubted = true;
    options.jobs = 1;
    note_unexplained_loss("while several cases ran");
}

void console_explain_end(struct process *process)
{
    struct console *console = process->console;
    if (console->is_lost && !console->is_doubted)
        note_loss(console);
    process->runs_again = console->is_lost && console->is_doubted;
    snprintf(process->ending, sizeof process->ending, "%s", console->ending);
}

void console_close(struct console *console)
{
    console->is_busy = false;
    console->unread = console->inbox.size = 0;
    if (console->is_lost || !console->greeting.sessions) {
        stop_command(console);
        return;
    }
    struct line line = console_begin(console, LINE_STOP);
    console_send(console, &line);
}
