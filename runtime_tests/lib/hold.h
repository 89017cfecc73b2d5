/* Ways to see what a driver does early, late or not at all. A correct driver always passes. */
#ifndef HOLD_H
#define HOLD_H

#include "lib/devices.h"
#include "system.h"

/* Gives the driver a chance to run whatever it wrongly considers ready. Uses poclu_queue(), so
 * hold commands back in other queues. */
void hold_pause(void);
/* After such a pause, the command has not started. */
#define CHECK_HELD(event)                          \
    (hold_pause(),                                 \
     CHECK(poclu_event_status(event) > CL_RUNNING, \
           "the command has started or ended, though what it must wait for is not complete"))
/* A gate is a user event that holds commands back until it is opened. */
#define OPEN_GATE(gate) CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE))

/* A small read of a buffer of its own. It waits for `after`, unless that is NULL. */
cl_event hold_any_command(cl_command_queue queue, cl_event after);
/* The same with nothing to wait for, once it is complete. */
cl_event hold_finished(cl_command_queue queue);
/* A complete user event of another context. */
cl_event hold_foreign_event(void);
/* Commands that keep the device busy for a moment, the first after `after`. Returns the last. */
cl_event hold_busy(cl_command_queue queue, cl_event after);
/* Keeps an in-order queue busy until hold_unblock(), or for a moment, with no user event: nothing
 * but events may be released while a command waits for one. */
struct blocker {
    cl_event event;
    poclu_counter unblocked;
};
struct blocker *hold_block(cl_command_queue queue);
void hold_unblock(struct blocker *blocker);
/* The name of an execution status or an error code. */
const char *hold_status_name(cl_int status);
#define CHECK_EVENT_STATUS(event, want) \
    CHECK_NAMED(poclu_event_status(event), want, hold_status_name, "the event's execution status")
/* Waits for the command to reach this status, with no call that flushes or blocks. */
void hold_poll(cl_event event, cl_int until);
/* Waits for the command, which must end with a negative status. */
void hold_check_terminated(cl_event event);
/* Flushes, and gives a command that may never end the time to run. */
void hold_give_time(cl_command_queue queue, cl_event event);
bool hold_has_out_of_order(void);

/* Another thread gives the gate this status shortly, so that this one can block meanwhile. */
struct opener *hold_open_later(cl_event gate, cl_int status);
/* Ends that thread, and says whether it had set the user event before this call. */
bool hold_was_opened(struct opener *opener);

/* A new counter for one case's callbacks. It outlives the case, since a call may come late. */
poclu_counter *hold_counter(void);

/* What an event callback was given. */
struct watch {
    poclu_counter calls;
    cl_event event;
    cl_int status;
    struct watch *older;
};
/* Registers a callback. The record is never freed, since a call may come late. */
struct watch *hold_watch(cl_event event, cl_int status);
/* Waits for the callback, and checks that it came once, with this event and this status. */
void hold_check_called(struct watch *watch, cl_event event, cl_int status);

/* A profiling counter. */
cl_ulong hold_time(cl_event event, cl_profiling_info counter);
/* Two counters lie between `least` and `most` seconds apart, within wide bounds. */
void hold_check_span(cl_ulong from, cl_ulong to, double least, double most);

#endif
