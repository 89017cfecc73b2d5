/* clUpdateMutableCommandsKHR changes what it is told to in a recorded launch, and nothing else.
 * Specification: OpenCL_API.html#cl_khr_command_buffer_mutable_dispatch */
#include "lib/recorded.h"

#define ARGUMENTS CL_MUTABLE_DISPATCH_ARGUMENTS_KHR

static cl_command_buffer_khr commands;

static cl_mutable_command_khr record(cl_kernel kernel, cl_uint dimensions,
                                     const struct poclu_range *range,
                                     const cl_properties *properties)
{
    cl_mutable_command_khr handle = NULL;
    CHECK_CL_ERROR(clCommandNDRangeKernelKHR(commands, NULL, properties, kernel, dimensions,
                                             range->offset[0] ? range->offset : NULL, range->global,
                                             range->local, 0, NULL, NULL, &handle));
    CHECK(handle, "clCommandNDRangeKernelKHR returned no handle");
    return handle;
}

/* A finalized command-buffer with `count` launches of the kernel. */
static cl_mutable_command_khr *start(cl_command_queue queue, cl_bitfield flags, cl_kernel kernel,
                                     size_t count)
{
    const cl_properties properties[] = {CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, ARGUMENTS, 0};
    cl_mutable_command_khr *handles = poclu_alloc(count * sizeof *handles);
    commands = recording_new(queue, CL_COMMAND_BUFFER_MUTABLE_KHR | flags);
    for (size_t i = 0; i < count; i++)
        handles[i] = record(kernel, 1, RANGE(.global = {ITEMS}, .local = {1}), properties);
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    return handles;
}

/* The call must copy the value. */
static void set_x(cl_mutable_command_khr handle, cl_uint x)
{
    cl_uint *value = poclu_alloc(sizeof x);
    *value = x;
    CHECK_CL_ERROR(mutable_update(
        commands, (struct dispatch_config){
                      handle, 1, .arguments = &(struct new_argument){1, sizeof x, value}}));
    *value = ~x;
}

static void run_and_check(struct data *data, cl_uint x)
{
    recording_run(commands, poclu_queue());
    scale_on_host(data, x);
    CHECK_DATA(data);
}

static void check_arguments(void)
{
    cl_command_queue queue = poclu_queue();

    CASE_IF(mutable_has(ARGUMENTS), "value") {
        struct data *data = data_new();
        cl_mutable_command_khr handle = *start(queue, 0, scale_kernel(data->buffer, 1), 1);
        run_and_check(data, 1);
        for (cl_uint x = 2; x < 6; x++) {
            set_x(handle, x);
            run_and_check(data, x);
            run_and_check(data, x);
        }
    }
    /* The buffer that was replaced may be deleted. */
    CASE_IF(mutable_has(ARGUMENTS), "buffer") {
        struct data *first = data_new(), *second = data_new();
        cl_mutable_command_khr handle = *start(queue, 0, scale_kernel(first->buffer, 1), 1);
        run_and_check(first, 1);
        CHECK_CL_ERROR(mutable_update(
            commands, (struct dispatch_config){handle, 1,
                                               .arguments = &(struct new_argument){
                                                   0, sizeof(cl_mem), &second->buffer}}));
        run_and_check(second, 1);
        CHECK_DATA(first);
        CHECK_CL_ERROR(clReleaseMemObject(first->buffer));
        run_and_check(second, 1);
    }
    CASE_IF(mutable_has(ARGUMENTS), "only_that_command") {
        struct data *data = data_new();
        cl_kernel kernel = scale_kernel(data->buffer, 1);
        set_x(start(queue, 0, kernel, 3)[1], 2);
        CHECK_CL_ERROR(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, scale_global, scale_local, 0,
                                              NULL, NULL));
        scale_on_host(data, 1);
        scale_on_host(data, 1);
        scale_on_host(data, 2);
        run_and_check(data, 1);
    }
    CASE_IF(mutable_has(ARGUMENTS), "several_at_once") {
        struct data *data = data_new(), *other = data_new();
        cl_mutable_command_khr *handles = start(queue, 0, scale_kernel(data->buffer, 1), 2);
        const cl_uint x[] = {5, 6}, types[2] = {CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR};
        const struct new_argument list[] = {
            {1, sizeof *x, x}, {1, sizeof *x, x + 1}, {0, sizeof(cl_mem), &other->buffer}};
        const struct dispatch_config configs[] = {{handles[1], 1, .arguments = list},
                                                  {handles[0], 2, .arguments = list + 1}};
        CHECK_CL_ERROR(clUpdateMutableCommandsKHR(commands, 0, NULL, NULL));
        CHECK_CL_ERROR(
            clUpdateMutableCommandsKHR(commands, 2, types, (const void *[]){configs, configs + 1}));
        run_and_check(data, 5);
        scale_on_host(other, 6);
        CHECK_DATA(other);
    }
    /* An update is for future enqueues. */
    CASE_IF(mutable_has(ARGUMENTS) &&
                recording_has_capability(CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR,
                                         "simultaneous use"),
            "while_pending") {
        struct data *data = data_new();
        cl_mutable_command_khr handle =
            *start(queue, CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR, scale_kernel(data->buffer, 1), 1);
        cl_event gate = poclu_gate();
        CHECK_CL_ERROR(clEnqueueCommandBufferKHR(0, NULL, commands, 1, &gate, NULL));
        set_x(handle, 2);
        CHECK_CL_ERROR(clEnqueueCommandBufferKHR(0, NULL, commands, 0, NULL, NULL));
        set_x(handle, 3);
        OPEN_GATE(gate);
        scale_on_host(data, 1);
        scale_on_host(data, 2);
        run_and_check(data, 3);
    }
    CASE_IF(mutable_has(ARGUMENTS) &&
                poclu_has_revision("cl_khr_command_buffer_mutable_dispatch", 0, 9, 5),
            "set_after_finalizing") {
        struct data *data = data_new();
        cl_mutable_command_khr handle = *start(queue, 0, scale_kernel(NULL, 0), 1);
        set_x(handle, 4);
        CHECK_EQUAL(QUERY(cl_uint, of_commands(commands), CL_COMMAND_BUFFER_STATE_KHR),
                    CL_COMMAND_BUFFER_STATE_FINALIZED_KHR, "the state");
        CHECK_CL_ERROR(mutable_update(
            commands,
            (struct dispatch_config){
                handle, 1, .arguments = &(struct new_argument){0, sizeof(cl_mem), &data->buffer}}));
        run_and_check(data, 4);
    }
    CASE_IF(mutable_has(ARGUMENTS) && poclu_since(200) &&
                poclu_needs(poclu_device_number(CL_DEVICE_SVM_CAPABILITIES), "SVM"),
            "svm_pointer") {
        struct data *data = data_new();
        cl_uint *svm = clSVMAlloc(poclu_context(), CL_MEM_READ_WRITE, 2 * DATA_SIZE, 0), got[ITEMS];
        CHECK(svm, "clSVMAlloc returned NULL");
        CHECK_CL_ERROR(
            clEnqueueSVMMemcpy(queue, CL_TRUE, svm + ITEMS, data->want, DATA_SIZE, 0, NULL, NULL));
        cl_mutable_command_khr handle = *start(queue, 0, scale_kernel(data->buffer, 1), 1);
        CHECK_CL_ERROR(mutable_update(
            commands,
            (struct dispatch_config){handle, .svm_argument_count = 1,
                                     .svm_arguments = &(struct new_argument){0, 0, svm + ITEMS}}));
        recording_run(commands, queue);
        CHECK_DATA(data);
        CHECK_CL_ERROR(
            clEnqueueSVMMemcpy(queue, CL_TRUE, got, svm + ITEMS, DATA_SIZE, 0, NULL, NULL));
        scale_on_host(data, 1);
        CHECK_ARRAY(got, data->want, ITEMS);
        CHECK_CL_ERROR(clReleaseCommandBufferKHR(commands));
        clSVMFree(poclu_context(), svm);
    }
}

/* With no properties, every field that the device can update may be updated. */
static void check_range(cl_bitfield fields, cl_uint stated_dimensions, bool has_properties)
{
    const cl_properties properties[] = {CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, fields, 0};
    struct poclu_range range = {.global = {6, 12}, .local = {2, 3}, .offset = {1, 2}};
    const struct poclu_range later = {.global = {18, 6}, .local = {3, 2}, .offset = {7, 4}};
    cl_mem out = poclu_poisoned_buffer(RANGE_SIZE);
    cl_kernel kernel = describe_kernel(out);

    describe_require(kernel, 6);
    commands = recording_new(poclu_queue(), CL_COMMAND_BUFFER_MUTABLE_KHR);
    struct dispatch_config config = {record(kernel, 2, &range, has_properties ? properties : NULL),
                                     .dimensions = stated_dimensions};
    CHECK_CL_ERROR(clFinalizeCommandBufferKHR(commands));
    recording_run(commands, poclu_queue());
    describe_check(out, 2, &range);
    if (fields & CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR)
        config.offset = memcpy(range.offset, later.offset, sizeof later.offset);
    if (fields & CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR)
        config.global = memcpy(range.global, later.global, sizeof later.global);
    if (fields & CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR)
        config.local = memcpy(range.local, later.local, sizeof later.local);
    CHECK_CL_ERROR(mutable_update(commands, config));
    recording_run(commands, poclu_queue());
    describe_check(out, 2, &range);
}

int main(void)
{
    static const char *const fields[] = {NULL,    "offset",       "global",       "offset_global",
                                         "local", "offset_local", "global_local", "whole"};
    mutable_require();
    check_arguments();
    for (cl_bitfield set = 1; set < POCLU_COUNT(fields); set++)
        CASE_IF(mutable_has(set), "range.%s", fields[set])
            check_range(set, 2, true);
    CASE_IF(mutable_has(CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR), "range.work_dim_zero")
        check_range(CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR, 0, true);
    CASE_IF(mutable_has(CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR), "range.default_fields")
        check_range(CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR, 2, false);
    CASE_IF(mutable_has(ARGUMENTS), "local_argument") {
        cl_mem out = poclu_poisoned_buffer(RANGE_SIZE);
        cl_kernel kernel = describe_kernel(out);
        CHECK_CL_ERROR(clSetKernelArg(kernel, 1, 1, NULL));
        cl_mutable_command_khr handle = *start(poclu_queue(), 0, kernel, 1);
        CHECK_CL_ERROR(mutable_update(
            commands, (struct dispatch_config){handle, 1,
                                               .arguments = &(struct new_argument){1, 256, NULL}}));
        recording_run(commands, poclu_queue());
        describe_check(out, 1, RANGE(.global = {ITEMS}, .local = {1}));
    }
    return poclu_done();
}
