/* A test with no runner above it prints its results and watches its own end. */
#include "internal.h"

#include <signal.h>

static bool guarded;

const char *const poclu_verdict_words[POCLU_VERDICTS] = {"ok",      "skip",  "FAIL",
                                                         "BLOCKED", "CRASH", "TIMEOUT"};

void poclu_print_result(enum poclu_verdict verdict, const char *name, const char *message)
{
    FILE *out = verdict >= POCLU_FAIL ? stderr : stdout;
    fprintf(out, "%s%s%s\n", poclu_verdict_words[verdict], name[0] ? " " : "", name);
    if (message[0])
        fprintf(out, "  %s\n", message);
    fflush(out);
}

static void report_death(const char *event)
{
    static char symptom[POCLU_TEXT_SIZE], message[POCLU_TEXT_SIZE];
    poclu_explain(poclu_record, event, symptom, message);
    poclu_print_result(POCLU_CRASH, poclu_record->name, message);
}

/* Printing is not safe in a handler, but the process is lost anyway. */
static void on_crash(int number)
{
    report_death(poclu_signal_name(number));
    raise(number);
}

static void on_exit_call(void)
{
    const struct poclu_record *record = poclu_record;
    bool unfinished = poclu_settings.wrapped
                          ? !record->main_returned
                          : record->cases_seen && record->phase != POCLU_IN_TEARDOWN;
    if (unfinished || poclu_call_in_flight(record) || !poclu_thread.number) {
        report_death("exit()");
        poclu_exit_now(POCLU_EXIT_FAIL);
    }
}

static const char *environment(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

void poclu_guard_process(void)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
    const struct sigaction once = {.sa_handler = on_crash, .sa_flags = SA_RESETHAND};
    if (guarded)
        return;
    guarded = true;
    for (size_t i = 0; i < POCLU_COUNT(crashes); i++)
        sigaction(crashes[i], &once, NULL);
    atexit(on_exit_call);
}

void poclu_start_unattended(void)
{
    if (poclu_settings.attended || guarded)
        return;
    /* A program with a main of its own has its own options too. */
    if (!poclu_settings.wrapped) {
        poclu_settings.driver = environment("POCLU_DRIVER");
        poclu_settings.device = environment("POCLU_DEVICE");
        poclu_settings.trace = environment("POCLU_TRACE") ? stderr : NULL;
    }
    poclu_guard_process();
}
