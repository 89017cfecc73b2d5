#include "recorded.h"

#include "extension_recorded.cl.h"

const size_t scale_global[] = {ITEMS}, scale_local[] = {1};

struct data *data_new(void)
{
    struct data *data = poclu_alloc(sizeof *data);
    for (size_t i = 0; i < ITEMS; i++)
        data->want[i] = (cl_uint)poclu_random();
    data->buffer = poclu_buffer(data->want, DATA_SIZE);
    return data;
}

void scale_set(cl_kernel kernel, cl_mem buffer, cl_uint x)
{
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, sizeof x, &x));
}

cl_kernel scale_kernel(cl_mem buffer, cl_uint x)
{
    cl_kernel kernel = poclu_kernel(poclu_build(extension_recorded_cl, NULL), "scale");
    if (buffer)
        scale_set(kernel, buffer, x);
    return kernel;
}

void scale_on_host(struct data *data, cl_uint x)
{
    for (size_t i = 0; i < ITEMS; i++)
        data->want[i] = data->want[i] * 3 + x;
}

cl_sync_point_khr scale_record(cl_command_buffer_khr commands, cl_kernel kernel,
                               const cl_sync_point_khr *after)
{
    cl_sync_point_khr point = 0;
    CHECK_CL_ERROR(clCommandNDRangeKernelKHR(commands, NULL, NULL, kernel, 1, NULL, scale_global,
                                             scale_local, after ? 1 : 0, after, &point, NULL));
    return point;
}

cl_command_buffer_khr scale_commands(cl_command_queue queue, cl_bitfield flags, cl_mem buffer,
                                     cl_uint x)
{
    cl_command_buffer_khr commands = recording_new(queue, flags);
    scale_record(commands, scale_kernel(buffer, x), NULL);
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    return commands;
}

cl_kernel describe_kernel(cl_mem out)
{
    cl_kernel kernel = poclu_kernel(poclu_build(extension_recorded_cl, NULL), "describe");
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof out, &out));
    CHECK_CL_ERROR(clSetKernelArg(kernel, 1, 4 * sizeof(cl_uint), NULL));
    return kernel;
}

void describe_require(cl_kernel kernel, size_t items)
{
    size_t count;
    const size_t *sides = query_array(of_device(poclu_device()), CL_DEVICE_MAX_WORK_ITEM_SIZES,
                                      sizeof *sides, &count);
    REQUIRE(QUERY(size_t, of_work_group(kernel, poclu_device()), CL_KERNEL_WORK_GROUP_SIZE) >=
                    items &&
                sides[0] >= items && sides[1] >= items,
            "larger work-groups");
}

void describe_check(cl_mem out, cl_uint dimensions, const struct poclu_range *range)
{
    const cl_uint *got = poclu_read(out, RANGE_SIZE);
    CHECK_EQUAL(got[0], dimensions, "get_work_dim()");
    for (cl_uint d = 0; d < dimensions; d++) {
        poclu_trying("dimension %u of %u", d, dimensions);
        CHECK_EQUAL(got[1 + d], range->offset[d], "get_global_offset()");
        CHECK_EQUAL(got[4 + d], range->global[d], "get_global_size()");
        if (range->local[0])
            CHECK_EQUAL(got[7 + d], range->local[d], "get_local_size()");
    }
}

static cl_int get_info(const struct queried *it, cl_uint query, size_t size, void *value,
                       size_t *size_ret)
{
    return clGetCommandBufferInfoKHR(it->object, query, size, value, size_ret);
}

struct queried of_commands(cl_command_buffer_khr commands)
{
    return (struct queried){.get = get_info, .object = commands};
}

void mutable_require(void)
{
    static const char extension[] = "cl_khr_command_buffer_mutable_dispatch";
    REQUIRE(poclu_has_revision(extension, 0, 9, 2), "cl_khr_command_buffer_mutable_dispatch 0.9.2");
    recording_require();
    poclu_covers(extension);
}

bool mutable_has(cl_bitfield fields)
{
    return poclu_needs(
        !(fields & ~poclu_device_number(CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR)),
        "these fields in CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR");
}

cl_int mutable_update(cl_command_buffer_khr commands, struct dispatch_config config)
{
    const cl_uint type = CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR;
    return clUpdateMutableCommandsKHR(commands, 1, &type, (const void *[]){&config});
}
