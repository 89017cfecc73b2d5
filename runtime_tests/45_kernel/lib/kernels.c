#include "kernels.h"
#include "kernel_four_areas.cl.h"

/* Each is a program of its own, so a construct that a compiler lacks affects only its users. */
static const char *const sources[] = {
    "kernel void nothing(void) {}\n",

    "kernel void store(global int *out, int index, int value) { out[index] = value; }\n",

    /* The order of the launches shows in the result. */
    "kernel void accumulate(global uint *total, uint value) { *total = *total * 31 + value; }\n",

    "kernel void add(global uchar *sum, global const uchar *a, global const uchar *b)\n"
    "{ size_t i = get_global_id(0); sum[i] = a[i] + b[i]; }\n",

    "kernel void add_constants(global uchar *sum, constant uchar *a, constant uchar *b)\n"
    "{ size_t i = get_global_id(0); sum[i] = a[i] + b[i]; }\n",

    "kernel void read_unless_null(global int *out, global int *a, constant int *b,\n"
    "                             global int *unused)\n"
    "{ out[0] = a ? *a : -1; out[1] = b ? *b : -1; }\n",

    "kernel void widen(global int *out, char a, uchar b, short c, ushort d)\n"
    "{ out[0] = a; out[1] = b; out[2] = c; out[3] = d; }\n",

    "typedef struct { int a, b, c; } triple;\n"
    "kernel void each_kind(global int *out, constant int *table, volatile local int *scratch,\n"
    "                      int scalar, int4 vector, triple record)\n"
    "{\n"
    "    *scratch = *table;\n"
    "    out[0] = *scratch; out[1] = scalar; out[2] = vector.z; out[3] = record.c;\n"
    "}\n",

    kernel_four_areas_cl};

cl_program kernel_program(const char *name)
{
    for (size_t i = 0; i < POCLU_COUNT(sources); i++)
        if (strstr(sources[i], poclu_format("kernel void %s(", name)))
            return poclu_build(sources[i], NULL);
    poclu_block("the tests have no kernel named %s", name);
}

cl_kernel kernel_named(const char *name)
{
    return poclu_kernel(kernel_program(name), name);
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
    CHECK_AT_LEAST(count, dimension + 1, "the number of entries in CL_DEVICE_MAX_WORK_ITEM_SIZES");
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
