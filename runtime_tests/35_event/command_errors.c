/* Each buffer command, marker and barrier refuses a bad wait list and another context's objects. */
#include "lib/commands.h"

int main(void)
{
    commands_check_errors(BUFFER_COMMANDS);
    return poclu_done();
}
