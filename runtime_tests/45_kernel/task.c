/* clEnqueueTask is a launch of one work-item in one dimension, whatever was launched before. */
#include "lib/kernels.h"

/* Counts its work-items, and says what range they are in. */
static cl_kernel describe_range(void)
{
    static const char source[] =
        "kernel void describe_range(global uint *out)\n"
        "{\n"
        "    out[0] += 1;\n"
        "    out[1] = get_work_dim();\n"
        "    out[2] = get_global_size(0) * get_global_size(1) * get_global_size(2);\n"
        "    out[3] = get_local_size(0) * get_local_size(1) * get_local_size(2);\n"
        "    out[4] = get_global_id(0) + get_global_id(1) + get_global_id(2);\n"
        "}\n";
    return poclu_kernel(poclu_build(source, NULL), "describe_range");
}

static void check_task(cl_kernel kernel)
{
    const cl_uint zeros[5] = {0}, want[5] = {1, 1, 1, 1, 0};
    cl_mem out = poclu_buffer(zeros, sizeof zeros);
    SET_ARG(kernel, 0, out);
    CHECK_CL_ERROR(clEnqueueTask(poclu_queue(), kernel, 0, NULL, NULL));
    const cl_uint *got = poclu_read(out, sizeof want);
    CHECK_ARRAY(got, want, 5);
}

int main(void)
{
    CASE("one_item")
        check_task(describe_range());
    CASE_IF(poclu_since(110), "after_a_range") {
        cl_kernel kernel = describe_range();
        cl_uint got[5] = {0}, want[5] = {1, 3, 1, 1, 6};
        LAUNCH(kernel, RANGE({1, 1, 1}, {1, 1, 1}, {1, 2, 3}), ARG_INOUT(got, 5));
        CHECK_ARRAY(got, want, 5);
        check_task(kernel);
    }
    CASE_IF(poclu_since(110), "offset_of_zero") {
        cl_kernel kernel = describe_range();
        const size_t zeros[3] = {0}, ones[3] = {1, 1, 1};
        const cl_uint before[5] = {0}, want[5] = {1, 2, 1, 1, 0};
        cl_mem out = poclu_buffer(before, sizeof before);
        SET_ARG(kernel, 0, out);
        CHECK_CL_ERROR(
            clEnqueueNDRangeKernel(poclu_queue(), kernel, 2, zeros, ones, ones, 0, NULL, NULL));
        CHECK_BUFFER(out, want, sizeof want);
    }
    return poclu_done();
}
