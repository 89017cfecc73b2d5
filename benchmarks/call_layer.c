/* What the kit's call layer adds to a round trip, against calls straight into the driver. */
#include "lib/measure.h"
#include "record.h"

#define DIRECT(name) ((poclu_##name##_fn)poclu_driver.entry[POCLU_ID_##name])

struct work {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint runs;
};

static double round_trip(struct work *work, bool direct)
{
    const size_t one = 1;
    double start = poclu_now();
    if (direct) {
        cl_int status = DIRECT(clEnqueueNDRangeKernel)(work->queue, work->kernel, 1, NULL, &one,
                                                       &one, 0, NULL, NULL);
        if (status != CL_SUCCESS || DIRECT(clFinish)(work->queue) != CL_SUCCESS)
            FAIL("a direct call failed");
    } else {
        CHECK_CL_ERROR(
            clEnqueueNDRangeKernel(work->queue, work->kernel, 1, NULL, &one, &one, 0, NULL, NULL));
        CHECK_CL_ERROR(clFinish(work->queue));
    }
    work->runs++;
    return poclu_now() - start;
}

/* In pairs, and taking turns to go first, so that the machine's moods meet both alike. */
static void sample(void *opaque, double *seconds)
{
    struct work *work = opaque;
    bool direct_first = work->runs / 2 % 2;
    seconds[direct_first] = round_trip(work, direct_first);
    seconds[!direct_first] = round_trip(work, !direct_first);
    seconds[2] = seconds[0] / seconds[1];
}

int main(void)
{
    CASE("overhead") {
        cl_program program = poclu_build("kernel void count(global uint *runs) { ++*runs; }", NULL);
        struct work work = {poclu_queue(), poclu_kernel(program, "count"), 0};
        cl_mem counter = poclu_buffer(&work.runs, sizeof work.runs);
        CHECK_CL_ERROR(clSetKernelArg(work.kernel, 0, sizeof(cl_mem), &counter));
        const struct series *series = measure(sample, &work, 10 * USUAL_BUDGET);
        CHECK_BUFFER(counter, &work.runs, sizeof work.runs);
        report_time("through_layer", &series[0], "us", 1e6);
        report_time("direct", &series[1], "us", 1e6);
        report_time("layer_over_direct", &series[2], "percent", 100);
    }
    return poclu_done();
}
