/* A program's way through its cases, and the one way in which it fails. */
#include "internal.h"

static struct poclu_record own_record;
struct poclu_record *poclu_record = &own_record;
struct poclu_settings poclu_settings = {.seed = POCLU_DEFAULT_SEED, .time_scale = 1};
bool poclu_making_fixture, poclu_plain_program;

/* The result that is being made: a case's, or outside a case the program's. */
static struct {
    enum poclu_verdict verdict;
    struct poclu_call_site site;
    double start;
    bool abandon;
    char symptom[POCLU_NAME_SIZE], message[POCLU_TEXT_SIZE], notes[POCLU_TEXT_SIZE / 2];
} current;

static unsigned scope, leavers, verdicts[POCLU_VERDICTS];
static bool checked, abandoned;
static char unmet_need[POCLU_NAME_SIZE];

unsigned poclu_scope(void)
{
    return POCLU_LOAD(scope);
}

void poclu_count_check(void)
{
    POCLU_STORE(checked, true);
}

static void start_result(const char *name)
{
    current.verdict = POCLU_PASS;
    current.start = poclu_now();
    current.abandon = false;
    current.symptom[0] = current.message[0] = current.notes[0] = poclu_record->trying[0] = 0;
    snprintf(poclu_record->name, POCLU_NAME_SIZE, "%s", name);
    POCLU_STORE(poclu_record->progress, 0);
    POCLU_INCREMENT(poclu_record->epoch);
    poclu_reseed(name);
}

static void post_result(void)
{
    struct poclu_record *record = poclu_record;
    if (current.notes[0])
        poclu_append(current.message, sizeof current.message, "%s%s",
                     current.message[0] ? "\n" : "", current.notes);
    verdicts[current.verdict]++;
    fflush(stdout);
    if (!poclu_settings.attended) {
        poclu_print_result(current.verdict, record->name, current.message);
        return;
    }

    const char *strings[] = {record->name, current.symptom, current.message};
    struct poclu_posted posted = {current.verdict, sizeof posted, record->cases_seen,
                                  poclu_now() - current.start};
    char *start = record->log + record->log_size;
    for (size_t i = 0; i < POCLU_COUNT(strings); i++) {
        size_t size = strlen(strings[i]) + 1;
        memcpy(start + posted.size, strings[i], size);
        posted.size += (unsigned)size;
    }
    memcpy(start, &posted, sizeof posted);
    POCLU_STORE(record->log_size, record->log_size + posted.size);
}

static int exit_code(void)
{
    if (verdicts[POCLU_FAIL])
        return POCLU_EXIT_FAIL;
    if (verdicts[POCLU_BLOCKED])
        return POCLU_EXIT_BLOCKED;
    return verdicts[POCLU_PASS] ? POCLU_EXIT_PASS : POCLU_EXIT_SKIP;
}

static bool log_is_full(void)
{
    return poclu_record->log_size > sizeof poclu_record->log - 3 * POCLU_TEXT_SIZE;
}

static POCLU_NORETURN void end_process(void)
{
    int code = strcmp(current.symptom, POCLU_NO_DEVICE) == 0 ? POCLU_EXIT_USAGE : exit_code();
    if (poclu_settings.leave)
        poclu_settings.leave(code);
    poclu_exit_now(code);
}

static POCLU_NORETURN void go_on_in_new_process(void)
{
    POCLU_STORE(poclu_record->phase, POCLU_LEFT);
    end_process();
}

/* Of several threads that fail at once, the first reports and ends the process. It may fail again
 * while it tries to save the process. */
static void wait_unless_first_to_leave(void)
{
    if (poclu_thread.is_leaving)
        poclu_exit_now(POCLU_EXIT_FAIL);
    poclu_thread.is_leaving = true;
    if (POCLU_INCREMENT(leavers) > 0)
        for (;;)
            poclu_sleep(1);
}

void poclu_report(const char *file, int line, const char *symptom, const char *message)
{
    bool in_subject = poclu_record->phase != POCLU_IN_SETUP || poclu_plain_program;
    if (!file) {
        file = poclu_thread.here.file;
        line = poclu_thread.here.line;
    }
    poclu_lock();
    if (current.verdict < POCLU_FAIL) {
        bool blocked = !in_subject || poclu_thread.setup_depth || poclu_making_fixture;
        current.verdict = blocked ? POCLU_BLOCKED : POCLU_FAIL;
        snprintf(current.symptom, sizeof current.symptom, "%s", symptom);
        if (file && strcmp(symptom, POCLU_NO_DEVICE) != 0)
            poclu_append(current.message, sizeof current.message, "%s:%d: ", file, line);
        poclu_append(current.message, sizeof current.message - sizeof poclu_record->trying - 16,
                     "%s", message);
        if (poclu_record->trying[0])
            poclu_append(current.message, sizeof current.message, "\nwhile trying %s",
                         poclu_record->trying);
    }
    poclu_unlock();
}

void poclu_leave_failed(void)
{
    wait_unless_first_to_leave();
    post_result();
    bool resumable = poclu_record->phase == POCLU_IN_CASE && !poclu_making_fixture;
    POCLU_STORE(poclu_record->phase, resumable ? POCLU_LEFT : POCLU_LEFT_FOR_GOOD);
    if (!current.abandon && !log_is_full())
        poclu_try_to_go_on(current.verdict == POCLU_SKIP);
    end_process();
}

#define REPORT_FORMATTED(file, line, symptom, format)          \
    do {                                                       \
        char message[POCLU_TEXT_SIZE];                         \
        va_list arguments;                                     \
        va_start(arguments, format);                           \
        vsnprintf(message, sizeof message, format, arguments); \
        va_end(arguments);                                     \
        poclu_report(file, line, symptom, message);            \
    } while (0)

void poclu_flag_at(const char *file, int line, const char *format, ...)
{
    REPORT_FORMATTED(file, line, "", format);
}

void poclu_fail_at(const char *file, int line, const char *format, ...)
{
    REPORT_FORMATTED(file, line, "", format);
    poclu_leave_failed();
}

void poclu_block(const char *format, ...)
{
    POCLU_SETUP_BEGIN();
    REPORT_FORMATTED(NULL, 0, "", format);
    poclu_leave_failed();
}

void poclu_fail_with(const char *symptom, const char *format, ...)
{
    REPORT_FORMATTED(NULL, 0, symptom, format);
    poclu_leave_failed();
}

static void set_skipped(const char *prefix, const char *reason)
{
    if (current.verdict != POCLU_PASS)
        return;
    current.verdict = POCLU_SKIP;
    poclu_append(current.message, sizeof current.message, "%s%s", prefix, reason);
}

void poclu_skip(const char *missing)
{
    set_skipped("needs ", missing);
    poclu_leave_failed();
}

static bool is_valid_name(const char *name)
{
    for (const char *c = name; *c; c++)
        if (*c <= ' ' || *c > '~' || strchr(",#=>:", *c))
            return false;
    return name[0] && strlen(name) < POCLU_NAME_SIZE - 1 && strcmp(name, POCLU_TEARDOWN) != 0;
}

static void close_case(void)
{
    post_result();
    POCLU_STORE(scope, 0);
    POCLU_STORE(poclu_record->phase, POCLU_IN_SETUP);
    /* A new process is also how the log gets emptied. */
    if (poclu_settings.attended && (current.abandon || log_is_full()))
        go_on_in_new_process();
    abandoned |= current.abandon;
    start_result("");
}

bool poclu_case_open(const char *file, int line, bool is_unconditional, const char *format, ...)
{
    char name[POCLU_NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);

    poclu_at(file, line);
    poclu_start_unattended();
    if (poclu_record->phase == POCLU_IN_CASE)
        poclu_fail_with("", "case %s starts inside another, or after a break out of one", name);
    if (!is_valid_name(name))
        poclu_fail_with("", "'%s' cannot be the name of a case", name);
    if (current.verdict != POCLU_PASS)
        poclu_leave_failed();
    bool wanted = !poclu_settings.wants_case || poclu_settings.wants_case(name);
    if (poclu_record->cases_seen++ < poclu_record->resume_at || !wanted)
        return false;

    start_result(name);
    unmet_need[0] = 0;
    poclu_record->cases_run++;
    POCLU_STORE(scope, poclu_record->cases_seen);
    POCLU_STORE(poclu_record->phase, POCLU_IN_CASE);
    current.site = poclu_thread.here;
    if (poclu_settings.trace)
        fprintf(poclu_settings.trace, "case %s\n", name);
    return !is_unconditional || poclu_case_runs(NULL);
}

bool poclu_case_runs(const char *skip_reason)
{
    int listed =
        poclu_settings.listed_as ? poclu_settings.listed_as(poclu_record->name) : POCLU_PASS;
    poclu_settings.expects_failure = listed == POCLU_FAIL || listed == POCLU_FLAKE;
    POCLU_STORE(checked, false);
    if (listed == POCLU_SKIP)
        skip_reason = "the list of known failures says to skip it";
    if (skip_reason) {
        set_skipped("", skip_reason);
        poclu_release_scope(poclu_scope());
        close_case();
    }
    return !skip_reason;
}

bool poclu_case_end(void)
{
    poclu_at(current.site.file, current.site.line);
    if (!POCLU_LOAD(checked))
        poclu_report(POCLU_HERE, "", "the case checks nothing");
    snprintf(poclu_record->trying, sizeof poclu_record->trying, "to clean up after the case");
    if (!current.abandon)
        poclu_release_scope(poclu_scope());
    close_case();
    return false;
}

int poclu_done(void)
{
    if (poclu_record->phase == POCLU_IN_TEARDOWN)
        return exit_code();
    if (poclu_record->phase == POCLU_IN_CASE)
        poclu_fail_with("", "the test ended inside a case");
    if (!poclu_record->cases_seen && !POCLU_LOAD(checked)) {
        poclu_plain_program = true;
        poclu_report(POCLU_HERE, "", "the test checks nothing");
    }
    if (current.verdict != POCLU_PASS)
        poclu_leave_failed();
    if (!poclu_record->cases_seen)
        post_result();

    poclu_tear_down();
    return exit_code();
}

void poclu_tear_down(void)
{
    start_result(POCLU_TEARDOWN);
    POCLU_STORE(poclu_record->phase, POCLU_IN_TEARDOWN);
    if (!abandoned)
        poclu_release_scope(0);
    if (!abandoned && !poclu_settings.hands_over)
        poclu_release_scope(POCLU_PROCESS_SCOPE);
}

void poclu_forget_results(void)
{
    memset(verdicts, 0, sizeof verdicts);
    scope = leavers = 0;
    checked = abandoned = poclu_making_fixture = poclu_plain_program = false;
    poclu_thread = (struct poclu_thread){.number = poclu_thread.number};
    start_result("");
}

void poclu_abandon_process(void)
{
    if (poclu_record->phase == POCLU_IN_SETUP && poclu_process_is_used)
        go_on_in_new_process();
    current.abandon = poclu_record->phase != POCLU_IN_SETUP;
}

bool poclu_is_abandoned(void)
{
    return current.abandon;
}

void poclu_invalid_use(void)
{
}

void poclu_covers(const char *extension)
{
    (void)extension;
}

void poclu_symptom(const char *format, ...)
{
    (void)format;
}

bool poclu_needs(bool supported, const char *what)
{
    if (!supported && poclu_thread_number() == 1)
        snprintf(unmet_need, sizeof unmet_need, "%s", what);
    return supported;
}

const char *poclu_unmet_need(const char *expression)
{
    return poclu_format("needs %s", unmet_need[0] ? unmet_need : expression);
}

void poclu_trying(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    poclu_lock();
    vsnprintf(poclu_record->trying, sizeof poclu_record->trying, format, arguments);
    poclu_unlock();
    va_end(arguments);
}

void poclu_note(const char *format, ...)
{
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    poclu_append(current.notes, sizeof current.notes, "%s%s", current.notes[0] ? "\n" : "", line);
}

void poclu_progress(cl_ulong done, cl_ulong total)
{
    POCLU_STORE(poclu_record->progress, (unsigned)(1e6 * (double)done / (double)(total + !total)));
    POCLU_INCREMENT(poclu_record->epoch);
}

cl_ulong poclu_inputs(void)
{
    return poclu_settings.inputs;
}
