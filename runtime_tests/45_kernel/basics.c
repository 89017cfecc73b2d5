/* A kernel runs: with no arguments, and over a range with an input, an output and a value. */
#include "poclu.h"

static const char source[] = "kernel void nothing(void) {}\n"
                             "kernel void add(global int *sum, global const int *x, int y)\n"
                             "{ sum[get_global_id(0)] = x[get_global_id(0)] + y; }\n";

int main(void)
{
    CASE("no_arguments") {
        cl_kernel kernel = poclu_kernel(poclu_build(source, NULL), "nothing");
        cl_event done;
        CHECK_CL_ERROR(clEnqueueTask(poclu_queue(), kernel, 0, NULL, AUTO(&done)));
        poclu_wait(done);
    }
    CASE("add") {
        cl_int x[4] = {1, 2, 3, 4}, y = 10, sum[4], want[4] = {11, 12, 13, 14};
        RUN_KERNEL(source, "add", 4, ARG_OUT(sum, 4), ARG_IN(x, 4), ARG_VALUE(y));
        CHECK_ARRAY(sum, want, 4);
    }
    return poclu_done();
}
