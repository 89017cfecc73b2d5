/* A kernel enqueues a child, which has run by the time that the parent's event is complete.
 * Specification: OpenCL_C.html#enqueuing-kernels */
#include "lib/parents.h"

static const char source[] =
    "kernel void parent(global int *out)\n"
    "{\n"
    "    out[0] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL,\n"
    "                            ndrange_1D(1), ^{ out[1] = 42; }) == CLK_SUCCESS;\n"
    "}\n";

int main(void)
{
    parents_require();

    CASE("create_queue")
        parents_queue(CL_QUEUE_ON_DEVICE_DEFAULT);
    CASE("one_child") {
        cl_int out[2], want[2] = {1, 42};
        parents_queue(CL_QUEUE_ON_DEVICE_DEFAULT);
        LAUNCH(poclu_kernel(poclu_build(source, poclu_c_option()), "parent"), RANGE(.global = {1}),
               ARG_OUT(out, 2));
        CHECK_ARRAY(out, want, 2);
    }
    return poclu_done();
}
