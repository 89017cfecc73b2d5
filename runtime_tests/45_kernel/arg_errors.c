/* clSetKernelArg returns the listed errors. Each case breaks one rule. */
#include "lib/kernels.h"

enum { GLOBAL, CONSTANT, LOCAL, SCALAR, VECTOR, STRUCT };

static cl_int set(cl_uint index, size_t size, const void *value)
{
    return clSetKernelArg(kernel_named("each_kind"), index, size, value);
}

static bool is_before_3_1(void)
{
    return poclu_needs(platform_version() < 310, "a platform older than OpenCL 3.1");
}

int main(void)
{
    cl_mem buffer = poclu_poisoned_buffer(EACH_KIND_SIZE), two_buffers[] = {buffer, buffer};
    const void *bytes = poclu_pattern(64, 0);

    CASE("valid")
        CHECK_CL_ERROR(set(STRUCT, 12, bytes));
    REJECTS("null_kernel", CL_INVALID_KERNEL, clSetKernelArg(NULL, 0, sizeof buffer, &buffer));
    REJECTS("index_past_end", CL_INVALID_ARG_INDEX, set(EACH_KIND_ARGS, 4, bytes));
    REJECTS("huge_index", CL_INVALID_ARG_INDEX, set(CL_UINT_MAX, 4, bytes));
    REJECTS("kernel_without_arguments", CL_INVALID_ARG_INDEX,
            clSetKernelArg(kernel_named("nothing"), 0, 4, bytes));

    REJECTS("global_too_small", CL_INVALID_ARG_SIZE, set(GLOBAL, sizeof buffer / 2, &buffer));
    REJECTS("global_too_large", CL_INVALID_ARG_SIZE, set(GLOBAL, sizeof two_buffers, two_buffers));
    REJECTS("global_zero_size", CL_INVALID_ARG_SIZE, set(GLOBAL, 0, &buffer));
    REJECTS("constant_too_small", CL_INVALID_ARG_SIZE, set(CONSTANT, sizeof buffer - 1, &buffer));
    REJECTS("constant_too_large", CL_INVALID_ARG_SIZE,
            set(CONSTANT, sizeof buffer + 1, two_buffers));
    REJECTS("scalar_too_small", CL_INVALID_ARG_SIZE, set(SCALAR, 2, bytes));
    REJECTS("scalar_too_large", CL_INVALID_ARG_SIZE, set(SCALAR, 8, bytes));
    REJECTS("scalar_zero_size", CL_INVALID_ARG_SIZE, set(SCALAR, 0, bytes));
    REJECTS("int_for_char", CL_INVALID_ARG_SIZE,
            clSetKernelArg(kernel_named("widen"), 1, 4, bytes));
    CASE("vector_without_padding") {
        cl_kernel kernel = poclu_kernel(poclu_build("kernel void k(int3 v) {}\n", NULL), "k");
        CHECK_STATUS(clSetKernelArg(kernel, 0, 12, bytes), CL_INVALID_ARG_SIZE);
    }
    REJECTS("scalar_for_vector", CL_INVALID_ARG_SIZE, set(VECTOR, 4, bytes));
    REJECTS("vector_too_large", CL_INVALID_ARG_SIZE, set(VECTOR, 32, bytes));
    REJECTS("struct_too_small", CL_INVALID_ARG_SIZE, set(STRUCT, 8, bytes));
    REJECTS("struct_too_large", CL_INVALID_ARG_SIZE, set(STRUCT, 16, bytes));

    /* OpenCL 3.1 allows the first of these, and no longer names a code for the others. */
    CASE_IF(is_before_3_1(), "local_zero_size")
        CHECK_STATUS(set(LOCAL, 0, NULL), CL_INVALID_ARG_SIZE);
    CASE_IF(is_before_3_1(), "local_with_value")
        CHECK_STATUS(set(LOCAL, sizeof buffer, &buffer), CL_INVALID_ARG_VALUE);
    CASE_IF(is_before_3_1(), "null_scalar")
        CHECK_STATUS(set(SCALAR, 4, NULL), CL_INVALID_ARG_VALUE);
    CASE_IF(is_before_3_1(), "null_struct")
        CHECK_STATUS(set(STRUCT, 12, NULL), CL_INVALID_ARG_VALUE);
    CASE_IF(poclu_needs(!is_before_3_1(), "a platform of OpenCL 3.1"),
            "buffer_of_another_context") {
        cl_context other = QUERY_POINTER(of_queue(kernel_foreign_queue()), CL_QUEUE_CONTEXT);
        cl_mem foreign = MADE(clCreateBuffer(other, 0, 64, NULL, &poclu_err));
        CHECK_STATUS(set(GLOBAL, sizeof foreign, &foreign), CL_INVALID_CONTEXT);
    }
    CASE_IF(poclu_since(300), "refusal_keeps_the_old_value") {
        cl_kernel kernel = kernel_named("each_kind");
        kernel_set_each_kind(kernel, buffer, 10, -1);
        CHECK_STATUS(clSetKernelArg(kernel, SCALAR, 8, bytes), CL_INVALID_ARG_SIZE);
        CHECK_STATUS(clSetKernelArg(kernel, GLOBAL, 1, &buffer), CL_INVALID_ARG_SIZE);
        kernel_enqueue(kernel, 1);
        kernel_check_each_kind(buffer, 10);
    }
    return poclu_done();
}
