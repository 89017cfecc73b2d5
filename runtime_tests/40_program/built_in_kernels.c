/* The built-in kernels that a device lists can be created, and no others. They are not run. */
#include "lib/programs.h"

static cl_program with_names(const char *names)
{
    cl_device_id device = poclu_device();
    return clCreateProgramWithBuiltInKernels(poclu_context(), 1, &device, names, &poclu_err);
}

int main(void)
{
    REQUIRE(poclu_version() >= 120, "OpenCL 1.2");
    cl_context context = poclu_context();
    cl_device_id device = poclu_device(), no_device = NULL;
    const char *all = poclu_device_text(CL_DEVICE_BUILT_IN_KERNELS);
    const char *first = poclu_format("%.*s", (int)strcspn(all, ";"), all);
    const char *rest = all + strlen(first) + (all[strlen(first)] == ';');
    const char *second = poclu_format("%.*s", (int)strcspn(rest, ";"), rest);
    bool has_one = *first;

    CASE_IF(poclu_needs(*first, "a built-in kernel"), "program") {
        cl_program program = MADE(with_names(first));
        CHECK_QUERY_POINTER(of_program(program), CL_PROGRAM_CONTEXT, context);
        CHECK_QUERY_POINTER(of_program(program), CL_PROGRAM_DEVICES, device);
    }
    CASE_IF(poclu_needs(*first, "a built-in kernel"), "kernel") {
        cl_kernel kernel = poclu_kernel(MADE(with_names(first)), first);
        size_t dimensions;
        CHECK_QUERY_TEXT(of_kernel(kernel), CL_KERNEL_FUNCTION_NAME, first);
        query_array(of_work_group(kernel, device), CL_KERNEL_GLOBAL_WORK_SIZE, sizeof(size_t),
                    &dimensions);
        CHECK_EQUAL(dimensions, 3, "the number of entries in CL_KERNEL_GLOBAL_WORK_SIZE");
    }
    CASE_IF(poclu_needs(*second, "two built-in kernels"), "two_kernels") {
        cl_program program = MADE(with_names(poclu_format("%s;%s", first, second)));
        const char *names = query_text(of_program(program), CL_PROGRAM_KERNEL_NAMES);
        CHECK_QUERY(size_t, of_program(program), CL_PROGRAM_NUM_KERNELS, 2);
        CHECK(!strcmp(names, poclu_format("%s;%s", first, second)) ||
                  !strcmp(names, poclu_format("%s;%s", second, first)),
              "its kernels are %s", names);
    }
    CASE_IF(poclu_needs(*first, "a built-in kernel"), "cannot_be_built")
        CHECK_STATUS(clBuildProgram(MADE(with_names(first)), 0, NULL, NULL, NULL, NULL),
                     CL_INVALID_OPERATION);

    REJECTS("null_names", CL_INVALID_VALUE, with_names(NULL));
    REJECTS("unknown_name", CL_INVALID_VALUE, with_names("no_such_kernel"));
    CASE_IF(poclu_needs(*first, "a built-in kernel"), "unknown_second_name")
        CHECK_STATUS(with_names(poclu_format("%s;no_such_kernel", first)), CL_INVALID_VALUE);
    REJECTS("zero_devices", CL_INVALID_VALUE,
            clCreateProgramWithBuiltInKernels(context, 0, &device, first, &poclu_err));
    REJECTS("null_devices", CL_INVALID_VALUE,
            clCreateProgramWithBuiltInKernels(context, 1, NULL, first, &poclu_err));
    /* Where the device has no built-in kernel, any name is an error too. */
    CASE("null_context")
        CHECK_STATUS(clCreateProgramWithBuiltInKernels(NULL, 1, &device, first, &poclu_err),
                     CL_INVALID_CONTEXT, has_one ? CL_INVALID_CONTEXT : CL_INVALID_VALUE);
    CASE("null_device")
        CHECK_STATUS(clCreateProgramWithBuiltInKernels(context, 1, &no_device, first, &poclu_err),
                     CL_INVALID_DEVICE, has_one ? CL_INVALID_DEVICE : CL_INVALID_VALUE);
    return poclu_done();
}
