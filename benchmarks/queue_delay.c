/* How long a launch waits. The batches are SHOC's: four launches of one, two or four kernels. */
#include "lib/measure.h"

#define BATCH 4

static const char source[] = "#define K(n) kernel void k##n(global uint *runs) { runs[n]++; }\n"
                             "K(0) K(1) K(2) K(3)\n";

struct work {
    cl_command_queue queue;
    cl_mem counters;
    cl_kernel kernels[BATCH];
    cl_uint runs[BATCH];
    unsigned kinds, launches;
    double resolution, host_start;
    cl_ulong device_start;
    const char *impossible; /* about the device's times */
};

enum { SUBMIT_TO_START, QUEUED_TO_SUBMIT, QUEUED_TO_START };

static void launch(struct work *work, unsigned kind, cl_event *event)
{
    const size_t one = 1;
    CHECK_CL_ERROR(clEnqueueNDRangeKernel(work->queue, work->kernels[kind], 1, NULL, &one, &one, 0,
                                          NULL, event));
    work->runs[kind]++;
}

static void sample_by_events(void *opaque, double *seconds)
{
    struct work *work = opaque;
    cl_event events[BATCH];
    double start = poclu_now();
    for (unsigned i = 0; i < work->launches; i++)
        launch(work, i % work->kinds, &events[i]);
    CHECK_CL_ERROR(clFinish(work->queue));
    double on_host = poclu_now() - start;

    memset(seconds, 0, MOST_SERIES * sizeof *seconds);
    for (unsigned i = 0; i < work->launches; i++) {
        cl_ulong at[4]; /* queued, submitted, started, ended */
        for (cl_uint step = 0; step < 4; step++)
            CHECK_CL_ERROR(clGetEventProfilingInfo(events[i], CL_PROFILING_COMMAND_QUEUED + step,
                                                   sizeof *at, &at[step], NULL));
        CHECK_CL_ERROR(clReleaseEvent(events[i]));
        if (at[0] > at[1] || at[1] > at[2] || at[2] > at[3] || !at[3])
            work->impossible = "they are out of order, or zero";
        /* The slack is for a device's clock that is only now and then set by the host's. */
        else if (1e-9 * (double)(at[3] - at[0]) > 2 * on_host + 2 * work->resolution + 50e-6)
            work->impossible = "a launch took longer than the host waited for it";
        if (work->host_start == 0) {
            work->host_start = start + on_host;
            work->device_start = at[0];
        } else if (2e-9 * (double)(at[3] - work->device_start) + 2 * work->resolution + 0.01 <
                   start - work->host_start) {
            work->impossible =
                "the device's clock stands still, or runs far slower than the host's";
        }
        seconds[SUBMIT_TO_START] += 1e-9 * (double)(at[2] - at[1]) / work->launches;
        seconds[QUEUED_TO_SUBMIT] += 1e-9 * (double)(at[1] - at[0]) / work->launches;
        seconds[QUEUED_TO_START] += 1e-9 * (double)(at[2] - at[0]) / work->launches;
    }
}

static void sample_by_host(void *opaque, double *seconds)
{
    struct work *work = opaque;
    double start = poclu_now();
    launch(work, 0, NULL);
    seconds[0] = poclu_now() - start;
    CHECK_CL_ERROR(clFinish(work->queue));
    seconds[1] = poclu_now() - start;
}

static const struct series *run(sampler sample, unsigned kinds, unsigned launches)
{
    struct work work = {.kinds = kinds, .launches = launches};
    work.queue = poclu_new_queue(sample == sample_by_events ? CL_QUEUE_PROFILING_ENABLE : 0);
    work.counters = poclu_buffer(work.runs, sizeof work.runs);
    work.resolution = 1e-9 * (double)poclu_device_number(CL_DEVICE_PROFILING_TIMER_RESOLUTION);
    for (unsigned i = 0; i < kinds; i++) {
        work.kernels[i] = poclu_kernel(poclu_build(source, NULL), poclu_format("k%u", i));
        CHECK_CL_ERROR(clSetKernelArg(work.kernels[i], 0, sizeof(cl_mem), &work.counters));
    }
    const struct series *series = measure(sample, &work, 5 * USUAL_BUDGET);
    CHECK_BUFFER(work.counters, work.runs, sizeof work.runs);
    if (work.impossible)
        poclu_note("no figure: the device's profiling times cannot be true: %s", work.impossible);
    return work.impossible ? NULL : series;
}

int main(void)
{
    static const char *const batches[] = {[1] = "one_kernel", "two_kernels", NULL, "four_kernels"};
    const struct series *series;

    for (unsigned kinds = 1; kinds <= BATCH; kinds *= 2)
        CASE("%s", batches[kinds]) {
            if ((series = run(sample_by_events, kinds, BATCH))) {
                report_time(batches[kinds], &series[SUBMIT_TO_START], "us", 1e6);
                report_time(poclu_format("%s.queued_to_submit", batches[kinds]),
                            &series[QUEUED_TO_SUBMIT], "us", 1e6);
            }
        }
    CASE("single") {
        if ((series = run(sample_by_events, 1, 1))) {
            report_time("single", &series[SUBMIT_TO_START], "us", 1e6);
            report_time("single.queued_to_start", &series[QUEUED_TO_START], "us", 1e6);
        }
    }
    CASE("round_trip") {
        series = run(sample_by_host, 1, 1);
        report_time("round_trip", &series[1], "us", 1e6);
        report_time("round_trip.enqueue", &series[0], "us", 1e6);
    }
    return poclu_done();
}
