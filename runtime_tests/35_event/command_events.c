/* The event of each buffer command, marker and barrier has the right type, times and callbacks.
 * The cases are defined in runtime_tests/lib/command_events.c. */
#include "lib/commands.h"

int main(void)
{
    commands_check_events(BUFFER_COMMANDS);
    return poclu_done();
}
