/* Elections and votes count the active work-items of a sub-group, and only those.
 * The cases are in lib/collectives.c.
 * Specification: OpenCL_C.html#table-non-uniform-vote-functions */
#include "lib/collectives.h"

static const struct collective functions[] = {
    {"sub_group_elect", ELECT, ONLY(INT), SCALARS},
    {"sub_group_non_uniform_all", ALL, ONLY(INT), SCALARS},
    {"sub_group_non_uniform_any", ANY, ONLY(INT), SCALARS},
    {"sub_group_non_uniform_all_equal", ALL_EQUAL, ALL_TYPES, SCALARS},
};

int main(void)
{
    REQUIRE(poclu_has("cl_khr_subgroup_non_uniform_vote"), "cl_khr_subgroup_non_uniform_vote");
    collectives_check("cl_khr_subgroup_non_uniform_vote", false, functions, POCLU_COUNT(functions));
    return poclu_done();
}
