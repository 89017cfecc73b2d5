/* clCreateCommandQueueWithPropertiesKHR makes a working queue with the properties that it is given.

 * Specification: OpenCL_API.html#cl_khr_create_command_queue */
#include "lib/hold.h"
#include "lib/query.h"
#include "poclu_extensions.h"

#define EXTENSION "cl_khr_create_command_queue"
#define CREATE(...)                                                        \
    clCreateCommandQueueWithPropertiesKHR(poclu_context(), poclu_device(), \
                                          (cl_properties[]){__VA_ARGS__, 0}, &poclu_err)

static void check_queue(cl_command_queue queue, cl_command_queue_properties want)
{
    CHECK_EQUAL(QUERY(cl_bitfield, of_queue(queue), CL_QUEUE_PROPERTIES), want,
                "CL_QUEUE_PROPERTIES");
    CHECK_POINTER(QUERY_POINTER(of_queue(queue), CL_QUEUE_DEVICE), poclu_device(),
                  "CL_QUEUE_DEVICE");
    cl_event done = hold_finished(queue);
    if (want & CL_QUEUE_PROFILING_ENABLE)
        hold_time(done, CL_PROFILING_COMMAND_END);
}

int main(void)
{
    static const struct {
        const char *name, *extension;
        cl_properties property;
    } hints[] = {{"priority", "cl_khr_priority_hints", CL_QUEUE_PRIORITY_KHR},
                 {"throttle", "cl_khr_throttle_hints", CL_QUEUE_THROTTLE_KHR}};
    const cl_bitfield profiling = CL_QUEUE_PROFILING_ENABLE,
                      any_order = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    REQUIRE(poclu_has(EXTENSION) ||
                poclu_has_word(query_text(of_platform(poclu_platform()), CL_PLATFORM_EXTENSIONS),
                               EXTENSION),
            EXTENSION);
    poclu_covers(EXTENSION);

    CASE("no_properties") {
        check_queue(MADE(clCreateCommandQueueWithPropertiesKHR(poclu_context(), poclu_device(),
                                                               NULL, &poclu_err)),
                    0);
        check_queue(MADE(CREATE(0)), 0);
    }
    CASE("profiling")
        check_queue(MADE(CREATE(CL_QUEUE_PROPERTIES, profiling)), profiling);
    CASE_IF(hold_has_out_of_order(), "out_of_order")
        check_queue(MADE(CREATE(CL_QUEUE_PROPERTIES, any_order)), any_order);
    /* A device may refuse a hint that only its platform lists. */
    for (size_t i = 0; i < POCLU_COUNT(hints); i++)
        CASE_IF(poclu_has(hints[i].extension), "%s", hints[i].name) {
            poclu_covers(hints[i].extension);
            for (cl_properties level = CL_QUEUE_PRIORITY_HIGH_KHR;
                 level <= CL_QUEUE_PRIORITY_LOW_KHR; level *= 2)
                check_queue(MADE(CREATE(hints[i].property, level, CL_QUEUE_PROPERTIES, profiling)),
                            profiling);
        }
    REJECTS("unknown_property", CL_INVALID_VALUE, CREATE(NO_SUCH_QUERY, 1));
    REJECTS("null_context", CL_INVALID_CONTEXT,
            clCreateCommandQueueWithPropertiesKHR(NULL, poclu_device(), NULL, &poclu_err));
    REJECTS("null_device", CL_INVALID_DEVICE,
            clCreateCommandQueueWithPropertiesKHR(poclu_context(), NULL, NULL, &poclu_err));
    return poclu_done();
}
