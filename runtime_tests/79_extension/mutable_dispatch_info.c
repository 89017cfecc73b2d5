/* clGetMutableCommandInfoKHR describes a launch as it was recorded, or last updated.
 * Specification: OpenCL_API.html#cl_khr_command_buffer_mutable_dispatch */
#include "lib/recorded.h"

static cl_command_buffer_khr commands;
static cl_kernel kernel;
static const size_t global[] = {6, 4}, local[] = {1, 1}, offset[] = {5, 3}, zeros[2];

static cl_int get_info(const struct queried *it, cl_uint query, size_t size, void *value,
                       size_t *size_ret)
{
    return clGetMutableCommandInfoKHR(it->object, query, size, value, size_ret);
}

static struct queried recorded(const cl_properties *properties, bool in_full)
{
    cl_mutable_command_khr handle = NULL;
    kernel = describe_kernel(poclu_poisoned_buffer(RANGE_SIZE));
    commands = recording_new(poclu_queue(), CL_COMMAND_BUFFER_MUTABLE_KHR);
    CHECK_CL_ERROR(clCommandNDRangeKernelKHR(commands, NULL, properties, kernel, 2,
                                             in_full ? offset : NULL, global,
                                             in_full ? local : NULL, 0, NULL, NULL, &handle));
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    return (struct queried){.get = get_info, .object = handle};
}

static void check_sizes(struct queried command, cl_uint query, const size_t *want)
{
    size_t count;
    const size_t *got = query_array(command, query, sizeof *got, &count);
    poclu_trying("%s", poclu_name(query));
    CHECK_EQUAL(count, 2, "the number of sizes");
    CHECK_ARRAY(got, want, 2);
}

int main(void)
{
    mutable_require();
    cl_bitfield fields =
        QUERY(cl_bitfield, of_device(poclu_device()), CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR);
    const cl_properties properties[] = {CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, fields, 0};
    size_t count;

    CASE("owners") {
        struct queried command = recorded(NULL, true);
        CHECK_POINTER(QUERY_POINTER(command, CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR), poclu_queue(),
                      "the queue");
        CHECK_POINTER(QUERY_POINTER(command, CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR), commands,
                      "the command-buffer");
        CHECK_POINTER(QUERY_POINTER(command, CL_MUTABLE_DISPATCH_KERNEL_KHR), kernel, "the kernel");
    }
    CASE("type")
        CHECK_EQUAL(
            QUERY(cl_command_type, recorded(NULL, true), CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR),
            CL_COMMAND_NDRANGE_KERNEL, "the command's type");
    CASE("properties") {
        const cl_properties *got =
            query_array(recorded(properties, true), CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR,
                        sizeof *got, &count);
        CHECK_EQUAL(count, 3, "the length of the list");
        CHECK_ARRAY(got, properties, 3);
    }
    CASE("no_properties") {
        query_array(recorded(NULL, true), CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR,
                    sizeof(cl_properties), &count);
        CHECK_EQUAL(count, 0, "the length of the list");
    }
    CASE("range") {
        struct queried command = recorded(NULL, true);
        CHECK_EQUAL(QUERY(cl_uint, command, CL_MUTABLE_DISPATCH_DIMENSIONS_KHR), 2,
                    "the number of dimensions");
        check_sizes(command, CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR, offset);
        check_sizes(command, CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR, global);
        check_sizes(command, CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR, local);
    }
    CASE("range_not_given") {
        struct queried command = recorded(NULL, false);
        check_sizes(command, CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR, zeros);
        check_sizes(command, CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR, zeros);
    }
    CASE_IF(mutable_has(CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR |
                        CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR),
            "range_updated") {
        struct queried command = recorded(NULL, true);
        CHECK_CL_ERROR(
            mutable_update(commands, (struct dispatch_config){command.object, .dimensions = 2,
                                                              .offset = global, .global = offset}));
        check_sizes(command, CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR, global);
        check_sizes(command, CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR, offset);
        check_sizes(command, CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR, local);
    }
    CASE("size_too_small")
        for (cl_uint query = CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR;
             query <= CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR; query++)
            query_check_short_room(recorded(properties, true), query);
    REJECTS("unknown_query", CL_INVALID_VALUE, query_status(recorded(NULL, true), NO_SUCH_QUERY));
    REJECTS("null", CL_INVALID_MUTABLE_COMMAND_KHR,
            query_status((struct queried){.get = get_info}, CL_MUTABLE_DISPATCH_DIMENSIONS_KHR));
    return poclu_done();
}
