/* Each buffer command, marker and barrier runs after all that it must wait for, and no sooner.
 * The cases are defined in runtime_tests/lib/command_waiting.c. */
#include "lib/commands.h"

int main(void)
{
    commands_check_waiting(BUFFER_COMMANDS);
    return poclu_done();
}
