/* What the tests of cl_khr_command_buffer share. The call layer adapts calls to its revision. */
#ifndef COMMAND_BUFFERS_H
#define COMMAND_BUFFERS_H

#include "poclu_extensions.h"

/* For CASE_IF: whether the device has command-buffers, of revision 0.9.patch or later. */
bool recording_since(int patch);
/* For CASE_IF: whether a queue with just these properties can run a command-buffer. */
bool recording_allows(cl_command_queue_properties properties);
/* Skips the program unless a plain queue can run a command-buffer. */
void recording_require(void);
bool recording_has_capability(cl_bitfield capability, const char *what);
/* An empty command-buffer, with these CL_COMMAND_BUFFER_FLAGS_KHR. */
cl_command_buffer_khr recording_new(cl_command_queue queue, cl_bitfield flags);
/* Enqueues a finalized command-buffer on the queue that it was made for, and waits. */
void recording_run(cl_command_buffer_khr commands, cl_command_queue queue);

/* The last arguments of a clCommand*KHR call that has no sync-points. */
#define NO_SYNC 0, NULL, NULL, NULL

#endif
