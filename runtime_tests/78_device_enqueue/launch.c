/* A child kernel starts when its flag allows, and runs over the range that it was given.
 * Specification: OpenCL_C.html#enqueuing-kernels */
#include "lib/parents.h"
#include "lib/query.h"
#include "device_enqueue_launch.cl.h"

#define SOURCE device_enqueue_launch_cl
#define FACTS 13

/* The sum of first + 1 to first + count. */
static int sum(int first, int count)
{
    return count * (2 * first + count + 1) / 2;
}

/* A range has a global size, then perhaps a local size, then perhaps an offset. */
static void check_range(cl_int dimensions, cl_int parts, cl_int width)
{
    cl_int in[9] = {5, 70, 900, width, 6, 2, 2, 3, 2}, refusals = 0;
    for (int d = 0; d < 3; d++) {
        in[d] = d < dimensions && parts == 3 ? in[d] : 0;
        if (d >= dimensions)
            in[3 + d] = in[6 + d] = 1;
    }
    int items = in[3] * in[4] * in[5];
    cl_int out[FACTS + 9 * 6 * 2] = {0};

    LAUNCH(parents_kernel(SOURCE, "ranges"), RANGE(.global = {1}), ARG_INOUT(out, FACTS + items),
           ARG_INOUT(&refusals, 1), ARG_IN(in, 9), ARG_VALUE(dimensions), ARG_VALUE(parts));
    CHECK_EQUAL(refusals, 0, "the number of enqueue calls that failed");
    CHECK_ARRAY(out, in, 6);
    if (parts > 1)
        CHECK_ARRAY(out + 6, out + 10, 3);
    CHECK_EQUAL(out[9], dimensions, "the child's get_work_dim");
    for (int i = 0; i < items; i++)
        CHECK(out[FACTS + i] == 1, "work-item %d ran %d times", i, out[FACTS + i]);
}

int main(void)
{
    parents_require();
    parents_queue(CL_QUEUE_ON_DEVICE_DEFAULT);

    CASE("no_wait") {
        const cl_int *out = parents_run(parents_kernel(SOURCE, "no_wait"), 12, 0, 12);
        for (int i = 0; i < 12; i++)
            CHECK_EQUAL(out[i], sum(0, i + 1), "the sum of the work-items of a child");
    }
    CASE("wait_kernel") {
        const cl_int *out = parents_run(parents_kernel(SOURCE, "wait_kernel"), 2000, 1, 2002);
        CHECK_EQUAL(out[2000], sum(0, 2000), "the sum of the parent's writes that the child sees");
        CHECK_EQUAL(out[2001], sum(0, 2000), "the sum of the parent's writes that the child sees");
    }
    CASE("wait_work_group") {
        cl_kernel kernel = parents_kernel(SOURCE, "wait_work_group");
        size_t most =
            QUERY(size_t, of_work_group(kernel, poclu_device()), CL_KERNEL_WORK_GROUP_SIZE);
        int size = most < 16 ? 1 : 16;
        const cl_int *out = parents_run(kernel, 6 * size, size, 6 * size + 6);
        for (int group = 0; group < 6; group++)
            CHECK_EQUAL(out[6 * size + group], sum(group * size, size),
                        "the sum of the work-group's writes that the child sees");
    }
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        static const char *const forms[] = {"global", "local", "offset"};
        for (int parts = 1; parts <= 3; parts++)
            CASE("range_%dd.%s", dimensions, forms[parts - 1])
                check_range(dimensions, parts, 8);
    }
    CASE_IF(poclu_needs(poclu_version() < 300 ||
                            poclu_device_number(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT),
                        "non-uniform work-groups"),
            "range_2d.non_uniform")
        check_range(2, 3, 9);
    return poclu_done();
}
