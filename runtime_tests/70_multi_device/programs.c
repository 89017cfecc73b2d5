/* A program has a build, a log and a binary for each device. */
#include "lib/pair.h"

static cl_program built_for_second(const struct pair *two)
{
    cl_program program = add_program(two->context);
    CHECK_CL_ERROR(clBuildProgram(program, 1, &two->device[1], NULL, NULL, NULL));
    return program;
}

static cl_build_status status_on(cl_program program, cl_device_id device)
{
    return QUERY(cl_build_status, of_build(program, device), CL_PROGRAM_BUILD_STATUS);
}

/* In the order in which it gives its binaries. */
static const cl_device_id *devices_of(cl_program program, const struct pair *two)
{
    size_t count;
    const cl_device_id *devices =
        query_array(of_program(program), CL_PROGRAM_DEVICES, sizeof *devices, &count);
    devices_check_same(devices, count, two->device, 2);
    CHECK_QUERY(cl_uint, of_program(program), CL_PROGRAM_NUM_DEVICES, 2);
    return devices;
}

static const size_t *get_binaries(cl_program program, unsigned char *binaries[2])
{
    size_t count;
    const size_t *sizes =
        query_array(of_program(program), CL_PROGRAM_BINARY_SIZES, sizeof *sizes, &count);
    CHECK_EQUAL(count, 2, "the number of entries in CL_PROGRAM_BINARY_SIZES");
    for (int i = 0; i < 2; i++)
        binaries[i] = poclu_alloc(sizes[i] + 1);
    CHECK_CL_ERROR(
        clGetProgramInfo(program, CL_PROGRAM_BINARIES, 2 * sizeof *binaries, binaries, NULL));
    for (int i = 0; i < 2; i++)
        CHECK_UNTOUCHED(binaries[i] + sizes[i], 1);
    return sizes;
}

static void program_devices(const struct pair *two)
{
    devices_of(add_program(two->context), two);
}

static void kernel_query_needs_device(const struct pair *two)
{
    CHECK_STATUS(
        query_status(of_work_group(add_kernel(two->context), NULL), CL_KERNEL_WORK_GROUP_SIZE),
        CL_INVALID_DEVICE);
}

static void binaries_for_both(const struct pair *two)
{
    cl_program program = add_program(two->context);
    const cl_device_id *devices = devices_of(program, two);
    unsigned char *binaries[2];
    cl_int statuses[2] = {1, 1};

    CHECK_CL_ERROR(clBuildProgram(program, 2, two->device, NULL, NULL, NULL));
    const size_t *sizes = get_binaries(program, binaries);
    cl_program copy = MADE(clCreateProgramWithBinary(
        two->context, 2, devices, sizes, (const unsigned char **)binaries, statuses, &poclu_err));
    CHECK_CL_ERROR(clBuildProgram(copy, 0, NULL, NULL, NULL, NULL));
    for (int i = 0; i < 2; i++) {
        CHECK_EQUAL(statuses[i], CL_SUCCESS, "an entry of binary_status");
        add_check(two->queue[i], poclu_kernel(copy, "add"), 3, 0);
    }
}

static void null_binary_is_passed_over(const struct pair *two)
{
    cl_program program = add_program(two->context);
    unsigned char *binaries[2];

    devices_of(program, two);
    CHECK_CL_ERROR(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    const size_t *sizes = get_binaries(program, binaries);
    unsigned char *second_only[] = {NULL, poclu_alloc(sizes[1])};
    CHECK_CL_ERROR(
        clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof second_only, second_only, NULL));
    CHECK_BYTES(second_only[1], binaries[1], sizes[1]);
}

static void one_built_runs(const struct pair *two)
{
    cl_program program = built_for_second(two);
    CHECK_EQUAL(status_on(program, two->device[1]), CL_BUILD_SUCCESS, "CL_PROGRAM_BUILD_STATUS");
    add_check(two->queue[1], poclu_kernel(program, "add"), 3, 0);
}

static void one_built_other_has_no_log(const struct pair *two)
{
    cl_program program = built_for_second(two);
    CHECK_TEXT(query_text(of_build(program, two->device[0]), CL_PROGRAM_BUILD_LOG), "",
               "CL_PROGRAM_BUILD_LOG of a device that was not built for");
}

static void one_built_other_is_not(const struct pair *two)
{
    CHECK(status_on(built_for_second(two), two->device[0]) == CL_BUILD_NONE,
          "CL_PROGRAM_BUILD_STATUS is not CL_BUILD_NONE for a device that was not built for");
}

static void one_built_other_has_no_binary(const struct pair *two)
{
    cl_program program = add_program(two->context);
    const cl_device_id *devices = devices_of(program, two);
    unsigned char *binaries[2];
    CHECK_CL_ERROR(clBuildProgram(program, 1, &devices[1], NULL, NULL, NULL));
    const size_t *sizes = get_binaries(program, binaries);
    CHECK_EQUAL(sizes[0], 0, "the size of the binary for a device that was not built for");
    CHECK_AT_LEAST(sizes[1], 1, "the size of the binary for the device that was built for");
}

static void one_built_other_cannot_run(const struct pair *two)
{
    cl_kernel add = poclu_kernel(built_for_second(two), "add");
    cl_mem buffer = buffer_in(two->context, poclu_alloc(4), 4);
    add_enqueue(two->queue[1], add, buffer, buffer, 0, 1);
    CHECK_CL_ERROR(clFinish(two->queue[1]));
    CHECK_STATUS(clEnqueueTask(two->queue[0], add, 0, NULL, NULL), CL_INVALID_PROGRAM_EXECUTABLE);
}

static void options_for_each(const struct pair *two)
{
    cl_program program = built_for_second(two);
    CHECK_CL_ERROR(clBuildProgram(program, 1, &two->device[0], "-DEXTRA=7", NULL, NULL));
    CHECK_TEXT(query_text(of_build(program, two->device[1]), CL_PROGRAM_BUILD_OPTIONS), "",
               "the other device's CL_PROGRAM_BUILD_OPTIONS");
    cl_kernel add = poclu_kernel(program, "add");
    add_check(two->queue[0], add, 3, 7);
    add_check(two->queue[1], add, 3, 0);
}

static void query_outside_context(const struct pair *two)
{
    cl_program program = add_program(context_for(two->device[0]));
    CHECK_STATUS(query_status(of_build(program, two->device[1]), CL_PROGRAM_BUILD_STATUS),
                 CL_INVALID_DEVICE);
}

static void build_outside_context(const struct pair *two)
{
    cl_program program = add_program(context_for(two->device[0]));
    CHECK_STATUS(clBuildProgram(program, 2, two->device, NULL, NULL, NULL), CL_INVALID_DEVICE);
}

int main(void)
{
    REQUIRE(pair_has(CL_DEVICE_COMPILER_AVAILABLE), "a compiler");
    PAIR_CASES(one_built_runs);
    PAIR_CASES(one_built_other_has_no_log);
    PAIR_CASES(program_devices);
    PAIR_CASES(binaries_for_both);
    PAIR_CASES(kernel_query_needs_device);
    PAIR_CASES(null_binary_is_passed_over);
    PAIR_CASES(one_built_other_is_not);
    PAIR_CASES(one_built_other_has_no_binary);
    PAIR_CASES(one_built_other_cannot_run);
    PAIR_CASES(options_for_each);
    PAIR_CASES(query_outside_context);
    PAIR_CASES(build_outside_context);
    return poclu_done();
}
