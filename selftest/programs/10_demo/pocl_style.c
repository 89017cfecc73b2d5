/* A test as pocl's users write them: no cases, their helpers, and an exit code of its own. */
#include "poclu.h"

int main(int argc, char **argv)
{
    cl_platform_id platform;
    cl_context context;
    cl_device_id *devices, device;
    cl_command_queue *queues, queue;
    cl_uint count;
    size_t size = 1;

    cl_int err = poclu_get_any_device(&context, &device, &queue);
    CHECK_OPENCL_ERROR_IN("poclu_get_any_device");
    TEST_ASSERT(argc == 1 && argv[0]);
    TEST_ASSERT(poclu_supports_extension(device, "cl_khr_byte_addressable_store"));
    TEST_ASSERT(!poclu_supports_extension(device, "cl_khr_byte"));
    TEST_ASSERT(poclu_bswap_cl_int(device, 0x01020304) == 0x01020304);
    TEST_ASSERT(!check_cl_error(clFlush(queue), __LINE__, "clFlush"));
    CHECK_CL_ERROR(clReleaseCommandQueue(queue));
    CHECK_CL_ERROR(clReleaseContext(context));

    char *empty = poclu_read_binfile("/dev/null", &size);
    TEST_ASSERT(empty && !empty[0] && size == 0 && !poclu_read_file("/"));
    free(empty);

    CHECK_CL_ERROR(
        poclu_get_multiple_devices(&platform, &context, 1, &count, &devices, &queues, 0));
    TEST_ASSERT(count >= 1 && devices[0] == device);
    for (cl_uint i = 0; i < count; i++)
        CHECK_CL_ERROR(clReleaseCommandQueue(queues[i]));
    free((void *)devices);
    free((void *)queues);
    CHECK_CL_ERROR(clReleaseContext(context));
    CHECK_CL_ERROR(clReleaseContext(poclu_create_any_context()));
    return EXIT_SUCCESS;
}
