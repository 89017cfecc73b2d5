/* smallest_limits: reports and enforces the least that the embedded profile allows of a device
 * with a compiler and images. It has no long, double or half, and no 3D images. */
#include "preamble.h"

enum {
    MAX_ALLOC = 1 << 20,
    IMAGE_SIDE = 2048,
    IMAGE_LAYERS = 256,
    LOCAL_BYTES = 1024,
    CONSTANT_BYTES = 1024,
    CONSTANT_ARGS = 4,
    PARAMETER_BYTES = 256
};

static const struct {
    cl_device_info name;
    cl_ulong most;
} limits[] = {
    {CL_DEVICE_MAX_MEM_ALLOC_SIZE, MAX_ALLOC},
    {CL_DEVICE_GLOBAL_MEM_SIZE, 4 * MAX_ALLOC},
    {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, 16384},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE, 1},
    {CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, 1},
    {CL_DEVICE_MAX_NUM_SUB_GROUPS, 1},
    {CL_DEVICE_LOCAL_MEM_SIZE, LOCAL_BYTES},
    {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, CONSTANT_BYTES},
    {CL_DEVICE_MAX_CONSTANT_ARGS, CONSTANT_ARGS},
    {CL_DEVICE_MAX_PARAMETER_SIZE, PARAMETER_BYTES},
    {CL_DEVICE_PRINTF_BUFFER_SIZE, 1024},
    {CL_DEVICE_MAX_READ_IMAGE_ARGS, 8},
    {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, 8},
    {CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, 8},
    {CL_DEVICE_MAX_SAMPLERS, 8},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, IMAGE_SIDE},
    {CL_DEVICE_IMAGE2D_MAX_HEIGHT, IMAGE_SIDE},
    {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, IMAGE_SIDE},
    {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, IMAGE_LAYERS},
    {CL_DEVICE_IMAGE3D_MAX_WIDTH, 0},
    {CL_DEVICE_IMAGE3D_MAX_HEIGHT, 0},
    {CL_DEVICE_IMAGE3D_MAX_DEPTH, 0},
    {CL_DEVICE_DOUBLE_FP_CONFIG, 0},
    {CL_DEVICE_HALF_FP_CONFIG, 0},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, 0},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, 0},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, 0},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, 0},
};

static const size_t ones[] = {1, 1, 1};

HOOK(smallest_limits, clGetPlatformInfo)
{
    return param_name == CL_PLATFORM_PROFILE ? ANSWER_TEXT("EMBEDDED_PROFILE")
                                             : PASS_ON(clGetPlatformInfo);
}

HOOK(smallest_limits, clGetDeviceInfo)
{
    static const char *const hidden[] = {"int64", "fp64", "fp16", "3d_image_writes", NULL};
    size_t size = 0;
    if (!device || real.clGetDeviceInfo(device, param_name, 0, NULL, &size) != CL_SUCCESS)
        return PASS_ON(clGetDeviceInfo);
    for (size_t i = 0; i < POCLU_COUNT(limits); i++)
        if (limits[i].name == param_name && device_fact(device, param_name) > limits[i].most)
            return size == sizeof(cl_uint) ? ANSWER(cl_uint, (cl_uint)limits[i].most)
                                           : ANSWER(cl_ulong, limits[i].most);
    switch (param_name) {
    case CL_DEVICE_PROFILE:
        return ANSWER_TEXT("EMBEDDED_PROFILE");
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return ANSWER_BYTES(ones, sizeof ones);
    case CL_DEVICE_SINGLE_FP_CONFIG:
        return ANSWER(cl_device_fp_config, CL_FP_ROUND_TO_NEAREST);
    case CL_DEVICE_EXTENSIONS:
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
    case CL_DEVICE_OPENCL_C_FEATURES:
        return answer_names(device, param_name, hidden, NULL, ANSWER_PLACE);
    default:
        return PASS_ON(clGetDeviceInfo);
    }
}

#define LIMITS_BUFFER(entry)                                                                  \
    HOOK(smallest_limits, entry)                                                              \
    {                                                                                         \
        return context && size > MAX_ALLOC ? REFUSE(CL_INVALID_BUFFER_SIZE) : PASS_ON(entry); \
    }

LIMITS_BUFFER(clCreateBuffer)
LIMITS_BUFFER(clCreateBufferWithProperties)

HOOK(smallest_limits, clSVMAlloc)
{
    return size > MAX_ALLOC ? NULL : PASS_ON(clSVMAlloc);
}

static cl_mem within_limits(cl_mem image, cl_int *errcode_ret)
{
    cl_int status = CL_SUCCESS;
    if (mem_fact(image, CL_MEM_TYPE) == CL_MEM_OBJECT_IMAGE3D)
        status = CL_INVALID_OPERATION;
    else if (image_fact(image, CL_IMAGE_WIDTH) > IMAGE_SIDE ||
             image_fact(image, CL_IMAGE_HEIGHT) > IMAGE_SIDE ||
             image_fact(image, CL_IMAGE_ARRAY_SIZE) > IMAGE_LAYERS)
        status = CL_INVALID_IMAGE_SIZE;
    else if (mem_fact(image, CL_MEM_SIZE) > MAX_ALLOC)
        status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    if (status == CL_SUCCESS)
        return image;
    real.clReleaseMemObject(image);
    return REFUSE(status);
}

#define LIMITS_IMAGE(entry)                                \
    HOOK(smallest_limits, entry)                           \
    {                                                      \
        return within_limits(PASS_ON(entry), errcode_ret); \
    }

LIMITS_IMAGE(clCreateImage)
LIMITS_IMAGE(clCreateImageWithProperties)
LIMITS_IMAGE(clCreateImage2D)
LIMITS_IMAGE(clCreateImage3D)

HOOK(smallest_limits, clGetSupportedImageFormats)
{
    cl_int status = PASS_ON(clGetSupportedImageFormats);
    if (status == CL_SUCCESS && image_type == CL_MEM_OBJECT_IMAGE3D && num_image_formats)
        *num_image_formats = 0;
    return status;
}

#define LACKS(type) "#define " type " this_device_has_no_" type "\n"
#define LACKS_VECTORS(type) \
    LACKS(type) LACKS(type "2") LACKS(type "3") LACKS(type "4") LACKS(type "8") LACKS(type "16")

HOOK(smallest_limits, clCreateProgramWithSource)
{
    static const char preamble[] =
        "#define __EMBEDDED_PROFILE__ 1\n#undef cl_khr_fp64\n#undef cl_khr_fp16\n"
        "#undef cl_khr_int64\n#undef cl_khr_int64_base_atomics\n"
        "#undef cl_khr_int64_extended_atomics\n#undef cl_khr_3d_image_writes\n"
        "#undef __opencl_c_int64\n#undef __opencl_c_fp64\n#undef __opencl_c_3d_image_writes\n"
        "#undef FP_FAST_FMA\n" LACKS_VECTORS("long") LACKS_VECTORS("ulong") LACKS_VECTORS("double")
            LACKS("image3d_t");
    return create_with_preamble(preamble, POCLU_ARGUMENTS_clCreateProgramWithSource);
}

HOOK(smallest_limits, clGetProgramInfo)
{
    return hide_preamble(POCLU_ARGUMENTS_clGetProgramInfo);
}

HOOK(smallest_limits, clBuildProgram)
{
    return has_option(options, "-cl-fp32-correctly-rounded-divide-sqrt") ? CL_BUILD_PROGRAM_FAILURE
                                                                         : PASS_ON(clBuildProgram);
}

HOOK(smallest_limits, clGetKernelWorkGroupInfo)
{
    cl_int status = PASS_ON(clGetKernelWorkGroupInfo);
    bool limited = param_name == CL_KERNEL_WORK_GROUP_SIZE ||
                   param_name == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE;
    return status == CL_SUCCESS && limited ? ANSWER(size_t, 1) : status;
}

/* What the arguments take of the kernel that this thread set up last. Others go unchecked. */
static POCLU_THREAD_LOCAL struct {
    cl_kernel kernel;
    size_t bytes[256], constant_bytes[256];
} latest;

HOOK(smallest_limits, clSetKernelArg)
{
    cl_kernel_arg_address_qualifier space = 0;
    cl_int status = PASS_ON(clSetKernelArg);
    if (status != CL_SUCCESS || arg_index >= POCLU_COUNT(latest.bytes))
        return status;
    if (latest.kernel != kernel)
        memset(&latest, 0, sizeof latest);
    latest.kernel = kernel;
    latest.bytes[arg_index] = arg_value ? arg_size : sizeof(cl_mem);
    real.clGetKernelArgInfo(kernel, arg_index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space,
                            &space, NULL);
    latest.constant_bytes[arg_index] = space == CL_KERNEL_ARG_ADDRESS_CONSTANT && arg_value
                                           ? mem_fact(*(const cl_mem *)arg_value, CL_MEM_SIZE)
                                           : 0;
    return status;
}

HOOK(smallest_limits, clReleaseKernel)
{
    latest.kernel = NULL;
    return PASS_ON(clReleaseKernel);
}

static bool fits(cl_command_queue queue, cl_kernel kernel)
{
    cl_ulong local = 0, bytes = 0, constants = 0;
    real.clGetKernelWorkGroupInfo(kernel, HANDLE(cl_device_id, queue_fact(queue, CL_QUEUE_DEVICE)),
                                  CL_KERNEL_LOCAL_MEM_SIZE, sizeof local, &local, NULL);
    for (size_t i = 0; latest.kernel == kernel && i < POCLU_COUNT(latest.bytes); i++) {
        if (latest.constant_bytes[i] > CONSTANT_BYTES)
            return false;
        bytes += latest.bytes[i];
        constants += latest.constant_bytes[i] != 0;
    }
    return local <= LOCAL_BYTES && bytes <= PARAMETER_BYTES && constants <= CONSTANT_ARGS;
}

HOOK(smallest_limits, clEnqueueNDRangeKernel)
{
    if (!command_queue || !kernel || work_dim > 3)
        return PASS_ON(clEnqueueNDRangeKernel);
    local_work_size = local_work_size ? local_work_size : ones;
    for (cl_uint i = 0; i < work_dim; i++)
        if (local_work_size[i] > 1)
            return CL_INVALID_WORK_GROUP_SIZE;
    return fits(command_queue, kernel) ? PASS_ON(clEnqueueNDRangeKernel) : CL_OUT_OF_RESOURCES;
}

HOOK(smallest_limits, clEnqueueTask)
{
    return !command_queue || !kernel || fits(command_queue, kernel) ? PASS_ON(clEnqueueTask)
                                                                    : CL_OUT_OF_RESOURCES;
}
