/* Products, and bitwise and logical reductions and scans, combine the values of a work-group.
 * The cases are in lib/collectives.c.
 * Specification: OpenCL_C.html#work-group-collective-uniform-arithmetic-functions */
#include "lib/collectives.h"

int main(void)
{
    const unsigned types = ALL_TYPES & ~(ONLY(INT) - 1);
    struct collective functions[30];
    size_t count = 0;
    REQUIRE(poclu_has("cl_khr_work_group_uniform_arithmetic"),
            "cl_khr_work_group_uniform_arithmetic");

    count += collectives_of_operators(functions + count, "work_group_reduce", REDUCE, types, false);
    count += collectives_of_operators(functions + count, "work_group_scan_inclusive", INCLUSIVE,
                                      types, false);
    count += collectives_of_operators(functions + count, "work_group_scan_exclusive", EXCLUSIVE,
                                      types, false);
    collectives_check("cl_khr_work_group_uniform_arithmetic", false, functions, count);
    return poclu_done();
}
