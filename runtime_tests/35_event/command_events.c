/* The event of each buffer command, marker and barrier describes it, times it and calls back. */
#include "lib/commands.h"

int main(void)
{
    commands_check_events(BUFFER_COMMANDS);
    return poclu_done();
}
