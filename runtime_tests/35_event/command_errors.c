/* Each buffer command, marker and barrier refuses a bad wait list and another context's objects. */
#include "lib/commands.h"

int main(void)
{
    /* What a refused command leaves behind may show only when the process exits. */
    poclu_abandon_process();
    commands_check_errors(BUFFER_COMMANDS);
    return poclu_done();
}
