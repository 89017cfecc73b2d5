/* --serve where there are processes: each session gets one, so a crash needs no reset. This process
 * passes the host's lines on, and tells the host how the other is doing. */
#include "line.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#define TICK_MILLISECONDS 20

static struct process process;
static cl_ulong session;
static int to_process;
static double time_scale, last_state;
/* Of the last session, for as long as the host asks. */
static struct poclu_record last_record;
static char last_ending[LINE_ENDING_SIZE];

static void end_process(void)
{
    if (!process.id)
        return;
    last_record = *process.record;
    snprintf(last_ending, sizeof last_ending, "%s", process.ending[0] ? process.ending : "a stop");
    process_kill(&process);
    while (!process_reap(&process))
        poclu_sleep(1e-3);
    close(to_process);
}

static FILE *own_stream(int descriptor, const char *mode)
{
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    return must(fdopen(descriptor, mode));
}

static void start_process(struct line *start)
{
    int ends[2];
    end_process();
    const int console = dup(STDOUT_FILENO);
    if (console < 0 || pipe(ends) != 0)
        die("cannot make a pipe: %s", strerror(errno));
    if (process_fork(&process)) {
        close(ends[1]);
        dup2(console, STDOUT_FILENO);
        dup2(console, STDERR_FILENO);
        must(freopen("/dev/null", "r", stdin));
        serve_session(own_stream(ends[0], "r"), own_stream(console, "w"), start);
        exit(0);
    }
    close(console);
    close(ends[0]);
    fcntl(to_process = ends[1], F_SETFL, O_NONBLOCK);

    struct poclu_settings settings;
    line_start(start, &settings);
    time_scale = settings.time_scale;
    session = start->session;
    last_state = poclu_now();
}

/* A terminal is a serial line, of which there is only one. */
static void greet(void)
{
    serve_greet(stdout, isatty(STDIN_FILENO) ? 1 : poclu_cores());
}

static void hear(char *text)
{
    static char whole[POCLU_TEXT_SIZE + 1];
    static struct poclu_record nothing;
    struct line line;
    const size_t size = (size_t)snprintf(whole, sizeof whole, "%s\n", text);
    if (!line_parse(&line, text) || line.kind >= LINE_GREETING)
        return;

    const bool has_started = session - line.session <= UINT32_MAX;
    if (line.kind == LINE_WHO)
        greet();
    else if (line.kind == LINE_START && !has_started)
        start_process(&line);
    else if (line.session != session)
        serve_state(stdout, line.session, &nothing, "a reset");
    else if (line.kind == LINE_STOP)
        end_process();
    else if (!process.id)
        serve_state(stdout, session, &last_record, last_ending);
    else if (write(to_process, whole, size) < 0)
        return; /* the host sends it again */
}

static void watch(void)
{
    if (process_has_ended(&process)) {
        end_process();
        serve_state(stdout, session, &last_record, last_ending);
    } else if (poclu_now() - last_state >= LINE_STATE_SECONDS * time_scale) {
        serve_state(stdout, session, process.record, "");
        last_state = poclu_now();
    }
}

int serve(void)
{
    static char text[POCLU_TEXT_SIZE], chunk[4096];
    struct line_inbox inbox = {text, sizeof text, 0};

    greet();
    while (!process_interrupted() && !ferror(stdout)) {
        struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
        ssize_t got = 0;
        if (poll(&input, 1, process.id ? TICK_MILLISECONDS : -1) > 0 &&
            (got = read(STDIN_FILENO, chunk, sizeof chunk)) <= 0)
            break;
        for (ssize_t i = 0; i < got; i++)
            if (line_collect(&inbox, chunk[i]) && line_find(text))
                hear(line_find(text));
        if (process.id)
            watch();
    }
    end_process();
    return 0;
}
