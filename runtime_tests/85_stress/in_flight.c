/* Thousands of commands may be in flight before one clFinish, and each runs once, in its turn.
 * Specification: OpenCL_API.html#_execution_model */
#include "lib/hold.h"

enum { COMMANDS = 5000, FACTOR = 31 };
static const char source[] =
    "kernel void step_on(global uint *value, global uint *log, uint turn)\n"
    "{ log[turn] = *value = *value * 31 + turn; }\n";

/* A driver may report that it is out of resources. After a clFinish it must take the command. */
static bool was_taken(cl_int status, cl_event *gate)
{
    CHECK_STATUS(status, CL_SUCCESS, CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY);
    if (status == CL_SUCCESS)
        return true;
    if (*gate)
        OPEN_GATE(*gate);
    *gate = NULL;
    CHECK_CL_ERROR(clFinish(poclu_queue()));
    return false;
}

static void check_launches(cl_uint count, cl_event gate)
{
    const size_t one = 1;
    cl_uint value = 1, *want = poclu_alloc(count * sizeof *want);
    cl_kernel kernel = poclu_kernel(poclu_build(source, NULL), "step_on");
    cl_mem state = poclu_buffer(&value, sizeof value),
           log = poclu_poisoned_buffer(count * sizeof *want);
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof state, &state));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof log, &log));

    for (cl_uint turn = 0; turn < count; turn++) {
        bool waits = gate && !turn;
        CHECK_CL_ERROR(clSetKernelArg(kernel, 2, sizeof turn, &turn));
        if (!was_taken(clEnqueueNDRangeKernel(poclu_queue(), kernel, 1, NULL, &one, NULL, waits,
                                              waits ? &gate : NULL, NULL),
                       &gate))
            CHECK_CL_ERROR(
                clEnqueueNDRangeKernel(poclu_queue(), kernel, 1, NULL, &one, NULL, 0, NULL, NULL));
        want[turn] = value = value * FACTOR + turn;
    }
    if (gate)
        OPEN_GATE(gate);
    CHECK_CL_ERROR(clFinish(poclu_queue()));
    CHECK_ARRAY((cl_uint *)poclu_read(log, count * sizeof *want), want, count);
}

/* Each copy hands on the byte that the one before it wrote. */
static void check_copies(cl_uint count, cl_event gate)
{
    cl_command_queue q = poclu_queue();
    char *want = poclu_pattern(count + 1, 0);
    cl_mem buffer = poclu_buffer(want, count + 1);
    for (size_t at = 0; at < count; at++) {
        bool waits = gate && !at;
        if (!was_taken(clEnqueueCopyBuffer(q, buffer, buffer, at, at + 1, 1, waits,
                                           waits ? &gate : NULL, NULL),
                       &gate))
            CHECK_CL_ERROR(clEnqueueCopyBuffer(q, buffer, buffer, at, at + 1, 1, 0, NULL, NULL));
    }
    if (gate)
        OPEN_GATE(gate);
    CHECK_CL_ERROR(clFinish(q));
    CHECK_BUFFER(buffer, memset(want, want[0], count + 1), count + 1);
}

int main(void)
{
    CASE_IF(FULL_SIZE, "copies")
        check_copies(COMMANDS, NULL);
    CASE_IF(FULL_SIZE, "held_copies")
        check_copies(COMMANDS, poclu_gate());
    CASE_IF(FULL_SIZE, "launches")
        check_launches(COMMANDS, NULL);
    CASE_IF(FULL_SIZE, "held_launches")
        check_launches(COMMANDS, poclu_gate());
    return poclu_done();
}
