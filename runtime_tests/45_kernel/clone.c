/* A clone starts with its source's arguments, and from then on the two are independent. */
#include "lib/kernels.h"

static cl_kernel clone_of(cl_kernel kernel)
{
    return MADE(clCloneKernel(kernel, &poclu_err));
}

static cl_kernel each_kind(cl_mem out, cl_int first, int but)
{
    cl_kernel kernel = kernel_named("each_kind");
    kernel_set_each_kind(kernel, out, first, but);
    return kernel;
}

static void check_launch(cl_kernel kernel, cl_mem out, cl_int first)
{
    kernel_enqueue(kernel, 1);
    kernel_check_each_kind(out, first);
}

int main(void)
{
    REQUIRE(poclu_version() >= 210, "OpenCL 2.1");

    CASE("arguments") {
        cl_mem out = poclu_poisoned_buffer(EACH_KIND_SIZE);
        check_launch(clone_of(each_kind(out, 10, -1)), out, 10);
    }
    for (int changed = 0; changed < 2; changed++)
        CASE("%s_changes", changed ? "clone" : "source") {
            cl_mem old = poclu_poisoned_buffer(EACH_KIND_SIZE);
            cl_mem new = poclu_poisoned_buffer(EACH_KIND_SIZE);
            cl_kernel source = each_kind(old, 10, -1), kernels[] = {source, clone_of(source)};
            kernel_set_each_kind(kernels[changed], new, 20, -1);
            check_launch(kernels[!changed], old, 10);
            check_launch(kernels[changed], new, 20);
        }
    CASE("outlives_its_source") {
        cl_mem out = poclu_poisoned_buffer(EACH_KIND_SIZE);
        cl_kernel source = each_kind(out, 10, -1), child = clone_of(source);
        CHECK_CL_ERROR(clReleaseKernel(source));
        cl_kernel grandchild = MADE(clCloneKernel(child, NULL));
        CHECK_CL_ERROR(clReleaseKernel(child));
        check_launch(grandchild, out, 10);
    }
    CASE("unset_argument_stays_unset") {
        cl_mem out = poclu_poisoned_buffer(EACH_KIND_SIZE);
        cl_kernel clone = clone_of(each_kind(out, 10, 3));
        cl_int scalar = 11;
        CHECK_STATUS(clEnqueueTask(poclu_queue(), clone, 0, NULL, NULL), CL_INVALID_KERNEL_ARGS);
        SET_ARG(clone, 3, scalar);
        check_launch(clone, out, 10);
    }
    CASE("null_buffers") {
        cl_kernel source = kernel_named("read_unless_null");
        cl_mem out = poclu_poisoned_buffer(2 * sizeof(cl_int));
        kernel_set_buffers(source, out, NULL, NULL);
        CHECK_CL_ERROR(clSetKernelArg(source, 3, sizeof(cl_mem), NULL));
        kernel_enqueue(clone_of(source), 1);
        CHECK_BUFFER(out, ((cl_int[]){-1, -1}), 2 * sizeof(cl_int));
    }
    CASE("local_size") {
        cl_kernel source = kernel_named("each_kind");
        CHECK_CL_ERROR(clSetKernelArg(source, 2, 512, NULL));
        struct queried clone = of_work_group(clone_of(source), poclu_device());
        CHECK_QUERY_AT_LEAST(cl_ulong, clone, CL_KERNEL_LOCAL_MEM_SIZE, 512);
    }
    CASE("queries") {
        cl_kernel source = kernel_named("store");
        CHECK_CL_ERROR(clRetainKernel(source));
        struct queried clone = of_kernel(clone_of(source));
        CHECK_QUERY(cl_uint, clone, CL_KERNEL_REFERENCE_COUNT, 1);
        CHECK_QUERY(cl_uint, of_kernel(source), CL_KERNEL_REFERENCE_COUNT, 2);
        CHECK_CL_ERROR(clReleaseKernel(source));
        CHECK_QUERY_TEXT(clone, CL_KERNEL_FUNCTION_NAME, "store");
        CHECK_QUERY(cl_uint, clone, CL_KERNEL_NUM_ARGS, 3);
        CHECK_QUERY_POINTER(clone, CL_KERNEL_PROGRAM, kernel_program("store"));
        CHECK_QUERY_POINTER(clone, CL_KERNEL_CONTEXT, poclu_context());
    }
    REJECTS("null_kernel", CL_INVALID_KERNEL, clCloneKernel(NULL, &poclu_err));
    return poclu_done();
}
