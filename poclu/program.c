/* A program's life in its process, which may have run others and may run more. */
#include "internal.h"

#include <setjmp.h>

enum way_in { FIRST_PASS, NEXT_CASE, TEARDOWN };
static jmp_buf before_main;
static bool can_jump;

int main(int argc, char **argv);

static void call_main(int (*test_main)(int, char **), const char *name)
{
    char *argv[] = {(char *)name, NULL};
    int code = test_main(1, argv);

    /* A test in pocl's style ends with an exit code of its own. */
    if (poclu_phase != POCLU_IN_TEARDOWN && code == POCLU_EXIT_SKIP)
        poclu_skip("something that the device lacks");
    if (poclu_phase != POCLU_IN_TEARDOWN && code != POCLU_EXIT_PASS) {
        poclu_plain_program = code != POCLU_EXIT_BLOCKED;
        poclu_fail_with("", "main returned %d", code);
    }
}

/* What the program made outside its cases is kept, since its static variables may point there. */
static int run_passes(int (*test_main)(int, char **), const char *name)
{
    static enum poclu_level level;
    level = poclu_settings.program_level;
    can_jump = true;
    if (setjmp(before_main) == TEARDOWN) {
        poclu_start_main(false);
        poclu_tear_down();
    } else {
        poclu_settings.program_level = level;
        poclu_start_main(false);
        call_main(test_main, name);
    }
    return poclu_done();
}

void poclu_enter_main_again(bool for_teardown)
{
    if (can_jump)
        longjmp(before_main, for_teardown ? TEARDOWN : NEXT_CASE);
    exit(run_passes(main, "test"));
}

int poclu_run_main(int (*test_main)(int, char **), const char *name)
{
    poclu_settings.wrapped = true;
    poclu_thread_number();
    poclu_clean_host_state();
    poclu_start_unattended();
    poclu_start_main(true);
    int code = run_passes(test_main, name);

    POCLU_STORE(poclu_record->main_returned, true);
    poclu_result.topic = POCLU_MAIN_RETURNED;
    poclu_result.next = poclu_settings.hands_over ? POCLU_GOES_ON : POCLU_ENDS_PROCESS;
    poclu_post(&poclu_result);
    return code;
}

void poclu_hand_over(void)
{
    poclu_kept.queue = NULL;
    poclu_kept.programs = NULL;
    poclu_settings.process_is_used = true;
}

void poclu_reset(void)
{
    poclu_drop_objects(poclu_context_works());
    poclu_kept = (struct poclu_kept){0};
}
