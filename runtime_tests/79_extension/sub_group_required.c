/* With a required size, one row of a work-group holds many sub-groups, and each function keeps to
 * its own. The cases are in lib/collectives.c.
 * Specification: OpenCL_C.html#sub-group-functions */
#include "lib/collectives.h"

#define TYPES (ONLY(INT) | ONLY(ULONG) | ONLY(FLOAT))
#define TRAITS (SIZE_REQUIRED | UNIFORM_ONLY)

static const struct collective functions[] = {
    {"sub_group_all", ALL, ONLY(INT), TRAITS, NULL},
    {"sub_group_any", ANY, ONLY(INT), TRAITS, NULL},
    {"sub_group_broadcast", BROADCAST, TYPES, TRAITS, NULL},
    {"sub_group_reduce_max", REDUCE, TYPES, TRAITS, NULL},
    {"sub_group_scan_inclusive_add", INCLUSIVE, TYPES, TRAITS, NULL},
    {"sub_group_scan_exclusive_min", EXCLUSIVE, TYPES, TRAITS, NULL},
    {"sub_group_shuffle", SHUFFLE, TYPES, TRAITS, "cl_khr_subgroup_shuffle"},
    {"sub_group_shuffle_xor", SHUFFLE_XOR, TYPES, TRAITS, "cl_khr_subgroup_shuffle"},
    {"sub_group_ballot", BALLOT, ONLY(INT), TRAITS, "cl_khr_subgroup_ballot"},
};

int main(void)
{
    REQUIRE(poclu_has("cl_intel_required_subgroup_size"), "cl_intel_required_subgroup_size");
    collectives_check("cl_intel_required_subgroup_size", false, functions, POCLU_COUNT(functions));
    return poclu_done();
}
