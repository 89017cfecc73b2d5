#include "parents.h"
#include "lib/parts.h"
#include "device_enqueue_prelude.cl.h"

static bool can(cl_device_device_enqueue_capabilities capability, int required_since)
{
    if (poclu_version() < 300)
        return poclu_version() >= required_since;
    return poclu_device_number(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES) & capability;
}

void parents_require(void)
{
    REQUIRE(can(CL_DEVICE_QUEUE_SUPPORTED, 200), "device-side enqueue");
}

bool parents_can_replace_default(void)
{
    return poclu_needs(can(CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT, 210),
                       "a replaceable default device queue");
}

bool parents_has_two_queues(void)
{
    return poclu_needs(poclu_device_number(CL_DEVICE_MAX_ON_DEVICE_QUEUES) > 1,
                       "two device queues");
}

cl_command_queue parents_queue(cl_command_queue_properties properties)
{
    const cl_ulong ample = 256 << 10,
                   most = poclu_device_number(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE);
    const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, ON_DEVICE | properties, CL_QUEUE_SIZE,
                                        most < ample ? most : ample, 0};
    return MADE(
        clCreateCommandQueueWithProperties(poclu_context(), poclu_device(), list, &poclu_err));
}

cl_kernel parents_kernel(const char *source, const char *name)
{
    const char *whole = poclu_format("%s#line 1\n%s", device_enqueue_prelude_cl, source);
    return parts_kernel(whole, poclu_c_option(), name);
}

cl_int *parents_run(cl_kernel kernel, size_t items, size_t group, size_t count)
{
    cl_int *out = memset(poclu_alloc(count * sizeof *out), 0, count * sizeof *out), refusals = 0;
    LAUNCH(kernel, RANGE(.global = {items}, .local = {group}), ARG_INOUT(out, count),
           ARG_INOUT(&refusals, 1));
    CHECK_EQUAL(refusals, 0, "the number of enqueue calls that failed");
    return out;
}

void parents_check_counting(const cl_int *out, int count)
{
    for (int i = 0; i < count; i++)
        CHECK(out[i] == i + 1, "element %d of what the child kernels wrote is %d, want %d", i,
              out[i], i + 1);
}
