/* Every clGet*Info function ignores param_value_size when param_value is NULL. */
#include "lib/query.h"
#include "two_kernels.cl.h"

static void check_range(struct queried subject, cl_uint first, cl_uint last)
{
    for (cl_uint query = first; query <= last; query++)
        query_check_no_place(subject, query);
}

int main(void)
{
    cl_device_id device = poclu_device();
    cl_mem buffer = poclu_poisoned_buffer(4);
    cl_event event;
    CHECK_CL_ERROR(clEnqueueReadBuffer(poclu_new_queue(CL_QUEUE_PROFILING_ENABLE), buffer, CL_TRUE,
                                       0, 4, poclu_alloc(4), 0, NULL, AUTO(&event)));
    poclu_wait(event);

    CASE("context")
        check_range(of_context(poclu_context()), CL_CONTEXT_REFERENCE_COUNT, CL_CONTEXT_PROPERTIES);
    CASE("queue")
        check_range(of_queue(poclu_queue()), CL_QUEUE_CONTEXT, CL_QUEUE_PROPERTIES);
    CASE("mem")
        check_range(of_mem(buffer), CL_MEM_TYPE, CL_MEM_CONTEXT);
    CASE("event")
        check_range(of_event(event), CL_EVENT_COMMAND_QUEUE, CL_EVENT_COMMAND_EXECUTION_STATUS);
    CASE("profiling")
        check_range(of_profiling(event), CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_END);
    CASE_IF(poclu_has("__opencl_c_images"), "sampler") {
        cl_sampler sampler = MADE(clCreateSampler(poclu_context(), CL_FALSE, CL_ADDRESS_NONE,
                                                  CL_FILTER_NEAREST, &poclu_err));
        check_range(of_sampler(sampler), CL_SAMPLER_REFERENCE_COUNT, CL_SAMPLER_FILTER_MODE);
    }
    CASE_IF(poclu_has("__opencl_c_images"), "image") {
        const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
        cl_mem image = MADE(
            clCreateImage2D(poclu_context(), CL_MEM_READ_ONLY, &format, 4, 4, 0, NULL, &poclu_err));
        check_range(of_image(image), CL_IMAGE_FORMAT, CL_IMAGE_DEPTH);
    }
    CASE("program")
        check_range(of_program(poclu_build(two_kernels_cl, NULL)), CL_PROGRAM_REFERENCE_COUNT,
                    CL_PROGRAM_SOURCE);
    CASE("build")
        check_range(of_build(poclu_build(two_kernels_cl, NULL), device), CL_PROGRAM_BUILD_STATUS,
                    CL_PROGRAM_BUILD_LOG);
    CASE("kernel") {
        cl_kernel kernel = poclu_kernel(poclu_build(two_kernels_cl, NULL), "first");
        check_range(of_kernel(kernel), CL_KERNEL_FUNCTION_NAME, CL_KERNEL_PROGRAM);
        check_range(of_work_group(kernel, device), CL_KERNEL_WORK_GROUP_SIZE,
                    CL_KERNEL_LOCAL_MEM_SIZE);
    }
    return poclu_done();
}
