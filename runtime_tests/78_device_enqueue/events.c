/* Events, user events and markers on the device order children, time them and pass failure up.
 * Each case runs a kernel of kernels/device_enqueue_events.cl, most often the one with its name.
 * Specification: OpenCL_C.html#built-in-functions-event-functions */
#include "lib/hold.h"
#include "lib/parents.h"
#include "device_enqueue_events.cl.h"

#define SOURCE device_enqueue_events_cl

/* Each kernel counts to `count`, `times` over. */
static const struct {
    const char *kernel;
    int count, times;
} counting[] = {{"chain", 8, 1},  {"user_event_set_by_child", 2, 1}, {"wait_list", 4, 3},
                {"marker", 4, 3}, {"waits_for_grandchild", 3, 1},    {"validity", 4, 1}};
static const char *const refused[] = {"null_list", "zero_count", "marker_without_list"};
static const char null_source[] =
    "kernel void null_event(PARENT) { *out = !is_valid_event(CLK_NULL_EVENT); }\n";

/* The child must not start. The specification does not say that a user event of the device
 * terminates its waiters, which would then terminate the parent; so the parent may complete. */
static void check_failed_user_event(void)
{
    cl_kernel kernel = parents_kernel(SOURCE, "failing");
    cl_mem out = poclu_poisoned_buffer(4), refusals = poclu_poisoned_buffer(4);
    cl_event parent;

    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof out, &out));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof refusals, &refusals));
    poclu_abandon_process();
    CHECK_CL_ERROR(clEnqueueTask(poclu_queue(), kernel, 0, NULL, AUTO(&parent)));
    CHECK_STATUS(clWaitForEvents(1, &parent), CL_SUCCESS,
                 CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    cl_int status = poclu_event_status(parent);
    CHECK(status <= CL_COMPLETE, "the wait returned before the parent kernel had ended");
    if (status == CL_COMPLETE)
        CHECK(*(cl_int *)poclu_read(out, 4) != 1,
              "a child kernel ran, though an event in its wait list has a negative status");
}

int main(void)
{
    parents_require();
    parents_queue(CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_PROFILING_ENABLE);

    for (size_t i = 0; i < POCLU_COUNT(counting); i++) {
        CASE("%s", counting[i].kernel) {
            int count = counting[i].count, times = counting[i].times;
            const cl_int *out =
                parents_run(parents_kernel(SOURCE, counting[i].kernel), 1, 1, count * times);
            for (int at = 0; at < count * times; at += count)
                parents_check_counting(out + at, count);
        }
    }
    CASE("null_event")
        CHECK_EQUAL(*parents_run(parents_kernel(null_source, "null_event"), 1, 1, 1), 1,
                    "the negation of is_valid_event of CLK_NULL_EVENT");
    CASE("profiling") {
        cl_kernel kernel = parents_kernel(SOURCE, "profiling");
        cl_int out[2] = {0}, refusals = 0;
        cl_ulong times[2];
        double start = poclu_now();
        LAUNCH(kernel, RANGE(.global = {1}), ARG_INOUT(out, 2), ARG_INOUT(&refusals, 1),
               ARG_OUT(times, 2));
        parents_check_counting(out, 2);
        /* The child's own time, then that with its child's. */
        hold_check_span(0, times[1], 0, poclu_now() - start);
        CHECK_AT_LEAST(
            times[1], times[0],
            "the time until the command was complete, which includes its own execution,");
    }
    for (size_t i = 0; i < POCLU_COUNT(refused); i++) {
        CASE("refused.%s", refused[i]) {
            cl_int out = 0, refusals = 0;
            poclu_invalid_use();
            LAUNCH(parents_kernel(SOURCE, refused[i]), RANGE(.global = {1}), ARG_INOUT(&out, 1),
                   ARG_INOUT(&refusals, 1));
            CHECK_EQUAL(refusals, 1, "the number of enqueue calls that failed");
            CHECK_EQUAL(out, 0, "the output of a child kernel that must not run");
        }
    }
    CASE("failed_child_fails_parent")
        check_failed_user_event();
    return poclu_done();
}
