/* A released kernel keeps no object alive, however it was created and used. */
#include "lib/devices.h"
#include "lib/hold.h"

enum use { UNUSED, LAUNCHED, TASK, REFUSED, CLONED, MADE_WITH_ALL, USES };
static const char *const names[USES] = {"unused",  "launched", "task",
                                        "refused", "cloned",   "made_with_all"};

static void CL_CALLBACK count_destruction(cl_context context, void *counter)
{
    (void)context;
    poclu_tick(counter);
}

static void use_and_release(cl_context context, enum use use)
{
    cl_command_queue queue = queue_for(context, poclu_device());
    cl_mem buffer = buffer_in(context, poclu_alloc(4), 4);
    cl_kernel kernel = add_kernel(context), other = NULL;
    cl_program program = QUERY_POINTER(of_kernel(kernel), CL_KERNEL_PROGRAM);

    if (use == LAUNCHED || use == TASK || use == CLONED)
        add_enqueue(queue, kernel, buffer, buffer, 1, 1);
    if (use == TASK)
        CHECK_CL_ERROR(clEnqueueTask(queue, kernel, 0, NULL, NULL));
    if (use == REFUSED)
        CHECK_STATUS(clEnqueueTask(queue, kernel, 0, NULL, NULL), CL_INVALID_KERNEL_ARGS);
    if (use == CLONED)
        other = MADE(clCloneKernel(kernel, &poclu_err));
    if (use == MADE_WITH_ALL)
        CHECK_CL_ERROR(clCreateKernelsInProgram(program, 1, &other, NULL));
    CHECK_CL_ERROR(clFinish(queue));

    if (other)
        CHECK_CL_ERROR(clReleaseKernel(other));
    CHECK_CL_ERROR(clReleaseKernel(kernel));
    CHECK_CL_ERROR(clReleaseProgram(program));
    CHECK_CL_ERROR(clReleaseMemObject(buffer));
    CHECK_CL_ERROR(clReleaseCommandQueue(queue));
}

int main(void)
{

    REQUIRE(poclu_since(300), "OpenCL 3.0");
    REQUIRE(device_has_compiler(), "a compiler");

    for (enum use use = 0; use < USES; use++)
        CASE("%s", names[use]) {
            cl_context context = context_for(poclu_device());
            poclu_counter *destroyed = hold_counter();
            CHECK_CL_ERROR(clSetContextDestructorCallback(context, count_destruction, destroyed));
            use_and_release(context, use);
            CHECK_CL_ERROR(clReleaseContext(context));
            poclu_trying("to wait for the destructor callback of the context, after all its "
                         "objects were released");
            poclu_await(destroyed, 1);
        }
    return poclu_done();
}
