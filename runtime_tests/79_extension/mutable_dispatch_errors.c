/* clUpdateMutableCommandsKHR returns the listed errors, and then keeps none of its updates.
 * Specification: OpenCL_API.html#cl_khr_command_buffer_mutable_dispatch */
#include "lib/recorded.h"

#define ARGUMENTS CL_MUTABLE_DISPATCH_ARGUMENTS_KHR
#define ALL_FIELDS poclu_device_number(CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR)
#define MUTABLE CL_COMMAND_BUFFER_MUTABLE_KHR

static cl_command_buffer_khr commands;
static struct data *data;
static const cl_uint x = 2, types[2] = {CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR};
static const struct new_argument new_x = {1, sizeof x, &x};

static cl_int record_with(cl_bitfield flags, const cl_properties *properties, const size_t *local,
                          cl_mutable_command_khr *handle)
{
    data = data_new();
    commands = recording_new(poclu_queue(), flags);
    return clCommandNDRangeKernelKHR(commands, NULL, properties, scale_kernel(data->buffer, 1), 1,
                                     NULL, scale_global, local, 0, NULL, NULL, handle);
}

static cl_mutable_command_khr finalized(cl_bitfield flags, cl_bitfield fields)
{
    cl_mutable_command_khr handle = NULL;
    CHECK_CL_ERROR(
        record_with(flags, (cl_properties[]){CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, fields, 0},
                    scale_local, &handle));
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    return handle;
}

static cl_int update(cl_bitfield fields, struct dispatch_config config)
{
    config.command = finalized(MUTABLE, fields);
    return mutable_update(commands, config);
}
#define UPDATE(fields, ...) update(fields, (struct dispatch_config){__VA_ARGS__})

static cl_int update_list(cl_uint count, const cl_uint *of_types, bool has_list, bool has_entry)
{
    const struct dispatch_config config = {.command = finalized(MUTABLE, ALL_FIELDS)};
    return clUpdateMutableCommandsKHR(
        commands, count, of_types, has_list ? (const void *[]){has_entry ? &config : NULL} : NULL);
}

int main(void)
{
    mutable_require();
    const cl_bitfield all = ALL_FIELDS;
    cl_mutable_command_khr handle = NULL;

    REJECTS("null_command_buffer", CL_INVALID_COMMAND_BUFFER_KHR,
            mutable_update(NULL, (struct dispatch_config){.command = finalized(MUTABLE, all)}));
    CASE("not_finalized") {
        CHECK_CL_ERROR(record_with(MUTABLE, NULL, scale_local, &handle));
        CHECK_STATUS(mutable_update(commands, (struct dispatch_config){.command = handle}),
                     CL_INVALID_OPERATION);
    }
    CASE("not_mutable") {
        CHECK_CL_ERROR(record_with(0, NULL, scale_local, &handle));
        CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
        CHECK_STATUS(mutable_update(commands, (struct dispatch_config){.command = handle}),
                     CL_INVALID_OPERATION);
    }
    REJECTS("null_types", CL_INVALID_VALUE, update_list(1, NULL, true, true));
    REJECTS("null_configs", CL_INVALID_VALUE, update_list(1, types, false, false));
    REJECTS("zero_configs", CL_INVALID_VALUE, update_list(0, types, true, true));
    REJECTS("null_config", CL_INVALID_VALUE, update_list(1, types, true, false));
    REJECTS("unknown_type", CL_INVALID_VALUE,
            update_list(1, (cl_uint[]){NO_SUCH_QUERY}, true, true));
    for (int is_null = 0; is_null < 2; is_null++)
        CASE("%s_handle", is_null ? "null" : "foreign") {
            handle = is_null ? NULL : finalized(MUTABLE, all);
            finalized(MUTABLE, all);
            CHECK_STATUS(mutable_update(commands, (struct dispatch_config){.command = handle}),
                         CL_INVALID_MUTABLE_COMMAND_KHR);
        }
    REJECTS("other_work_dim", CL_INVALID_OPERATION, UPDATE(all, .dimensions = 2));
    REJECTS("fixed.offset", CL_INVALID_OPERATION,
            UPDATE(all & ~CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR, .dimensions = 1,
                   .offset = scale_local));
    REJECTS(
        "fixed.global", CL_INVALID_OPERATION,
        UPDATE(all & ~CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR, .dimensions = 1, .global = scale_local));
    REJECTS(
        "fixed.local", CL_INVALID_OPERATION,
        UPDATE(all & ~CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR, .dimensions = 1, .local = scale_local));
    REJECTS("fixed.arguments", CL_INVALID_OPERATION,
            UPDATE(all & ~ARGUMENTS, .argument_count = 1, .arguments = &new_x));
    REJECTS_IF(mutable_has(ARGUMENTS), "null_arguments", CL_INVALID_VALUE,
               UPDATE(all, .argument_count = 1));
    REJECTS_IF(mutable_has(ARGUMENTS), "zero_arguments", CL_INVALID_VALUE,
               UPDATE(all, .arguments = &new_x));
    REJECTS_IF(mutable_has(ARGUMENTS), "null_svm_arguments", CL_INVALID_VALUE,
               UPDATE(all, .svm_argument_count = 1));
    REJECTS_IF(mutable_has(CL_MUTABLE_DISPATCH_EXEC_INFO_KHR), "null_exec_infos", CL_INVALID_VALUE,
               UPDATE(all, .exec_info_count = 1));
    REJECTS_IF(
        mutable_has(ARGUMENTS), "argument_index", CL_INVALID_ARG_INDEX,
        UPDATE(all, .argument_count = 1, .arguments = &(struct new_argument){2, sizeof x, &x}));
    REJECTS_IF(mutable_has(ARGUMENTS), "argument_size", CL_INVALID_ARG_SIZE,
               UPDATE(all, .argument_count = 1, .arguments = &(struct new_argument){1, 2, &x}));
    CASE_IF(mutable_has(ARGUMENTS), "all_or_nothing") {
        const struct dispatch_config good = {finalized(MUTABLE, all), 1, .arguments = &new_x},
                                     bad = {good.command, .dimensions = 2};
        CHECK_STATUS(clUpdateMutableCommandsKHR(commands, 2, types, (const void *[]){&good, &bad}),
                     CL_INVALID_OPERATION);
        recording_run(commands, poclu_queue());
        scale_on_host(data, 1);
        CHECK_DATA(data);
    }
    REJECTS_IF(poclu_needs(~all & 31, "a field that the device cannot update"),
               "record.unsupported_field", CL_INVALID_OPERATION,
               record_with(MUTABLE,
                           (cl_properties[]){CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, 31, 0},
                           scale_local, &handle));
    REJECTS(
        "record.assertion_without_local_size", CL_INVALID_VALUE,
        record_with(MUTABLE,
                    (cl_properties[]){CL_MUTABLE_DISPATCH_ASSERTS_KHR,
                                      CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR, 0},
                    NULL, &handle));
    return poclu_done();
}
