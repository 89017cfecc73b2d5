/* Kernel launches follow the rules of all commands for events, wait lists and errors.
 * The cases named RULE.COMMAND are defined in runtime_tests/lib/command_*.c. */
#include "lib/commands.h"

#define ROUNDS SIZED(20000, 200)
#define LAUNCHES 4

static cl_uint spun(cl_uint x, cl_uint rounds)
{
    while (rounds--)
        x = (x ^ x >> 7) * 5 + 1;
    return x;
}

/* Each launch goes on from the value that the one before it left. */
static cl_mem spin(cl_command_queue queue, cl_event *events, int launches, cl_uint rounds)
{
    const cl_uint zero = 0;
    const size_t one = 1;
    cl_mem value = poclu_buffer(&zero, sizeof zero);
    cl_kernel kernel = poclu_kernel(command_program(), "spin");
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof value, &value));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof rounds, &rounds));
    for (int i = 0; i < launches; i++) {
        cl_int status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, 0, NULL,
                                               events ? AUTO(&events[i]) : NULL);
        /* A driver may limit what is in flight, as long as it says so. */
        if (status == CL_OUT_OF_RESOURCES && i >= LAUNCHES) {
            CHECK_CL_ERROR(clFinish(queue));
            status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL);
        }
        CHECK_CL_ERROR(status);
    }
    return value;
}

static void check_value(cl_mem value, cl_uint rounds)
{
    cl_uint want = spun(0, rounds);
    CHECK_BUFFER(value, &want, sizeof want);
}

static void CL_CALLBACK take_a_while(void *arguments)
{
    (void)arguments;
    poclu_sleep(0.01);
}

int main(void)
{
    /* What a refused command leaves behind may show only when the process exits. */
    poclu_abandon_process();

    cl_event events[LAUNCHES];

    commands_check_events(KERNEL_COMMANDS);
    commands_check_waiting(KERNEL_COMMANDS);
    commands_check_errors(KERNEL_COMMANDS);

    CASE("finish_after_flush") {
        cl_mem value = spin(poclu_queue(), events, LAUNCHES, ROUNDS);
        CHECK_CL_ERROR(clFlush(poclu_queue()));
        CHECK_CL_ERROR(clFinish(poclu_queue()));
        for (int i = LAUNCHES; i--;)
            CHECK_EVENT_STATUS(events[i], CL_COMPLETE);
        check_value(value, LAUNCHES * ROUNDS);
    }
    CASE("one_runs_at_a_time") {
        /* A first launch may compile, which has a longer time limit than polling. */
        check_value(spin(poclu_queue(), NULL, 1, 1), 1);
        cl_mem value = spin(poclu_queue(), events, LAUNCHES, ROUNDS);
        CHECK_CL_ERROR(clFlush(poclu_queue()));
        for (int i = 1; i < LAUNCHES; i++) {
            hold_poll(events[i], CL_RUNNING);
            CHECK_EVENT_STATUS(events[i - 1], CL_COMPLETE);
        }
        check_value(value, LAUNCHES * ROUNDS);
    }
    CASE("read_after_finish") {
        cl_uint got;
        cl_mem value = spin(poclu_queue(), events, 2, 10);
        CHECK_CL_ERROR(clFinish(poclu_queue()));
        CHECK_CL_ERROR(clEnqueueReadBuffer(poclu_queue(), value, CL_TRUE, 0, sizeof got, &got, 2,
                                           events, NULL));
        CHECK_EQUAL(got, spun(0, 20), "the value that the two launches left");
    }
    CASE_IF(FULL_SIZE, "many_in_flight")
        check_value(spin(poclu_queue(), NULL, 1100, 1), 1100);
    CASE("duration") {
        cl_command_queue queue = poclu_new_queue(CL_QUEUE_PROFILING_ENABLE);
        double start = poclu_now();
        spin(queue, events, 1, ROUNDS);
        poclu_wait(events[0]);
        /* Each round needs the one before, and no device does one in a tenth of a nanosecond. */
        hold_check_span(hold_time(events[0], CL_PROFILING_COMMAND_START),
                        hold_time(events[0], CL_PROFILING_COMMAND_END), ROUNDS * 1e-10,
                        poclu_now() - start);
    }
    CASE_IF(device_has_native_kernels(), "duration.native") {
        cl_command_queue queue = poclu_new_queue(CL_QUEUE_PROFILING_ENABLE);
        double start = poclu_now();
        CHECK_CL_ERROR(clEnqueueNativeKernel(queue, take_a_while, NULL, 0, 0, NULL, NULL, 0, NULL,
                                             AUTO(&events[0])));
        poclu_wait(events[0]);
        hold_check_span(hold_time(events[0], CL_PROFILING_COMMAND_START),
                        hold_time(events[0], CL_PROFILING_COMMAND_END), 0.01, poclu_now() - start);
    }
    commands_check_failure(KERNEL_COMMANDS);
    return poclu_done();
}
