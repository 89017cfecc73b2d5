/* The variables that several of poclu's files share. A file that only reads or resets one does not
 * link the code that fills it. */
#include "internal.h"

static struct poclu_record own_record;
struct poclu_record *poclu_record = &own_record;
struct poclu_settings poclu_settings = {.seed = POCLU_DEFAULT_SEED,
                                        .time_scale = 1,
                                        .level = POCLU_INVALID,
                                        .program_level = POCLU_VALID};
struct poclu_driver poclu_driver;
struct poclu_kept poclu_kept;

struct poclu_news poclu_result;
enum poclu_phase poclu_phase;
unsigned poclu_cases_seen, poclu_cases_run;
bool poclu_making_fixture, poclu_plain_program;

POCLU_THREAD_LOCAL struct poclu_thread poclu_thread;
POCLU_THREAD_LOCAL cl_int poclu_err;

unsigned poclu_thread_number(void)
{
    static unsigned threads;
    if (!poclu_thread.number)
        poclu_thread.number = POCLU_INCREMENT(threads) + 1;
    return poclu_thread.number;
}
