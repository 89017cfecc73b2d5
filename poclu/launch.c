/* Runs one kernel on host arrays. */
#include "internal.h"

#define GUARD_SIZE 128

static cl_mem buffer_for(const struct poclu_arg *arg)
{
    void *data = poclu_alloc(arg->size + GUARD_SIZE);
    if (arg->kind != POCLU_ARG_OUT)
        memcpy(data, arg->data, arg->size);
    return poclu_buffer(data, arg->size + GUARD_SIZE);
}

static void read_output(const struct poclu_arg *arg, cl_mem buffer, cl_uint index)
{
    const unsigned char *data = poclu_read(buffer, arg->size + GUARD_SIZE);
    for (size_t i = 0; i < GUARD_SIZE; i++)
        CHECK(data[arg->size + i] == POCLU_POISON,
              "the kernel wrote byte %zu of argument %u, which has only %zu", arg->size + i, index,
              arg->size);
    memcpy((void *)arg->data, data, arg->size);
    poclu_demand_comparison();
}

void poclu_launch(cl_kernel kernel, const struct poclu_range *range, const struct poclu_arg *args)
{
    cl_uint count = 0, dimensions = range->global[2] ? 3 : range->global[1] ? 2 : 1;
    bool has_offset = range->offset[0] || range->offset[1] || range->offset[2];
    cl_event event;

    while (args[count].kind != POCLU_ARG_END)
        count++;
    cl_mem *buffers = poclu_alloc(count * sizeof(cl_mem));
    for (cl_uint i = 0; i < count; i++) {
        if (args[i].kind == POCLU_ARG_VALUE) {
            CHECK_CL_ERROR(clSetKernelArg(kernel, i, args[i].size, args[i].data));
        } else {
            buffers[i] = buffer_for(&args[i]);
            CHECK_CL_ERROR(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]));
        }
    }
    CHECK_CL_ERROR(POCLU_FOR_TEST(clEnqueueNDRangeKernel, poclu_queue(), kernel, dimensions,
                                  has_offset ? range->offset : NULL, range->global,
                                  range->local[0] ? range->local : NULL, 0, NULL, AUTO(&event)));
    poclu_check_completes(event);
    poclu_prove(POCLU_BY_HELPER);

    for (cl_uint i = 0; i < count; i++)
        if (args[i].kind == POCLU_ARG_OUT || args[i].kind == POCLU_ARG_INOUT)
            read_output(&args[i], buffers[i], i);
}
