/* A program's way through its cases. */
#include "internal.h"

static struct poclu_call_site case_site;
static unsigned scope, leavers, proofs, verdicts[POCLU_VERDICTS];
static bool has_valid_part, abandons, has_abandoned;
static char unmet_need[POCLU_NAME_SIZE], program_covers[sizeof poclu_result.covers];

unsigned poclu_scope(void)
{
    return POCLU_LOAD(scope);
}

void poclu_prove(enum poclu_proof proof)
{
    if (!(POCLU_LOAD(proofs) & proof))
        __atomic_fetch_or(&proofs, proof, __ATOMIC_ACQ_REL);
}

void poclu_demand_comparison(void)
{
    __atomic_fetch_and(&proofs, ~(unsigned)POCLU_BY_HELPER, __ATOMIC_ACQ_REL);
}

void poclu_count_check(void)
{
    poclu_prove(POCLU_BY_VALUE);
}

static void begin(enum poclu_phase phase, const char *name)
{
    poclu_start_result(name);
    poclu_phase = phase;
    POCLU_STORE(scope, phase == POCLU_IN_CASE ? poclu_cases_seen : 0);
    has_valid_part = abandons = false;
    unmet_need[0] = 0;
    strcpy(poclu_result.covers, program_covers);
    if (phase != POCLU_IN_SETUP)
        poclu_post(&poclu_result);
}

void poclu_start_main(bool is_first_pass)
{
    if (is_first_pass) {
        memset(verdicts, 0, sizeof verdicts);
        poclu_cases_run = 0;
        has_abandoned = false;
        *poclu_record = (struct poclu_record){.epoch = poclu_record->epoch};
    }
    poclu_cases_seen = leavers = proofs = 0;
    poclu_making_fixture = poclu_plain_program = false;
    poclu_thread = (struct poclu_thread){.number = poclu_thread.number};
    poclu_record->own_line = poclu_settings.main_line;
    program_covers[0] = 0;
    begin(POCLU_IN_SETUP, "");
}

static int exit_code(void)
{
    if (verdicts[POCLU_FAIL] || verdicts[POCLU_CRASH] || verdicts[POCLU_TIMEOUT])
        return POCLU_EXIT_FAIL;
    if (verdicts[POCLU_BLOCKED])
        return POCLU_EXIT_BLOCKED;
    return verdicts[POCLU_PASS] ? POCLU_EXIT_PASS : POCLU_EXIT_SKIP;
}

static POCLU_NORETURN void end_process(int code)
{
    if (poclu_settings.leave)
        poclu_settings.leave(code);
    _Exit(code);
}

static bool driver_has_failed(void)
{
    return poclu_result.verdict >= POCLU_FAIL && !(poclu_result.flags & POCLU_NOT_RUN);
}

/* A case that --level ends before it has checked any valid use has no result. */
static void post(enum poclu_next next)
{
    const bool passed = poclu_result.verdict == POCLU_PASS;
    if (passed && has_valid_part)
        poclu_result.level = poclu_settings.program_level;
    if (passed && poclu_result.level > poclu_settings.level && next == POCLU_GOES_ON)
        return;
    poclu_settings.hands_over &= !driver_has_failed();
    verdicts[poclu_result.verdict]++;
    poclu_result.next = next;
    poclu_post_result();
}

/* Of several threads that fail at once, the first reports and ends the process. It may fail again
 * while it clears up. */
static void wait_unless_first_to_leave(void)
{
    if (poclu_thread.is_leaving)
        _Exit(POCLU_EXIT_FAIL);
    poclu_thread.is_leaving = true;
    if (POCLU_INCREMENT(leavers) > 0)
        for (;;)
            poclu_sleep(1);
}

/* Where no new process can follow, the next case at least gets new contexts. */
static void abandon_contexts(void)
{
    has_abandoned = true;
    poclu_reset();
    has_abandoned = false;
}

static POCLU_NORETURN void leave_process(bool in_case)
{
    const bool is_skip = poclu_result.verdict < POCLU_FAIL;
    post(in_case ? POCLU_ENDS_PROCESS : POCLU_ENDS_PROGRAM);
    if (strcmp(poclu_result.symptom, POCLU_NO_DEVICE) == 0)
        end_process(POCLU_EXIT_USAGE);
    /* With no runner the later cases are lost, so this must not look like a pass. */
    end_process(is_skip && in_case && exit_code() != POCLU_EXIT_FAIL ? POCLU_EXIT_BLOCKED
                                                                     : exit_code());
}

void poclu_leave_failed(void)
{
    wait_unless_first_to_leave();
    const bool in_case = poclu_phase == POCLU_IN_CASE && !poclu_making_fixture;
    const bool is_harmless = !driver_has_failed() && !(abandons && poclu_settings.post);
    const bool can_go_on = poclu_thread_number() == 1 && !poclu_thread.in_flight &&
                           poclu_phase != POCLU_IN_TEARDOWN &&
                           (in_case || (!poclu_making_fixture && poclu_settings.wrapped));
    if (!can_go_on || !(is_harmless || (in_case && poclu_settings.goes_on_after_failure)))
        leave_process(in_case);

    /* A crash in the clean-up belongs to this case, unless it would hide the case's own failure. */
    const bool posts_first = driver_has_failed();
    if (posts_first)
        post(POCLU_GOES_ON);
    if (abandons)
        abandon_contexts();
    else if (in_case)
        poclu_drop_scope(poclu_scope());
    if (!posts_first)
        post(POCLU_GOES_ON);
    poclu_settings.resume_after = poclu_cases_seen;
    poclu_enter_main_again(!in_case);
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
    const bool needs_process =
        abandons && poclu_settings.post && !poclu_settings.goes_on_after_failure;
    if (needs_process)
        leave_process(true);
    post(POCLU_GOES_ON);
    has_abandoned |= abandons;
    if (abandons && poclu_settings.goes_on_after_failure) {
        abandon_contexts();
        poclu_settings.resume_after = poclu_cases_seen;
        poclu_enter_main_again(false);
    }
    begin(POCLU_IN_SETUP, "");
}

bool poclu_case_open(const char *file, int line, bool is_unconditional, const char *format, ...)
{
    poclu_at(file, line);
    poclu_start_unattended();
    if (poclu_phase == POCLU_IN_CASE)
        poclu_fail_with("", "a case starts inside another, or after a break out of one");
    if (poclu_result.verdict != POCLU_PASS)
        poclu_leave_failed();
    if (poclu_cases_seen++ < poclu_settings.resume_after)
        return false;

    char name[POCLU_NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    if (!is_valid_name(name))
        poclu_fail_with("", "'%s' cannot be the name of a case", name);
    if ((poclu_settings.wants_case && !poclu_settings.wants_case(name)) ||
        poclu_settings.program_level > poclu_settings.level)
        return false;

    poclu_cases_run++;
    case_site = poclu_thread.here;
    begin(POCLU_IN_CASE, name);
    if (poclu_settings.trace)
        fprintf(poclu_settings.trace, "case %s\n", name);
    return !is_unconditional || poclu_case_runs(NULL);
}

bool poclu_case_runs(const char *skip_reason)
{
    POCLU_STORE(proofs, 0);
    poclu_loosen_subject();
    if (poclu_settings.skips_case && poclu_settings.skips_case(poclu_result.name))
        skip_reason = "the list of known failures says to skip it";
    if (skip_reason) {
        poclu_result.verdict = POCLU_SKIP;
        poclu_append(poclu_result.message, POCLU_TEXT_SIZE, "%s", skip_reason);
        poclu_release_scope(poclu_scope());
        close_case();
    }
    return !skip_reason;
}

bool poclu_case_end(void)
{
    poclu_at(case_site.file, case_site.line);
    if (!POCLU_LOAD(proofs) && poclu_result.verdict == POCLU_PASS)
        poclu_report(POCLU_HERE, "", "the case checks nothing");
    poclu_trying("to clean up after the case");
    if (!abandons)
        poclu_release_scope(poclu_scope());
    close_case();
    return false;
}

int poclu_done(void)
{
    if (poclu_phase == POCLU_IN_TEARDOWN)
        return exit_code();
    if (poclu_phase == POCLU_IN_CASE)
        poclu_fail_with("", "the test ended inside a case");
    if (!poclu_cases_seen && !POCLU_LOAD(proofs) && poclu_result.verdict == POCLU_PASS) {
        poclu_plain_program = true;
        poclu_report(POCLU_HERE, "", "the test checks nothing");
    }
    if (poclu_result.verdict != POCLU_PASS)
        poclu_leave_failed();
    if (!poclu_cases_seen)
        post(POCLU_GOES_ON);

    poclu_tear_down();
    return exit_code();
}

void poclu_tear_down(void)
{
    begin(POCLU_IN_TEARDOWN, POCLU_TEARDOWN);
    if (!has_abandoned)
        poclu_release_scope(0);
    if (!has_abandoned && !poclu_settings.hands_over)
        poclu_release_scope(POCLU_PROCESS_SCOPE);
}

void poclu_abandon_process(void)
{
    poclu_settings.hands_over = false;
    abandons = poclu_phase != POCLU_IN_SETUP;
    if (!abandons && poclu_settings.process_is_used) {
        poclu_result.topic = POCLU_WANTS_OWN_PROCESS;
        poclu_post(&poclu_result);
        end_process(POCLU_EXIT_SKIP);
    }
}

bool poclu_context_works(void)
{
    return !abandons && !has_abandoned;
}

void poclu_invalid_use(void)
{
    if (poclu_thread_number() != 1 || poclu_result.level == POCLU_INVALID)
        return;
    if (poclu_result.verdict == POCLU_PASS) {
        has_valid_part = poclu_phase == POCLU_IN_CASE && POCLU_LOAD(proofs) & POCLU_BY_VALUE;
        POCLU_STORE(poclu_record->level, poclu_result.level = POCLU_INVALID);
    }
    if (poclu_phase != POCLU_IN_CASE)
        poclu_settings.program_level = POCLU_INVALID;
    if (poclu_settings.level < POCLU_INVALID && !poclu_thread.in_flight) {
        poclu_result.flags |= POCLU_PARTIAL;
        poclu_leave_failed();
    }
}

void poclu_covers(const char *extension)
{
    char *list = poclu_phase == POCLU_IN_CASE ? poclu_result.covers : program_covers;
    if (!poclu_has_word(list, extension))
        poclu_append(list, sizeof program_covers, "%s ", extension);
    if (poclu_phase != POCLU_IN_CASE)
        strcpy(poclu_result.covers, program_covers);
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
