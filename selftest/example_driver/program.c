/* Programs. There is no compiler, so one from source can be queried but never built. */
#include "driver.h"

typedef void(CL_CALLBACK *notify_fn)(cl_program, void *);

static void destroy_program(void *object)
{
    cl_program program = object;
    if (program->code)
        free_code(program->code, program->code_size);
    free(program->kernels);
    free(program->binary);
    free(program->source);
    free(program->options);
}

static cl_program new_program(cl_context context)
{
    cl_program program = new_object(sizeof *program, PROGRAM, context, destroy_program);
    if (program)
        program->status = CL_BUILD_NONE;
    return program;
}

static char *join(cl_uint count, const char **strings, const size_t *lengths)
{
    size_t total = 0;
    for (cl_uint i = 0; i < count; i++)
        total += lengths && lengths[i] ? lengths[i] : strlen(strings[i]);
    char *text = calloc(total + 1, 1), *end = text;
    for (cl_uint i = 0; text && i < count; i++) {
        size_t length = lengths && lengths[i] ? lengths[i] : strlen(strings[i]);
        for (size_t j = 0; j < length; j++)
            if (strings[i][j])
                *end++ = strings[i][j];
    }
    return text;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret)
{
    if (!is(context, CONTEXT))
        return refused(CL_INVALID_CONTEXT, errcode_ret);
    if (!count || !strings)
        return refused(CL_INVALID_VALUE, errcode_ret);
    for (cl_uint i = 0; i < count; i++)
        if (!strings[i])
            return refused(CL_INVALID_VALUE, errcode_ret);

    cl_program program = new_program(context);
    if (program)
        program->source = join(count, strings, lengths);
    if (program && program->source)
        return created(program, errcode_ret);
    release(program);
    return refused(CL_OUT_OF_HOST_MEMORY, errcode_ret);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint num_devices,
                                     const cl_device_id *devices, const size_t *lengths,
                                     const unsigned char **binaries, cl_int *binary_status,
                                     cl_int *errcode_ret)
{
    cl_int error = is(context, CONTEXT) ? check_devices(num_devices, devices) : CL_INVALID_CONTEXT;
    if (error)
        return refused(error, errcode_ret);
    if (num_devices > 1) /* the one device was named twice */
        return refused(CL_INVALID_DEVICE, errcode_ret);
    if (!lengths || !binaries)
        return refused(CL_INVALID_VALUE, errcode_ret);

    cl_program program = new_program(context);
    if (!program)
        return refused(CL_OUT_OF_HOST_MEMORY, errcode_ret);
    error = *lengths && *binaries ? load_binary(program, *binaries, *lengths) : CL_INVALID_VALUE;
    if (binary_status)
        *binary_status = error;
    if (error)
        release(program);
    return error ? refused(error, errcode_ret) : created(program, errcode_ret);
}

static cl_int check_build(cl_uint num_devices, const cl_device_id *devices, notify_fn notify,
                          const void *user_data)
{
    if (!notify && user_data)
        return CL_INVALID_VALUE;
    return num_devices || devices ? check_devices(num_devices, devices) : CL_SUCCESS;
}

/* The options took effect when the binary was compiled. */
cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *devices,
                      const char *options, notify_fn notify, void *user_data)
{
    if (!is(program, PROGRAM))
        return CL_INVALID_PROGRAM;
    TRY(check_build(num_devices, devices, notify, user_data));
    if (program->source)
        return CL_COMPILER_NOT_AVAILABLE;
    char *copy = join(options != NULL, &options, NULL);
    if (!copy)
        return CL_OUT_OF_HOST_MEMORY;

    lock();
    bool has_kernels = program->num_attached;
    free(has_kernels ? copy : program->options);
    if (!has_kernels) {
        program->options = copy;
        program->status = CL_BUILD_SUCCESS;
    }
    unlock();
    if (!has_kernels && notify)
        notify(program, user_data);
    return has_kernels ? CL_INVALID_OPERATION : CL_SUCCESS;
}

cl_int clCompileProgram(cl_program program, cl_uint num_devices, const cl_device_id *devices,
                        const char *options, cl_uint num_headers, const cl_program *headers,
                        const char **header_names, notify_fn notify, void *user_data)
{
    if (!is(program, PROGRAM))
        return CL_INVALID_PROGRAM;
    TRY(check_build(num_devices, devices, notify, user_data));
    if (!num_headers != !headers || !num_headers != !header_names)
        return CL_INVALID_VALUE;
    return program->source ? CL_COMPILER_NOT_AVAILABLE : CL_INVALID_OPERATION;
}

cl_program clLinkProgram(cl_context context, cl_uint num_devices, const cl_device_id *devices,
                         const char *options, cl_uint num_inputs, const cl_program *inputs,
                         notify_fn notify, void *user_data, cl_int *errcode_ret)
{
    if (!is(context, CONTEXT))
        return refused(CL_INVALID_CONTEXT, errcode_ret);
    cl_int error = num_inputs && inputs ? check_build(num_devices, devices, notify, user_data)
                                        : CL_INVALID_VALUE;
    for (cl_uint i = 0; !error && i < num_inputs; i++)
        if (!is(inputs[i], PROGRAM))
            error = CL_INVALID_PROGRAM;
    return refused(error ? error : CL_LINKER_NOT_AVAILABLE, errcode_ret);
}

cl_int check_executable(cl_program program)
{
    if (!is(program, PROGRAM))
        return CL_INVALID_PROGRAM;
    lock();
    bool is_built = program->status == CL_BUILD_SUCCESS;
    unlock();
    return is_built ? CL_SUCCESS : CL_INVALID_PROGRAM_EXECUTABLE;
}

static cl_int answer_kernel_names(cl_program program, size_t size, char *value, size_t *size_ret)
{
    size_t total = !program->num_kernels;
    for (cl_uint i = 0; i < program->num_kernels; i++)
        total += strlen(program->kernels[i].name) + 1;
    TRY(ANSWER_BYTES(NULL, total));
    if (!value)
        return CL_SUCCESS;
    char *end = value;
    for (cl_uint i = 0; i < program->num_kernels; i++) {
        for (const char *letter = program->kernels[i].name; *letter; letter++)
            *end++ = *letter;
        *end++ = ';';
    }
    value[total - 1] = 0;
    return CL_SUCCESS;
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t size, void *value,
                        size_t *size_ret)
{
    if (!is(program, PROGRAM))
        return CL_INVALID_PROGRAM;
    switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT:
        return ANSWER(cl_uint, references(program));
    case CL_PROGRAM_CONTEXT:
        return ANSWER(cl_context, program->object.context);
    case CL_PROGRAM_NUM_DEVICES:
        return ANSWER(cl_uint, 1);
    case CL_PROGRAM_DEVICES:
        return ANSWER(cl_device_id, &the_device);
    case CL_PROGRAM_SOURCE:
        return ANSWER_TEXT(program->source ? program->source : "");
    case CL_PROGRAM_IL:
        return ANSWER_BYTES(NULL, 0);
    case CL_PROGRAM_BINARY_SIZES:
        return ANSWER(size_t, program->binary_size);
    case CL_PROGRAM_BINARIES:
        TRY(ANSWER_BYTES(NULL, sizeof(void *)));
        if (value && *(unsigned char **)value && program->binary)
            memcpy(*(unsigned char **)value, program->binary, program->binary_size);
        return CL_SUCCESS;
    case CL_PROGRAM_NUM_KERNELS:
        TRY(check_executable(program));
        return ANSWER(size_t, program->num_kernels);
    case CL_PROGRAM_KERNEL_NAMES:
        TRY(check_executable(program));
        return answer_kernel_names(program, size, value, size_ret);
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
        TRY(check_executable(program));
        return ANSWER(cl_bool, CL_FALSE);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int answer_build_info(cl_program program, cl_program_build_info name, size_t size,
                                void *value, size_t *size_ret)
{
    switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
        return ANSWER(cl_build_status, program->status);
    case CL_PROGRAM_BUILD_OPTIONS:
        return ANSWER_TEXT(program->options ? program->options : "");
    case CL_PROGRAM_BUILD_LOG:
        return ANSWER_TEXT("");
    case CL_PROGRAM_BINARY_TYPE:
        return ANSWER(cl_program_binary_type, program->binary ? CL_PROGRAM_BINARY_TYPE_EXECUTABLE
                                                              : CL_PROGRAM_BINARY_TYPE_NONE);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
        return ANSWER(size_t, 0);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name,
                             size_t size, void *value, size_t *size_ret)
{
    if (!is(program, PROGRAM))
        return CL_INVALID_PROGRAM;
    TRY(check_devices(1, &device));
    lock();
    cl_int error = answer_build_info(program, name, size, value, size_ret);
    unlock();
    return error;
}
