/* Time from a process's first call to a context, and to the result of a first kernel. Each case is
 * one sample in a new process. The median leaves out a first one that fills the driver's cache. */
#include "lib/measure.h"

#define PROCESSES 5

static const char source[] =
    "kernel void squares(global int *out) { int i = get_global_id(0); out[i] = i * i; }";

static void report_since(double start, const char *name)
{
    report_time(name, &(struct series){1, {poclu_now() - start}}, "ms", 1e3);
}

int main(void)
{
    for (int run = 1; run <= PROCESSES; run++)
        CASE("context.%d", run) {
            double start = poclu_now();
            poclu_abandon_process();
            cl_context context = poclu_context();
            report_since(start, "context");
            cl_device_id device = NULL;
            CHECK_CL_ERROR(
                clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(cl_device_id), &device, NULL));
            CHECK(device == poclu_device(), "CL_CONTEXT_DEVICES is not the context's device");
        }
    for (int run = 1; run <= PROCESSES; run++)
        CASE("first_kernel.%d", run) {
            cl_int got[4], want[4] = {0, 1, 4, 9};
            double start = poclu_now();
            poclu_abandon_process();
            RUN_KERNEL(source, "squares", 4, ARG_OUT(got, 4));
            report_since(start, "first_kernel");
            CHECK_ARRAY(got, want, 4);
        }
    return poclu_done();
}
