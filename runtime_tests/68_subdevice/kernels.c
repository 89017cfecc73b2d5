/* Kernels run on every sub-device: alone, all at once, beside the parent, and two levels down. */
#include "lib/devices.h"

#define MOST 8
#define COUNT 64
#define SIZE (COUNT * sizeof(cl_uint))
#define ROUNDS SIZED(100, 3)

/* Every queue becomes empty in each round, which is when a scheduler may miss a wake-up. */
static void check_side_by_side(const cl_device_id *devices, cl_uint count)
{
    cl_context context = MADE(clCreateContext(NULL, count, devices, NULL, NULL, &poclu_err));
    cl_kernel add = add_kernel(context);
    cl_command_queue queues[MOST];
    cl_mem sums[MOST];

    for (cl_uint i = 0; i < count; i++) {
        queues[i] = queue_for(context, devices[i]);
        sums[i] = buffer_in(context, poclu_pattern(SIZE, i), SIZE);
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (cl_uint i = 0; i < count; i++) {
            add_enqueue(queues[i], add, sums[i], sums[i], i + 1, COUNT);
            CHECK_CL_ERROR(clFlush(queues[i]));
        }
        for (cl_uint i = 0; i < count; i++)
            CHECK_CL_ERROR(clFinish(queues[(i + round) % count]));
    }
    for (cl_uint i = 0; i < count; i++) {
        cl_uint *want = poclu_pattern(SIZE, i);
        for (size_t j = 0; j < COUNT; j++)
            want[j] += ROUNDS * (i + 1);
        CHECK_ARRAY((cl_uint *)read_through(queues[i], sums[i], SIZE), want, COUNT);
    }
}

int main(void)
{
    REQUIRE(device_has_halves(), "a device that can be partitioned");
    REQUIRE(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a compiler");
    const cl_device_partition_property singles[] = {CL_DEVICE_PARTITION_EQUALLY, 1, 0};
    cl_device_id root = poclu_device();
    cl_ulong units = poclu_device_number(CL_DEVICE_MAX_COMPUTE_UNITS);
    bool has_singles = device_splits(root, CL_DEVICE_PARTITION_EQUALLY) &&
                       poclu_device_number(CL_DEVICE_PARTITION_MAX_SUB_DEVICES) >= units;
    cl_uint count;

    CASE("alone") {
        cl_device_id part = device_halves()[1];
        cl_context context = context_for(part);
        add_check(queue_for(context, part), add_kernel(context), 5, 0);
    }
    CASE_IF(poclu_needs(has_singles, "a sub-device for each compute unit"), "all_at_once") {
        const cl_device_id *parts = device_split(root, singles, &count);
        check_side_by_side(parts + (count > MOST ? count - MOST : 0), count > MOST ? MOST : count);
    }
    CASE("beside_parent") {
        const cl_device_id *parts = device_halves();
        check_side_by_side((cl_device_id[]){parts[1], root, parts[0]}, 3);
    }
    CASE("built_for_parent") {
        const cl_device_id both[] = {root, device_halves()[1]};
        cl_context context = MADE(clCreateContext(NULL, 2, both, NULL, NULL, &poclu_err));
        cl_program program = add_program(context);
        CHECK_CL_ERROR(clBuildProgram(program, 1, &root, NULL, NULL, NULL));
        add_check(queue_for(context, both[1]), poclu_kernel(program, "add"), 5, 0);
    }
    CASE("binary_of_parent") {
        cl_program original = poclu_build(add_source, NULL);
        size_t size = QUERY(size_t, of_program(original), CL_PROGRAM_BINARY_SIZES);
        const unsigned char *binary = poclu_alloc(size);
        CHECK_CL_ERROR(
            clGetProgramInfo(original, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
        cl_device_id part = device_halves()[1];
        cl_context context = context_for(part);
        cl_program program =
            MADE(clCreateProgramWithBinary(context, 1, &part, &size, &binary, NULL, &poclu_err));
        CHECK_CL_ERROR(clBuildProgram(program, 1, &part, NULL, NULL, NULL));
        add_check(queue_for(context, part), poclu_kernel(program, "add"), 5, 0);
    }
    CASE_IF(poclu_needs(has_singles && units >= 4, "four sub-devices of one compute unit"),
            "two_levels_down") {
        cl_device_id half = device_halves()[1];
        REQUIRE(device_splits(half, CL_DEVICE_PARTITION_EQUALLY),
                "a sub-device that can be partitioned");
        check_side_by_side(device_split(half, singles, &count), 2);
    }
    return poclu_done();
}
