/* pocl's names for building a program from a file, and for writing files. */
#include "internal.h"

int poclu_write_file_in_mode(const char *path, char *content, size_t size, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file)
        return -1;
    bool is_whole = fwrite(content, 1, size, file) == size;
    return fclose(file) == 0 && is_whole ? 0 : -1;
}

int poclu_write_binfile(const char *path, char *content, size_t size)
{
    return poclu_write_file_in_mode(path, content, size, "wb");
}

static const char *file_ending(cl_device_id device, bool spirv, bool binary)
{
    cl_uint bits = 0;
    if (binary || !spirv)
        return binary ? ".poclbin" : ".cl";
    CHECK_CL_ERROR(clGetDeviceInfo(device, CL_DEVICE_ADDRESS_BITS, sizeof bits, &bits, NULL));
    return bits < 64 ? ".spirv32" : ".spirv64";
}

static char *read_program(const char *name, const char *ending, size_t *size)
{
    const char *const stems[] = {name, poclu_format("tests/%s", name),
                                 poclu_format("examples/%s/%s", name, name)};
    char *data = NULL;
    for (size_t i = 0; i < POCLU_COUNT(stems) && !data; i++)
        data = poclu_read_binfile(poclu_format("%s%s", stems[i], ending), size);
    return data;
}

static cl_program create_with_il(cl_platform_id platform, cl_context context, cl_device_id device,
                                 const char *il, size_t size, cl_int *status)
{
    if (poclu_parse_version_string(poclu_ask_text(platform, device, CL_DEVICE_VERSION)) >= 210)
        return clCreateProgramWithIL(context, il, size, status);

    poclu_clCreateProgramWithIL_fn create = NULL;
    if (poclu_supports_extension(device, "cl_khr_il_program")) {
        void *address =
            clGetExtensionFunctionAddressForPlatform(platform, "clCreateProgramWithILKHR");
        memcpy((void *)&create, (void *)&address, sizeof create);
    }
    *status = CL_INVALID_OPERATION;
    return create ? create(context, il, size, status) : NULL;
}

int poclu_load_program_multidev(cl_platform_id platform, cl_context context, cl_device_id *devices,
                                cl_uint num_devices, const char *name, int spirv, int binary,
                                const char *path, const char *options, cl_program *program)
{
    const char *ending = file_ending(devices[0], spirv, binary);
    size_t size;
    char *data = path ? poclu_read_binfile(path, &size) : read_program(name, ending, &size);
    cl_int status;

    *program = NULL;
    if (!data) {
        fprintf(stderr, "cannot read %s%s\n", path ? path : name, path ? "" : ending);
        return CL_BUILD_PROGRAM_FAILURE;
    }
    if (spirv)
        *program = create_with_il(platform, context, devices[0], data, size, &status);
    else if (binary)
        *program = clCreateProgramWithBinary(context, 1, devices, &size,
                                             (const unsigned char **)&data, NULL, &status);
    else
        *program = clCreateProgramWithSource(context, 1, (const char **)&data, NULL, &status);
    free(data);

    if (status == CL_SUCCESS) {
        status = clBuildProgram(*program, binary ? 1 : num_devices, devices, options ? options : "",
                                NULL, NULL);
        if (status != CL_SUCCESS)
            poclu_show_program_build_log(*program);
    }
    return check_cl_error(status, __LINE__, __func__);
}

int poclu_load_program(cl_platform_id platform, cl_context context, cl_device_id device,
                       const char *name, int spirv, int binary, const char *path,
                       const char *options, cl_program *program)
{
    return poclu_load_program_multidev(platform, context, &device, 1, name, spirv, binary, path,
                                       options, program);
}
