/* On a device that lacks an optional feature of OpenCL 3.0, its calls fail as specified.
 * Specification: OpenCL_API.html#opencl-3.0-backwards-compatibility */
#include "lib/devices.h"

#define SIZE 256
#define ABSENT(lacks_it, name, call) \
    CASE_IF(lacks_it, name)          \
    CHECK_STATUS(call, CL_INVALID_OPERATION)

static cl_uint count_formats(cl_mem_flags flags, cl_mem_object_type type, cl_channel_order order)
{
    enum { MOST = 1024 };
    cl_image_format *formats = poclu_alloc(MOST * sizeof *formats);
    cl_uint count = MOST + 1, matches = 0;
    CHECK_CL_ERROR(clGetSupportedImageFormats(poclu_context(), flags, type, MOST, formats, &count));
    CHECK(count <= MOST, "clGetSupportedImageFormats counts %u formats", count);
    for (cl_uint i = 0; i < count; i++)
        matches += !order || formats[i].image_channel_order == order;
    return matches;
}

static bool lacks_extension(const char *name)
{
    return poclu_needs(!poclu_has(name), poclu_format("a device without %s", name));
}

static bool lacks_enqueue(void)
{
    return device_lacks(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, "device-side enqueue");
}

static bool lacks_pipes(void)
{
    return device_lacks(CL_DEVICE_PIPE_SUPPORT, "pipes");
}

static void shared_virtual_memory(void)
{

    cl_command_queue queue = poclu_queue();
    void *a = poclu_alloc(SIZE), *b = poclu_alloc(SIZE);

    CASE_IF(device_lacks_svm(), "svm_alloc") {
        poclu_invalid_use();
        CHECK_POINTER(clSVMAlloc(poclu_context(), CL_MEM_READ_WRITE, SIZE, 0), NULL,
                      "the result of clSVMAlloc on a device without SVM");
    }
    CASE_IF(device_lacks_svm(), "svm_free") {
        poclu_invalid_use();
        clSVMFree(poclu_context(), a);
        CHECK_UNTOUCHED(a, SIZE);
    }
    CASE_IF(device_lacks_svm(), "uses_svm_pointer") {
        cl_mem buffer =
            MADE(clCreateBuffer(poclu_context(), CL_MEM_USE_HOST_PTR, SIZE, b, &poclu_err));
        CHECK_QUERY(cl_bool, of_mem(buffer), CL_MEM_USES_SVM_POINTER, CL_FALSE);
    }
    ABSENT(device_lacks_svm(), "enqueue_svm_free",
           clEnqueueSVMFree(queue, 1, &a, NULL, NULL, 0, NULL, NULL));
    ABSENT(device_lacks_svm(), "svm_memcpy",
           clEnqueueSVMMemcpy(queue, CL_TRUE, a, b, SIZE, 0, NULL, NULL));
    ABSENT(device_lacks_svm(), "svm_fill",
           clEnqueueSVMMemFill(queue, a, b, 4, SIZE, 0, NULL, NULL));
    ABSENT(device_lacks_svm(), "svm_map",
           clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, a, SIZE, 0, NULL, NULL));
    ABSENT(device_lacks_svm(), "svm_unmap", clEnqueueSVMUnmap(queue, a, 0, NULL, NULL));
    ABSENT(device_lacks_svm(), "svm_migrate",
           clEnqueueSVMMigrateMem(queue, 1, (const void *[]){a}, NULL, 0, 0, NULL, NULL));
}

static void images(void)
{

    CASE_IF(device_lacks(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, "read-write images"),
            "read_write_formats")
        for (cl_uint type = CL_MEM_OBJECT_IMAGE2D; type <= CL_MEM_OBJECT_IMAGE1D_BUFFER; type++)
            CHECK_EQUAL(count_formats(CL_MEM_KERNEL_READ_AND_WRITE, type, 0), 0,
                        "the number of supported image formats");
    CASE_IF(lacks_extension("cl_khr_3d_image_writes"), "3d_write_formats") {
        CHECK_EQUAL(count_formats(CL_MEM_WRITE_ONLY, CL_MEM_OBJECT_IMAGE3D, 0), 0,
                    "the number of supported image formats");
        CHECK_EQUAL(count_formats(CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE3D, 0), 0,
                    "the number of supported image formats");
        CHECK_EQUAL(count_formats(CL_MEM_KERNEL_READ_AND_WRITE, CL_MEM_OBJECT_IMAGE3D, 0), 0,
                    "the number of supported image formats");
    }
    /* A device may have the formats without listing the extension. */
    CASE_IF(poclu_has("__opencl_c_images") && poclu_has("cl_khr_depth_images"), "depth_formats")
        CHECK(count_formats(CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, CL_DEPTH),
              "the device lists cl_khr_depth_images, but no image format with the order CL_DEPTH");
    for (int with_list = 0; with_list < 2; with_list++)
        CASE_IF(lacks_extension("cl_khr_image2d_from_buffer"), "2d_from_buffer%s",
                with_list ? "_with_properties" : "") {
            const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
            cl_image_desc desc = {
                .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = SIZE, .image_height = 1};
            desc.buffer = poclu_poisoned_buffer(4 * SIZE);
            CHECK_STATUS(with_list
                             ? clCreateImageWithProperties(poclu_context(), NULL, 0, &format, &desc,
                                                           NULL, &poclu_err)
                             : clCreateImage(poclu_context(), 0, &format, &desc, NULL, &poclu_err),
                         CL_INVALID_OPERATION);
        }
}

int main(void)
{
    REQUIRE(poclu_version() >= 300, "OpenCL 3.0");
    cl_context context = poclu_context();

    /* A header, then the capabilities Addresses and Kernel and the memory model. */
    const cl_uint module[] = {0x07230203,
                              0x10000,
                              0,
                              1,
                              0,
                              0x20011,
                              4,
                              0x20011,
                              6,
                              0x3000e,
                              (cl_uint)poclu_device_number(CL_DEVICE_ADDRESS_BITS) / 32,
                              2};

    shared_virtual_memory();
    images();
    ABSENT(lacks_pipes(), "create_pipe", clCreatePipe(context, 0, 4, 4, NULL, &poclu_err));
    CASE_IF(lacks_pipes(), "pipe_info")
        CHECK_STATUS(query_status(of_pipe(poclu_poisoned_buffer(SIZE)), CL_PIPE_PACKET_SIZE),
                     CL_INVALID_MEM_OBJECT);
    ABSENT(device_lacks_il(), "program_with_il",
           clCreateProgramWithIL(context, module, sizeof module, &poclu_err));
    CASE_IF(lacks_enqueue(), "default_queue") {
        CHECK_QUERY_POINTER(of_queue(poclu_queue()), CL_QUEUE_DEVICE_DEFAULT, NULL);
        query_check_short_room(of_queue(poclu_queue()), CL_QUEUE_DEVICE_DEFAULT);
    }
    ABSENT(lacks_enqueue(), "set_default_queue",
           clSetDefaultDeviceCommandQueue(context, poclu_device(), poclu_queue()));
    CASE_IF(poclu_needs(poclu_device_number(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES) ==
                            CL_DEVICE_QUEUE_SUPPORTED,
                        "a default device queue that cannot be replaced"),
            "replace_default_queue") {
        const cl_queue_properties list[] = {
            CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
        cl_command_queue queue =
            MADE(clCreateCommandQueueWithProperties(context, poclu_device(), list, &poclu_err));
        CHECK_STATUS(clSetDefaultDeviceCommandQueue(context, poclu_device(), queue),
                     CL_INVALID_OPERATION);
    }
    CASE_IF(lacks_enqueue(), "complete_is_end") {
        cl_event read;
        CHECK_CL_ERROR(clEnqueueReadBuffer(poclu_new_queue(CL_QUEUE_PROFILING_ENABLE),
                                           poclu_poisoned_buffer(SIZE), CL_FALSE, 0, SIZE,
                                           poclu_alloc(SIZE), 0, NULL, AUTO(&read)));
        poclu_wait(read);
        CHECK_QUERY(cl_ulong, of_profiling(read), CL_PROFILING_COMMAND_COMPLETE,
                    QUERY(cl_ulong, of_profiling(read), CL_PROFILING_COMMAND_END));
    }
    return poclu_done();
}
