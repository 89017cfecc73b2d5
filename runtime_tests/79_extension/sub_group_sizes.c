/* The host and the kernel agree on how a work-group divides into sub-groups, also when the size is
 * a required one or does not divide the work-group.
 * Specification: OpenCL_C.html#table-subgroup-work-item-functions */
#include "lib/collectives.h"
#include "lib/query.h"
#include "poclu_extensions.h"

#define REQUIRED_SIZE "cl_intel_required_subgroup_size"

static const char source[] =
    "#ifdef cl_khr_subgroups\n#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n#endif\n"
    "%s kernel void test(global uint *out)\n"
    "{\n"
    "    out += 7 * get_global_linear_id();\n"
    "    out[0] = get_group_id(0);\n"
    "    out[1] = get_sub_group_id();\n"
    "    out[2] = get_sub_group_local_id();\n"
    "    out[3] = get_sub_group_size();\n"
    "    out[4] = get_max_sub_group_size();\n"
    "    out[5] = get_num_sub_groups();\n"
    "    out[6] = get_enqueued_num_sub_groups();\n"
    "}\n";

struct item {
    cl_uint group, sub_group, id, size, max_size, count, enqueued_count;
};

static cl_kernel kernel_of_size(size_t required)
{
    const char *attribute =
        required ? poclu_format("__attribute__((intel_reqd_sub_group_size(%zu)))", required) : "";
    return poclu_kernel(poclu_build(poclu_format(source, attribute), poclu_c_option()), "test");
}

static size_t ask(bool by_extension, cl_kernel kernel, cl_uint query, const size_t *local)
{
    size_t answer = 0, size = (local[2] ? 3 : local[1] ? 2 : 1) * sizeof *local;
    if (by_extension || poclu_version() < 210)
        CHECK_CL_ERROR(clGetKernelSubGroupInfoKHR(kernel, poclu_device(), query, size, local,
                                                  sizeof answer, &answer, NULL));
    else
        CHECK_CL_ERROR(clGetKernelSubGroupInfo(kernel, poclu_device(), query, size, local,
                                               sizeof answer, &answer, NULL));
    return answer;
}

/* Runs two work-groups, of which the second is narrower by `short_by`. Returns what they saw. */
static const struct item *check_division(cl_kernel kernel, size_t *local, size_t short_by)
{
    fit_work_group(kernel, local);
    REQUIRE(local[0] > short_by, "larger work-groups");
    const size_t width = 2 * local[0] - short_by,
                 items = width * (local[1] ? local[1] : 1) * (local[2] ? local[2] : 1);
    struct item *got = poclu_alloc(items * sizeof *got);
    poclu_trying("work-groups of (%zu, %zu, %zu)", local[0], local[1], local[2]);
    LAUNCH(kernel,
           RANGE(.global = {width, local[1], local[2]}, .local = {local[0], local[1], local[2]}),
           ARG_OUT(got, items));

    for (const struct item *item = got; item < got + items; item++) {
        size_t members = 0, twins = 0, count = 0, first_size = 0;
        for (const struct item *other = got; other < got + items; other++) {
            if (other->group != item->group)
                continue;
            members += other->sub_group == item->sub_group;
            twins += other->sub_group == item->sub_group && other->id == item->id;
            count += other->id == 0;
            first_size += other->sub_group == 0;
        }
        CHECK(twins == 1 && item->id < members && item->sub_group < count,
              "the ids of sub-groups, or in them, are not 0, 1, 2 and so on");
        CHECK_EQUAL(item->size, members, "get_sub_group_size()");
        CHECK_EQUAL(item->count, count, "get_num_sub_groups()");
        CHECK_EQUAL(item->max_size, got->max_size, "get_max_sub_group_size()");
        CHECK_AT_LEAST(item->max_size, members, "get_max_sub_group_size()");
        CHECK(item->sub_group + 1 == count ? members <= first_size : members == first_size,
              "only the last sub-group may be smaller than the others; number %u of %zu has %zu "
              "work-items, and the first %zu",
              item->sub_group, count, members, first_size);
    }
    return got;
}

static void check_with_host(bool by_extension, cl_kernel kernel, size_t *local)
{
    const struct item *got = check_division(kernel, local, 0);
    CHECK_EQUAL(ask(by_extension, kernel, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, local),
                got->max_size, "CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE");
    CHECK_EQUAL(ask(by_extension, kernel, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, local), got->count,
                "CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE");
}

static void check_enqueued_count(size_t *local, size_t short_by)
{
    const struct item *got = check_division(kernel_of_size(0), local, short_by);
    for (size_t i = 0; i < 2 * local[0] - short_by; i++)
        CHECK_EQUAL(got[i].enqueued_count, got->count, "get_enqueued_num_sub_groups()");
}

static void check_required(size_t wanted)
{
    CASE_IF(poclu_has(REQUIRED_SIZE), "required_near_%zu.even", wanted) {
        poclu_covers(REQUIRED_SIZE);
        size_t size = sub_group_size_near(wanted), local[3] = {2 * size};
        cl_kernel kernel = kernel_of_size(size);
        CHECK_EQUAL(check_division(kernel, local, 0)->max_size, size, "get_max_sub_group_size()");
    }
    CASE_IF(poclu_has(REQUIRED_SIZE), "required_near_%zu.uneven", wanted) {
        size_t size = sub_group_size_near(wanted);
        CHECK_EQUAL(check_division(kernel_of_size(size), (size_t[3]){size + 3}, 0)->max_size, size,
                    "get_max_sub_group_size()");
        check_division(kernel_of_size(size), (size_t[3]){3}, 0);
    }
    CASE_IF(poclu_has(REQUIRED_SIZE), "required_near_%zu.host", wanted) {
        size_t size = sub_group_size_near(wanted);
        check_with_host(false, kernel_of_size(size), (size_t[3]){2 * size});
        check_with_host(false, kernel_of_size(size), (size_t[3]){size, 3});
    }
}

int main(void)
{
    REQUIRE(poclu_has("__opencl_c_subgroups"), "sub-groups");
    bool has_uneven_ranges =
        poclu_version() < 300 || poclu_device_number(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT);

    CASE("one_dimension") {
        check_with_host(false, kernel_of_size(0), (size_t[3]){1});
        check_with_host(false, kernel_of_size(0), (size_t[3]){67});
    }
    CASE("three_dimensions")
        check_with_host(false, kernel_of_size(0), (size_t[3]){19, 2, 3});
    CASE("enqueued_count")
        check_enqueued_count((size_t[3]){32, 3}, 0);
    CASE_IF(poclu_needs(has_uneven_ranges, "non-uniform work-groups"), "smaller_last_work_group")
        check_enqueued_count((size_t[3]){67}, 40);
    CASE_IF(poclu_has("cl_khr_subgroups"), "clGetKernelSubGroupInfoKHR") {
        poclu_covers("cl_khr_subgroups");
        check_with_host(true, kernel_of_size(0), (size_t[3]){67});
    }
    CASE_IF(poclu_has(REQUIRED_SIZE), "queries_of_required_size") {
        cl_kernel kernel = kernel_of_size(0);
        CHECK_EQUAL(ask(false, kernel_of_size(sub_group_size_near(8)),
                        CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL, (size_t[3]){1}),
                    sub_group_size_near(8), "CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL");
        CHECK_EQUAL(ask(false, kernel, CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL, (size_t[3]){1}), 0,
                    "CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL");
        QUERY(cl_ulong, of_work_group(kernel, poclu_device()), CL_KERNEL_SPILL_MEM_SIZE_INTEL);
    }
    check_required(8);
    check_required(32);
    return poclu_done();
}
