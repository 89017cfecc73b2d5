/* Gross faults, for the tests of the runner: what half a driver does to the process. */
#include "liar.h"

#include <pthread.h>
#include <signal.h>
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
    {"flood", flood},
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
