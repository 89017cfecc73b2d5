/* The event of an enqueued command-buffer tells its type, owners and times, and calls back.
 * The cases are in lib/command_events.c, for each row of lib/commands.c that can be recorded.
 * Specification: OpenCL_API.html#cl_khr_command_buffer */
#include "lib/commands.h"

int main(void)
{
    recording_require();
    commands_check_events(RECORDED_COMMANDS);
    return poclu_done();
}
