/* A program's life in its process, which may have run others and may outlive a failure. */
#include "internal.h"

#include <setjmp.h>

enum way_back { FIRST_ENTRY, TO_NEXT_CASE, TO_TEARDOWN };
static jmp_buf before_main;
bool poclu_process_is_used;

/* What the program made outside its cases is kept, since its static variables may point there. */
void poclu_try_to_go_on(bool skipped)
{
    bool in_case = poclu_record->phase == POCLU_LEFT;
    bool is_wanted = in_case ? poclu_settings.goes_on_after_failure
                             : skipped && poclu_settings.goes_on_after_skip;
    if (!is_wanted || poclu_thread_number() != 1 || poclu_call_in_flight(poclu_record))
        return;

    poclu_drop_scope(poclu_scope());
    if (!in_case)
        longjmp(before_main, TO_TEARDOWN);
    poclu_check_context();
    poclu_release_scope(poclu_scope());
    poclu_process_is_used = true;
    poclu_record->resume_at = poclu_record->cases_seen;
    poclu_record->cases_seen = 0;
    POCLU_STORE(poclu_record->phase, POCLU_IN_SETUP);
    longjmp(before_main, TO_NEXT_CASE);
}

static void call_main(int (*test_main)(int, char **), const char *name)
{
    char *argv[] = {(char *)name, NULL};
    int code = test_main(1, argv);

    /* A test in pocl's style ends with an exit code of its own. */
    if (poclu_record->phase != POCLU_IN_TEARDOWN && code == POCLU_EXIT_SKIP)
        poclu_skip("something that the device lacks");
    if (poclu_record->phase != POCLU_IN_TEARDOWN && code != POCLU_EXIT_PASS) {
        poclu_plain_program = code != POCLU_EXIT_BLOCKED;
        poclu_fail_with("", "main returned %d", code);
    }
}

int poclu_run_main(int (*test_main)(int, char **), const char *name)
{
    poclu_settings.wrapped = true;
    poclu_thread_number();
    poclu_start_unattended();
    if (setjmp(before_main) == TO_TEARDOWN) {
        poclu_forget_results();
        poclu_tear_down();
    } else {
        poclu_forget_results();
        call_main(test_main, name);
    }
    int code = poclu_done();
    POCLU_STORE(poclu_record->main_returned, true);
    return code;
}

void poclu_hand_over(void)
{
    poclu_forget_queue();
    poclu_forget_programs();
    poclu_process_is_used = true;
    POCLU_STORE(poclu_record->phase, POCLU_HANDED_OVER);
}

void poclu_reset(void)
{
    poclu_drop_objects(!poclu_is_abandoned());
    poclu_forget_contexts();
    poclu_forget_queue();
    poclu_forget_programs();
}
