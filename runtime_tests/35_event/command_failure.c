/* A failed event terminates each buffer command, marker and barrier that waits for it. */
#include "lib/commands.h"

int main(void)
{
    commands_check_failure(BUFFER_COMMANDS);
    return poclu_done();
}
