/* What a work-item, a work-group or a sub-group reserves is one unbroken run of packets.
 * Specification: OpenCL_C.html#pipe-functions */
#include "lib/parts.h"
#include "lib/pipes.h"
#include "lib/query.h"
#include "pipe_reservations.cl.h"

#define RUN 5

static const char null_source[] =
    "kernel void null_id(global int *out) { *out = is_valid_reserve_id(CLK_NULL_RESERVE_ID); }\n";

static cl_kernel kernel_for(const char *scope, const char *name)
{
    const char *options = poclu_format("%s -DSCOPE_%s", poclu_c_option(), scope);
    return parts_kernel(pipe_reservations_cl, options, name);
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

static bool has_scope(const char *scope)
{
    return strcmp(scope, "sub_group") != 0 || poclu_has("__opencl_c_subgroups");
}

static void check_scope(const char *scope)
{
    enum { OWNERS = 12, ALL = OWNERS * RUN };
    cl_uint values[ALL];

    CASE_IF(has_scope(scope), "%s.write", scope) {
        cl_mem pipe = pipes_new(4, ALL);
        CHECK(reserve(scope, pipe, OWNERS, NULL),
              "packets could not be reserved and written, though the pipe has room");
        pipes_check_runs(pipes_read(pipe, ALL + 1, ALL), ALL, RUN);
    }
    CASE_IF(has_scope(scope), "%s.read", scope) {
        cl_mem pipe = pipes_new(4, ALL + 2);
        pipes_write(pipe, 0, ALL + 2, ALL + 2);
        CHECK(reserve(scope, pipe, OWNERS, values),
              "packets could not be reserved and read, though the pipe holds them");
        pipes_check_runs(values, ALL, RUN);
        pipes_check_holds(pipe, ALL, 2);
    }
    CASE_IF(has_scope(scope), "%s.wraps_around", scope) {
        cl_mem pipe = pipes_new(4, RUN + 2);
        for (int lap = 0; lap < 4; lap++) {
            CHECK(reserve(scope, pipe, 1, NULL),
                  "packets could not be reserved and written, though the pipe has room");
            CHECK(reserve(scope, pipe, 1, values),
                  "packets could not be reserved and read, though the pipe holds them");
            pipes_check_runs(values, RUN, RUN);
        }
    }
    CASE_IF(has_scope(scope), "%s.in_a_loop", scope) {
        cl_kernel kernel = kernel_for(scope, "write_in_loop");
        const struct poclu_range range = range_for(kernel, scope, 1);
        const cl_uint rounds = 6;
        cl_mem pipe = pipes_new(4, 100);
        LAUNCH(kernel, &range, ARG_VALUE(pipe), ARG_VALUE(rounds));
        pipes_check_holds(pipe, 0, 4 * rounds);
    }
    CASE_IF(has_scope(scope), "%s.no_room", scope) {
        cl_mem pipe = pipes_new(4, RUN + 1);
        pipes_write(pipe, 0, 2, 2);
        CHECK(!reserve(scope, pipe, 1, NULL),
              "more packets were reserved for writing than the pipe has room for");
        pipes_check_holds(pipe, 0, 2);
    }
    CASE_IF(has_scope(scope), "%s.too_few_packets", scope) {
        cl_mem pipe = pipes_new(4, RUN);
        pipes_write(pipe, 0, RUN - 1, RUN - 1);
        CHECK(!reserve(scope, pipe, 1, values),
              "more packets were reserved for reading than the pipe holds");
        pipes_check_holds(pipe, 0, RUN - 1);
    }
}

int main(void)
{
    pipes_require();

    check_scope("item");
    check_scope("group");
    check_scope("sub_group");
    CASE("null_id") {
        cl_int is_valid;
        LAUNCH(poclu_kernel(poclu_build(null_source, poclu_c_option()), "null_id"),
               RANGE(.global = {1}), ARG_OUT(&is_valid, 1));
        CHECK_EQUAL(is_valid, 0, "is_valid_reserve_id of CLK_NULL_RESERVE_ID");
    }
    CASE_IF(poclu_needs(poclu_device_number(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS) > 1,
                        "two active reservations"),
            "two_at_once") {
        cl_mem pipe = pipes_new(4, 2);
        LAUNCH(kernel_for("item", "write_interleaved"), RANGE(.global = {1}), ARG_VALUE(pipe));
        pipes_check_holds(pipe, 0, 2);
    }
    return poclu_done();
}
