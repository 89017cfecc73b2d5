/* Runs one program in this process, for a debugger: no fork, no time limit, no list. */
#include "runner.h"

int run_alone(const struct program *program)
{
    select_cases_of(program, 0);
    poclu_settings.detail = POCLU_ALL_DETAIL;
    int code = poclu_run_main(program->main, program->name);
    if (!poclu_cases_run && !selects_every_case(program))
        die("no case of %s matches", program->name);
    return code;
}
