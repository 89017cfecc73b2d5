/* What hooks ask the real driver, and the answers that several of them give. */
#ifndef LIAR_FACTS_H
#define LIAR_FACTS_H

#include "liar.h"

/* The answer to a query, as a number; 0 if it fails. A handle comes as its address. */
cl_ulong device_fact(cl_device_id object, cl_uint name);
cl_ulong context_fact(cl_context object, cl_uint name);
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
#define ANSWER_BYTES(bytes, size) \
    liar_answer(bytes, size, param_value_size, param_value, param_value_size_ret)
#define ANSWER(type, value) ANSWER_BYTES(&(type){value}, sizeof(type))
#define ANSWER_TEXT(text) ANSWER_BYTES(text, strlen(text) + 1)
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

/* The strings of clCreateProgramWithSource as one, to be freed; NULL if they are not valid. */
char *joined_source(cl_uint count, const char **strings, const size_t *lengths);
/* The real driver's CL_PROGRAM_SOURCE, to be freed; NULL if there is none. */
char *source_of(cl_program program);
/* clCreateProgramWithSource with lines in front, and a clGetProgramInfo that hides them. */
cl_program create_with_preamble(const char *preamble, POCLU_PARAMETERS_clCreateProgramWithSource);
cl_int hide_preamble(POCLU_PARAMETERS_clGetProgramInfo);

/* Each entry point that takes a wait list and returns a status, and whether the call blocks. */
#define EACH_ENQUEUE(X)                         \
    X(clEnqueueReadBuffer, blocking_read)       \
    X(clEnqueueWriteBuffer, blocking_write)     \
    X(clEnqueueReadBufferRect, blocking_read)   \
    X(clEnqueueWriteBufferRect, blocking_write) \
    X(clEnqueueReadImage, blocking_read)        \
    X(clEnqueueWriteImage, blocking_write)      \
    X(clEnqueueSVMMemcpy, blocking_copy)        \
    X(clEnqueueSVMMap, blocking_map)            \
    X(clEnqueueCopyBuffer, false)               \
    X(clEnqueueCopyBufferRect, false)           \
    X(clEnqueueFillBuffer, false)               \
    X(clEnqueueCopyImage, false)                \
    X(clEnqueueCopyImageToBuffer, false)        \
    X(clEnqueueCopyBufferToImage, false)        \
    X(clEnqueueFillImage, false)                \
    X(clEnqueueUnmapMemObject, false)           \
    X(clEnqueueMigrateMemObjects, false)        \
    X(clEnqueueNDRangeKernel, false)            \
    X(clEnqueueTask, false)                     \
    X(clEnqueueNativeKernel, false)             \
    X(clEnqueueMarkerWithWaitList, false)       \
    X(clEnqueueBarrierWithWaitList, false)      \
    X(clEnqueueSVMFree, false)                  \
    X(clEnqueueSVMMemFill, false)               \
    X(clEnqueueSVMUnmap, false)                 \
    X(clEnqueueSVMMigrateMem, false)

/* A valid wait list and one more event, in memory to be freed; NULL if the list is not valid. */
cl_event *wait_list_with(cl_event extra, cl_uint count, const cl_event *list);

#endif
