/* A test with no runner above it prints its results and watches its own end. */
#include "internal.h"

static bool guarded, watched;

const char *const poclu_verdict_words[POCLU_VERDICTS] = {"ok",      "skip",  "FAIL",
                                                         "BLOCKED", "CRASH", "TIMEOUT"};

static void print_result(const struct poclu_news *news)
{
    FILE *out = news->verdict >= POCLU_FAIL ? stderr : stdout;
    fprintf(out, "%s%s%s\n", poclu_verdict_words[news->verdict], news->name[0] ? " " : "",
            news->name);
    if (news->message[0])
        fprintf(out, "  %s\n", news->message);
    fflush(out);
}

void poclu_post(const struct poclu_news *news)
{
    fflush(stdout);
    if (poclu_settings.post)
        poclu_settings.post(news);
    else if (news->topic == POCLU_RESULT)
        print_result(news);
}

void poclu_report_death(enum poclu_verdict verdict, const char *event)
{
    struct poclu_news news;
    poclu_explain(*poclu_record, verdict, event, poclu_settings.source, &news);
    memcpy(news.name, poclu_result.name, sizeof news.name);
    print_result(&news);
}

void poclu_note_crash(void)
{
    POCLU_STORE(poclu_record->crashed_elsewhere, !poclu_thread.in_flight);
}

/* Printing is not safe in a handler, but the process is lost anyway. */
static void on_crash(const char *event)
{
    poclu_note_crash();
    if (!watched)
        poclu_report_death(POCLU_CRASH, event);
}

static void on_exit_call(void)
{
    bool unfinished = poclu_settings.wrapped ? !poclu_record->main_returned
                                             : poclu_cases_seen && poclu_phase != POCLU_IN_TEARDOWN;
    if (unfinished || poclu_call_in_flight(poclu_record) != POCLU_ENTRY_COUNT ||
        !poclu_thread.number) {
        poclu_report_death(POCLU_CRASH, "exit()");
        _Exit(POCLU_EXIT_FAIL);
    }
}

static const char *environment(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

void poclu_guard_process(bool is_watched)
{
    if (guarded)
        return;
    guarded = true;
    watched = is_watched;
    poclu_catch_crashes(on_crash);
    if (!watched)
        atexit(on_exit_call);
}

void poclu_start_unattended(void)
{
    if (poclu_settings.post || guarded)
        return;
    /* A program with a main of its own has its own options too. */
    if (!poclu_settings.wrapped) {
        poclu_settings.driver = environment("POCLU_DRIVER");
        poclu_settings.device = environment("POCLU_DEVICE");
        poclu_settings.trace = environment("POCLU_TRACE") ? stderr : NULL;
    }
    poclu_guard_process(false);
}
