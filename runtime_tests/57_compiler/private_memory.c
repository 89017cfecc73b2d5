/* A kernel runs in its largest work-group, or the launch gives an error code, however much private
 * memory lives across a barrier.
 * Report: https://github.com/pocl/pocl/issues/1525
 * Specification: OpenCL_API.html#clEnqueueNDRangeKernel */
#include "lib/groups.h"

static const char source[] = "kernel void test(global uint *data)\n"
                             "{\n"
                             "    uint id = get_local_id(0), own[WORDS];\n"
                             "    for (uint i = 0; i < WORDS; i++)\n"
                             "        own[i] = id + i;\n"
                             "    barrier(CLK_GLOBAL_MEM_FENCE);\n"
                             "    data[id] = own[data[id]];\n"
                             "}\n";

/* The specification promises no amount of private memory, so the build may fail too. */
static void check_words(cl_uint words)
{
    cl_program program = poclu_try_build(source, poclu_format("-DWORDS=%u", words));
    if (!program) {
        poclu_build(source, "-DWORDS=2");
        poclu_skip("this much private memory");
    }
    cl_kernel kernel = poclu_kernel(program, "test");
    size_t items = largest_group(kernel), size = items * sizeof(cl_uint);
    cl_uint *in = poclu_alloc(size), *want = poclu_alloc(size);
    for (cl_uint i = 0; i < items; i++) {
        in[i] = i * 7 % words;
        want[i] = i + in[i];
    }
    cl_mem data = poclu_buffer(in, size);
    CHECK_CL_ERROR(clSetKernelArg(kernel, 0, sizeof data, &data));
    cl_int status =
        clEnqueueNDRangeKernel(poclu_queue(), kernel, 1, NULL, &items, &items, 0, NULL, NULL);
    CHECK_STATUS(status, CL_SUCCESS, CL_OUT_OF_RESOURCES);
    CHECK_CL_ERROR(clFinish(poclu_queue()));
    if (status == CL_SUCCESS)
        CHECK_BUFFER(data, want, size);
}

int main(void)
{
    CASE("64_bytes_each")
        check_words(16);
    CASE("4_kib_each")
        check_words(1024);
    return poclu_done();
}
