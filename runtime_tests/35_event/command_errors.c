/* Each buffer command, marker and barrier refuses an invalid wait list or context.
 * The cases are defined in runtime_tests/lib/command_errors.c. */
#include "lib/commands.h"

int main(void)
{
    /* What a refused command leaves behind may show only when the process exits. */
    poclu_abandon_process();
    commands_check_errors(BUFFER_COMMANDS);
    return poclu_done();
}
