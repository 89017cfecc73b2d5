/* An enqueued command-buffer waits for its wait list and its queue, and holds back what follows.
 * The cases are in lib/command_waiting.c, for each row of lib/commands.c that can be recorded.
 * Specification: OpenCL_API.html#cl_khr_command_buffer */
#include "lib/commands.h"

int main(void)
{
    recording_require();
    commands_check_waiting(RECORDED_COMMANDS);
    return poclu_done();
}
