/* What hooks ask the real driver, and the answers that several of them give. */
#ifndef LIAR_FACTS_H
#define LIAR_FACTS_H

#include "liar.h"
#include "../../tools/answer.h"

/* The answer to a query, as a number; 0 if it fails. A handle comes as its address. */
cl_ulong device_fact(cl_device_id object, cl_uint name);
cl_ulong queue_fact(cl_command_queue object, cl_uint name);
cl_ulong mem_fact(cl_mem object, cl_uint name);
cl_ulong image_fact(cl_mem object, cl_uint name);
cl_ulong program_fact(cl_program object, cl_uint name);
cl_ulong kernel_fact(cl_kernel object, cl_uint name);
cl_ulong event_fact(cl_event object, cl_uint name);
#define HANDLE(type, fact) ((type)(uintptr_t)(fact))

cl_int event_status(cl_event event);
bool is_from_source(cl_program program);
bool has_option(const char *options, const char *option);

/* These are for a hook's body, and use its parameters. */
#define WAITS num_events_in_wait_list, event_wait_list, event
#define REFUSE(code) liar_refuse(code, errcode_ret)

void *liar_refuse(cl_int code, cl_int *errcode_ret);
void liar_sleep(unsigned long microseconds);
/* Appends a line to the file that LIAR_NOTES names, if any. */
void liar_note(const char *line);

/* Answers a query for extensions or features, as text or with versions, without the names that
 * contain one of the hidden words, and with one more extension unless that is NULL. */
cl_int answer_names(cl_device_id device, cl_device_info param_name, const char *const *hidden,
                    const char *added, size_t param_value_size, void *param_value,
                    size_t *param_value_size_ret);

#endif
