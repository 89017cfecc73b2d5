/* Threads build programs, make kernels and launch them at once, each with its own arguments.
 * Specification: OpenCL_API.html#_multiple_host_threads */
#include "lib/threads.h"

#define ROUNDS SIZED(30, 4)
#define COUNT 16
#define SIZE (COUNT * sizeof(cl_uint))

static void launch_own_kernel(unsigned self, void *program)
{
    cl_command_queue queue = self < 2 ? poclu_queue() : poclu_new_queue(0);
    for (cl_uint round = 0; round < ROUNDS; round++) {
        cl_kernel add = poclu_kernel(program, "add");
        add_check(queue, add, round * THREADS + self, 0);
        CHECK_CL_ERROR(clReleaseKernel(add));
    }
}

/* Only the setting of arguments is unsafe on a shared kernel. */
static void launch_shared_kernel(unsigned self, void *kernel)
{
    (void)self;
    for (int round = 0; round < ROUNDS; round++) {
        CHECK_CL_ERROR(clRetainKernel(kernel));
        CHECK_CL_ERROR(clEnqueueNDRangeKernel(poclu_queue(), kernel, 1, NULL, (size_t[]){COUNT},
                                              (size_t[]){1}, 0, NULL, NULL));
        CHECK_CL_ERROR(clReleaseKernel(kernel));
    }
}

/* Two threads build the same thing, and the other two another. */
static void build_own_program(unsigned self, void *context)
{
    cl_program program = add_program(context);
    cl_device_id device = poclu_device();
    CHECK_CL_ERROR(clBuildProgram(program, 1, &device, self % 2 ? "-DEXTRA=7" : NULL, NULL, NULL));
    add_check(poclu_new_queue(0), poclu_kernel(program, "add"), self, self % 2 * 7);
}

/* A build is refused while a kernel exists. During a build, the program may have no executable and
 * so no kernel of that name. */
static void build_or_make_kernels(unsigned self, void *program)
{
    for (int round = 0, built = 0; self == 0 && round < 200 && built < 2; round++) {
        cl_int status = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
        CHECK_STATUS(status, CL_SUCCESS, CL_INVALID_OPERATION);
        built += status == CL_SUCCESS;
    }
    for (int round = 0; self == 1 && round < 200; round++) {
        cl_kernel kernel = clCreateKernel(program, "add", &poclu_err);
        CHECK_STATUS(kernel, CL_SUCCESS, CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_KERNEL_NAME);
        if (kernel)
            CHECK_CL_ERROR(clReleaseKernel(kernel));
    }
}

int main(void)
{
    /* In a new process, so that the threads also race to start the compiler. */
    poclu_abandon_process();
    threads_prepare();

    CASE_IF(poclu_needs(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a compiler"), "builds")
        threads_run(build_own_program, poclu_context());
    CASE("own_kernels")
        threads_run(launch_own_kernel, poclu_build(add_source, NULL));
    CASE("shared_kernel") {
        cl_kernel add = poclu_kernel(poclu_build(add_source, NULL), "add");
        cl_uint *want = poclu_pattern(SIZE, 0);
        cl_mem sum = poclu_buffer(want, SIZE);
        add_enqueue(poclu_queue(), add, sum, sum, 3, COUNT);
        threads_run(launch_shared_kernel, add);
        for (size_t i = 0; i < COUNT; i++)
            want[i] += 3 * (1 + THREADS * ROUNDS);
        CHECK_BUFFER(sum, want, SIZE);
    }
    CASE_IF(poclu_needs(poclu_device_number(CL_DEVICE_COMPILER_AVAILABLE), "a compiler"),
            "build_beside_kernels") {
        cl_program program = add_program(poclu_context());
        CHECK_CL_ERROR(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
        threads_run(build_or_make_kernels, program);
        add_check(poclu_queue(), poclu_kernel(program, "add"), 1, 0);
    }
    return poclu_done();
}
