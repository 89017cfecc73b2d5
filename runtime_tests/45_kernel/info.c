/* clGetKernelInfo and clGetKernelWorkGroupInfo answer every query, and return the listed errors. */
#include "lib/kernels.h"

static struct queried work_group(const char *name, cl_device_id device)
{
    return of_work_group(kernel_named(name), device);
}

int main(void)
{
    static const struct {
        const char *name;
        cl_uint arguments;
    } kernels[] = {{"nothing", 0}, {"accumulate", 2}, {"add", 3}, {"widen", 5}};
    static const struct {
        cl_uint query;
        int since;
    } queries[] = {
        {CL_KERNEL_FUNCTION_NAME, 100},   {CL_KERNEL_NUM_ARGS, 100},
        {CL_KERNEL_REFERENCE_COUNT, 100}, {CL_KERNEL_CONTEXT, 100},
        {CL_KERNEL_PROGRAM, 100},         {CL_KERNEL_ATTRIBUTES, 120},
        {CL_KERNEL_WORK_GROUP_SIZE, 100}, {CL_KERNEL_COMPILE_WORK_GROUP_SIZE, 100},
        {CL_KERNEL_LOCAL_MEM_SIZE, 100},  {CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, 110},
        {CL_KERNEL_PRIVATE_MEM_SIZE, 110}};
    cl_device_id device = poclu_device();

    CASE("name_and_arguments")
        for (size_t i = 0; i < POCLU_COUNT(kernels); i++) {
            struct queried kernel = of_kernel(kernel_named(kernels[i].name));
            CHECK_QUERY_TEXT(kernel, CL_KERNEL_FUNCTION_NAME, kernels[i].name);
            CHECK_QUERY(cl_uint, kernel, CL_KERNEL_NUM_ARGS, kernels[i].arguments);
        }
    CASE("origin") {
        struct queried kernel = of_kernel(kernel_named("store"));
        CHECK_QUERY_POINTER(kernel, CL_KERNEL_CONTEXT, poclu_context());
        CHECK_QUERY_POINTER(kernel, CL_KERNEL_PROGRAM, kernel_program("store"));
    }
    CASE_IF(poclu_since(120), "no_attributes")
        CHECK_QUERY_TEXT(of_kernel(kernel_named("store")), CL_KERNEL_ATTRIBUTES, "");
    CASE("work_group_size")
        for (size_t i = 0; i < POCLU_COUNT(kernels); i++) {
            size_t size = kernel_group_limit(kernel_named(kernels[i].name));
            CHECK_AT_LEAST(size, 1, "CL_KERNEL_WORK_GROUP_SIZE");
            CHECK_AT_LEAST(
                poclu_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE), size,
                "CL_DEVICE_MAX_WORK_GROUP_SIZE, which bounds CL_KERNEL_WORK_GROUP_SIZE,");
        }
    CASE("no_required_size") {
        size_t count, zeros[3] = {0};
        const size_t *size = query_array(work_group("store", device),
                                         CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof *size, &count);
        CHECK_EQUAL(count, 3, "the number of entries in CL_KERNEL_COMPILE_WORK_GROUP_SIZE");
        CHECK_ARRAY(size, zeros, 3);
    }
    CASE("local_memory_fits")
        CHECK_AT_LEAST(poclu_device_number(CL_DEVICE_LOCAL_MEM_SIZE),
                       QUERY(cl_ulong, work_group("four_areas", device), CL_KERNEL_LOCAL_MEM_SIZE),
                       "CL_DEVICE_LOCAL_MEM_SIZE");
    CASE_IF(poclu_since(110), "preferred_multiple")
        CHECK_QUERY_AT_LEAST(size_t, work_group("add", device),
                             CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, 1);
    CASE_IF(poclu_since(110), "private_memory")
        query_sized(work_group("add", device), CL_KERNEL_PRIVATE_MEM_SIZE, sizeof(cl_ulong));
    CASE("only_device_may_be_null")
        CHECK_QUERY(size_t, work_group("add", NULL), CL_KERNEL_WORK_GROUP_SIZE,
                    kernel_group_limit(kernel_named("add")));

    for (size_t i = 0; i < POCLU_COUNT(queries); i++)
        CASE_IF(poclu_since(queries[i].since), "short_room.%s", poclu_name(queries[i].query)) {
            cl_kernel kernel = kernel_named("store");
            query_check_short_room(queries[i].query < CL_KERNEL_WORK_GROUP_SIZE
                                       ? of_kernel(kernel)
                                       : of_work_group(kernel, device),
                                   queries[i].query);
        }
    REJECTS("unknown_query", CL_INVALID_VALUE,
            query_status(of_kernel(kernel_named("store")), NO_SUCH_QUERY));
    REJECTS("unknown_work_group_query", CL_INVALID_VALUE,
            query_status(work_group("store", device), NO_SUCH_QUERY));
    CASE_IF(poclu_since(120) && device_is_not_custom(), "global_size_of_ordinary_kernel")
        CHECK_STATUS(query_status(work_group("store", device), CL_KERNEL_GLOBAL_WORK_SIZE),
                     CL_INVALID_VALUE);
    REJECTS("null_kernel", CL_INVALID_KERNEL, query_status(of_kernel(NULL), CL_KERNEL_NUM_ARGS));
    REJECTS("work_group_of_null_kernel", CL_INVALID_KERNEL,
            query_status(of_work_group(NULL, device), CL_KERNEL_WORK_GROUP_SIZE));
    return poclu_done();
}
