/* A kernel and the host see the same data through a parent buffer, a host pointer or a migration.
 */
#include "lib/kernels.h"

#define SIZE 200

/* sum = 2 * in */
static void enqueue_doubling(cl_mem sum, cl_mem in)
{
    cl_kernel kernel = kernel_named("add");
    kernel_set_buffers(kernel, sum, in, in);
    kernel_enqueue(kernel, SIZE);
}

static void migrate(cl_mem buffer, cl_mem_migration_flags flags)
{
    CHECK_CL_ERROR(clEnqueueMigrateMemObjects(poclu_queue(), 1, &buffer, flags, 0, NULL, NULL));
}

int main(void)
{
    cl_command_queue queue = poclu_queue();
    const void *x = poclu_pattern(SIZE, 1), *twice = kernel_sum(x, x, SIZE);
    const void *four_times = kernel_sum(twice, twice, SIZE);

    CASE("host_pointer_after_a_map") {
        void *memory = poclu_alloc(SIZE);
        cl_mem sum =
            MADE(clCreateBuffer(poclu_context(), CL_MEM_USE_HOST_PTR, SIZE, memory, &poclu_err));
        enqueue_doubling(sum, poclu_buffer(x, SIZE));
        void *mapped = MADE(clEnqueueMapBuffer(queue, sum, CL_TRUE, CL_MAP_READ, 0, SIZE, 0, NULL,
                                               NULL, &poclu_err));
        CHECK_BYTES(memory, twice, SIZE);
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(queue, sum, mapped, 0, NULL, NULL));
    }
    CASE("input_mapped_for_reading") {
        cl_mem in = poclu_buffer(x, SIZE), sum = poclu_poisoned_buffer(SIZE);
        void *mapped = MADE(clEnqueueMapBuffer(queue, in, CL_TRUE, CL_MAP_READ, 0, SIZE, 0, NULL,
                                               NULL, &poclu_err));
        enqueue_doubling(sum, in);
        CHECK_BUFFER(sum, twice, SIZE);
        CHECK_CL_ERROR(clEnqueueUnmapMemObject(queue, in, mapped, 0, NULL, NULL));
    }
    CASE_IF(poclu_since(110), "parent_and_sub_buffer_in_turn") {
        const cl_buffer_region region = {0, SIZE};
        cl_mem parent = poclu_poisoned_buffer(2 * SIZE), out = poclu_poisoned_buffer(SIZE);
        cl_mem part =
            MADE(clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &poclu_err));
        enqueue_doubling(parent, poclu_buffer(x, SIZE));
        enqueue_doubling(out, part);
        CHECK_BUFFER(out, four_times, SIZE);
        enqueue_doubling(part, poclu_buffer(twice, SIZE));
        enqueue_doubling(out, parent);
        CHECK_BUFFER(out, kernel_sum(four_times, four_times, SIZE), SIZE);
    }
    CASE_IF(poclu_since(110), "sub_buffer_of_a_released_parent") {
        const cl_buffer_region region = {poclu_device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN), SIZE};
        cl_mem parent = poclu_poisoned_buffer(region.origin + SIZE);
        cl_mem part =
            MADE(clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &poclu_err));
        CHECK_CL_ERROR(clReleaseMemObject(parent));
        enqueue_doubling(part, poclu_buffer(x, SIZE));
        CHECK_BUFFER(part, twice, SIZE);
    }
    CASE_IF(poclu_since(120), "migrations") {
        cl_mem data = poclu_buffer(x, SIZE);
        migrate(data, 0);
        enqueue_doubling(data, data);
        migrate(data, CL_MIGRATE_MEM_OBJECT_HOST);
        enqueue_doubling(data, data);
        migrate(data, CL_MIGRATE_MEM_OBJECT_HOST);
        CHECK_BUFFER(data, four_times, SIZE);
    }
    CASE("chain_of_launches") {
        cl_mem buffers[] = {poclu_buffer(x, SIZE), poclu_poisoned_buffer(SIZE)};
        cl_mem step = poclu_buffer(x, SIZE);
        cl_kernel kernel = kernel_named("add");
        const void *want = x;
        for (int i = 0; i < 50; i++) {
            kernel_set_buffers(kernel, buffers[!(i % 2)], buffers[i % 2], step);
            kernel_enqueue(kernel, SIZE);
            want = kernel_sum(want, x, SIZE);
        }
        CHECK_BUFFER(buffers[0], want, SIZE);
    }
    return poclu_done();
}
