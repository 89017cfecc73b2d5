/* clEnqueueNativeKernel returns the listed errors. Each case breaks one rule. */
#include "lib/kernels.h"

static void CL_CALLBACK nothing(void *arguments)
{
    (void)arguments;
}

static cl_int enqueue(void *arguments, size_t size, cl_uint count, const cl_mem *buffers,
                      const void **places)
{
    return clEnqueueNativeKernel(poclu_queue(), nothing, arguments, size, count, buffers, places, 0,
                                 NULL, NULL);
}

static cl_int after(cl_uint count, const cl_event *events)
{
    return clEnqueueNativeKernel(poclu_queue(), nothing, NULL, 0, 0, NULL, NULL, count, events,
                                 NULL);
}

int main(void)
{

    cl_mem buffer = poclu_poisoned_buffer(16);
    const void *place = &buffer;
    cl_event none = NULL;

    CASE("valid_if_supported")
        CHECK_STATUS(enqueue(&buffer, sizeof buffer, 1, &buffer, &place),
                     device_has_native_kernels() ? CL_SUCCESS : CL_INVALID_OPERATION);
    REJECTS_IF(device_has_native_kernels(), "null_queue", CL_INVALID_COMMAND_QUEUE,
               clEnqueueNativeKernel(NULL, nothing, NULL, 0, 0, NULL, NULL, 0, NULL, NULL));
    REJECTS_IF(device_has_native_kernels(), "null_function", CL_INVALID_VALUE,
               clEnqueueNativeKernel(poclu_queue(), NULL, NULL, 0, 0, NULL, NULL, 0, NULL, NULL));
    REJECTS_IF(device_has_native_kernels(), "size_without_arguments", CL_INVALID_VALUE,
               enqueue(NULL, 8, 0, NULL, NULL));
    REJECTS_IF(device_has_native_kernels(), "buffers_without_arguments", CL_INVALID_VALUE,
               enqueue(NULL, 0, 1, &buffer, &place));
    REJECTS_IF(device_has_native_kernels(), "arguments_without_size", CL_INVALID_VALUE,
               enqueue(&buffer, 0, 0, NULL, NULL));
    REJECTS_IF(device_has_native_kernels(), "count_without_buffers", CL_INVALID_VALUE,
               enqueue(&buffer, sizeof buffer, 1, NULL, &place));
    REJECTS_IF(device_has_native_kernels(), "count_without_places", CL_INVALID_VALUE,
               enqueue(&buffer, sizeof buffer, 1, &buffer, NULL));
    REJECTS_IF(device_has_native_kernels(), "buffers_without_count", CL_INVALID_VALUE,
               enqueue(&buffer, sizeof buffer, 0, &buffer, NULL));
    REJECTS_IF(device_has_native_kernels(), "places_without_count", CL_INVALID_VALUE,
               enqueue(&buffer, sizeof buffer, 0, NULL, &place));
    CASE_IF(device_has_native_kernels() && poclu_has("__opencl_c_images"), "image_for_buffer") {
        const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
        cl_mem image = MADE(
            clCreateImage2D(poclu_context(), CL_MEM_READ_ONLY, &format, 4, 4, 0, NULL, &poclu_err));
        CHECK_STATUS(enqueue(&image, sizeof image, 1, &image, (const void *[]){&image}),
                     CL_INVALID_MEM_OBJECT);
    }
    REJECTS_IF(device_has_native_kernels(), "count_without_events", CL_INVALID_EVENT_WAIT_LIST,
               after(1, NULL));
    REJECTS_IF(device_has_native_kernels(), "events_without_count", CL_INVALID_EVENT_WAIT_LIST,
               after(0, &none));
    REJECTS_IF(device_has_native_kernels(), "null_event", CL_INVALID_EVENT_WAIT_LIST,
               after(1, &none));
    CASE_IF(device_has_native_kernels(), "event_of_another_context") {
        cl_command_queue other = kernel_foreign_queue();
        cl_event foreign;
        CHECK_CL_ERROR(
            clEnqueueNativeKernel(other, nothing, NULL, 0, 0, NULL, NULL, 0, NULL, AUTO(&foreign)));
        poclu_wait(foreign);
        CHECK_STATUS(after(1, &foreign), CL_INVALID_CONTEXT);
    }
    return poclu_done();
}
