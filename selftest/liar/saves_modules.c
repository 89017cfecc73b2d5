/* saves_modules: a device that lists every SPIR-V version and all that the il stage can use, with
 * the address width in LIAR_ADDRESS_BITS. It saves each module in the current folder, as
 * 1.N-PROCESS-NUMBER.spv, and builds none. selftest/checks/84_spirv.sh validates them. */
#include "facts.h"

#include <unistd.h>

HOOK(saves_modules, clGetDeviceInfo)
{
    static const cl_name_version features[] = {{0, "__opencl_c_int64"},
                                               {0, "__opencl_c_images"},
                                               {0, "__opencl_c_subgroups"},
                                               {0, "__opencl_c_generic_address_space"},
                                               {0, "__opencl_c_program_scope_global_variables"},
                                               {0, "__opencl_c_work_group_collective_functions"}};
    const char *bits = getenv("LIAR_ADDRESS_BITS");
    const cl_uint address_bits = bits ? (cl_uint)strtoul(bits, NULL, 10) : 64;

    switch (param_name) {
    case CL_DEVICE_IL_VERSION:
        return ANSWER_TEXT(
            "SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2 SPIR-V_1.3 SPIR-V_1.4 SPIR-V_1.5 SPIR-V_1.6");
    case CL_DEVICE_EXTENSIONS:
        return ANSWER_TEXT("cl_khr_fp16 cl_khr_fp64 cl_khr_expect_assume cl_khr_extended_bit_ops "
                           "cl_khr_integer_dot_product cl_khr_spirv_linkonce_odr "
                           "cl_khr_spirv_no_integer_wrap_decoration cl_khr_subgroup_ballot "
                           "cl_khr_subgroup_non_uniform_vote cl_khr_subgroup_rotate "
                           "cl_khr_subgroup_shuffle");
    case CL_DEVICE_OPENCL_C_FEATURES:
        return ANSWER_BYTES(features, sizeof features);
    case CL_DEVICE_ADDRESS_BITS:
        return ANSWER_BYTES(&address_bits, sizeof address_bits);
    default:
        return PASS_ON(clGetDeviceInfo);
    }
}

HOOK(saves_modules, clCreateProgramWithIL)
{
    static unsigned saved;
    const char *source = "\n";
    char name[64];

    snprintf(name, sizeof name, "1.%u-%ld-%u.spv", ((const cl_uint *)il)[1] >> 8 & 0xff,
             (long)getpid(), saved++);
    FILE *file = fopen(name, "wb");
    if (!file || fwrite(il, 1, length, file) != length || fclose(file) != 0)
        abort();
    return real.clCreateProgramWithSource(context, 1, &source, NULL, errcode_ret);
}

HOOK(saves_modules, clBuildProgram)
{
    return CL_COMPILER_NOT_AVAILABLE;
}

HOOK(saves_modules, clCompileProgram)
{
    return CL_COMPILER_NOT_AVAILABLE;
}

HOOK(saves_modules, clSetProgramSpecializationConstant)
{
    return CL_SUCCESS;
}
