/* Markers and barriers, old and new, wait for what they should, and barriers hold back the rest. */
#include "lib/hold.h"

/* Each returns an event that cannot complete before the command does. */
static cl_event marker(cl_command_queue q, cl_uint waits, const cl_event *list)
{
    cl_event done;
    CHECK_CL_ERROR(clEnqueueMarkerWithWaitList(q, waits, list, AUTO(&done)));
    return done;
}

static cl_event old_marker(cl_command_queue q, cl_uint waits, const cl_event *list)
{
    cl_event done;
    (void)waits, (void)list;
    CHECK_CL_ERROR(clEnqueueMarker(q, AUTO(&done)));
    return done;
}

static cl_event barrier(cl_command_queue q, cl_uint waits, const cl_event *list)
{
    cl_event done;
    CHECK_CL_ERROR(clEnqueueBarrierWithWaitList(q, waits, list, AUTO(&done)));
    return done;
}

/* The second command, since a barrier holds back more than the one that follows it. */
static cl_event second_command(cl_command_queue q)
{
    hold_any_command(q, NULL);
    return hold_any_command(q, NULL);
}

static cl_event after_barrier(cl_command_queue q, cl_uint waits, const cl_event *list)
{
    CHECK_CL_ERROR(clEnqueueBarrierWithWaitList(q, waits, list, NULL));
    return second_command(q);
}

static cl_event after_old_barrier(cl_command_queue q, cl_uint waits, const cl_event *list)
{
    (void)waits, (void)list;
    CHECK_CL_ERROR(clEnqueueBarrier(q));
    return second_command(q);
}

static cl_event after_old_wait(cl_command_queue q, cl_uint waits, const cl_event *list)
{
    CHECK_CL_ERROR(clEnqueueWaitForEvents(q, waits, list));
    return second_command(q);
}

static const struct kind {
    const char *name;
    cl_event (*enqueue)(cl_command_queue, cl_uint, const cl_event *);
    int version;
    bool for_queue, for_list;
} kinds[] = {{"marker", marker, 120, true, true},
             {"barrier", barrier, 120, true, true},
             {"after_barrier", after_barrier, 120, true, true},
             {"old_marker", old_marker, 110, true, false},
             {"after_old_barrier", after_old_barrier, 110, true, false},
             {"after_old_wait", after_old_wait, 110, false, true}};

/* Of three commands, each in turn is the last to be let go. */
static void check_waits(const struct kind *kind, cl_command_queue q, bool by_list)
{
    cl_command_queue queues[] = {q, q, q};
    for (int i = 0; by_list && i < 2; i++)
        queues[i] = poclu_new_queue(0);

    for (int last = 0; last < 3; last++) {
        poclu_trying("command %d of 3 completing last", last);
        cl_event gates[3], earlier[3];
        for (int i = 0; i < 3; i++)
            earlier[i] = hold_any_command(queues[i], gates[i] = poclu_gate());
        cl_event done = kind->enqueue(q, by_list ? 3 : 0, by_list ? earlier : NULL);
        OPEN_GATE(gates[(last + 1) % 3]);
        OPEN_GATE(gates[(last + 2) % 3]);
        CHECK_HELD(done);
        OPEN_GATE(gates[last]);
        for (int i = 0; i < 2; i++)
            CHECK_CL_ERROR(clFlush(queues[i]));
        poclu_wait(done);
        for (int i = 0; i < 3; i++)
            CHECK_EVENT_STATUS(earlier[i], CL_COMPLETE);
    }
}

int main(void)
{
    for (int unordered = 0; unordered < 2; unordered++) {
        cl_command_queue_properties mode = unordered ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0;
        const char *order = unordered ? "out_of_order" : "in_order";
        for (const struct kind *kind = kinds; kind < kinds + POCLU_COUNT(kinds); kind++) {

            if (kind->for_queue) {
                CASE_IF(poclu_since(kind->version) && device_has_queue_properties(mode),
                        "%s.%s.empty_queue", kind->name, order)
                    poclu_wait(kind->enqueue(poclu_new_queue(mode), 0, NULL));
                CASE_IF(poclu_since(kind->version) && device_has_queue_properties(mode),
                        "%s.%s.all_earlier", kind->name, order)
                    check_waits(kind, poclu_new_queue(mode), false);
            }
            if (kind->for_list)
                CASE_IF(poclu_since(kind->version) && device_has_queue_properties(mode),
                        "%s.%s.list", kind->name, order)
                    check_waits(kind, poclu_new_queue(mode), true);
        }
    }
    return poclu_done();
}
