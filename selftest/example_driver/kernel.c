/* Kernels, their arguments and their launches. */
#include "driver.h"

struct argument {
    bool is_set;
    cl_mem buffer; /* not retained */
    size_t local_size;
    size_t offset; /* in the kernel's values */
};

struct _cl_kernel {
    struct object object;
    cl_program program; /* retained */
    const struct kernel_code *code;
    char *values; /* in the form that the code takes; they follow the arguments */
    size_t values_size;
    struct argument arguments[];
};

static void count_attached(cl_program program, int change)
{
    lock();
    program->num_attached += change;
    unlock();
}

static void destroy_kernel(void *object)
{
    cl_kernel kernel = object;
    count_attached(kernel->program, -1);
    release(kernel->program);
}

static cl_kernel new_kernel(cl_program program, const struct kernel_code *code)
{
    size_t size = sizeof(struct _cl_kernel) + code->num_parameters * sizeof(struct argument);
    for (unsigned i = 0; i < code->num_parameters; i++)
        size += code->parameters[i].size;
    cl_kernel kernel = new_object(size, KERNEL, program->object.context, destroy_kernel);
    if (!kernel)
        return NULL;

    kernel->program = retain(program);
    kernel->code = code;
    kernel->values = (char *)(kernel->arguments + code->num_parameters);
    for (unsigned i = 0; i < code->num_parameters; i++) {
        kernel->arguments[i].offset = kernel->values_size;
        kernel->values_size += code->parameters[i].size;
    }
    count_attached(program, 1);
    return kernel;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *errcode_ret)
{
    cl_int error = check_executable(program);
    if (error || !name)
        return refused(error ? error : CL_INVALID_VALUE, errcode_ret);
    for (cl_uint i = 0; i < program->num_kernels; i++)
        if (strcmp(program->kernels[i].name, name) == 0)
            return created(new_kernel(program, &program->kernels[i]), errcode_ret);
    return refused(CL_INVALID_KERNEL_NAME, errcode_ret);
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint num_entries, cl_kernel *kernels,
                                cl_uint *count)
{
    TRY(check_executable(program));
    if (kernels && num_entries < program->num_kernels)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; kernels && i < program->num_kernels; i++) {
        kernels[i] = new_kernel(program, &program->kernels[i]);
        if (!kernels[i]) {
            while (i)
                release(kernels[--i]);
            return CL_OUT_OF_HOST_MEMORY;
        }
    }
    if (count)
        *count = program->num_kernels;
    return CL_SUCCESS;
}

cl_kernel clCloneKernel(cl_kernel kernel, cl_int *errcode_ret)
{
    if (!is(kernel, KERNEL))
        return refused(CL_INVALID_KERNEL, errcode_ret);
    cl_kernel clone = new_kernel(kernel->program, kernel->code);
    if (clone)
        memcpy(clone->arguments, kernel->arguments,
               kernel->values + kernel->values_size - (char *)kernel->arguments);
    return created(clone, errcode_ret);
}

static cl_int set_buffer(cl_kernel kernel, struct argument *argument, const cl_mem *value)
{
    cl_mem buffer = value ? *value : NULL;
    if (buffer && !is(buffer, BUFFER))
        return CL_INVALID_MEM_OBJECT;
    if (buffer && buffer->object.context != kernel->object.context)
        return CL_INVALID_CONTEXT;
    char *data = buffer ? buffer->data : NULL;
    memcpy(kernel->values + argument->offset, &data, sizeof data);
    argument->buffer = buffer;
    return CL_SUCCESS;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    if (!is(kernel, KERNEL))
        return CL_INVALID_KERNEL;
    if (index >= kernel->code->num_parameters)
        return CL_INVALID_ARG_INDEX;
    const struct parameter *parameter = &kernel->code->parameters[index];
    struct argument *argument = &kernel->arguments[index];
    if (parameter->address_space == LOCAL ? size == 0 : size != parameter->size)
        return CL_INVALID_ARG_SIZE;

    if (parameter->address_space == LOCAL && !value)
        argument->local_size = size;
    else if (parameter->address_space == VALUE && value)
        memcpy(kernel->values + argument->offset, value, size);
    else if (parameter->address_space == GLOBAL || parameter->address_space == CONSTANT)
        TRY(set_buffer(kernel, argument, value));
    else
        return CL_INVALID_ARG_VALUE;
    argument->is_set = true;
    return CL_SUCCESS;
}

static cl_ulong local_memory_size(cl_kernel kernel)
{
    cl_ulong total = kernel->code->local_size;
    for (unsigned i = 0; i < kernel->code->num_parameters; i++) {
        cl_ulong size = kernel->arguments[i].local_size;
        total = size > CL_ULONG_MAX - total ? CL_ULONG_MAX : total + size;
    }
    return total;
}

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info name, size_t size, void *value,
                       size_t *size_ret)
{
    if (!is(kernel, KERNEL))
        return CL_INVALID_KERNEL;
    switch (name) {
    case CL_KERNEL_FUNCTION_NAME:
        return ANSWER_TEXT(kernel->code->name);
    case CL_KERNEL_NUM_ARGS:
        return ANSWER(cl_uint, kernel->code->num_parameters);
    case CL_KERNEL_REFERENCE_COUNT:
        return ANSWER(cl_uint, references(kernel));
    case CL_KERNEL_CONTEXT:
        return ANSWER(cl_context, kernel->object.context);
    case CL_KERNEL_PROGRAM:
        return ANSWER(cl_program, kernel->program);
    case CL_KERNEL_ATTRIBUTES:
        return ANSWER_TEXT("");
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name, size_t size, void *value,
                                size_t *size_ret)
{
    if (!is(kernel, KERNEL))
        return CL_INVALID_KERNEL;
    if (device && device != &the_device)
        return CL_INVALID_DEVICE;
    const unsigned *required = kernel->code->required_size;
    switch (name) {
    case CL_KERNEL_WORK_GROUP_SIZE:
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return ANSWER(size_t, 1);
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
        return ANSWER(size_t, required[0], required[1], required[2]);
    case CL_KERNEL_LOCAL_MEM_SIZE:
        return ANSWER(cl_ulong, local_memory_size(kernel));
    case CL_KERNEL_PRIVATE_MEM_SIZE:
        return ANSWER(cl_ulong, 0);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t size,
                          void *value, size_t *size_ret)
{
    if (!is(kernel, KERNEL))
        return CL_INVALID_KERNEL;
    return index < kernel->code->num_parameters ? CL_KERNEL_ARG_INFO_NOT_AVAILABLE
                                                : CL_INVALID_ARG_INDEX;
}

struct launch {
    const struct kernel_code *code;
    struct work_item range;
    char values[];
};

static void run_launch(const void *arguments)
{
    const struct launch *launch = arguments;
    struct work_item *item = launch->code->work_item;
    *item = launch->range;
    for (item->group[2] = 0; item->group[2] < item->size[2]; item->group[2]++)
        for (item->group[1] = 0; item->group[1] < item->size[1]; item->group[1]++)
            for (item->group[0] = 0; item->group[0] < item->size[0]; item->group[0]++)
                launch->code->run(launch->values);
}

static cl_int read_range(cl_kernel kernel, const size_t *offset, const size_t *global,
                         const size_t *local, struct work_item *range)
{
    if (range->dimensions < 1 || range->dimensions > 3)
        return CL_INVALID_WORK_DIMENSION;
    for (size_t i = 0; i < 3; i++) {
        bool is_given = i < range->dimensions;
        range->size[i] = !is_given ? 1 : global ? global[i] : 0;
        range->offset[i] = is_given && offset ? offset[i] : 0;
        if (range->offset[i] > SIZE_MAX - range->size[i])
            return CL_INVALID_GLOBAL_OFFSET;
        if (kernel->code->required_size[i] > 1 || (is_given && local && local[i] != 1))
            return CL_INVALID_WORK_GROUP_SIZE;
    }
    return CL_SUCCESS;
}

/* One work-group runs at a time, so all share one arena. Each argument is aligned for the largest
 * type that fits in it, so its padding is smaller than itself. */
static void place_local_arguments(cl_kernel kernel, char *values)
{
    static char arena[2 * LOCAL_MEMORY_SIZE + ALIGNMENT];
    char *next = aligned(arena);
    for (unsigned i = 0; i < kernel->code->num_parameters; i++) {
        const struct argument *argument = &kernel->arguments[i];
        if (!argument->local_size)
            continue;
        size_t alignment = ALIGNMENT;
        while (alignment > argument->local_size)
            alignment /= 2;
        next += -(uintptr_t)next % alignment;
        memcpy(values + argument->offset, &next, sizeof next);
        next += argument->local_size;
    }
}

static cl_int enqueue_launch(cl_command_queue queue, cl_command_type type, cl_kernel kernel,
                             cl_uint dimensions, const size_t *offset, const size_t *global,
                             const size_t *local, cl_uint num_waits, const cl_event *waits,
                             cl_event *event)
{
    if (!is(queue, QUEUE))
        return CL_INVALID_COMMAND_QUEUE;
    if (!is(kernel, KERNEL))
        return CL_INVALID_KERNEL;
    if (kernel->object.context != queue->object.context)
        return CL_INVALID_CONTEXT;
    struct work_item range = {.dimensions = dimensions};
    TRY(read_range(kernel, offset, global, local, &range));
    unsigned count = kernel->code->num_parameters;
    for (unsigned i = 0; i < count; i++)
        if (!kernel->arguments[i].is_set)
            return CL_INVALID_KERNEL_ARGS;
    if (local_memory_size(kernel) > LOCAL_MEMORY_SIZE)
        return CL_OUT_OF_RESOURCES;

    cl_int error = CL_OUT_OF_HOST_MEMORY;
    size_t size = sizeof(struct launch) + kernel->values_size;
    struct launch *launch = malloc(size);
    void **objects = malloc((count + 1) * sizeof *objects);
    if (launch && objects) {
        *launch = (struct launch){kernel->code, range};
        memcpy(launch->values, kernel->values, kernel->values_size);
        place_local_arguments(kernel, launch->values);
        for (unsigned i = 0; i < count; i++)
            objects[i] = kernel->arguments[i].buffer;
        objects[count] = kernel;
        struct command command = {type, CL_FALSE, run_launch, launch, size, objects, count + 1};
        error = enqueue(queue, &command, num_waits, waits, event);
    }
    free(launch);
    free(objects);
    return error;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint num_waits, const cl_event *waits, cl_event *event)
{
    return enqueue_launch(queue, CL_COMMAND_NDRANGE_KERNEL, kernel, dimensions, offset, global,
                          local, num_waits, waits, event);
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint num_waits,
                     const cl_event *waits, cl_event *event)
{
    const size_t one = 1;
    return enqueue_launch(queue, CL_COMMAND_TASK, kernel, 1, NULL, &one, &one, num_waits, waits,
                          event);
}
