/* Image commands follow the rules of all commands for events, wait lists, blocking and errors.
 * A case is named RULE.COMMAND. The rules are in runtime_tests/lib/command_*.c, and the commands
 * are the rows of runtime_tests/lib/commands.c. */
#include "lib/commands.h"

int main(void)
{
    /* A driver may keep half of a refused command, and crash on it when the process exits. */
    poclu_abandon_process();
    REQUIRE(poclu_device_number(CL_DEVICE_IMAGE_SUPPORT), "images");
    commands_check_events(IMAGE_COMMANDS);
    commands_check_waiting(IMAGE_COMMANDS);
    commands_check_errors(IMAGE_COMMANDS);
    commands_check_failure(IMAGE_COMMANDS);
    return poclu_done();
}
