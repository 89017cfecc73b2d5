/* Saves programs to a kernel pack and loads them from one. The runner has checked the pack. */
#include "internal.h"
#include "pack.h"
#include "poclu_extensions.h"

#include <errno.h>

static const char *file_name(const char *source, const char *options, const char *ending)
{
    cl_ulong key = poclu_hash(POCLU_HASH_START, options, strlen(options) + 1);
    key = poclu_hash(key, source, strlen(source));
    return poclu_format("%016llx.%s", (unsigned long long)key, ending);
}

static void save(const char *name, const void *data, size_t size)
{
    const char *folder = poclu_settings.record_kernels;
    if (poclu_pack_write(folder, name, data, size))
        return;
    poclu_making_fixture = true;
    poclu_fail_with("the kernel pack cannot be written", "cannot write %s/%s: %s", folder, name,
                    strerror(errno));
}

void poclu_record_source(const char *source, const char *options)
{
    save(file_name(source, options, "cl"), source, strlen(source));
    save(file_name(source, options, "options"), options, strlen(options));
}

void poclu_record_program(const char *source, const char *options, cl_program program,
                          const char *log)
{
    size_t size = 0;
    if (!program) {
        save(file_name(source, options, "log"), log ? log : "", log ? strlen(log) : 0);
        return;
    }
    POCLU_SETUP_BEGIN();
    CHECK_CL_ERROR(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    unsigned char *binary = poclu_alloc(size);
    if (size) {
        CHECK_CL_ERROR(
            clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
        save(file_name(source, options, "bin"), binary, size);
    }
    POCLU_SETUP_END();
}

static char *load(const char *name, size_t *size)
{
    char *data = poclu_pack_read(poclu_settings.kernels, name, size);
    char *copy = data ? memcpy(poclu_alloc(*size + 1), data, *size + 1) : NULL;
    free(data);
    return copy;
}

static cl_program from_spirv(const void *module, size_t size)
{
    return poclu_version() >= 210
               ? clCreateProgramWithIL(poclu_context(), module, size, &poclu_err)
               : clCreateProgramWithILKHR(poclu_context(), module, size, &poclu_err);
}

cl_program poclu_load_packed(const char *source, const char *options, const char **log)
{
    size_t size;
    cl_device_id device = poclu_device();
    const char *name = file_name(source, options, "bin");
    const unsigned char *data = (const unsigned char *)load(name, &size);
    if (!data && (*log = load(file_name(source, options, "log"), &size)))
        return NULL;

    POCLU_SETUP_BEGIN();
    if (!data)
        poclu_fail_with("the kernel pack lacks a program",
                        "the pack %s has no %s: it is stale, or was made for other tests or for a "
                        "device with other features",
                        poclu_settings.kernels, name);
    cl_program program = poclu_settings.kernels_are_spirv
                             ? from_spirv(data, size)
                             : clCreateProgramWithBinary(poclu_context(), 1, &device, &size, &data,
                                                         NULL, &poclu_err);
    if (!program)
        poclu_fail_with("the driver refuses the kernel pack",
                        "the driver refuses %s/%s with %s: was it made for this driver?",
                        poclu_settings.kernels, name, poclu_name(poclu_err));
    POCLU_SETUP_END();
    return program;
}
