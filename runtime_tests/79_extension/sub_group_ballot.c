/* Ballots, their bit fields and the broadcasts of cl_khr_subgroup_ballot give the right values.
 * The cases are in lib/collectives.c.
 * Specification: OpenCL_C.html#sub-group-ballot-functions */
#include "lib/collectives.h"

static const struct collective functions[] = {
    {"sub_group_ballot", BALLOT, ONLY(INT), SCALARS},
    {"sub_group_non_uniform_broadcast", BROADCAST, ALL_TYPES, SCALARS},
    {"sub_group_non_uniform_broadcast", BROADCAST, ALL_TYPES, VECTORS},
    {"sub_group_broadcast_first", FIRST, ALL_TYPES, SCALARS},
    {"sub_group_inverse_ballot", INVERSE_BALLOT, ONLY(UINT), SCALARS},
    {"sub_group_ballot_bit_extract", BIT_EXTRACT, ONLY(UINT), SCALARS},
    {"sub_group_ballot_bit_count", BIT_COUNT, ONLY(UINT), SCALARS},
    {"sub_group_ballot_inclusive_scan", BITS_INCLUSIVE, ONLY(UINT), SCALARS},
    {"sub_group_ballot_exclusive_scan", BITS_EXCLUSIVE, ONLY(UINT), SCALARS},
    {"sub_group_ballot_find_lsb", FIND_LSB, ONLY(UINT), SCALARS},
    {"sub_group_ballot_find_msb", FIND_MSB, ONLY(UINT), SCALARS},
    {"get_sub_group_eq_mask", EQ_MASK, ONLY(UINT), UNIFORM_ONLY},
    {"get_sub_group_ge_mask", GE_MASK, ONLY(UINT), UNIFORM_ONLY},
    {"get_sub_group_gt_mask", GT_MASK, ONLY(UINT), UNIFORM_ONLY},
    {"get_sub_group_le_mask", LE_MASK, ONLY(UINT), UNIFORM_ONLY},
    {"get_sub_group_lt_mask", LT_MASK, ONLY(UINT), UNIFORM_ONLY},
};

int main(void)
{
    REQUIRE(poclu_has("cl_khr_subgroup_ballot"), "cl_khr_subgroup_ballot");
    collectives_check("cl_khr_subgroup_ballot", false, functions, POCLU_COUNT(functions));
    return poclu_done();
}
