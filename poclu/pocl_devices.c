/* pocl's names for getting devices. They return errors, and leave the objects to the caller. */
#include "internal.h"

int check_cl_error(cl_int status, int line, const char *function)
{
    poclu_count_check();
    if (status != CL_SUCCESS)
        fprintf(stderr, "%s in %s on line %d\n", poclu_name(status), function, line);
    return status != CL_SUCCESS;
}

static cl_context create_context(cl_uint count, const cl_device_id *devices, cl_int *status)
{
    poclu_plain_program = true;
    return clCreateContext(NULL, count, devices, NULL, NULL, status);
}

cl_context poclu_create_any_context2(cl_platform_id *platform)
{
    *platform = poclu_platform();
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)*platform, 0};
    poclu_plain_program = true;
    return clCreateContextFromType(properties, CL_DEVICE_TYPE_ALL, NULL, NULL, &poclu_err);
}

cl_context poclu_create_any_context(void)
{
    cl_platform_id platform;
    return poclu_create_any_context2(&platform);
}

cl_int poclu_get_any_device2(cl_context *context, cl_device_id *device, cl_command_queue *queue,
                             cl_platform_id *platform)
{
    cl_int status;
    if (!context || !device || !queue || !platform)
        return CL_INVALID_VALUE;
    *platform = poclu_platform();
    *device = poclu_device();
    *context = create_context(1, device, &status);
    if (status == CL_SUCCESS)
        *queue = poclu_create_queue(*context, *device, CL_QUEUE_PROFILING_ENABLE, &status);
    return status;
}

cl_int poclu_get_any_device(cl_context *context, cl_device_id *device, cl_command_queue *queue)
{
    cl_platform_id platform;
    return poclu_get_any_device2(context, device, queue, &platform);
}

static cl_int append_devices(cl_device_type type, cl_device_id **devices, cl_uint *count)
{
    cl_uint more = 0;
    cl_int status = clGetDeviceIDs(poclu_platform(), type, 0, NULL, &more);
    if (status != CL_SUCCESS)
        return status == CL_DEVICE_NOT_FOUND ? CL_SUCCESS : status;
    cl_device_id *grown = realloc(*devices, (*count + more + 1) * sizeof(cl_device_id));
    if (!grown)
        return CL_OUT_OF_HOST_MEMORY;
    *devices = grown;
    *count += more;
    return clGetDeviceIDs(poclu_platform(), type, more, grown + *count - more, NULL);
}

cl_int poclu_get_multiple_devices(cl_platform_id *platform, cl_context *context,
                                  cl_char include_custom_devices, cl_uint *num_devices,
                                  cl_device_id **devices, cl_command_queue **queues,
                                  cl_command_queue_properties optional_properties)
{
    if (!platform || !context || !num_devices || !devices || !queues)
        return CL_INVALID_VALUE;
    *platform = poclu_platform();
    *num_devices = 0;
    *devices = NULL;
    *queues = NULL;

    cl_int status = append_devices(CL_DEVICE_TYPE_ALL, devices, num_devices);
    if (status == CL_SUCCESS && include_custom_devices)
        status = append_devices(CL_DEVICE_TYPE_CUSTOM, devices, num_devices);
    if (status == CL_SUCCESS && !*num_devices)
        status = CL_DEVICE_NOT_FOUND;
    if (status == CL_SUCCESS && !(*queues = calloc(*num_devices, sizeof(cl_command_queue))))
        status = CL_OUT_OF_HOST_MEMORY;
    if (status == CL_SUCCESS)
        *context = create_context(*num_devices, *devices, &status);

    for (cl_uint i = 0; status == CL_SUCCESS && i < *num_devices; i++) {
        cl_command_queue_properties supported = 0;
        status = clGetDeviceInfo((*devices)[i], CL_DEVICE_QUEUE_PROPERTIES, sizeof supported,
                                 &supported, NULL);
        supported &= optional_properties;
        if (status == CL_SUCCESS)
            (*queues)[i] = poclu_create_queue(*context, (*devices)[i], supported, &status);
    }
    return status;
}

/* Empty if the device has no such query. */
static const char *text_of(cl_device_id device, cl_device_info query)
{
    size_t size = 0;
    if (clGetDeviceInfo(device, query, 0, NULL, &size) != CL_SUCCESS)
        return "";
    char *text = memset(poclu_alloc(size + 1), 0, size + 1);
    CHECK_CL_ERROR(clGetDeviceInfo(device, query, size, text, NULL));
    return text;
}

int poclu_supports_extension(cl_device_id device, const char *extension)
{
    return poclu_has_word(text_of(device, CL_DEVICE_EXTENSIONS), extension);
}

int poclu_device_supports_il(cl_device_id device, const char *il)
{
    return strstr(text_of(device, CL_DEVICE_IL_VERSION), il) != NULL;
}

int poclu_parse_version_string(const char *text)
{
    int version = poclu_parse_version(text, "OpenCL ");
    return version && text[strlen("OpenCL 3.0")] == ' ' ? version : -1;
}

int poclu_supports_opencl_30(cl_device_id *devices, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        if (poclu_parse_version_string(text_of(devices[i], CL_DEVICE_VERSION)) < 300)
            return 0;
    return count > 0;
}

cl_int poclu_show_program_build_log(cl_program program)
{
    size_t size = 0;
    cl_int status = clGetProgramInfo(program, CL_PROGRAM_DEVICES, 0, NULL, &size);
    cl_device_id *devices = poclu_alloc(size);
    if (status == CL_SUCCESS)
        status = clGetProgramInfo(program, CL_PROGRAM_DEVICES, size, devices, NULL);
    for (size_t i = 0; status == CL_SUCCESS && i < size / sizeof(cl_device_id); i++) {
        const char *log = poclu_build_log(program, devices[i]);
        if (!log)
            return poclu_thread.last.status ? poclu_thread.last.status : CL_INVALID_OPERATION;
        fprintf(stderr, "build log of device %zu:\n%s\n", i, log);
    }
    return status;
}
