/* One kernel runs on both devices, and each sees what the other computed. */
#include "lib/pair.h"

static void kernels_take_turns(const struct pair *two)
{
    size_t count = pair_block(two) / sizeof(cl_uint), size = 3 * pair_block(two);
    cl_uint *model = poclu_pattern(size, 0);
    cl_kernel add = add_kernel(two->context);
    cl_mem whole = buffer_in(two->context, model, size);
    cl_mem middle = pair_sub_buffer(two, whole, 1, 1);

    for (cl_uint turn = 0; turn < 9; turn++) {
        bool in_middle = turn % 3 == 2;
        cl_mem view = in_middle ? middle : whole;
        size_t first = in_middle ? count : 0, items = in_middle ? count : 3 * count - turn;
        add_enqueue(two->queue[turn % 2], add, view, view, 1u << turn, items);
        CHECK_CL_ERROR(clFinish(two->queue[turn % 2]));
        for (size_t i = first; i < first + items; i++)
            model[i] += 1u << turn;
    }
    CHECK_ARRAY((cl_uint *)read_through(two->queue[1], whole, size), model, 3 * count);
    for (int i = 0; i < 2; i++)
        CHECK_AT_LEAST(QUERY(size_t, of_work_group(add, two->device[i]), CL_KERNEL_WORK_GROUP_SIZE),
                       1, "CL_KERNEL_WORK_GROUP_SIZE");
}

static void kernel_waits_for_other(const struct pair *two)
{
    enum { COUNT = 16, SIZE = COUNT * sizeof(cl_uint) };
    cl_kernel add = add_kernel(two->context);
    cl_uint *model = poclu_pattern(SIZE, 0);
    cl_mem sum = buffer_in(two->context, model, SIZE);
    cl_event events[5] = {NULL};

    add_enqueue(two->queue[1], add, sum, sum, 3, COUNT);
    CHECK_CL_ERROR(clFinish(two->queue[1]));
    events[0] = MADE(clCreateUserEvent(two->context, &poclu_err));
    for (int i = 0; i < 4; i++) {
        CHECK_CL_ERROR(clEnqueueNDRangeKernel(two->queue[i % 2], add, 1, NULL, (size_t[]){COUNT},
                                              (size_t[]){1}, 1, &events[i], AUTO(&events[i + 1])));
        CHECK_CL_ERROR(clFlush(two->queue[i % 2]));
    }
    /* Work on other queues gives a kernel that does not wait the time to start. */
    for (int i = 0; i < 2; i++)
        add_check(queue_for(two->context, two->device[i]), add, 1, 0);
    for (int i = 1; i <= 4; i++)
        CHECK(poclu_event_status(events[i]) > CL_RUNNING,
              "kernel %d started before the event in its wait list was complete", i);
    CHECK_CL_ERROR(clSetUserEventStatus(events[0], CL_COMPLETE));
    poclu_wait(events[4]);
    for (size_t i = 0; i < COUNT; i++)
        model[i] += 5 * 3;
    CHECK_ARRAY((cl_uint *)read_through(two->queue[0], sum, SIZE), model, COUNT);
}

int main(void)
{
    REQUIRE(pair_has(CL_DEVICE_COMPILER_AVAILABLE), "a compiler");
    PAIR_CASES_IF(pair_since(110), kernels_take_turns);
    PAIR_CASES_IF(pair_since(110), kernel_waits_for_other);
    return poclu_done();
}
