/* Events, user events and markers on the device order children, time them and pass failure up. */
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
        CHECK_EQUAL(*parents_run(parents_kernel(null_source, "null_event"), 1, 1, 1), 1);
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
        CHECK_AT_LEAST(times[1], times[0]);
    }
    for (size_t i = 0; i < POCLU_COUNT(refused); i++) {
        CASE("refused.%s", refused[i]) {
            cl_int out = 0, refusals = 0;
            LAUNCH(parents_kernel(SOURCE, refused[i]), RANGE(.global = {1}), ARG_INOUT(&out, 1),
                   ARG_INOUT(&refusals, 1));
            CHECK_EQUAL(refusals, 1);
            CHECK_EQUAL(out, 0);
        }
    }
    CASE("failed_child_fails_parent") {
        cl_kernel kernel = parents_kernel(SOURCE, "failing");
        cl_event parent;
        for (cl_uint i = 0; i < 2; i++)
            CHECK_CL_ERROR(
                clSetKernelArg(kernel, i, sizeof(cl_mem), (cl_mem[]){poclu_poisoned_buffer(4)}));
        poclu_abandon_process();
        CHECK_CL_ERROR(clEnqueueTask(poclu_queue(), kernel, 0, NULL, AUTO(&parent)));
        hold_check_terminated(parent);
    }
    return poclu_done();
}
