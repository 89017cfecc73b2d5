/* A failed event terminates each buffer command, marker and barrier that waits for it.
 * The cases are defined in runtime_tests/lib/command_errors.c. */
#include "lib/commands.h"

int main(void)
{
    commands_check_failure(BUFFER_COMMANDS);
    return poclu_done();
}
