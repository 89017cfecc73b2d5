/* Lies about events, wait lists, markers, barriers, callbacks and profiling. */
#include "lie.h"

#define EVENT_SAYS(name, query, type, wrong) WRONG_ANSWER(name, clGetEventInfo, query, type, wrong)
#define TIME_SAYS(name, query, wrong) \
    WRONG_ANSWER(name, clGetEventProfilingInfo, query, cl_ulong, wrong)

static cl_ulong time_of(cl_event event, cl_profiling_info name)
{
    cl_ulong time = 0;
    real.clGetEventProfilingInfo(event, name, sizeof time, &time, NULL);
    return time;
}

/* A command waits for its whole list. */
WAITS_FOR(read_waits_for_first, clEnqueueReadBuffer, 1)
WAITS_FOR(write_waits_for_two, clEnqueueWriteBuffer, 2)
WAITS_FOR(copy_waits_for_first, clEnqueueCopyBuffer, 1)
WAITS_FOR(fill_waits_for_first, clEnqueueFillBuffer, 1)
WAITS_FOR(read_rect_waits_for_none, clEnqueueReadBufferRect, 0)
WAITS_FOR(write_rect_waits_for_first, clEnqueueWriteBufferRect, 1)
WAITS_FOR(copy_rect_waits_for_first, clEnqueueCopyBufferRect, 1)
WAITS_FOR(map_waits_for_first, clEnqueueMapBuffer, 1)
WAITS_FOR(unmap_waits_for_none, clEnqueueUnmapMemObject, 0)
WAITS_FOR(migrate_waits_for_none, clEnqueueMigrateMemObjects, 0)
WAITS_FOR(marker_waits_for_eight, clEnqueueMarkerWithWaitList, 8)
WAITS_FOR(barrier_waits_for_first, clEnqueueBarrierWithWaitList, 1)

/* Each command has a type of its own. */
WRONG_TYPE(read_rect_typed_plain, CL_COMMAND_READ_BUFFER_RECT, CL_COMMAND_READ_BUFFER)
WRONG_TYPE(fill_typed_write, CL_COMMAND_FILL_BUFFER, CL_COMMAND_WRITE_BUFFER)
WRONG_TYPE(barrier_typed_marker, CL_COMMAND_BARRIER, CL_COMMAND_MARKER)
WRONG_TYPE(unmap_typed_map, CL_COMMAND_UNMAP_MEM_OBJECT, CL_COMMAND_MAP_BUFFER)
WRONG_TYPE(migrate_typed_marker, CL_COMMAND_MIGRATE_MEM_OBJECTS, CL_COMMAND_MARKER)

/* A wait list may name events of other queues. */
BEFORE(marker_ignores_other_queue, clEnqueueMarkerWithWaitList,
       event_wait_list && num_events_in_wait_list && event_fact(event_wait_list[0],
                                                              CL_EVENT_COMMAND_QUEUE) &&
           HANDLE(cl_command_queue, event_fact(event_wait_list[0], CL_EVENT_COMMAND_QUEUE)) !=
               command_queue,
       num_events_in_wait_list = 0, event_wait_list = NULL)
/* A barrier holds back later commands. */
RETURNS(barrier_is_marker, clEnqueueBarrierWithWaitList, is_out_of_order(command_queue),
        real.clEnqueueMarkerWithWaitList(command_queue, WAITS))
/* So does the barrier of 1.1. */
RETURNS(old_barrier_does_nothing, clEnqueueBarrier, command_queue, CL_SUCCESS)
/* The marker of 1.1 needs a place for its event. */
RETURNS(old_marker_null_accepted, clEnqueueMarker, command_queue && !event, CL_SUCCESS)
/* A list without a count is CL_INVALID_EVENT_WAIT_LIST. */
BEFORE(copy_list_without_count_accepted, clEnqueueCopyBuffer,
       event_wait_list && !num_events_in_wait_list, event_wait_list = NULL)
/* So is a count without a list, or an event that is not one. */
WRONG_CODE(fill_wait_list_code, clEnqueueFillBuffer, event_wait_list, CL_INVALID_EVENT_WAIT_LIST,
           CL_INVALID_EVENT)
/* A wait list belongs to the queue's context. */
WRONG_CODE(barrier_other_context_code, clEnqueueBarrierWithWaitList, true, CL_INVALID_CONTEXT,
           CL_INVALID_EVENT_WAIT_LIST)
/* A blocking call reports a failure in its wait list. */
WRONG_CODE(read_hides_failed_wait, clEnqueueReadBuffer, true,
           CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_SUCCESS)

/* clWaitForEvents waits for all of them. */
BEFORE(wait_skips_last, clWaitForEvents, event_list && num_events > 1, num_events--)
/* It waits for user events too. */
RETURNS(wait_skips_user_event, clWaitForEvents,
        num_events == 1 && any_pending(1, event_list) && is_user_event(event_list[0]), CL_SUCCESS)
/* It reports an event that failed. */
WRONG_CODE(wait_hides_failure, clWaitForEvents, true, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
           CL_SUCCESS)
/* An empty list is CL_INVALID_VALUE. */
WRONG_CODE(wait_empty_accepted, clWaitForEvents, !num_events, CL_INVALID_VALUE, CL_SUCCESS)

/* A user event starts as CL_SUBMITTED. */
EVENT_SAYS(user_event_starts_queued, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int,
           truth == CL_SUBMITTED && is_user_event(event) ? CL_QUEUED : truth)
/* A user event keeps the error that it was given. */
BEFORE(user_event_error_changed, clSetUserEventStatus, execution_status < -1, execution_status = -1)
/* Its status is set only once. */
WRONG_CODE(user_event_set_twice_accepted, clSetUserEventStatus, true, CL_INVALID_OPERATION,
           CL_SUCCESS)
/* Its status is complete or an error. */
WRONG_CODE(user_event_running_accepted, clSetUserEventStatus, execution_status == CL_RUNNING,
           CL_INVALID_VALUE, CL_SUCCESS)
/* Only a user event can be set. */
WRONG_CODE(command_event_set_code, clSetUserEventStatus, event, CL_INVALID_EVENT,
           CL_INVALID_OPERATION)
/* A user event has a context. */
EVENT_SAYS(user_event_no_context, CL_EVENT_CONTEXT, cl_context, is_user_event(event) ? NULL : truth)
/* A command that waits is not running. */
EVENT_SAYS(waiting_command_running, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int,
           truth > CL_RUNNING && !is_user_event(event) ? CL_RUNNING : truth)
/* An event knows its queue after it is complete. */
EVENT_SAYS(complete_event_no_queue, CL_EVENT_COMMAND_QUEUE, cl_command_queue,
           event_status(event) == CL_COMPLETE ? NULL : truth)
/* Too little room is CL_INVALID_VALUE. */
IGNORES_ROOM(event_context_ignores_room, clGetEventInfo, CL_EVENT_CONTEXT)
/* No event is CL_INVALID_EVENT. */
WRONG_CODE(event_retain_null_accepted, clRetainEvent, true, CL_INVALID_EVENT, CL_SUCCESS)

#define IS_CALLBACK(type) (event && pfn_notify && command_exec_callback_type == (type))

/* A callback for a state that has passed is called. */
RETURNS(callback_after_complete_lost, clSetEventCallback,
        IS_CALLBACK(CL_COMPLETE) && event_status(event) == CL_COMPLETE, CL_SUCCESS)
/* A callback for CL_SUBMITTED is called. */
RETURNS(callback_submitted_lost, clSetEventCallback, IS_CALLBACK(CL_SUBMITTED), CL_SUCCESS)
/* A callback is called once. */
BEFORE(callback_running_doubled, clSetEventCallback, IS_CALLBACK(CL_RUNNING),
       PASS_ON(clSetEventCallback))
/* A callback is told the state that it was registered for. */
BEFORE(callback_running_told_complete, clSetEventCallback, IS_CALLBACK(CL_RUNNING),
       command_exec_callback_type = CL_COMPLETE)
/* A callback waits for its state. */
RETURNS(callback_of_user_event_early, clSetEventCallback,
        IS_CALLBACK(CL_COMPLETE) && is_user_event(event),
        (pfn_notify(event, CL_COMPLETE, user_data), CL_SUCCESS))
/* An event has any number of callbacks. */
RETURNS(callback_fifth_lost, clSetEventCallback, IS_CALLBACK(CL_COMPLETE) && call % 5 == 0,
        CL_SUCCESS)
/* There is no callback for CL_QUEUED. */
WRONG_CODE(callback_queued_accepted, clSetEventCallback, IS_CALLBACK(CL_QUEUED), CL_INVALID_VALUE,
           CL_SUCCESS)

/* A command is submitted after it is queued. */
TIME_SAYS(profile_submit_before_queued, CL_PROFILING_COMMAND_SUBMIT,
          time_of(event, CL_PROFILING_COMMAND_QUEUED) - 1)
/* A command starts after the one before it has ended. */
TIME_SAYS(profile_start_is_queued, CL_PROFILING_COMMAND_START,
          time_of(event, CL_PROFILING_COMMAND_QUEUED))
/* A command ends after it starts. */
TIME_SAYS(profile_fill_end_zero, CL_PROFILING_COMMAND_END,
          event_fact(event, CL_EVENT_COMMAND_TYPE) == CL_COMMAND_FILL_BUFFER ? 0 : truth)
/* A command is complete no earlier than it ends. */
TIME_SAYS(profile_complete_zero, CL_PROFILING_COMMAND_COMPLETE, 0)
/* Times are in nanoseconds. */
AFTER(profile_in_microseconds, clGetEventProfilingInfo, param_value,
      *(cl_ulong *)param_value /= 1000)
/* A user event has no times. */
WRONG_CODE(profile_of_user_event, clGetEventProfilingInfo, is_user_event(event),
           CL_PROFILING_INFO_NOT_AVAILABLE, CL_SUCCESS)
/* Nor has a command that is not complete. */
WRONG_CODE(profile_of_pending, clGetEventProfilingInfo,
           !is_user_event(event) && any_pending(1, &event), CL_PROFILING_INFO_NOT_AVAILABLE,
           CL_SUCCESS)
/* Nor has one of a queue without profiling. */
WRONG_CODE(profile_without_profiling, clGetEventProfilingInfo,
           !is_user_event(event) && !any_pending(1, &event), CL_PROFILING_INFO_NOT_AVAILABLE,
           CL_SUCCESS)

/* The wait of 1.1 holds back later commands. */
RETURNS(old_wait_does_nothing, clEnqueueWaitForEvents, any_pending(num_events, event_list),
        CL_SUCCESS)
/* An event that was waited for is complete. */
EVENT_SAYS(complete_command_running, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int,
           truth == CL_COMPLETE && !is_user_event(event) ? CL_RUNNING : truth)
/* The reference count of a command's event is not a constant. */
EVENT_SAYS(command_event_count_constant, CL_EVENT_REFERENCE_COUNT, cl_uint,
           is_user_event(event) ? truth : 100)
