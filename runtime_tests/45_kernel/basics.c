/* A kernel runs: as one work-item, with no arguments, and over a range with several arguments. */
#include "poclu.h"

static const char store[] = "kernel void store(global int *out) { out[0] = 42; }\n";
static const char nothing[] = "kernel void nothing(void) {}\n";
static const char add[] = "kernel void add(global int *sum, global const int *x, int y)\n"
                          "{ sum[get_global_id(0)] = x[get_global_id(0)] + y; }\n";

int main(void)
{
    CASE("one_item") {
        const size_t one = 1;
        cl_int got = 0;
        cl_command_queue q = poclu_queue();
        cl_kernel kernel = poclu_kernel(poclu_build(store, NULL), "store");
        cl_mem out = poclu_poisoned_buffer(sizeof got);
        CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof out, &out));
        CHECK_CL_ERROR(clEnqueueNDRangeKernel(q, kernel, 1, NULL, &one, &one, 0, NULL, NULL));
        CHECK_CL_ERROR(clEnqueueReadBuffer(q, out, CL_TRUE, 0, sizeof got, &got, 0, NULL, NULL));
        CHECK_EQUAL(got, 42, "the value that the kernel stored");
    }
    CASE("no_arguments") {
        cl_kernel kernel = poclu_kernel(poclu_build(nothing, NULL), "nothing");
        cl_event done;
        CHECK_CL_ERROR(clEnqueueTask(poclu_queue(), kernel, 0, NULL, AUTO(&done)));
        poclu_wait(done);
    }
    CASE("add") {
        cl_int x[4] = {1, 2, 3, 4}, y = 10, sum[4], want[4] = {11, 12, 13, 14};
        RUN_KERNEL(add, "add", 4, ARG_OUT(sum, 4), ARG_IN(x, 4), ARG_VALUE(y));
        CHECK_ARRAY(sum, want, 4);
    }
    return poclu_done();
}
