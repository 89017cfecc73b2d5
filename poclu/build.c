/* Programs for the tests whose subject is not the building of programs. */
#include "internal.h"

#define LOG_SHOWN 3000

struct poclu_built {
    struct poclu_built *next;
    const char *source, *options;
    cl_program program; /* NULL if the compiler refused the source */
    const char *log;
};

char *poclu_build_log(cl_program program, cl_device_id device)
{
    size_t size = 0;
    if (!POCLU_DRIVER_HAS(clGetProgramBuildInfo, program) ||
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) != CL_SUCCESS)
        return NULL;
    char *log = memset(poclu_alloc(size + 1), 0, size + 1);
    cl_int status = clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return status == CL_SUCCESS ? log : NULL;
}

static cl_program create_program(const char *source)
{
    REQUIRE(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE),
            "a compiler, or --kernels with a pack from --record-kernels or from 'make pack'");
    POCLU_SETUP_BEGIN();
    cl_program program =
        MADE(clCreateProgramWithSource(poclu_context(), 1, &source, NULL, &poclu_err));
    POCLU_SETUP_END();
    return program;
}

static void refuse_other_byte_order(void)
{
    if (!poclu_device_number(CL_DEVICE_ENDIAN_LITTLE) == !poclu_host_is_little_endian())
        return;
    poclu_making_fixture = true;
    poclu_fail_with("the device's byte order is not the host's",
                    "CL_DEVICE_ENDIAN_LITTLE says that the device's byte order is not the host's, "
                    "and the tests cannot exchange data with such a device's kernels");
}

static void build(struct poclu_built *built)
{
    const char *source = built->source, *options = built->options;
    cl_device_id device = poclu_device();

    refuse_other_byte_order();
    /* Much compiling would be in vain. */
    if (!poclu_settings.builds_are_setup)
        poclu_avoid_if_broken(POCLU_ID_clEnqueueNDRangeKernel);
    if (POCLU_HAS_FILES && poclu_settings.record_kernels)
        poclu_record_source(source, options);
    cl_program program = poclu_settings.kernels ? poclu_load_packed(source, options, &built->log)
                                                : create_program(source);
    if (!program)
        return;
    poclu_keep(program);
    cl_int status = POCLU_FOR_TEST(clBuildProgram, program, 1, &device, options[0] ? options : NULL,
                                   NULL, NULL);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
        built->log = poclu_build_log(program, device);
    } else {
        CHECK_CL_ERROR(status);
        built->program = program;
    }
    if (POCLU_HAS_FILES && poclu_settings.record_kernels && !poclu_settings.kernels)
        poclu_record_program(source, options, built->program, built->log);
}

static const struct poclu_built *build_once(const char *source, const char *options)
{
    options = options ? options : "";
    for (struct poclu_built *built = poclu_kept.programs; built; built = built->next)
        if (strcmp(built->source, source) == 0 && strcmp(built->options, options) == 0)
            return built;

    struct poclu_built *built = poclu_keep(poclu_alloc(sizeof *built));
    *built = (struct poclu_built){poclu_kept.programs, poclu_keep(poclu_format("%s", source)),
                                  poclu_keep(poclu_format("%s", options)), NULL, NULL};
    build(built);
    poclu_keep((void *)built->log);
    return poclu_kept.programs = built;
}

cl_program poclu_try_build(const char *source, const char *options)
{
    return build_once(source, options)->program;
}

/* Warnings, or the source itself, may come before the error. */
static const char *from_first_error(const char *log)
{
    const char *error = strstr(log, "error");
    if (!error || strlen(log) <= LOG_SHOWN)
        return log;
    while (error > log && error[-1] != '\n')
        error--;
    return error;
}

cl_program poclu_build(const char *source, const char *options)
{
    const struct poclu_built *built = build_once(source, options);
    if (built->program) {
        if (!poclu_settings.builds_are_setup)
            poclu_prove(POCLU_BY_HELPER);
        return built->program;
    }
    if (poclu_settings.builds_are_setup)
        POCLU_SETUP_BEGIN();
    poclu_blame(POCLU_ID_clBuildProgram, 0, 0);
    poclu_fail_with(POCLU_REFUSED_BUILD, POCLU_REFUSED_BUILD "; its log:\n%.*s", LOG_SHOWN,
                    built->log ? from_first_error(built->log) : "(the query for it failed)");
}

cl_kernel poclu_kernel(cl_program program, const char *name)
{
    return MADE(clCreateKernel(program, name, &poclu_err));
}
