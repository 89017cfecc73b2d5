/* A kernel reports its attributes, and reqd_work_group_size, unlike a hint, limits its launches. */
#include "lib/ranges.h"

static const char *required_text(const size_t *size)
{
    return poclu_format("reqd_work_group_size(%zu,%zu,%zu)", size[0], size[1], size[2]);
}

static struct recorder requiring(const size_t *size)
{
    return range_recorder_with(poclu_format("__attribute__((%s))", required_text(size)));
}

static struct recorder hinting(void)
{
    return range_recorder_with(
        "__attribute__((work_group_size_hint(4,1,1))) __attribute__(( vec_type_hint(float4) ))");
}

static void check_compile_size(cl_kernel kernel, const size_t *want)
{
    size_t count;
    const size_t *size = query_array(of_work_group(kernel, poclu_device()),
                                     CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof *size, &count);
    CHECK_EQUAL(count, 3, "the number of entries in CL_KERNEL_COMPILE_WORK_GROUP_SIZE");
    CHECK_ARRAY(size, want, 3);
}

static void check_attribute(cl_kernel kernel, const char *want)
{
    const char *all = query_text(of_kernel(kernel), CL_KERNEL_ATTRIBUTES);
    CHECK(strstr(poclu_format(" %s ", all), poclu_format(" %s ", want)),
          "CL_KERNEL_ATTRIBUTES is \"%s\", which lacks \"%s\"", all, want);
}

#define GLOBAL                                   \
    {                                            \
        SIZED(12, 4), SIZED(12, 6), SIZED(12, 4) \
    }

/* Its arguments are set, and its items fit in the first. */
static cl_kernel ready(const size_t *size)
{
    struct recorder recorder = requiring(size);
    range_check(recorder, RANGE(GLOBAL, {size[0], size[1], size[2]}, {0}));
    return recorder.kernel;
}

static bool has_large_groups(void)
{
    return poclu_needs(poclu_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE) >= 24 &&
                           kernel_item_limit(0) >= 4 && kernel_item_limit(1) >= 3 &&
                           kernel_item_limit(2) >= 2,
                       "work-groups of 4 by 3 by 2 work-items");
}

int main(void)
{
    REQUIRE(poclu_version() >= 110, "OpenCL 1.1");
    bool large = has_large_groups();
    const size_t size[3] = {large ? 4 : 1, large ? 3 : 1, large ? 2 : 1};
    const size_t global[3] = GLOBAL, zeros[3] = {0};
    cl_command_queue queue = poclu_queue();

    CASE("required_size")
        check_compile_size(requiring(size).kernel, size);
    CASE_IF(poclu_since(120) && device_has_compiler(), "required_text")
        check_attribute(requiring(size).kernel, required_text(size));
    CASE("required_launch")
        ready(size);
    for (int d = 0; d < 3; d++)
        CASE_IF(has_large_groups(), "other_size_in_%c", "xyz"[d]) {
            size_t local[3] = {size[0], size[1], size[2]};
            local[d] = 1;
            CHECK_STATUS(
                clEnqueueNDRangeKernel(queue, ready(size), 3, NULL, global, local, 0, NULL, NULL),
                CL_INVALID_WORK_GROUP_SIZE);
        }
    CASE_IF(has_large_groups(), "same_total")
        CHECK_STATUS(clEnqueueNDRangeKernel(queue, ready(size), 3, NULL,
                                            (const size_t[]){12, 12, 12}, (const size_t[]){3, 4, 2},
                                            0, NULL, NULL),
                     CL_INVALID_WORK_GROUP_SIZE);
    CASE_IF(has_large_groups(), "fewer_dimensions")
        CHECK_STATUS(
            clEnqueueNDRangeKernel(queue, ready(size), 2, NULL, global, size, 0, NULL, NULL),
            CL_INVALID_WORK_GROUP_SIZE);
    CASE_IF(has_large_groups(), "task")
        CHECK_STATUS(clEnqueueTask(queue, ready(size), 0, NULL, NULL), CL_INVALID_WORK_GROUP_SIZE);
    CASE("no_local_size") {
        /* Earlier texts make this an error. A driver that allows it must use the required size. */
        cl_int status =
            clEnqueueNDRangeKernel(queue, ready(size), 3, NULL, global, NULL, 0, NULL, NULL);
        CHECK_STATUS(status, CL_SUCCESS, CL_INVALID_WORK_GROUP_SIZE);
        if (status == CL_SUCCESS)
            CHECK_ARRAY(range_check(requiring(size), RANGE(.global = GLOBAL)), size, 3);
    }
    CASE("only_its_own_kernel") {
        cl_program program = QUERY_POINTER(of_kernel(requiring(size).kernel), CL_KERNEL_PROGRAM);
        check_compile_size(poclu_kernel(program, "visit"), zeros);
    }

    CASE("hint_is_not_required") {
        check_compile_size(hinting().kernel, zeros);
        range_check(hinting(), RANGE({3}, {1}, {0}));
    }
    CASE_IF(poclu_since(120) && device_has_compiler(), "all_are_named") {
        const char *hints = query_text(of_kernel(hinting().kernel), CL_KERNEL_ATTRIBUTES);
        CHECK(strstr(hints, "work_group_size_hint") && strstr(hints, "vec_type_hint"),
              "CL_KERNEL_ATTRIBUTES lacks work_group_size_hint or vec_type_hint");
        CHECK(strstr(query_text(of_kernel(requiring(size).kernel), CL_KERNEL_ATTRIBUTES),
                     "reqd_work_group_size"),
              "CL_KERNEL_ATTRIBUTES lacks reqd_work_group_size");
    }
    CASE_IF(poclu_since(120) && device_has_compiler(), "size_hint_text")
        check_attribute(hinting().kernel, "work_group_size_hint(4,1,1)");
    CASE_IF(poclu_since(120) && device_has_compiler(), "type_hint_text")
        check_attribute(hinting().kernel, "vec_type_hint(float4)");
    return poclu_done();
}
