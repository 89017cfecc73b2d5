/* Image commands keep the rules of all commands: events, wait lists, blocking, errors, failure. */
#include "lib/commands.h"

int main(void)
{
    REQUIRE(poclu_device_number(CL_DEVICE_IMAGE_SUPPORT), "images");
    commands_check_events(IMAGE_COMMANDS);
    commands_check_waiting(IMAGE_COMMANDS);
    commands_check_errors(IMAGE_COMMANDS);
    commands_check_failure(IMAGE_COMMANDS);
    return poclu_done();
}
