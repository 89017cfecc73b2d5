/* A child gets the values that its block captured and its local memory, and may have children.
 * Each case runs a kernel of kernels/device_enqueue_blocks.cl, most often the one with its name.
 * Specification: OpenCL_C.html#enqueuing-kernels */
#include "lib/parents.h"
#include "lib/query.h"
#include "device_enqueue_blocks.cl.h"

#define SOURCE device_enqueue_blocks_cl

static const struct {
    const char *kernel;
    int count;
} counting[] = {{"captures", 8},        {"captures_in_loop", 8},
                {"block_variable", 4},  {"calls_kernel", 8},
                {"nested", 4},          {"enqueues_itself", 8},
                {"local_arguments", 8}, {"local_argument_and_events", 2}};

static const char sub_group_source[] =
    "#ifdef cl_khr_subgroups\n"
    "#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n"
    "#endif\n"
    "kernel void sub_groups(PARENT)\n"
    "{\n"
    "    void (^child)(void) = ^{\n"
    "        if (get_global_id(0) == 0)\n"
    "            out[2] = get_num_sub_groups(), out[3] = get_max_sub_group_size();\n"
    "    };\n"
    "    uint size = min(get_kernel_work_group_size(child), 64u);\n"
    "    ndrange_t range = ndrange_1D(size, size);\n"
    "    out[0] = get_kernel_sub_group_count_for_ndrange(range, child);\n"
    "    out[1] = get_kernel_max_sub_group_size_for_ndrange(range, child);\n"
    "    ENQUEUE(WAIT_KERNEL, range, child);\n"
    "}\n";

int main(void)
{
    parents_require();
    parents_queue(CL_QUEUE_ON_DEVICE_DEFAULT);

    for (size_t i = 0; i < POCLU_COUNT(counting); i++) {
        CASE("%s", counting[i].kernel) {
            cl_kernel kernel = parents_kernel(SOURCE, counting[i].kernel);
            parents_check_counting(parents_run(kernel, 1, 1, counting[i].count), counting[i].count);
        }
    }
    CASE("queries") {
        const cl_int *out = parents_run(parents_kernel(SOURCE, "block_queries"), 1, 1, 4);
        for (int i = 0; i < 4; i++)
            CHECK_AT_LEAST(out[i], 1,
                           i < 2 ? "get_kernel_work_group_size"
                                 : "get_kernel_preferred_work_group_size_multiple");
        for (int i = 0; i < 2; i++)
            CHECK_AT_LEAST(
                poclu_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE), out[i],
                "CL_DEVICE_MAX_WORK_GROUP_SIZE, which bounds get_kernel_work_group_size,");
    }
    CASE_IF(poclu_has("__opencl_c_subgroups"), "queries.sub_groups") {
        const cl_int *out = parents_run(parents_kernel(sub_group_source, "sub_groups"), 1, 1, 4);
        CHECK_AT_LEAST(out[0], 1, "get_kernel_sub_group_count_for_ndrange");
        CHECK_ARRAY(out, out + 2, 2);
    }
    CASE("largest_group") {
        size_t count;
        const size_t *sizes = query_array(of_device(poclu_device()), CL_DEVICE_MAX_WORK_ITEM_SIZES,
                                          sizeof *sizes, &count);
        cl_uint limit = (cl_uint)sizes[0];
        cl_int out[2] = {0}, refusals = 0;
        LAUNCH(parents_kernel(SOURCE, "largest_group"), RANGE(.global = {1}), ARG_INOUT(out, 2),
               ARG_INOUT(&refusals, 1), ARG_VALUE(limit));
        CHECK_EQUAL(refusals, 0, "the number of enqueue calls that failed");
        CHECK_AT_LEAST(out[0], 1, "get_kernel_work_group_size");
        CHECK_EQUAL(out[1], out[0], "the number of work-items that ran");
    }
    return poclu_done();
}
