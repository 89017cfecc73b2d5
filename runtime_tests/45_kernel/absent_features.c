/* Programs and kernels behave as specified when the device lacks an optional feature of 3.0.
 * Specification: OpenCL_API.html#opencl-3.0-backwards-compatibility */
#include "lib/devices.h"

static cl_program program(void)
{
    return poclu_build(add_source, NULL);
}

static cl_kernel kernel(void)
{
    return poclu_kernel(program(), "add");
}

static void CL_CALLBACK ignore_release(cl_program released, void *data)
{
    (void)released, (void)data;
}

static cl_int ask_sub_groups(cl_kernel_sub_group_info query, size_t *answer)
{
    const size_t input = 1;
    bool has_input =
        query != CL_KERNEL_MAX_NUM_SUB_GROUPS && query != CL_KERNEL_COMPILE_NUM_SUB_GROUPS;
    poclu_trying("%s", poclu_name(query));
    return clGetKernelSubGroupInfo(kernel(), poclu_device(), query, has_input ? sizeof input : 0,
                                   has_input ? &input : NULL, sizeof *answer, answer, NULL);
}

int main(void)
{
    static const cl_kernel_sub_group_info sub_group_queries[] = {
        CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
        CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, CL_KERNEL_MAX_NUM_SUB_GROUPS,
        CL_KERNEL_COMPILE_NUM_SUB_GROUPS};
    REQUIRE(poclu_version() >= 300, "OpenCL 3.0");

    size_t answer = SIZE_MAX;

    CASE_IF(device_lacks_svm(), "svm_argument")
        CHECK_STATUS(clSetKernelArgSVMPointer(kernel(), 0, NULL), CL_INVALID_OPERATION);
    CASE_IF(device_lacks_svm(), "svm_exec_info")
        CHECK_STATUS(clSetKernelExecInfo(kernel(), CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM,
                                         sizeof(cl_bool), &(cl_bool){CL_FALSE}),
                     CL_INVALID_OPERATION);
    CASE_IF(device_lacks(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, "program scope global variables"),
            "global_variables")
        CHECK_QUERY(size_t, of_build(program(), poclu_device()),
                    CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, 0);
    CASE_IF(device_lacks_il(), "program_il") {
        query_array(of_program(program()), CL_PROGRAM_IL, 1, &answer);
        CHECK_EQUAL(answer, 0, "the size of CL_PROGRAM_IL");
    }
    CASE_IF(device_lacks_il(), "specialization_constant")
        CHECK_STATUS(clSetProgramSpecializationConstant(program(), 0, sizeof answer, &answer),
                     CL_INVALID_OPERATION);
    CASE_IF(device_lacks_il() && device_has_sub_groups(), "required_sub_groups") {
        CHECK_CL_ERROR(ask_sub_groups(CL_KERNEL_COMPILE_NUM_SUB_GROUPS, &answer));
        CHECK_EQUAL(answer, 0, "CL_KERNEL_COMPILE_NUM_SUB_GROUPS");
    }
    CASE_IF(device_lacks(CL_DEVICE_MAX_NUM_SUB_GROUPS, "sub-groups"), "sub_group_queries")
        for (size_t i = 0; i < POCLU_COUNT(sub_group_queries); i++)
            CHECK_STATUS(ask_sub_groups(sub_group_queries[i], &answer), CL_INVALID_OPERATION);
    CASE("constructors")
        CHECK_QUERY(cl_bool, of_program(program()), CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT,
                    CL_FALSE);
    CASE("destructors")
        CHECK_QUERY(cl_bool, of_program(program()), CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT,
                    CL_FALSE);
    /* No query tells whether a device has kept this feature of OpenCL 2.2. */
    CASE("release_callback")
        CHECK_STATUS(clSetProgramReleaseCallback(program(), ignore_release, NULL),
                     CL_INVALID_OPERATION, CL_SUCCESS);
    /* Before 3.0 the language version alone turned such groups on. */
    CASE_IF(device_lacks(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, "non-uniform work-groups"),
            "non_uniform_groups") {
        cl_kernel add = poclu_kernel(poclu_build(add_source, poclu_c_option()), "add");
        cl_mem buffer = poclu_poisoned_buffer(4 * sizeof(cl_uint));
        for (cl_uint i = 0; i < 2; i++)
            CHECK_CL_ERROR(clSetKernelArg(add, i, sizeof buffer, &buffer));
        CHECK_CL_ERROR(clSetKernelArg(add, 2, sizeof(cl_uint), &(cl_uint){1}));
        bool too_wide = poclu_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE) < 2;
        CHECK_STATUS(clEnqueueNDRangeKernel(poclu_queue(), add, 1, NULL, (size_t[]){3},
                                            (size_t[]){2}, 0, NULL, NULL),
                     CL_INVALID_WORK_GROUP_SIZE,
                     too_wide ? CL_INVALID_WORK_ITEM_SIZE : CL_INVALID_WORK_GROUP_SIZE);
    }
    return poclu_done();
}
