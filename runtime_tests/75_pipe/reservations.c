/* What a work-item, a work-group or a sub-group reserves is one unbroken run of packets. */
#include "lib/pipes.h"
#include "lib/query.h"
#include "pipe_reservations.cl.h"

#define RUN 5

static const char null_source[] =
    "kernel void null_id(global int *out) { *out = is_valid_reserve_id(CLK_NULL_RESERVE_ID); }\n";

static cl_kernel kernel_for(const char *scope, const char *name)
{
    const char *options = poclu_format("%s -DSCOPE_%s", poclu_c_option(), scope);
    return poclu_kernel(poclu_build(pipe_reservations_cl, options), name);
}

static struct poclu_range range_for(cl_kernel kernel, const char *scope, size_t owners)
{
    size_t most = QUERY(size_t, of_work_group(kernel, poclu_device()), CL_KERNEL_WORK_GROUP_SIZE);
    size_t group = most < 4 ? 1 : 4;
    if (strcmp(scope, "item") == 0)
        return *RANGE(.global = {owners});
    return *RANGE(.global = {owners * group}, .local = {group});
}

/* Each of `owners` reserves RUN packets. Returns whether all of that succeeded. */
static bool reserve(const char *scope, cl_mem pipe, cl_uint owners, cl_uint *read_into)
{
    cl_kernel kernel = kernel_for(scope, read_into ? "read_runs" : "write_runs");
    const struct poclu_range range = range_for(kernel, scope, owners);
    const size_t items = range.global[0];
    const cl_int run = RUN;
    cl_int *results = poclu_alloc(items * sizeof *results);

    if (read_into)
        LAUNCH(kernel, &range, ARG_VALUE(pipe), ARG_OUT(results, items), ARG_VALUE(run),
               ARG_OUT(read_into, owners * RUN));
    else
        LAUNCH(kernel, &range, ARG_VALUE(pipe), ARG_OUT(results, items), ARG_VALUE(run));
    for (size_t i = 0; i < items; i++)
        if (results[i] != 1)
            return false;
    return true;
}

static void check_scope(const char *scope, bool has_scope)
{
    enum { OWNERS = 12, ALL = OWNERS * RUN };
    cl_uint values[ALL];

    CASE_IF(has_scope, "%s.write", scope) {
        cl_mem pipe = pipes_new(4, ALL);
        TEST_ASSERT(reserve(scope, pipe, OWNERS, NULL));
        pipes_check_runs(pipes_read(pipe, ALL + 1, ALL), ALL, RUN);
    }
    CASE_IF(has_scope, "%s.read", scope) {
        cl_mem pipe = pipes_new(4, ALL + 2);
        pipes_write(pipe, 0, ALL + 2, ALL + 2);
        TEST_ASSERT(reserve(scope, pipe, OWNERS, values));
        pipes_check_runs(values, ALL, RUN);
        pipes_check_holds(pipe, ALL, 2);
    }
    CASE_IF(has_scope, "%s.wraps_around", scope) {
        cl_mem pipe = pipes_new(4, RUN + 2);
        for (int lap = 0; lap < 4; lap++) {
            TEST_ASSERT(reserve(scope, pipe, 1, NULL));
            TEST_ASSERT(reserve(scope, pipe, 1, values));
            pipes_check_runs(values, RUN, RUN);
        }
    }
    CASE_IF(has_scope, "%s.in_a_loop", scope) {
        cl_kernel kernel = kernel_for(scope, "write_in_loop");
        const struct poclu_range range = range_for(kernel, scope, 1);
        const cl_uint rounds = 6;
        cl_mem pipe = pipes_new(4, 100);
        LAUNCH(kernel, &range, ARG_VALUE(pipe), ARG_VALUE(rounds));
        pipes_check_holds(pipe, 0, 4 * rounds);
    }
    CASE_IF(has_scope, "%s.no_room", scope) {
        cl_mem pipe = pipes_new(4, RUN + 1);
        pipes_write(pipe, 0, 2, 2);
        TEST_ASSERT(!reserve(scope, pipe, 1, NULL));
        pipes_check_holds(pipe, 0, 2);
    }
    CASE_IF(has_scope, "%s.too_few_packets", scope) {
        cl_mem pipe = pipes_new(4, RUN);
        pipes_write(pipe, 0, RUN - 1, RUN - 1);
        TEST_ASSERT(!reserve(scope, pipe, 1, values));
        pipes_check_holds(pipe, 0, RUN - 1);
    }
}

int main(void)
{
    pipes_require();

    check_scope("item", true);
    check_scope("group", true);
    check_scope("sub_group", poclu_has("__opencl_c_subgroups"));
    CASE("null_id") {
        cl_int is_valid;
        LAUNCH(poclu_kernel(poclu_build(null_source, poclu_c_option()), "null_id"),
               RANGE(.global = {1}), ARG_OUT(&is_valid, 1));
        CHECK_EQUAL(is_valid, 0);
    }
    CASE_IF(poclu_device_number(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS) > 1, "two_at_once") {
        cl_mem pipe = pipes_new(4, 2);
        LAUNCH(kernel_for("item", "write_interleaved"), RANGE(.global = {1}), ARG_VALUE(pipe));
        pipes_check_holds(pipe, 0, 2);
    }
    return poclu_done();
}
