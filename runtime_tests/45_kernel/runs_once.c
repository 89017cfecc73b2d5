/* A launch runs exactly once, whatever it waits for and however it is flushed and waited for. */
#include "lib/hold.h"
#include "lib/kernels.h"

enum variant { WAITS = 1, SEVERAL = 2, PENDING = 4, EVENT = 8, FLUSHED = 16, TASK = 32, ALL = 64 };

static void launch(cl_command_queue queue, cl_kernel kernel, unsigned variant)
{
    const size_t one = 1;
    cl_uint waits = variant & WAITS ? variant & SEVERAL ? 3 : 1 : 0;
    cl_event gates[] = {poclu_gate(), poclu_gate(), poclu_gate()}, *list = waits ? gates : NULL;
    cl_event done, *out = variant & EVENT ? AUTO(&done) : NULL;

    for (int i = 0; i < 3 && !(variant & PENDING); i++)
        OPEN_GATE(gates[i]);
    if (variant & TASK)
        CHECK_CL_ERROR(clEnqueueTask(queue, kernel, waits, list, out));
    else
        CHECK_CL_ERROR(
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, waits, list, out));
    for (int i = 0; i < 3 && variant & PENDING; i++)
        OPEN_GATE(gates[i]);
    for (int i = 0; i < 2 && variant & FLUSHED; i++)
        CHECK_CL_ERROR(clFlush(queue));
    for (int i = 0; i < 2 && out; i++)
        poclu_wait(done);
    CHECK_CL_ERROR(clFinish(queue));
}

static void check_variants(cl_command_queue_properties properties)
{
    cl_command_queue queue = poclu_new_queue(properties);
    cl_kernel kernel = kernel_named("accumulate");
    cl_uint want = 0, value = 1;
    cl_mem total = poclu_buffer(&want, sizeof want);
    SET_ARG(kernel, 0, total);
    SET_ARG(kernel, 1, value);

    for (unsigned variant = 0; variant < ALL; variant++) {
        poclu_trying("%s with %s events in its wait list, %s its own event, %s clFlush",
                     variant & TASK ? "clEnqueueTask" : "clEnqueueNDRangeKernel",
                     !(variant & WAITS)  ? "no"
                     : variant & PENDING ? "unset"
                                         : "complete",
                     variant & EVENT ? "with" : "without", variant & FLUSHED ? "with" : "without");
        launch(queue, kernel, variant);
        want = want * 31 + value;
        CHECK_BUFFER(total, &want, sizeof want);
    }
}

int main(void)
{
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");
    CASE("in_order")
        check_variants(0);
    CASE("profiled")
        check_variants(CL_QUEUE_PROFILING_ENABLE);
    CASE_IF(hold_has_out_of_order(), "out_of_order")
        check_variants(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    return poclu_done();
}
