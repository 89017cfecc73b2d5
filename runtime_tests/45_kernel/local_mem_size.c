/* CL_KERNEL_LOCAL_MEM_SIZE grows with a kernel's local variables and local arguments. */
#include "lib/kernels.h"

static cl_kernel with_variable(size_t bytes)
{
    const char *source = poclu_format("kernel void k(global char *data, local char *argument)\n"
                                      "{\n"
                                      "    volatile local char variable[%zu];\n"
                                      "    variable[data[0]] = argument[data[1]];\n"
                                      "    data[2] = variable[data[3]];\n"
                                      "}\n",
                                      bytes);
    return poclu_kernel(poclu_build(source, NULL), "k");
}

static cl_ulong size_of(cl_kernel kernel)
{
    return QUERY(cl_ulong, of_work_group(kernel, poclu_device()), CL_KERNEL_LOCAL_MEM_SIZE);
}

/* A driver may add memory of its own and round up, so the growth need not be exact. */
static void check_growth(cl_ulong before, cl_ulong after, size_t declared)
{
    CHECK_AT_LEAST(after, declared, "CL_KERNEL_LOCAL_MEM_SIZE");
    CHECK(after > before,
          "CL_KERNEL_LOCAL_MEM_SIZE does not grow with the kernel's local memory; "
          "it went from %llu to %llu",
          (unsigned long long)before, (unsigned long long)after);
}

int main(void)
{
    size_t large = smaller(poclu_device_number(CL_DEVICE_LOCAL_MEM_SIZE) / 4, 1 << 16);
    REQUIRE(large, "local memory");

    CASE("variable")
        check_growth(size_of(with_variable(4)), size_of(with_variable(large)), large);
    for (int beside = 0; beside < 2; beside++)
        CASE("argument%s", beside ? "_beside_variable" : "") {
            size_t variable = beside ? large : 4;
            cl_kernel kernel = with_variable(variable);
            cl_ulong size = size_of(kernel);
            for (size_t bytes = large; bytes <= 2 * large; bytes += large) {
                cl_ulong before = size;
                CHECK_CL_ERROR(clSetKernelArg(kernel, 1, bytes, NULL));
                check_growth(before, size = size_of(kernel), variable + bytes);
            }
        }
    CASE_IF(poclu_since(210), "clone") {
        cl_kernel kernel = with_variable(4);
        cl_ulong before = size_of(kernel);
        CHECK_CL_ERROR(clSetKernelArg(kernel, 1, large, NULL));
        check_growth(before, size_of(MADE(clCloneKernel(kernel, &poclu_err))), large);
    }
    return poclu_done();
}
