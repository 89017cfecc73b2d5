/* no_compiler: an embedded device with no compiler and no linker. Binaries and IL still load. */
#include "facts.h"

HOOK(no_compiler, clGetPlatformInfo)
{
    return param_name == CL_PLATFORM_PROFILE ? ANSWER_TEXT("EMBEDDED_PROFILE")
                                             : PASS_ON(clGetPlatformInfo);
}

HOOK(no_compiler, clGetDeviceInfo)
{
    static const char *const nothing[] = {NULL};
    switch (device ? param_name : 0) {
    case CL_DEVICE_PROFILE:
        return ANSWER_TEXT("EMBEDDED_PROFILE");
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_LINKER_AVAILABLE:
        return ANSWER(cl_bool, CL_FALSE);
    case CL_DEVICE_EXTENSIONS:
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
        return answer_names(device, param_name, nothing, "cles_khr_int64", ANSWER_PLACE);
    default:
        return PASS_ON(clGetDeviceInfo);
    }
}

HOOK(no_compiler, clBuildProgram)
{
    return is_from_source(program) ? CL_COMPILER_NOT_AVAILABLE : PASS_ON(clBuildProgram);
}

HOOK(no_compiler, clCompileProgram)
{
    return program ? CL_COMPILER_NOT_AVAILABLE : CL_INVALID_PROGRAM;
}

HOOK(no_compiler, clLinkProgram)
{
    return REFUSE(context ? CL_LINKER_NOT_AVAILABLE : CL_INVALID_CONTEXT);
}

/* embedded: the same device with a compiler, on which to record a kernel pack for it. */
HOOK(embedded, clGetPlatformInfo)
{
    return no_compiler_clGetPlatformInfo(POCLU_ARGUMENTS_clGetPlatformInfo);
}

HOOK(embedded, clGetDeviceInfo)
{
    if (param_name == CL_DEVICE_COMPILER_AVAILABLE || param_name == CL_DEVICE_LINKER_AVAILABLE)
        return PASS_ON(clGetDeviceInfo);
    return no_compiler_clGetDeviceInfo(POCLU_ARGUMENTS_clGetDeviceInfo);
}
