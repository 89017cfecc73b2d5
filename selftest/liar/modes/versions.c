/* version_1_1: an OpenCL 1.1 platform and device. Later queries and flags are refused, and a later
 * entry point aborts, as a jump past the end of a dispatch table would.
 * version_1_2: the same for OpenCL 1.2. */
#include "preamble.h"

static bool is_1_1(void)
{
    return has_option(getenv("LIAR"), "version_1_1");
}

#define PICK(for_1_1, for_1_2) (is_1_1() ? (for_1_1) : (for_1_2))

static void offer_both(enum poclu_id id, poclu_function hook)
{
    if (poclu_entries[id].version <= 110)
        liar_offer("version_1_1", id, hook);
    liar_offer("version_1_2", id, hook);
}

#define OLDER(entry)                                                       \
    static poclu_##entry##_result older_##entry(POCLU_PARAMETERS_##entry); \
    __attribute__((constructor)) static void offer_older_##entry(void)     \
    {                                                                      \
        offer_both(POCLU_ID_##entry, (poclu_function)older_##entry);       \
    }                                                                      \
    static poclu_##entry##_result older_##entry(POCLU_PARAMETERS_##entry)

#define ABSENT(entry)                                                         \
    static void absent_##entry(void)                                          \
    {                                                                         \
        fprintf(stderr, "OpenCL %s has no " #entry "\n", PICK("1.1", "1.2")); \
        abort();                                                              \
    }
POCLU_EACH_ENTRY(ABSENT)

__attribute__((constructor)) static void offer_absent(void)
{
#define ADDRESS(entry) absent_##entry,
    static const poclu_function absent[] = {POCLU_EACH_ENTRY(ADDRESS)};
    for (enum poclu_id id = 0; id < POCLU_CORE_COUNT; id++) {
        if (poclu_entries[id].version > 110)
            liar_offer("version_1_1", id, absent[id]);
        if (poclu_entries[id].version > 120)
            liar_offer("version_1_2", id, absent[id]);
    }
}

static cl_uint last_query(cl_uint of_1_1, cl_uint of_1_2)
{
    return PICK(of_1_1, of_1_2);
}

/* Query names are numbered in the order of their arrival. No query has the name 0. */
#define LAST_QUERY(entry, of_1_1, of_1_2)            \
    OLDER(entry)                                     \
    {                                                \
        if (param_name > last_query(of_1_1, of_1_2)) \
            param_name = 0;                          \
        return PASS_ON(entry);                       \
    }

LAST_QUERY(clGetCommandQueueInfo, CL_QUEUE_PROPERTIES, CL_QUEUE_PROPERTIES)
LAST_QUERY(clGetMemObjectInfo, CL_MEM_OFFSET, CL_MEM_OFFSET)
LAST_QUERY(clGetImageInfo, CL_IMAGE_DEPTH, CL_IMAGE_NUM_SAMPLES)
LAST_QUERY(clGetSamplerInfo, CL_SAMPLER_FILTER_MODE, CL_SAMPLER_FILTER_MODE)
LAST_QUERY(clGetProgramBuildInfo, CL_PROGRAM_BUILD_LOG, CL_PROGRAM_BINARY_TYPE)
LAST_QUERY(clGetKernelInfo, CL_KERNEL_PROGRAM, CL_KERNEL_ATTRIBUTES)
LAST_QUERY(clGetKernelWorkGroupInfo, CL_KERNEL_PRIVATE_MEM_SIZE, CL_KERNEL_GLOBAL_WORK_SIZE)
LAST_QUERY(clGetEventProfilingInfo, CL_PROFILING_COMMAND_END, CL_PROFILING_COMMAND_END)

OLDER(clGetProgramInfo)
{
    if (param_name > PICK(CL_PROGRAM_BINARIES, CL_PROGRAM_KERNEL_NAMES))
        param_name = 0;
    return hide_preamble(POCLU_ARGUMENTS_clGetProgramInfo);
}

OLDER(clGetPlatformInfo)
{
    if (param_name == CL_PLATFORM_VERSION)
        return ANSWER_TEXT(PICK("OpenCL 1.1 liar", "OpenCL 1.2 liar"));
    if (param_name == CL_PLATFORM_EXTENSIONS)
        return ANSWER_TEXT("cl_khr_icd");
    if (param_name > CL_PLATFORM_EXTENSIONS && param_name != CL_PLATFORM_ICD_SUFFIX_KHR)
        param_name = 0;
    return PASS_ON(clGetPlatformInfo);
}

OLDER(clGetDeviceInfo)
{
    static const char *const hidden[] = {"subgroup",
                                         "il_program",
                                         "spir",
                                         "command_buffer",
                                         "extended_versioning",
                                         "_from_buffer",
                                         "depth",
                                         "mipmap",
                                         "cl_pocl_",
                                         "cl_intel_",
                                         "create_command_queue",
                                         "uuid",
                                         NULL};
    if (param_name > PICK(CL_DEVICE_OPENCL_C_VERSION, CL_DEVICE_PRINTF_BUFFER_SIZE))
        param_name = 0;
    switch (device ? param_name : 0) {
    case CL_DEVICE_VERSION:
        return ANSWER_TEXT(PICK("OpenCL 1.1 liar", "OpenCL 1.2 liar"));
    case CL_DEVICE_OPENCL_C_VERSION:
        return ANSWER_TEXT(PICK("OpenCL C 1.1 liar", "OpenCL C 1.2 liar"));
    case CL_DEVICE_EXTENSIONS:
        return answer_names(device, param_name, hidden, NULL, ANSWER_PLACE);
    default:
        return PASS_ON(clGetDeviceInfo);
    }
}

OLDER(clCreateBuffer)
{
    cl_mem_flags later = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
    return context && is_1_1() && (flags & later) ? REFUSE(CL_INVALID_VALUE)
                                                  : PASS_ON(clCreateBuffer);
}

OLDER(clEnqueueMapBuffer)
{
    return is_1_1() && (map_flags & CL_MAP_WRITE_INVALIDATE_REGION) ? REFUSE(CL_INVALID_VALUE)
                                                                    : PASS_ON(clEnqueueMapBuffer);
}

OLDER(clCreateProgramWithSource)
{
    return create_with_preamble(PICK("#undef __OPENCL_VERSION__\n#define __OPENCL_VERSION__ 110",
                                     "#undef __OPENCL_VERSION__\n#define __OPENCL_VERSION__ 120"),
                                POCLU_ARGUMENTS_clCreateProgramWithSource);
}

static bool asks_for_later_language(const char *options)
{
    return has_option(options, "-cl-std=CL2") || has_option(options, "-cl-std=CL3") ||
           (is_1_1() && has_option(options, "-cl-std=CL1.2"));
}

OLDER(clBuildProgram)
{
    return asks_for_later_language(options) ? CL_BUILD_PROGRAM_FAILURE : PASS_ON(clBuildProgram);
}

OLDER(clCompileProgram)
{
    return asks_for_later_language(options) ? CL_COMPILE_PROGRAM_FAILURE
                                            : PASS_ON(clCompileProgram);
}

/* An empty range became legal in 2.1. */
OLDER(clEnqueueNDRangeKernel)
{
    for (cl_uint i = 0; command_queue && kernel && work_dim <= 3 && i < work_dim; i++)
        if (!global_work_size || !global_work_size[i])
            return CL_INVALID_GLOBAL_WORK_SIZE;
    return PASS_ON(clEnqueueNDRangeKernel);
}
