/* clSetCommandQueueProperty changes a queue's properties, or after 1.0 may refuse to. */
#include "lib/query.h"

static cl_command_queue_properties flags_of(cl_command_queue queue)
{
    return QUERY(cl_command_queue_properties, of_queue(queue), CL_QUEUE_PROPERTIES);
}

static void check_set(cl_command_queue queue, cl_command_queue_properties flag, cl_bool enable)
{
    cl_command_queue_properties before = flags_of(queue), old = ~before;
    poclu_trying("to %s the flag %#x", enable ? "set" : "clear", (unsigned)flag);
    cl_int status = clSetCommandQueueProperty(queue, flag, enable, &old);
    if (status < 0 && poclu_version() > 100) {
        CHECK_EQUAL(flags_of(queue), before, "CL_QUEUE_PROPERTIES");
        return;
    }
    CHECK_CL_ERROR(status);
    CHECK_EQUAL(old, before, "old_properties");
    CHECK_EQUAL(flags_of(queue), enable ? before | flag : before & ~flag, "CL_QUEUE_PROPERTIES");
    CHECK_CL_ERROR(clSetCommandQueueProperty(queue, flag, enable, NULL));
}

static void check_refused(cl_command_queue_properties flag, cl_int error)
{
    poclu_invalid_use();
    cl_command_queue queue = poclu_new_queue(0);
    bool implemented = clSetCommandQueueProperty(queue, 0, CL_TRUE, NULL) == CL_SUCCESS;
    cl_int status = clSetCommandQueueProperty(queue, flag, CL_TRUE, NULL);
    if (implemented || status >= 0)
        CHECK_STATUS(status, error);
    CHECK_EQUAL(flags_of(queue), 0, "CL_QUEUE_PROPERTIES");
}

int main(void)
{
    const cl_command_queue_properties out_of_order = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    bool has_out_of_order = poclu_device_number(CL_DEVICE_QUEUE_PROPERTIES) & out_of_order;

    CASE("set_and_clear") {
        cl_command_queue queue = poclu_new_queue(0);
        for (int enable = 1; enable >= 0; enable--) {
            check_set(queue, CL_QUEUE_PROFILING_ENABLE, enable);
            if (has_out_of_order)
                check_set(queue, out_of_order, enable);
        }
    }
    CASE("unknown_flag")
        check_refused(1 << 20, CL_INVALID_VALUE);
    CASE_IF(poclu_needs(!has_out_of_order, "a device without out-of-order queues"), "unsupported")
        check_refused(out_of_order, CL_INVALID_QUEUE_PROPERTIES);
    CASE("null_queue")
        CHECK_STATUS(clSetCommandQueueProperty(NULL, CL_QUEUE_PROFILING_ENABLE, CL_TRUE, NULL),
                     CL_INVALID_COMMAND_QUEUE, CL_INVALID_OPERATION);
    return poclu_done();
}
