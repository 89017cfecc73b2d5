/* An argument is copied when it is set and for each launch, and stays until it is set anew. */
#include "lib/kernels.h"

static poclu_counter deleted;

static void CL_CALLBACK count_deletion(cl_mem buffer, void *user_data)
{
    (void)buffer;
    (void)user_data;
    poclu_tick(&deleted);
}

static void enqueue_after(cl_event gate, cl_kernel kernel)
{
    CHECK_CL_ERROR(clEnqueueTask(poclu_queue(), kernel, gate ? 1 : 0, gate ? &gate : NULL, NULL));
}

/* Launches without waiting, with new arguments each time. */
static void check_launches(cl_uint count, cl_event gate)
{
    cl_kernel kernel = kernel_named("accumulate");
    cl_uint want = 0;
    cl_mem total = poclu_buffer(&want, sizeof want);
    SET_ARG(kernel, 0, total);
    for (cl_uint i = 1; i <= count; i++) {
        SET_ARG(kernel, 1, i);
        enqueue_after(i == 1 ? gate : NULL, kernel);
        want = want * 31 + i;
    }
    if (gate)
        CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
    CHECK_BUFFER(total, &want, sizeof want);
}

int main(void)
{

    const cl_int zeros[4] = {0};

    CASE("copied_when_set") {
        cl_mem out = poclu_buffer(zeros, sizeof zeros), handle = out;
        cl_kernel kernel = kernel_storing(out, 1, 0);
        cl_int value = 7;
        SET_ARG(kernel, 0, handle);
        SET_ARG(kernel, 2, value);
        handle = poclu_buffer(zeros, sizeof zeros);
        value = 8;
        kernel_enqueue(kernel, 1);
        CHECK_BUFFER(out, ((cl_int[]){0, value - 1, 0, 0}), sizeof zeros);
        CHECK_BUFFER(handle, zeros, sizeof zeros);
    }
    CASE("last_one_set_counts") {
        cl_mem first = poclu_poisoned_buffer(EACH_KIND_SIZE);
        cl_mem second = poclu_poisoned_buffer(EACH_KIND_SIZE);
        cl_kernel kernel = kernel_named("each_kind");
        kernel_set_each_kind(kernel, first, 10, -1);
        kernel_set_each_kind(kernel, second, 20, -1);
        kernel_enqueue(kernel, 1);
        kernel_check_each_kind(second, 20);
        CHECK_UNTOUCHED(poclu_read(first, EACH_KIND_SIZE), EACH_KIND_SIZE);
    }
    CASE("others_stay") {
        cl_kernel kernel = kernel_named("each_kind");
        kernel_set_each_kind(kernel, NULL, 10, 0);
        for (int i = 0; i < 3; i++) {
            cl_mem out = poclu_poisoned_buffer(EACH_KIND_SIZE);
            SET_ARG(kernel, 0, out);
            kernel_enqueue(kernel, 1);
            kernel_check_each_kind(out, 10);
        }
    }
    CASE("all_stay") {
        cl_uint value = 1, want = 31 * 31 + 31 + 1;
        cl_mem total = poclu_buffer(zeros, sizeof want);
        cl_kernel kernel = kernel_named("accumulate");
        SET_ARG(kernel, 1, value);
        SET_ARG(kernel, 0, total);
        for (int i = 0; i < 3; i++) {
            kernel_enqueue(kernel, 1);
            CHECK_CL_ERROR(clFinish(poclu_queue()));
        }
        CHECK_BUFFER(total, &want, sizeof want);
    }
    CASE_IF(poclu_since(110), "copied_for_a_pending_launch") {
        cl_kernel kernel = kernel_named("each_kind");
        cl_event gate = poclu_gate();
        cl_mem outs[3];
        for (int i = 0; i < 3; i++) {
            outs[i] = poclu_poisoned_buffer(EACH_KIND_SIZE);
            kernel_set_each_kind(kernel, outs[i], 10 * i, -1);
            if (i < 2)
                enqueue_after(gate, kernel);
        }
        CHECK_CL_ERROR(clSetUserEventStatus(gate, CL_COMPLETE));
        kernel_check_each_kind(outs[0], 0);
        kernel_check_each_kind(outs[1], 10);
        CHECK_UNTOUCHED(poclu_read(outs[2], EACH_KIND_SIZE), EACH_KIND_SIZE);
    }
    CASE("two_objects_of_one_function") {
        cl_mem out = poclu_buffer(zeros, sizeof zeros);
        cl_kernel first = kernel_storing(out, 0, 7), second = kernel_storing(out, 2, 8);
        kernel_enqueue(first, 1);
        CHECK_BUFFER(out, ((cl_int[]){7, 0, 0, 0}), sizeof zeros);
        CHECK_CL_ERROR(clReleaseKernel(first));
        kernel_enqueue(second, 1);
        CHECK_BUFFER(out, ((cl_int[]){7, 0, 8, 0}), sizeof zeros);
    }
    CASE("one_kernel_on_two_queues") {
        cl_mem out = poclu_buffer(zeros, sizeof zeros);
        cl_kernel kernel = kernel_storing(out, 0, 7);
        for (cl_int i = 0; i < 4; i++) {
            cl_command_queue queue = i % 2 ? poclu_new_queue(0) : poclu_queue();
            SET_ARG(kernel, 1, i);
            CHECK_CL_ERROR(clEnqueueTask(queue, kernel, 0, NULL, NULL));
            CHECK_CL_ERROR(clFinish(queue));
        }
        CHECK_BUFFER(out, ((cl_int[]){7, 7, 7, 7}), sizeof zeros);
    }
    CASE_IF(FULL_SIZE, "thousands_of_launches")
        check_launches(4200, NULL);
    CASE_IF(poclu_since(110), "many_pending_launches")
        check_launches(SIZED(100, 5), poclu_gate());
    CASE_IF(poclu_since(110), "kernel_does_not_keep_its_buffer") {
        cl_mem out = poclu_buffer(zeros, sizeof zeros);
        kernel_storing(out, 0, 7);

        CHECK_CL_ERROR(clSetMemObjectDestructorCallback(out, count_deletion, NULL));
        CHECK_CL_ERROR(clReleaseMemObject(out));
        poclu_await(&deleted, 1);
    }
    return poclu_done();
}
