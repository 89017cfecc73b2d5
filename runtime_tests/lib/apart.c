/* The test asks a server, which has never loaded the driver, for a worker. All three share memory;
 * the pipes only say that something is there. */
#define _GNU_SOURCE /* MAP_ANONYMOUS and dladdr */
#include "apart.h"
#include "config.h"

#if POCLU_HAS_PROCESSES
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#if defined(__GLIBC__) && !defined(__UCLIBC__)
#define HAS_BACKTRACE
#include <dlfcn.h>
#include <execinfo.h>
#endif

#define TICK_MILLISECONDS 100
#define LAST_WORDS 60

enum { READ_END, WRITE_END };
enum reply { POSTED, ENDED };

static struct shared {
    struct poclu_record record;
    struct poclu_news result;
    pid_t worker;
    int ending;
    char crash_site[POCLU_NAME_SIZE];
    void (*attempt)(const void *);
    cl_ulong input[POCLU_APART_INPUT_SIZE / sizeof(cl_ulong)];
} * shared;

static int requests[2], replies[2], output[2];
static bool has_worker;

static void send_byte(int pipe_end, char byte)
{
    while (write(pipe_end, &byte, 1) < 0 && errno == EINTR)
        continue;
}

/* False once the other side is gone. */
static bool receive_byte(int pipe_end, char *byte)
{
    ssize_t got;
    while ((got = read(pipe_end, byte, 1)) < 0 && errno == EINTR)
        continue;
    return got == 1;
}

/* After a skip, main would be entered again. */
static bool keeps_process(const struct poclu_news *news)
{
    return news->verdict == POCLU_PASS ||
           (news->verdict == POCLU_FAIL && news->next == POCLU_GOES_ON);
}

static void post_result(const struct poclu_news *news)
{
    if (news->topic != POCLU_RESULT)
        return;
    shared->result = *news;
    send_byte(replies[WRITE_END], POSTED);
    if (!keeps_process(news))
        _Exit(POCLU_EXIT_FAIL);
}

#ifdef HAS_BACKTRACE
static struct sigaction earlier_actions[NSIG];

/* The first frame is this handler, and those of the C library only copy or compare. */
static void note_crash_site(int number)
{
    void *frames[8];
    Dl_info at;
    for (int i = 1, count = backtrace(frames, POCLU_COUNT(frames));
         i < count && dladdr(frames[i], &at); i++) {
        const char *file = strrchr(at.dli_fname, '/');
        if (!file || strncmp(file, "/libc.", 6) == 0)
            continue;
        if (at.dli_sname)
            snprintf(shared->crash_site, POCLU_NAME_SIZE, "%s", at.dli_sname);
        else
            snprintf(shared->crash_site, POCLU_NAME_SIZE, "%s+%#tx", file + 1,
                     (char *)frames[i] - (char *)at.dli_fbase);
        break;
    }
    sigaction(number, &earlier_actions[number], NULL);
    raise(number);
}

static void watch_for_crashes(void)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    const struct sigaction action = {.sa_handler = note_crash_site};
    void *frame;
    backtrace(&frame, 1); /* its first call loads a library, which a handler must not */
    for (size_t i = 0; i < POCLU_COUNT(crashes); i++)
        sigaction(crashes[i], &action, &earlier_actions[crashes[i]]);
}
#else
static void watch_for_crashes(void)
{
}
#endif

static int run_attempts(int argc, char **argv)
{
    char byte;
    (void)argc, (void)argv;
    watch_for_crashes();
    do {
        CASE("attempt")
            shared->attempt(shared->input);
    } while (receive_byte(requests[READ_END], &byte));
    _Exit(POCLU_EXIT_PASS);
}

static POCLU_NORETURN void serve(void)
{
    close(requests[WRITE_END]);
    if (!poclu_settings.trace)
        dup2(output[WRITE_END], STDOUT_FILENO), dup2(output[WRITE_END], STDERR_FILENO);
    poclu_record = &shared->record;
    poclu_settings.post = post_result;
    poclu_settings.wants_case = poclu_settings.skips_case = NULL;
    poclu_settings.resume_after = 0;
    poclu_settings.level = POCLU_INVALID;

    for (char byte; receive_byte(requests[READ_END], &byte); send_byte(replies[WRITE_END], ENDED)) {
        const pid_t worker = fork();
        if (worker < 0)
            break;
        if (worker == 0) {
            POCLU_STORE(shared->worker, getpid());
            poclu_run_main(run_attempts, "attempt");
        }
        while (waitpid(worker, &shared->ending, 0) < 0 && errno == EINTR)
            continue;
    }
    _Exit(POCLU_EXIT_PASS);
}

void poclu_apart_start(void)
{
    poclu_abandon_process();
    if (shared)
        return;
    void *memory =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED || pipe(requests) != 0 || pipe(replies) != 0 || pipe(output) != 0)
        poclu_block("the test cannot get shared memory or a pipe: %s", strerror(errno));
    shared = memory;
    fcntl(output[READ_END], F_SETFL, O_NONBLOCK);
    fflush(NULL);

    const pid_t server = fork();
    if (server < 0)
        poclu_block("the test cannot fork: %s", strerror(errno));
    if (server == 0)
        serve();
    close(replies[WRITE_END]);
}

static void keep_end_of_output(char *tail, size_t size)
{
    char chunk[256];
    for (int reads = 0; reads < 1024; reads++) {
        const ssize_t got = read(output[READ_END], chunk, sizeof chunk - 1);
        if (got <= 0)
            return;
        const size_t length = strlen(tail) + (size_t)got;
        if (length >= size)
            memmove(tail, tail + (length - size + 1), size - (size_t)got);
        poclu_append(tail, size, "%.*s", (int)got, chunk);
    }
}

/* False if the time ran out. Only time that was waited for counts, as in the runner. */
static bool await_reply(double seconds, char *reply, struct poclu_outcome *outcome)
{
    struct pollfd watched[] = {{replies[READ_END], POLLIN, 0}, {output[READ_END], POLLIN, 0}};
    for (double waited = 0, before = poclu_now(); waited < seconds;) {
        poll(watched, 2, TICK_MILLISECONDS);
        keep_end_of_output(outcome->output, sizeof outcome->output);
        poclu_progress(0, 0);
        if (watched[0].revents && !receive_byte(replies[READ_END], reply))
            poclu_block("the test has lost the process that starts its attempts");
        if (watched[0].revents)
            return true;
        const double now = poclu_now();
        waited += now - before < 1 ? now - before : 0;
        before = now;
    }
    return false;
}

static void end_worker(void)
{
    static struct poclu_outcome unused;
    char reply = POSTED;
    while (has_worker && reply != ENDED) {
        const pid_t worker = POCLU_LOAD(shared->worker);
        if (worker > 0)
            kill(worker, SIGKILL);
        await_reply(1, &reply, &unused);
    }
    has_worker = false;
}

void poclu_apart_renew(void)
{
    end_worker();
}

/* LLVM's signal handlers do not pass an abort on, so its last words stand for its place. */
static void note_last_words(const char *text)
{
    const char *end = text + strlen(text), *start;
    while (end > text && isspace((unsigned char)end[-1]))
        end--;
    for (start = end; start > text && start[-1] != '\n' && end - start < LAST_WORDS;)
        start--;
    for (char *site = shared->crash_site; start < end; start++)
        if (isalpha((unsigned char)*start) || *start == ' ')
            *site++ = *start, *site = 0;
}

static void explain_death(bool timed_out, struct poclu_news *news)
{
    const int ending = shared->ending;
    const char *event = timed_out           ? "a hang"
                        : WIFEXITED(ending) ? poclu_format("exit(%d)", WEXITSTATUS(ending))
                                            : poclu_signal_name(WTERMSIG(ending));
    poclu_explain(shared->record, timed_out ? POCLU_TIMEOUT : POCLU_CRASH, event,
                  poclu_settings.source, news);
}

bool poclu_try_apart(void (*attempt)(const void *), const void *input, size_t size, double seconds,
                     struct poclu_outcome *outcome)
{
    static struct poclu_news news;
    char reply = POSTED;
    if (!shared || size > sizeof shared->input)
        poclu_block("an attempt needs poclu_apart_start(), and an input of at most %zu bytes",
                    sizeof shared->input);

    shared->attempt = attempt;
    memcpy(shared->input, input, size);
    if (!has_worker)
        POCLU_STORE(shared->worker, 0);
    has_worker = true;
    outcome->output[0] = shared->crash_site[0] = 0;
    send_byte(requests[WRITE_END], 0);

    const double limit = seconds * poclu_settings.time_scale;
    const bool in_time = await_reply(limit, &reply, outcome);
    has_worker = reply != ENDED;
    if (in_time && reply == POSTED)
        news = shared->result;
    else
        explain_death(!in_time, &news);
    if (reply == ENDED && WIFSIGNALED(shared->ending) && WTERMSIG(shared->ending) == SIGABRT)
        note_last_words(outcome->output);
    else if (reply == ENDED && shared->crash_site[0])
        poclu_append(news.message, sizeof news.message, "\nin %.*s", POCLU_NAME_SIZE - 1,
                     shared->crash_site);
    if (!in_time)
        poclu_append(news.message, sizeof news.message,
                     "\nended after %.0f s; on a slow device, give --timeout-scale", limit);
    outcome->kept_process = keeps_process(&news);
    if (!outcome->kept_process)
        end_worker();
    if (news.verdict == POCLU_PASS)
        poclu_count_check();

    outcome->verdict = (unsigned)news.verdict < POCLU_VERDICTS ? news.verdict : POCLU_CRASH;
    snprintf(outcome->symptom, sizeof outcome->symptom, "%.*s", POCLU_SYMPTOM_SIZE - 1,
             news.symptom);
    snprintf(outcome->message, sizeof outcome->message, "%.*s", POCLU_TEXT_SIZE - 1, news.message);
    snprintf(outcome->crash_site, POCLU_NAME_SIZE, "%.*s", POCLU_NAME_SIZE - 1, shared->crash_site);
    if (news.flags & POCLU_NOT_RUN && (unsigned)news.call < POCLU_ENTRY_COUNT)
        poclu_avoid_if_broken(news.call);
    return true;
}

#else

void poclu_apart_start(void)
{
}

bool poclu_try_apart(void (*attempt)(const void *), const void *input, size_t size, double seconds,
                     struct poclu_outcome *outcome)
{
    (void)attempt, (void)input, (void)size, (void)seconds, (void)outcome;
    return false;
}

void poclu_apart_renew(void)
{
}

#endif
