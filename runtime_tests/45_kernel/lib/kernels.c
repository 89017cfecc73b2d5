#include "kernels.h"
#include "kernel_common.cl.h"

cl_program kernel_common_program(void)
{
    return poclu_build(kernel_common_cl, NULL);
}

cl_kernel kernel_named(const char *name)
{
    return poclu_kernel(kernel_common_program(), name);
}

void kernel_set_buffers(cl_kernel kernel, cl_mem first, cl_mem second, cl_mem third)
{
    SET_ARG(kernel, 0, first);
    SET_ARG(kernel, 1, second);
    SET_ARG(kernel, 2, third);
}

cl_kernel kernel_storing(cl_mem out, cl_int index, cl_int value)
{
    cl_kernel kernel = kernel_named("store");
    SET_ARG(kernel, 0, out);
    SET_ARG(kernel, 1, index);
    SET_ARG(kernel, 2, value);
    return kernel;
}

void kernel_set_each_kind(cl_kernel kernel, cl_mem out, cl_int first, int but)
{
    cl_mem table = poclu_buffer(&first, sizeof first);
    cl_int scalar = first + 1, vector[4] = {0, 0, first + 2}, record[3] = {0, 0, first + 3};
    const struct poclu_arg args[EACH_KIND_ARGS] = {ARG_VALUE(out),    ARG_VALUE(table),
                                                   ARG_LOCAL(16),     ARG_VALUE(scalar),
                                                   ARG_VALUE(vector), ARG_VALUE(record)};
    for (int i = 0; i < EACH_KIND_ARGS; i++)
        if (i != but)
            CHECK_CL_ERROR(clSetKernelArg(kernel, (cl_uint)i, args[i].size, args[i].data));
}

void kernel_check_each_kind(cl_mem out, cl_int first)
{
    const cl_int *got = poclu_read(out, EACH_KIND_SIZE);
    const cl_int want[] = {first, first + 1, first + 2, first + 3};
    CHECK_ARRAY(got, want, 4);
}

void kernel_enqueue(cl_kernel kernel, size_t items)
{
    const size_t one = 1;
    CHECK_CL_ERROR(
        clEnqueueNDRangeKernel(poclu_queue(), kernel, 1, NULL, &items, &one, 0, NULL, NULL));
}

unsigned char *kernel_sum(const void *a, const void *b, size_t size)
{
    unsigned char *sum = memcpy(poclu_alloc(size), a, size);
    for (size_t i = 0; i < size; i++)
        sum[i] += ((const unsigned char *)b)[i];
    return sum;
}

size_t kernel_group_limit(cl_kernel kernel)
{
    return QUERY(size_t, of_work_group(kernel, poclu_device()), CL_KERNEL_WORK_GROUP_SIZE);
}

size_t kernel_item_limit(cl_uint dimension)
{
    size_t count;
    const size_t *limits = query_array(of_device(poclu_device()), CL_DEVICE_MAX_WORK_ITEM_SIZES,
                                       sizeof *limits, &count);
    CHECK_AT_LEAST(count, dimension + 1);
    return limits[dimension];
}

size_t kernel_size_max(void)
{
    return poclu_device_number(CL_DEVICE_ADDRESS_BITS) == 32 ? CL_UINT_MAX : SIZE_MAX;
}

cl_command_queue kernel_foreign_queue(void)
{
    return MADE(clCreateCommandQueue(poclu_other_context(), poclu_device(), 0, &poclu_err));
}
