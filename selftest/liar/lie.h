/*
 * The shapes of a lie. Each lie breaks one rule, one step away from the plain call, and stands in
 * lies/STAGE.c or lies/STAGE-TOPIC.c under a comment that names the rule.
 *
 * selftest/mutation.sh reads these files. A lie's name is the first argument of a macro at the
 * start of a line. "Needs WORD." in its comment names a feature from features.c. If the second
 * argument is a built-in function's name in quotes, the cases named after it run first.
 */
#ifndef LIAR_LIE_H
#define LIAR_LIE_H

#include "facts.h"

void note_lie(void);

/* Returns its argument, and if that is true notes that the lie was told. A lie that escapes
 * without being told is one that no test came near. */
static inline bool lying(bool now)
{
    if (now)
        note_lie();
    return now;
}

/* Declares `call`, which counts from 1, for the conditions of the shapes below. */
#define COUNT_CALL                                                   \
    static unsigned calls;                                           \
    unsigned call = __atomic_add_fetch(&calls, 1, __ATOMIC_RELAXED); \
    (void)call

/* Returns a value instead of calling the driver. */
#define RETURNS(name, entry, when, value) \
    HOOK(name, entry)                     \
    {                                     \
        COUNT_CALL;                       \
        if (lying(when))                  \
            return value;                 \
        return PASS_ON(entry);            \
    }

/* Enqueues a marker in the command's place. */
#define DROPS(name, entry, when) \
    RETURNS(name, entry, when, real.clEnqueueMarkerWithWaitList(command_queue, WAITS))

/* Runs statements, which mostly change parameters, and then calls the driver. */
#define BEFORE(name, entry, when, ...) \
    HOOK(name, entry)                  \
    {                                  \
        COUNT_CALL;                    \
        if (lying(when)) {             \
            __VA_ARGS__;               \
            return PASS_ON(entry);     \
        }                              \
        return PASS_ON(entry);         \
    }

/* Calls the driver, and then runs statements, which see and may change its `result`. */
#define FINALLY(name, entry, when, ...)                 \
    HOOK(name, entry)                                   \
    {                                                   \
        COUNT_CALL;                                     \
        poclu_##entry##_result result = PASS_ON(entry); \
        if (lying(when)) {                              \
            __VA_ARGS__;                                \
        }                                               \
        return result;                                  \
    }

/* The same, only after CL_SUCCESS. */
#define AFTER(name, entry, when, ...) \
    FINALLY(name, entry, result == CL_SUCCESS && (when), __VA_ARGS__)

/* Turns the right error into another status, in the result or in errcode_ret. */
#define WRONG_CODE(name, entry, when, right, wrong) \
    FINALLY(name, entry, result == (right) && (when), result = (wrong))
#define WRONG_ERRCODE(name, entry, when, right, wrong) \
    FINALLY(name, entry, errcode_ret &&*errcode_ret == (right) && (when), *errcode_ret = (wrong))

/* Replaces the answer to a query with an expression, in which `truth` is the driver's answer. */
#define WRONG_ANSWER(name, entry, query, type, wrong)                        \
    HOOK(name, entry)                                                        \
    {                                                                        \
        cl_int status = PASS_ON(entry);                                      \
        if (status != CL_SUCCESS || param_name != (query) || !param_value || \
            param_value_size < sizeof(type))                                 \
            return status;                                                   \
        type truth = *(type *)param_value;                                   \
        type told = (type)(wrong);                                           \
        if (lying(told != truth))                                            \
            *(type *)param_value = told;                                     \
        return status;                                                       \
    }

/* Edits the answer to a query, which is the string `text`. */
#define WRONG_TEXT(name, entry, query, when, ...)                                        \
    HOOK(name, entry)                                                                    \
    {                                                                                    \
        char text[65536] = "";                                                           \
        struct answer_room room = {param_value_size, param_value, param_value_size_ret}; \
        if (param_name != (query))                                                       \
            return PASS_ON(entry);                                                       \
        param_value_size = sizeof text - 64, param_value = text;                         \
        param_value_size_ret = NULL;                                                     \
        bool lies = PASS_ON(entry) == CL_SUCCESS && lying(when);                         \
        param_value_size = room.size, param_value = room.value;                          \
        param_value_size_ret = room.size_ret;                                            \
        if (!lies)                                                                       \
            return PASS_ON(entry);                                                       \
        __VA_ARGS__;                                                                     \
        return ANSWER_TEXT(text);                                                        \
    }

struct answer_room {
    size_t size;
    void *value;
    size_t *size_ret;
};

/* Adds to the size that a query reports. */
#define WRONG_SIZE(name, entry, query, change)                        \
    AFTER(name, entry, param_name == (query) && param_value_size_ret, \
          *param_value_size_ret += (change))

/* A query succeeds, writing nothing, though the answer does not fit. */
#define IGNORES_ROOM(name, entry, query) \
    WRONG_CODE(name, entry, param_name == (query) && param_value, CL_INVALID_VALUE, CL_SUCCESS)

/* A command waits for only the first few events of its list. */
#define WAITS_FOR(name, entry, kept)                                        \
    BEFORE(name, entry, event_wait_list &&num_events_in_wait_list > (kept), \
           num_events_in_wait_list = (kept), event_wait_list = (kept) ? event_wait_list : NULL)

/* A command's event reports another type. */
#define WRONG_TYPE(name, right, wrong)                                         \
    WRONG_ANSWER(name, clGetEventInfo, CL_EVENT_COMMAND_TYPE, cl_command_type, \
                 truth == (right) ? (wrong) : truth)

/* An element of an array that may be NULL, and a copy of an array with one element changed. */
size_t at(const size_t *sizes, size_t index);
const size_t *changed(size_t *copy, const size_t *sizes, size_t count, size_t index, size_t value);
#define SET(triple, index, value) triple = changed((size_t[3]){0}, triple, 3, index, value)
#define SET_WORK(sizes, index, value) sizes = changed((size_t[3]){0}, sizes, work_dim, index, value)

/* The value of a property in a list that may be NULL; 0 if it is not there. */
cl_ulong property(const cl_properties *list, cl_properties name);
bool has_flag(cl_mem mem, cl_mem_flags flag);
bool is_sub_buffer(cl_mem mem);
bool is_out_of_order(cl_command_queue queue);
bool is_sub_device(cl_device_id device);
bool is_user_event(cl_event event);
bool any_pending(cl_uint count, const cl_event *events);
bool is_main_thread(void);
/* Overwrites one byte of a buffer, if it has that byte, after the queue's earlier commands. */
void spoil(cl_command_queue queue, cl_mem buffer, size_t offset);
/* Replaces the first occurrence in a string that has room for it. */
void replace(char *text, const char *old, const char *with);
/* A copy that lasts until the thread's next one. */
char *replaced(const char *text, const char *old, const char *with);

/* A mark on an object, which lasts even after its release. */
void mark(const void *object);
bool is_marked(const void *object);
void unmark(const void *object);

#endif
