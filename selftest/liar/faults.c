/* Gross faults, for the tests of the runner: what half a driver does to the process. */
#include "liar.h"

#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static void crash(void)
{
    raise(SIGSEGV);
    raise(SIGSEGV); /* a compiler's handler may have swallowed the first */
}

static void hang(void)
{
    for (;;)
        pause();
}

static void quit(void)
{
    exit(0);
}

static void quit_at_once(void)
{
    _exit(0);
}

static void *act_on_thread(void *action)
{
    (*(void (**)(void))action)();
    return NULL;
}

static void on_thread(void (*action)(void))
{
    pthread_t thread;
    pthread_create(&thread, NULL, act_on_thread, (void *)&action);
    hang();
}

static void crash_on_thread(void)
{
    on_thread(crash);
}

static void quit_on_thread(void)
{
    on_thread(quit);
}

static void crash_at_exit(void)
{
    atexit(crash);
}

static void hang_at_exit(void)
{
    atexit(hang);
}

/* The board goes down: whoever reads the pipe LIAR_POWER switches it off. */
static void take_board_down(void)
{
    FILE *power = fopen(getenv("LIAR_POWER"), "w");
    if (power && fputs("off\n", power) >= 0)
        fflush(power);
    hang();
}

/* Ignores SIGTERM, and so does a child that holds the output's pipe. */
static void hang_stubbornly(void)
{
    signal(SIGTERM, SIG_IGN);
    signal(SIGINT, SIG_IGN);
    if (fork() >= 0)
        hang();
}

static void flood(void)
{
    static char lines[1 << 16];
    for (size_t i = 0; i < sizeof lines; i++)
        lines[i] = i % 64 == 63 ? '\n' : 'x';
    for (int i = 0; i < 300 * 16; i++)
        fwrite(lines, 1, sizeof lines, i % 2 ? stdout : stderr);
    fputs("ok 1 - <b>&\xff the last words\n", stdout);
    fflush(stdout);
}

static void dawdle(void)
{
    nanosleep(&(struct timespec){0, 500000000}, NULL);
}

/* Over all that the process shares with another, which is how the runner watches it. */
static void scribble(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    void *start, *end;
    for (char line[512], mode[5]; maps && fgets(line, sizeof line, maps);)
        if (sscanf(line, "%p-%p %4s", &start, &end, mode) == 3 && strcmp(mode, "rw-s") == 0)
            for (unsigned char *byte = start; byte < (unsigned char *)end; byte++)
                *byte = (unsigned char)(0x41 + (uintptr_t)byte % 7);
    if (maps)
        fclose(maps);
}

static void scribble_and_crash(void)
{
    scribble();
    crash();
}

/* What the start-up code of a library that was linked with -ffast-math does, and worse. */
static void change_float_mode(void)
{
    fesetround(FE_TOWARDZERO);
#ifdef __x86_64__
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#endif
}

static void change_locale(void)
{
    setlocale(LC_ALL, "");
}

static void ignore(int number)
{
}

static void start_timer(void)
{
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
}

static const struct {
    const char *kind;
    void (*act)(void); /* NULL makes the call fail */
} faults[] = {
    {"crash", crash},
    {"thread_crash", crash_on_thread},
    {"exit_crash", crash_at_exit},
    {"abort", abort},
    {"exit", quit},
    {"quick_exit", quit_at_once},
    {"thread_exit", quit_on_thread},
    {"hang", hang},
    {"stubborn_hang", hang_stubbornly},
    {"exit_hang", hang_at_exit},
    {"panic", take_board_down},
    {"flood", flood},
    {"slow", dawdle},
    {"scribble", scribble},
    {"scribble_crash", scribble_and_crash},
    {"float_mode", change_float_mode},
    {"locale", change_locale},
    {"timer", start_timer},
    {"error", NULL},
};

static bool lists(const char *list, const char *kind, const char *entry)
{
    char item[128], padded[2048];
    snprintf(item, sizeof item, ",%s:%s,", kind, entry);
    snprintf(padded, sizeof padded, ",%s,", list);
    return strstr(padded, item);
}

bool liar_fault(enum poclu_id id)
{
    static unsigned calls;
    const char *list = getenv("LIAR_FAULT"), *nth = getenv("LIAR_FAIL_CALL");
    bool fails = false;

    for (size_t i = 0; list && i < POCLU_COUNT(faults); i++) {
        if (!lists(list, faults[i].kind, poclu_entries[id].name))
            continue;
        if (faults[i].act)
            faults[i].act();
        fails |= !faults[i].act;
    }
    if (nth && __atomic_add_fetch(&calls, 1, __ATOMIC_RELAXED) == strtoul(nth, NULL, 10)) {
        fprintf(stderr, "liar: failed %s\n", poclu_entries[id].name);
        fails = true;
    }
    return fails;
}

/* A queue that waits for its wait list in the call itself. */
HOOK(blocking_queue, clEnqueueReadBuffer)
{
    if (num_events_in_wait_list && event_wait_list)
        real.clWaitForEvents(num_events_in_wait_list, event_wait_list);
    return PASS_ON(clEnqueueReadBuffer);
}

/* Takes source for a binary, so that a kernel pack can be kept that runs on any machine. */
HOOK(binaries_are_source, clCreateProgramWithBinary)
{
    if (binary_status)
        *binary_status = CL_SUCCESS;
    return real.clCreateProgramWithSource(context, 1, (const char **)binaries, lengths,
                                          errcode_ret);
}
