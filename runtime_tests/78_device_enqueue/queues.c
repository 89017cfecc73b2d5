/* Child kernels run on any device queue, and a parent's command ends only when they all have. */
#include "lib/hold.h"
#include "lib/parents.h"
#include "device_enqueue_queues.cl.h"

#define SOURCE device_enqueue_queues_cl
#define QUEUES 3

static cl_mem zero(void)
{
    return poclu_buffer(&(cl_int){0}, sizeof(cl_int));
}

static void check_number(cl_mem number, cl_int want)
{
    CHECK_EQUAL(*(cl_int *)poclu_read(number, sizeof want), want,
                "the number to which each grandchild kernel appends its digit");
}

/* A refused enqueue shows as a wrong number. */
static cl_event append(cl_command_queue queue, cl_mem number, cl_int digit, cl_event after)
{
    cl_kernel kernel = parents_kernel(SOURCE, "append_by_default");
    cl_event done;
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof number, &number));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof(cl_mem), (cl_mem[]){zero()}));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 2, sizeof digit, &digit));
    CHECK_CL_ERROR(clEnqueueTask(queue, kernel, after ? 1 : 0, after ? &after : NULL, AUTO(&done)));
    CHECK_CL_ERROR(clFlush(queue));
    return done;
}

static void run_with_queue(const char *name, cl_command_queue queue, cl_int want)
{
    cl_int out = 0, refusals = 0;
    LAUNCH(parents_kernel(SOURCE, name), RANGE(.global = {1}), ARG_INOUT(&out, 1),
           ARG_INOUT(&refusals, 1), ARG_VALUE(queue));
    CHECK_EQUAL(refusals, 0, "the number of enqueue calls that failed");
    CHECK_EQUAL(out, want, "the number to which each child kernel appends its digit");
}

int main(void)
{
    parents_require();
    cl_command_queue q = poclu_queue(), first = parents_queue(CL_QUEUE_ON_DEVICE_DEFAULT);

    CASE("host.in_order") {
        cl_mem number = zero();
        cl_event done[6];
        for (int i = 0; i < 6; i++)
            done[i] = append(q, number, i + 1, NULL);
        check_number(number, 123456);
        for (int i = 0; i < 6; i++)
            poclu_wait(done[i]);
    }
    CASE("host.several_at_once") {
        cl_mem numbers[QUEUES];
        cl_event gate = poclu_gate(), done[QUEUES];
        for (int i = 0; i < QUEUES; i++)
            done[i] = append(poclu_new_queue(0), numbers[i] = zero(), i + 1, gate);
        OPEN_GATE(gate);
        for (int i = 0; i < QUEUES; i++) {
            poclu_wait(done[i]);
            check_number(numbers[i], i + 1);
        }
    }
    CASE("host.linked_by_events") {
        cl_mem number = zero();
        cl_event done = NULL;
        for (int i = 0; i < QUEUES; i++)
            done = append(poclu_new_queue(0), number, i + 1, done);
        poclu_wait(done);
        check_number(number, 123);
    }
    CASE("host.profiling") {
        cl_command_queue queue = poclu_new_queue(CL_QUEUE_PROFILING_ENABLE);
        cl_mem number = zero();
        cl_event parent = append(queue, number, 1, NULL), next = hold_finished(queue);
        cl_ulong complete = hold_time(parent, CL_PROFILING_COMMAND_COMPLETE);
        CHECK_AT_LEAST(complete, hold_time(parent, CL_PROFILING_COMMAND_END),
                       "CL_PROFILING_COMMAND_COMPLETE, which follows CL_PROFILING_COMMAND_END,");
        CHECK_AT_LEAST(hold_time(next, CL_PROFILING_COMMAND_START), complete,
                       "the next command's CL_PROFILING_COMMAND_START, which follows "
                       "CL_PROFILING_COMMAND_COMPLETE,");
        check_number(number, 1);
    }
    CASE("argument.default_queue")
        run_with_queue("append_by_argument", first, 7);
    CASE_IF(parents_has_two_queues(), "argument.other_queue")
        run_with_queue("append_by_argument", parents_queue(0), 7);
    CASE_IF(parents_has_two_queues(), "argument.event_across_queues")
        run_with_queue("across_queues", parents_queue(0), 12);
    REJECTS("argument.null_queue", CL_INVALID_DEVICE_QUEUE,
            clSetKernelArg(parents_kernel(SOURCE, "across_queues"), 2, sizeof q,
                           (cl_command_queue[]){NULL}));
    REJECTS("argument.host_queue", CL_INVALID_DEVICE_QUEUE,
            clSetKernelArg(parents_kernel(SOURCE, "across_queues"), 2, sizeof q, &q));
    CASE_IF(parents_has_two_queues() && parents_can_replace_default(), "replaced_default") {
        cl_command_queue defaults[] = {parents_queue(0), first};
        cl_mem number = zero();
        for (int i = 0; i < 2; i++) {
            CHECK_CL_ERROR(
                clSetDefaultDeviceCommandQueue(poclu_context(), poclu_device(), defaults[i]));
            poclu_wait(append(q, number, i + 1, NULL));
        }
        check_number(number, 12);
    }
    return poclu_done();
}
