/* clGetKernelSubGroupInfo agrees with itself and with what a kernel sees, or reports no support. */
#include "lib/kernels.h"

static cl_int ask(cl_kernel kernel, cl_uint query, size_t input_size, const size_t *input,
                  size_t size, size_t *answer)
{
    return clGetKernelSubGroupInfo(kernel, poclu_device(), query, input_size, input, size, answer,
                                   NULL);
}

static size_t number(cl_kernel kernel, cl_uint query, size_t dimensions, const size_t *local)
{
    size_t *answer = poclu_alloc(2 * sizeof *answer), size = 0;
    CHECK_CL_ERROR(clGetKernelSubGroupInfo(kernel, NULL, query, dimensions * sizeof *local, local,
                                           2 * sizeof *answer, answer, &size));
    CHECK_EQUAL(size, sizeof *answer, "param_value_size_ret");
    CHECK_UNTOUCHED(answer + 1, sizeof *answer);
    return *answer;
}

static void check_against_kernel(size_t dimensions)
{
    static const char source[] = "#ifdef cl_khr_subgroups\n"
                                 "#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n#endif\n"
                                 "kernel void ask(global uint *out) {\n"
                                 "    if (get_local_linear_id() == 0) {\n"
                                 "        out[0] = get_max_sub_group_size();\n"
                                 "        out[1] = get_num_sub_groups();\n    }\n}\n";
    cl_kernel kernel = poclu_kernel(poclu_build(source, poclu_c_option()), "ask");
    struct poclu_range range = {{0}, {0}, {0}};
    size_t room = kernel_group_limit(kernel);
    cl_uint got[2];
    for (cl_uint d = 0; d < dimensions; room /= range.local[d++])
        range.global[d] = range.local[d] = smaller(d ? 3 : 24, smaller(room, kernel_item_limit(d)));
    LAUNCH(kernel, &range, ARG_OUT(got, 2));
    CHECK_EQUAL(
        number(kernel, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, dimensions, range.local), got[0],
        "CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, which must equal get_max_sub_group_size(),");
    CHECK_EQUAL(number(kernel, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, dimensions, range.local),
                got[1],
                "CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, which must equal get_num_sub_groups(),");
}

/* Returns whether there is a local size with that many sub-groups. */
static bool check_size_for_count(cl_kernel kernel, size_t count, size_t dimensions)
{
    size_t *local = poclu_alloc(4 * sizeof *local);
    poclu_trying("%zu sub-groups in %zu dimensions", count, dimensions);
    CHECK_CL_ERROR(ask(kernel, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, sizeof count, &count,
                       dimensions * sizeof *local, local));
    CHECK_UNTOUCHED(local + dimensions, sizeof *local);
    for (size_t d = 1; d < dimensions; d++)
        CHECK_EQUAL(local[d], local[0] ? 1 : 0,
                    "a later entry of CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT");
    if (local[0])
        CHECK_EQUAL(number(kernel, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, dimensions, local), count,
                    "CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE for the local size that was returned");
    return local[0];
}

int main(void)
{
    REQUIRE(poclu_version() >= 210, "OpenCL 2.1");
    cl_kernel kernel = kernel_named("add");
    bool supported = poclu_device_number(CL_DEVICE_MAX_NUM_SUB_GROUPS);
    const size_t one = 1;
    size_t answer[3];

    CASE_IF(device_lacks(CL_DEVICE_MAX_NUM_SUB_GROUPS, "sub-groups"), "absent")
        CHECK_STATUS(ask(kernel, CL_KERNEL_MAX_NUM_SUB_GROUPS, 0, NULL, sizeof one, answer),
                     CL_INVALID_OPERATION);
    for (size_t dimensions = 1; dimensions <= 3; dimensions++)
        CASE_IF(device_has_sub_groups() && poclu_has("__opencl_c_subgroups"), "as_in_kernel_%zud",
                dimensions)
            check_against_kernel(dimensions);
    CASE_IF(device_has_sub_groups(), "most_sub_groups") {
        size_t most = number(kernel, CL_KERNEL_MAX_NUM_SUB_GROUPS, 0, NULL);
        CHECK_AT_LEAST(most, 1, "CL_KERNEL_MAX_NUM_SUB_GROUPS");
        CHECK_AT_LEAST(poclu_device_number(CL_DEVICE_MAX_NUM_SUB_GROUPS), most,
                       "CL_DEVICE_MAX_NUM_SUB_GROUPS, which bounds CL_KERNEL_MAX_NUM_SUB_GROUPS,");
    }
    CASE_IF(device_has_sub_groups(), "most_fit_the_largest_group") {
        size_t local = smaller(kernel_group_limit(kernel), kernel_item_limit(0));
        CHECK_AT_LEAST(number(kernel, CL_KERNEL_MAX_NUM_SUB_GROUPS, 0, NULL),
                       number(kernel, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, 1, &local),
                       "CL_KERNEL_MAX_NUM_SUB_GROUPS, which bounds the count for any local size,");
    }
    CASE_IF(device_has_sub_groups(), "none_required")
        CHECK_EQUAL(number(kernel, CL_KERNEL_COMPILE_NUM_SUB_GROUPS, 0, NULL), 0,
                    "CL_KERNEL_COMPILE_NUM_SUB_GROUPS");
    CASE_IF(device_has_sub_groups(), "size_for_count") {
        CHECK(check_size_for_count(kernel, 1, 1),
              "CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT has no local size for one sub-group");
        for (size_t count = 1; count <= 3; count++)
            check_size_for_count(kernel, count, 4 - count);
    }
    CASE_IF(device_has_sub_groups(), "no_size_for_too_many")
        CHECK(!check_size_for_count(kernel, kernel_group_limit(kernel) + 1, 3),
              "CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT gives a local size for more sub-groups "
              "than a work-group can hold");

    for (int i = 0; i < 3; i++) {
        cl_uint query = (const cl_uint[]){CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                                          CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
                                          CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT}[i];
        const char *name = (const char *[]){"size", "count", "local_size"}[i];
        /* Before OpenCL 3.0 only the first query had an error for its input. */
        int since = i == 0 ? 210 : 300;
        CASE_IF(device_has_sub_groups() && poclu_since(since), "%s.null_input", name)
            CHECK_STATUS(ask(kernel, query, sizeof one, NULL, sizeof one, answer),
                         CL_INVALID_VALUE);
        CASE_IF(device_has_sub_groups() && poclu_since(since), "%s.empty_input", name)
            CHECK_STATUS(ask(kernel, query, 0, &one, sizeof one, answer), CL_INVALID_VALUE);
        CASE_IF(device_has_sub_groups(), "%s.short_room", name)
            CHECK_STATUS(ask(kernel, query, sizeof one, &one, sizeof one - 1, answer),
                         CL_INVALID_VALUE);
    }
    CASE_IF(device_has_sub_groups(), "unknown_query")
        CHECK_STATUS(ask(kernel, NO_SUCH_QUERY, sizeof one, &one, sizeof one, answer),
                     CL_INVALID_VALUE);
    CASE("null_kernel")
        CHECK_STATUS(ask(NULL, CL_KERNEL_MAX_NUM_SUB_GROUPS, 0, NULL, sizeof one, answer),
                     CL_INVALID_KERNEL, supported ? CL_INVALID_KERNEL : CL_INVALID_OPERATION);
    return poclu_done();
}
