/* Reductions and scans combine the values of the active work-items of a sub-group or a cluster.
 * The cases are in lib/collectives.c.
 * Specification: OpenCL_C.html#table-non-uniform-math-functions */
#include "lib/collectives.h"

int main(void)
{
    struct collective functions[30];
    size_t count = 0;
    REQUIRE(poclu_has("cl_khr_subgroup_non_uniform_arithmetic") ||
                poclu_has("cl_khr_subgroup_clustered_reduce"),
            "cl_khr_subgroup_non_uniform_arithmetic or cl_khr_subgroup_clustered_reduce");

    count += collectives_of_operators(functions + count, "sub_group_non_uniform_reduce", REDUCE,
                                      ALL_TYPES, true);
    count += collectives_of_operators(functions + count, "sub_group_non_uniform_scan_inclusive",
                                      INCLUSIVE, ALL_TYPES, true);
    count += collectives_of_operators(functions + count, "sub_group_non_uniform_scan_exclusive",
                                      EXCLUSIVE, ALL_TYPES, true);
    collectives_check("cl_khr_subgroup_non_uniform_arithmetic", false, functions, count);
    count = collectives_of_operators(functions, "sub_group_clustered_reduce", CLUSTERED, ALL_TYPES,
                                     true);
    collectives_check("cl_khr_subgroup_clustered_reduce", false, functions, count);
    return poclu_done();
}
