/* Sub-groups divide a work-group as their functions say; sub_group_barrier orders their memory.
 * Specification: OpenCL_C.html#sub-group-functions */
#include "lib/kernels.h"

#define GROUPS 2

static const char source[] =
    "#ifdef cl_khr_subgroups\n#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n#endif\n"
    "#define ITEM (get_group_id(0) * get_local_size(0) * get_local_size(1) + "
    "get_local_linear_id())\n"
    "kernel void describe(global uint *out)\n"
    "{\n"
    "    out += 6 * ITEM;\n"
    "    out[0] = get_sub_group_id();\n"
    "    out[1] = get_sub_group_local_id();\n"
    "    out[2] = get_sub_group_size();\n"
    "    out[3] = get_max_sub_group_size();\n"
    "    out[4] = get_num_sub_groups();\n"
    "    out[5] = get_enqueued_num_sub_groups();\n"
    "}\n"
    "kernel void pass_on(global uint2 *out, local uint *words)\n"
    "{\n"
    "    uint id = get_sub_group_local_id(), next = (id + 1) % get_sub_group_size();\n"
    "    uint first = get_sub_group_id() * get_max_sub_group_size();\n"
    "    words[first + id] = first + id + 1000 * get_group_id(0);\n"
    "    sub_group_barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    out[ITEM] = (uint2)(words[first + next], first + next);\n"
    "}\n";

static void check_division(size_t x, size_t y)
{
    cl_kernel kernel = lang_kernel(source, poclu_c_option(), "describe");
    size_t local[3] = {x, y};
    fit_work_group(kernel, local);
    size_t size = local[0] * local[1];
    CHECK(size > 0, "the largest work-group is empty");
    struct {
        cl_uint team, id, size, largest, teams, enqueued_teams;
    } *got = poclu_alloc(GROUPS * size * sizeof *got);
    LAUNCH(kernel, RANGE(.global = {GROUPS * local[0], local[1]}, .local = {local[0], local[1]}),
           ARG_OUT(got, GROUPS * size));

    for (size_t i = 0; i < GROUPS * size; i++) {
        size_t members = 0, twins = 0, teams = 0;
        for (size_t other = i - i % size; other < i - i % size + size; other++) {
            members += got[other].team == got[i].team;
            twins += got[other].team == got[i].team && got[other].id == got[i].id;
            teams += got[other].id == 0;
        }
        poclu_trying("work-item %zu in groups of (%zu, %zu)", i, local[0], local[1]);
        CHECK_EQUAL(twins, 1,
                    "the number of work-items with this sub-group id and sub-group local id");
        CHECK_EQUAL(got[i].size, members, "get_sub_group_size()");
        CHECK_EQUAL(got[i].teams, teams, "get_num_sub_groups()");
        CHECK_EQUAL(got[i].enqueued_teams, teams, "get_enqueued_num_sub_groups()");
        CHECK_EQUAL(got[i].largest, got[0].largest,
                    "get_max_sub_group_size(), beside the first work-item's,");
        CHECK(got[i].id < members, "get_sub_group_local_id() is %u in a sub-group of %zu",
              got[i].id, members);
        CHECK(got[i].team < teams, "get_sub_group_id() is %u among %zu sub-groups", got[i].team,
              teams);
        CHECK_AT_LEAST(got[i].largest, members, "get_max_sub_group_size()");
    }
}

int main(void)
{
    CASE_NEEDING("2.0 __opencl_c_subgroups", "division") {
        poclu_covers("cl_khr_subgroups");
        check_division(1, 1);
        check_division(43, 1);
        check_division(128, 1);
        check_division(8, 5);
    }
    CASE_NEEDING("2.0 __opencl_c_subgroups", "sub_group_barrier") {
        cl_kernel kernel = lang_kernel(source, poclu_c_option(), "pass_on");
        size_t size = work_group_size(kernel, 64);
        cl_uint2 got[GROUPS * 64];
        LAUNCH(kernel, RANGE(.global = {GROUPS * size}, .local = {size}),
               ARG_OUT(got, GROUPS * size), ARG_LOCAL(512));
        for (size_t i = 0; i < GROUPS * size; i++)
            CHECK_EQUAL(got[i].s[0], got[i].s[1] + 1000 * (i / size),
                        "the word that a neighbour stored before sub_group_barrier");
    }
    return poclu_done();
}
